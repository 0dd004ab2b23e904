"""The adversary's seat: a few tries to find the μ that hurts each of three rules most."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from regretlab.errors import InputError
from regretlab.estimation.curves import RiskCurve, risk_curve
from regretlab.estimation.estimators import affine, formula, hard
from regretlab.estimation.problem import Problem
from regretlab.limits import RealRange
from regretlab.randomness import stable_stream
from regretlab.sliders import Slider

PROBLEM = Problem(n=10, domain=(-2, 2))
GUESS = Slider.even("μ", *PROBLEM.domain, 0.05, 0)
RULES, TRIES = 3, 3

_ALLOWED = RealRange("a try", *PROBLEM.domain)


@dataclass(frozen=True, eq=False)
class Target:
    name: str
    weakness: str
    """Why it is worst where it is, told once the tries are spent."""
    curve: RiskCurve


@dataclass(frozen=True)
class Attack:
    seed: int
    tries: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if len(self.tries) > RULES * TRIES:
            raise InputError(f"the adversary has {RULES * TRIES} tries, not {len(self.tries)}")
        for mean in self.tries:
            _ALLOWED.check(mean)

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        return _targets(self.seed)

    @property
    def finished(self) -> bool:
        return len(self.tries) == RULES * TRIES

    def trying(self, mean: float) -> "Attack":
        return replace(self, tries=(*self.tries, mean))

    def tried(self, index: int) -> tuple[tuple[float, float], ...]:
        """Each μ tried against one rule, with its risk."""
        curve = self.targets[index].curve
        return tuple((mean, curve.at(mean)) for mean in self.tries[index * TRIES :][:TRIES])

    def share(self, index: int) -> float:
        """The best try's risk, as a share of the rule's maximum."""
        best = max((risk for _, risk in self.tried(index)), default=0)
        return min(best / self.targets[index].curve.worst.value, 1)

    @property
    def score(self) -> float:
        return sum(map(self.share, range(RULES))) / RULES


def second_move(mean: float) -> RiskCurve:
    """The rule of a statistician who has been told μ: ignore the data and say it."""
    return risk_curve(affine.of(0, mean), PROBLEM)


@lru_cache(maxsize=8)
def _targets(seed: int) -> tuple[Target, ...]:
    stream = stable_stream(seed)

    def pick(low: int, high: int) -> float:
        return stream.randint(low, high + 1) / 10

    side, other = (1 if stream.random() < 0.5 else -1 for _ in range(2))
    alpha, centre, threshold = pick(6, 8), side * pick(3, 10), pick(7, 15)
    low, middle, high = -pick(14, 19), other * pick(4, 7), pick(14, 19)
    upper = f"{middle} if x < ({middle} + {high})/2 else {high}"
    snap = f"{low} if x < ({low} + {middle})/2 else {upper}"
    rules = [
        (
            f"x̄ pulled {1 - alpha:.0%} of the way towards {centre}",
            "Its bias grows with the distance from the point that it pulls towards.",
            affine.of(alpha, (1 - alpha) * centre),
        ),
        (
            f"0 unless |x̄| is above {threshold}, and then x̄",
            "Just inside the threshold it usually says 0, and 0 is far from the truth.",
            hard.of(threshold),
        ),
        (
            f"Whichever of {low}, {middle} and {high} is nearest to x̄",
            "Half-way across its widest gap, both answers that it can give are far off.",
            formula.of(snap),
        ),
    ]
    return tuple(
        Target(name.replace("-", "−"), weakness, risk_curve(estimator, PROBLEM))
        for name, weakness, estimator in rules
    )
