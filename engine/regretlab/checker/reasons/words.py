"""Why a step holds, in words, for every front end."""

from regretlab.checker.reasons.facts import Fact, Facts, Kind, Why, kinds_in

_NAMES = {
    Kind.GIVEN: "{}",
    Kind.LEMMA: "{}",
    Kind.CHOICE: "the value of {}",
    Kind.FIXED: "the value of {}",
    Kind.DRAWS: "the definition of x̄",
    Kind.TOWER: "the tower rule",
    Kind.BIAS_VARIANCE: "bias² + variance",
    Kind.LINEARITY: "linearity",
    Kind.MOMENTS: "the rules of mean and variance",
    Kind.INDICATOR: "the mean of an indicator",
    Kind.CHANCES: "chances add up",
    Kind.SYMMETRY: "the normal's symmetry",
    Kind.STANDARDISING: "standardising",
    Kind.NORMAL: "the normal distribution",
    Kind.INDEPENDENCE: "independence",
    Kind.NO_COVARIANCE: "independence",
    Kind.SPREAD_RULES: "the rules of variance",
    Kind.VARIANCE_OF_THE_MEAN: "the variance of x̄",
    Kind.POWERS: "adding powers of {}",
    Kind.DERIVATIVE: "differentiating",
    Kind.MARKOV: "Markov's inequality",
    Kind.TAIL_BOUND: "the tail bound",
    Kind.SHARPER_TAIL: "a sharper tail bound",
    Kind.ASSUMPTION: "the assumption {}",
    Kind.RANGE: "{}",
    Kind.SLACK: "dropping a term",
    Kind.EXTREME: "the definition of an extreme",
    Kind.CONSTANT: "the extreme of a constant",
    Kind.MAXIMUM: "a maximum",
    Kind.MINIMUM: "a minimum",
    Kind.LIMIT: "a limit",
    Kind.RATE: "the leading term",
    Kind.RIVAL_TERMS: "comparing terms that grow",
    Kind.MOVING: "moving terms across",
    Kind.SCALING: "scaling both sides",
    Kind.CANCELLING: "a common factor of both sides",
    Kind.LOGARITHM: "logarithms",
    Kind.ROOT: "a power of both sides",
    Kind.FACTORS: "the roots of a quadratic",
    Kind.LEVEL: "the slope is 0 at the best value",
    Kind.SQUARE: "a completed square",
}


def named(used: Facts | None) -> list[str]:
    """Name each fact once. A step that needs none is algebra."""
    if not used:
        return [] if used is None else ["algebra"]
    used = frozenset(fact for fact in used if fact.is_named)
    kinds = kinds_in(used)
    implied = {Kind.MEAN, Kind.VARIANCE, Kind.VARIANCE_OF_THE_MEAN}
    implied |= {Kind.LINEARITY} if Kind.BIAS_VARIANCE in kinds else set()
    implied |= {Kind.LINEARITY, Kind.MOMENTS} if Kind.NO_COVARIANCE in kinds else set()
    implied |= {Kind.NO_COVARIANCE} if Kind.INDEPENDENCE in kinds else set()
    ordered = sorted(used, key=lambda fact: (fact.kind.value, fact.about))
    before, after = (
        [
            x.shown_as or _NAMES[x.kind].format(x.about).strip()
            for x in ordered
            if x.kind not in implied and side(x)
        ]
        for side in (_precedes_laws, lambda fact: not _precedes_laws(fact))
    )
    return [*before, *_moments(ordered), *after]


def _precedes_laws(fact: Fact) -> bool:
    return fact.kind.value < Kind.MEAN.value


def _moments(used: list[Fact]) -> list[str]:
    means, variances = (
        " and ".join(fact.shown_as or fact.about for fact in used if fact.kind is kind)
        for kind in (Kind.MEAN, Kind.VARIANCE)
    )
    if means and means == variances:
        return [f"the mean and variance of {means}"]
    return [f"the {noun} of {of}" for noun, of in (("mean", means), ("variance", variances)) if of]


def reason(why: Why | None) -> str:
    """What stands beside a tick."""
    return "; ".join(named(why.facts)) if why else ""


def objection(why: Why | None) -> str:
    """What is amiss with a true line: that it leaps, or that its stated reason is not the one."""
    if not why:
        return ""
    sentences = []
    if why.withheld:
        unproved = " and ".join(sorted(_NAMES[kind] for kind in why.withheld))
        sentences.append(f"True, but it uses {unproved}, which is yet to be shown. Add the steps.")
    elif why.is_leap:
        sentences.append("True, but a leap. Add the step between.")
    if why.miscalled:
        sentences.append(f"Your reason, “{why.miscalled}”, is not what this step uses.")
    return " ".join(sentences)
