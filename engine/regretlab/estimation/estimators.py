"""The estimators. Each function below is all that there is to say about one.

It gives the rule for a problem, and its decorator the name, the description and the sliders.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from regretlab import specs
from regretlab.errors import InputError, quoted
from regretlab.estimation.bounds import minimax_rule
from regretlab.estimation.own_rules import how_it_reads, rule_of_formula
from regretlab.estimation.problem import BERNOULLI, BOUNDED_VARIANCE, Problem, end_point
from regretlab.estimation.rules import Affine, Median, Piecewise, Rule
from regretlab.limits import LARGEST, MEAN, RealRange
from regretlab.notation.printing import figure
from regretlab.sliders import Family, Slider

KINDS: dict[str, "Kind"] = {}


class Kind:
    """A decorator that defines a kind of estimator. `form` is its spelling, such as `hard:T`."""

    def __init__(
        self,
        form: str,
        title: str,
        about: str,
        *parameters: tuple[RealRange, Slider],
        example: str | None = None,
        echo: Callable[[str], str] = str,
        slow: bool = False,
    ) -> None:
        """With an `example` it takes text. A `slow` one's risk takes longer than a frame."""
        self.name, _, self.form = form.partition(":")
        self.ranges, self.slow = [allowed for allowed, _ in parameters], slow
        slots = ",".join("{}" for _ in parameters) or "{}"
        stored_as = f"{self.name}:{slots}" if self.form else self.name
        sliders = tuple(slider for _, slider in parameters)
        self.family = Family(self.of, sliders, title, about, stored_as, example, echo)

    def __call__(self, build: Callable[..., Rule]) -> "Kind":
        self.build, KINDS[self.name] = build, self
        return self

    def of(self, *arguments: float | str) -> "Estimator":
        checked = tuple(map(RealRange.check, self.ranges, arguments))
        return Estimator(self, checked or arguments)


@dataclass(frozen=True)
class Estimator:
    kind: Kind
    arguments: tuple[float | str, ...]


def forms() -> dict[str, str]:
    return {name: kind.form for name, kind in KINDS.items()}


def parse_estimator(text: str) -> Estimator:
    if str(text).strip() == "formula:":
        return formula.of("")
    name, rest = specs.split("an estimator", text, forms())
    kind = KINDS[name]
    if kind.ranges:
        return kind.of(*specs.numbers(rest, kind.ranges))
    return kind.of(rest) if kind.form else kind.of()


@lru_cache(maxsize=256)
def rule_for(estimator: Estimator, problem: Problem) -> Rule:
    rule = estimator.kind.build(problem, *estimator.arguments)
    if problem.model == BOUNDED_VARIANCE and not isinstance(rule, Affine | Median):
        why = "it takes affine rules and the median"
        raise _unsuited(quoted(estimator.kind.name), problem, why)
    return rule


def _unsuited(name: str, problem: Problem, why: str) -> InputError:
    return InputError(f"{name} does not suit the {problem.model} model: {why}")


_MEAN, _ZERO = Affine.of(1), Affine.of(0)
_MOST_POINTS, _STEEPEST = 50, 10_000
_COEFFICIENT = RealRange("a coefficient", -LARGEST, LARGEST)
_LIMIT = RealRange("a limit", -math.inf, math.inf)
_COUNT = RealRange("a Beta parameter", 0, LARGEST)
_THRESHOLD = RealRange("a threshold", 0, LARGEST), Slider.even("threshold T", 0, 3, 0.05, 0.5)


@Kind("mean", "Mean", "x̄, the mean of the draws")
def mean(problem: Problem) -> Rule:
    return _MEAN


@Kind("median", "Median", "The middle draw")
def median(problem: Problem) -> Rule:
    if problem.model == BERNOULLI:
        raise _unsuited("median", problem, "the median of coin flips is only ever 0, ½ or 1")
    return Median() if problem.n > 2 else _MEAN


@Kind(
    "shrink:ALPHA",
    "Shrink",
    "α·x̄: the sample mean, pulled towards 0",
    (_COEFFICIENT, Slider.even("α", 0, 1.2, 0.01, 0.8)),
)
def shrink(problem: Problem, alpha: float) -> Rule:
    return Affine.of(alpha)


@Kind(
    "affine:A,B",
    "Affine",
    "α·x̄ + b: any straight line",
    (_COEFFICIENT, Slider.even("α", 0, 1.2, 0.01, 1)),
    (_COEFFICIENT, Slider.even("shift b", -1, 1, 0.01, 0)),
)
def affine(problem: Problem, slope: float, intercept: float) -> Rule:
    return Affine.of(slope, intercept)


@Kind(
    "clip:LO,HI",
    "Clip",
    "x̄, but never outside two limits",
    (_LIMIT, Slider.even("lowest", -3, 3, 0.05, -3)),
    (_LIMIT, Slider.even("highest", -3, 3, 0.05, 3)),
)
def clip(problem: Problem, low: float, high: float) -> Rule:
    if end_point(low) >= end_point(high):
        raise InputError(f"clip needs LO below HI, not {low:g} and {high:g}")
    below = [Affine.of(0, low)] if math.isfinite(low) else []
    above = [Affine.of(0, high)] if math.isfinite(high) else []
    knots = tuple(piece.intercept for piece in below + above)
    return Piecewise(knots, (*below, _MEAN, *above)) if knots else _MEAN


@Kind("hard:T", "Hard", "0 unless |x̄| is above T, and then x̄", _THRESHOLD)
def hard(problem: Problem, threshold: float) -> Rule:
    """Hard and soft thresholding are as in Donoho and Johnstone (1994)."""
    return Piecewise((-threshold, threshold), (_MEAN, _ZERO, _MEAN)) if threshold else _MEAN


@Kind("soft:T", "Soft", "x̄ moved T towards 0, stopping there", _THRESHOLD)
def soft(problem: Problem, threshold: float) -> Rule:
    pieces = Affine.of(1, threshold), _ZERO, Affine.of(1, -threshold)
    return Piecewise((-threshold, threshold), pieces) if threshold else _MEAN


@Kind("hodges", "Hodges", "0 unless |x̄| is above n^(−1/4), and then x̄")
def hodges(problem: Problem) -> Rule:
    """Hodges' superefficient estimator, reported by Le Cam (1953)."""
    return hard.build(problem, problem.n**-0.25)


@Kind(
    "normal-bayes:NU,TAU",
    "Bayes",
    "The posterior mean if μ were drawn from N(ν, τ²)",
    (_COEFFICIENT, Slider.even("centre ν", -2, 2, 0.05, 0)),
    (RealRange("τ", 0, LARGEST), Slider.widening("width τ", 0.01, 100, 0.5)),
)
def normal_bayes(problem: Problem, centre: float, tau: float) -> Rule:
    if problem.model == BERNOULLI:
        raise _unsuited("normal-bayes", problem, "it needs a known σ; use beta-bayes")
    return Affine.blend(tau**2, problem.v, centre)


@Kind(
    "beta-bayes:A,B",
    "Pseudo-counts",
    "(k + a)/(n + a + b): count a heads and b tails that never happened",
    (_COUNT, Slider.even("heads a", 0, 10, 0.1, 0)),
    (_COUNT, Slider.even("tails b", 0, 10, 0.1, 0)),
)
def beta_bayes(problem: Problem, a: float, b: float) -> Rule:
    if problem.model != BERNOULLI:
        raise _unsuited("beta-bayes", problem, "it is for coins")
    return Affine.blend(problem.n, a + b, a / (a + b)) if a + b else _MEAN


@Kind("minimax", "Minimax", "The rule whose maximum risk is least", slow=True)
def minimax(problem: Problem) -> Rule:
    return minimax_rule(problem)


@Kind(
    "drawn:X@Y,X@Y,…",
    "Points",
    "Straight lines through the points x̄@estimate, and flat outside them",
    example="0@0.2, 0.5@0.5, 1@0.8",
    echo=lambda text: ", ".join(f"{figure(x)}@{figure(y)}" for x, y in _points(text)),
)
def drawn(problem: Problem, text: str) -> Rule:
    points = _points(text)
    slopes = (((y1 - y0) / (x1 - x0), x0, y0) for (x0, y0), (x1, y1) in pairwise(points))
    joins = [Affine.of(slope, y - slope * x) for slope, x, y in slopes]
    if any(abs(join.slope) > _STEEPEST for join in joins):
        raise InputError(f"two points are too close: a slope may be {_STEEPEST:,} at most")
    flats = Affine.of(0, points[0][1]), Affine.of(0, points[-1][1])
    return Piecewise(tuple(x for x, _ in points), (flats[0], *joins, flats[1]))


def _points(text: str) -> list[tuple[float, float]]:
    if (count := text.count(",") + 1) > _MOST_POINTS:
        raise InputError(f"a drawn rule may have {_MOST_POINTS} points, not {count}")
    points = sorted(specs.points(text, "X@Y", "0.5@0.4", MEAN))
    for (x, _), (next_x, _) in pairwise(points):
        if x == next_x:
            raise InputError(f"two points have x̄ = {figure(x)}")
    return points


@Kind(
    "formula:EXPR",
    "Formula",
    "Any formula in x, the sample mean; also n, and sigma or for coins k",
    example="clip(0.8*x + 0.1, 0, 1)",
    echo=how_it_reads,
    slow=True,
)
def formula(problem: Problem, text: str) -> Rule:
    if not text.strip():
        raise InputError("the formula is empty; try 0.9*x")
    return rule_of_formula(text, problem)
