"""A student's own reason, held against the facts that the step needs."""

import re

from regretlab.checker.reasons.facts import Facts, Kind, kinds_in

_OF_MEANS = {Kind.LINEARITY, Kind.MOMENTS, Kind.MEAN, Kind.VARIANCE, Kind.INDEPENDENCE}
_OF_MEANS |= {Kind.INDICATOR, Kind.TOWER, Kind.DRAWS}
_OF_TAILS = {Kind.TAIL_BOUND, Kind.SHARPER_TAIL}
_OF_THE_NORMAL = {Kind.NORMAL, Kind.STANDARDISING, Kind.SYMMETRY, *_OF_TAILS}
_OF_BOUNDS = {Kind.SLACK, Kind.RANGE, Kind.ASSUMPTION, Kind.LEMMA, Kind.MAXIMUM, Kind.MINIMUM}
# Each phrase, with every fact for which it is a fair name. Other words are not judged.
_PHRASES: dict[str, set[Kind]] = {
    r"linearity": _OF_MEANS,
    r"independen\w*|uncorrelated": {
        Kind.INDEPENDENCE,
        Kind.NO_COVARIANCE,
        Kind.VARIANCE_OF_THE_MEAN,
    },
    r"unbiased\w*": {Kind.MEAN},
    r"bias\W{1,5}variance": {Kind.LINEARITY},
    r"tower|total expectation|iterated expectations?": {Kind.TOWER},
    r"symmetry": _OF_THE_NORMAL,
    r"standardi[sz]\w+": _OF_THE_NORMAL | {Kind.VARIANCE},
    r"complement\w*": {Kind.CHANCES, *_OF_THE_NORMAL},
    r"union bound": {Kind.CHANCES, Kind.SLACK, *_OF_THE_NORMAL},
    r"tail bound|chernoff|hoeffding": {*_OF_TAILS, Kind.MARKOV},
    r"markov": {Kind.MARKOV},
    r"chebyshev": {Kind.MARKOV},
    r"jensen|cauchy\W{1,3}schwarz|triangle inequality|am\W{1,3}gm": _OF_BOUNDS,
    r"(?:product|chain|quotient) rule": {Kind.DERIVATIVE, Kind.LEVEL},
    r"central limit theorem|clt\b|law of large numbers": set(),
}
_ONLY_ALGEBRA = r"(?:by |just |simple )*(?P<phrase>algebra)\W*"


def miscalled(reason: str, used: Facts | None, *, is_joint: bool) -> str:
    """Return any words that name a fact which the step does not use.

    A step `is_joint` if it averages over several random symbols at once.
    """
    if used is None:
        return ""
    kinds = kinds_in(used)
    if is_joint and kinds & {Kind.VARIANCE, Kind.LINEARITY}:
        kinds.add(Kind.INDEPENDENCE)  # it is built into how such symbols are averaged
    for phrase, fair in _PHRASES.items():
        named = re.search(rf"(?<!not )(?<!no )(?<!without )\b(?:{phrase})", reason, re.IGNORECASE)
        if named and fair.isdisjoint(kinds):
            return named[0]
    only_algebra = re.fullmatch(_ONLY_ALGEBRA, reason, re.IGNORECASE)
    is_more = kinds & (_OF_MEANS | _OF_THE_NORMAL | {Kind.MARKOV}) - {Kind.DRAWS}
    return only_algebra["phrase"] if only_algebra and is_more else ""
