"""Every control that the sandbox offers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from regretlab.dials import Dial, Family
from regretlab.errors import InputError
from regretlab.estimation.bounds import Minimax, best_affine, minimax, minimax_rule, solvable
from regretlab.estimation.duel import families
from regretlab.estimation.duel.readings import RuleReading, read_rule, window_for
from regretlab.estimation.problem import BERNOULLI, BOUNDED_VARIANCE, NORMAL, Problem

RULES = (
    families.shrink(0.8),
    families.MEAN,
    families.towards(-2, 2),
    families.affine(1, 0),
    families.clip(-3, 3, 0.05),
    families.HARD,
    families.SOFT,
    families.HODGES,
    families.MEDIAN,
    families.NORMAL_BAYES,
    families.BETA_BAYES,
    families.MINIMAX,
    families.formula("clip(0.8*x + 0.1, 0, 1)"),
)
PRIORS = (
    families.atoms(-3, 3, 0.05, (0, 50), (1, 50), (0.5, 0), (0.25, 0), (0.75, 0)),
    families.NORMAL_PRIOR,
    families.BETA_PRIOR,
)

_N = Dial.widening("draws n", 1, 10_000, 10, whole=True)
_SIGMA = Dial.widening("noise σ", 0.2, 5, 1)
_ENDS = Dial.even("μ from", -3, 3, 0.1, 0), Dial.even("μ to", -3, 3, 0.1, 1)
PROBLEMS = (
    Family(
        "Interval",
        "Normal draws; μ lies between two ends",
        f"{NORMAL} {{}} {{}} {{}} {{}}",
        (_N, _SIGMA, *_ENDS),
    ),
    Family("Real line", "Normal draws; μ can be anything", f"{NORMAL} {{}} {{}}", (_N, _SIGMA)),
    Family("Coins", "Flips of a coin; μ is its chance of heads", f"{BERNOULLI} {{}}", (_N,)),
    Family(
        "Any distribution",
        "Draws of any shape with variance at most σ²; μ can be anything",
        f"{BOUNDED_VARIANCE} {{}} {{}}",
        (_N, _SIGMA),
    ),
)

Kept = dict[str, RuleReading | None]
"""By estimator. None if it does not suit the problem."""


@dataclass(frozen=True, eq=False)
class ProblemReading:
    problem: Problem
    bounds: Minimax
    best: RuleReading
    """The rule that gives the ceiling."""


def problem_from(spec: str) -> Problem:
    model, n, *rest = spec.split()
    sigma = float(rest[0]) if rest else None
    domain = (float(rest[1]), float(rest[2])) if rest[1:] else None
    return Problem(n=int(n), model=model, sigma=sigma, domain=domain)


def read_problem(spec: str) -> ProblemReading:
    problem = problem_from(spec)
    too_wide = problem.model == NORMAL and problem.bounded and not solvable(problem)
    rule = best_affine(problem) if too_wide else minimax_rule(problem)
    best = RuleReading.of(rule, problem, window_for(problem))
    return ProblemReading(problem, minimax(problem), best)


def read_kept(estimators: Sequence[str], problem: Problem) -> Kept:
    kept: Kept = dict.fromkeys(estimators)
    for estimator in estimators:
        with suppress(InputError):
            kept[estimator] = read_rule(estimator, problem, with_worst=True)
    return kept
