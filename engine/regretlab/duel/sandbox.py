"""Every control that the sandbox offers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from regretlab.duel import families
from regretlab.errors import InputError
from regretlab.estimation import estimators
from regretlab.estimation.bounds import Minimax, best_affine, minimax, minimax_rule, solvable
from regretlab.estimation.curves import RiskCurve, risk_curve, window_for
from regretlab.estimation.estimators import Estimator
from regretlab.estimation.problem import BERNOULLI, BOUNDED_VARIANCE, NORMAL, Problem
from regretlab.sliders import Family, Slider

_FIRST = (
    *(kind.family for kind in (estimators.shrink, estimators.mean)),
    families.towards(-2, 2),
    *(estimators.KINDS[name].family for name in ("affine", "clip", "hard", "soft", "hodges")),
)
RULES = (*_FIRST, *(kind.family for kind in estimators.KINDS.values() if kind.family not in _FIRST))
PRIORS = (
    families.atoms(-3, 3, 0.05, (0, 50), (1, 50), (0.5, 0), (0.25, 0), (0.75, 0)),
    families.NORMAL_PRIOR,
    families.BETA_PRIOR,
)

_N = Slider.widening("draws n", 1, 10_000, 10, whole=True)
_SIGMA = Slider.widening("noise σ", 0.2, 5, 1)
_ENDS = Slider.even("μ from", -3, 3, 0.1, 0), Slider.even("μ to", -3, 3, 0.1, 1)
_ANY_SHAPE = "Draws of any shape with variance at most σ²; μ can be anything"


def _problems(model: str, name: str, about: str, *sliders: Slider) -> Family[Problem]:
    def make(n: int, sigma: float | None = None, *ends: float) -> Problem:
        return Problem(n=n, model=model, sigma=sigma, domain=(ends[0], ends[1]) if ends else None)

    return Family(make, sliders, name, about)


PROBLEMS = (
    _problems(NORMAL, "Interval", "Normal draws; μ lies between two ends", _N, _SIGMA, *_ENDS),
    _problems(NORMAL, "Real line", "Normal draws; μ can be anything", _N, _SIGMA),
    _problems(BERNOULLI, "Coins", "Flips of a coin; μ is its chance of heads", _N),
    _problems(BOUNDED_VARIANCE, "Any distribution", _ANY_SHAPE, _N, _SIGMA),
)
Kept = dict[Estimator, RiskCurve | None]
"""None for one that does not suit the problem."""


@dataclass(frozen=True, eq=False)
class SolvedProblem:
    problem: Problem
    bounds: Minimax
    best: RiskCurve
    """The rule that gives the ceiling."""


def solve_problem(problem: Problem) -> SolvedProblem:
    too_wide = problem.model == NORMAL and problem.bounded and not solvable(problem)
    rule = best_affine(problem) if too_wide else minimax_rule(problem)
    best = RiskCurve.of(rule, problem, window_for(problem))
    return SolvedProblem(problem, minimax(problem), best)


def kept_curves(chosen: Sequence[Estimator], problem: Problem) -> Kept:
    kept: Kept = dict.fromkeys(chosen)
    for estimator in chosen:
        with suppress(InputError):
            kept[estimator] = risk_curve(estimator, problem, with_worst=True)
    return kept
