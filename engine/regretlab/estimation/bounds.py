"""The minimax risk, held between a floor from a prior and a ceiling from a rule."""

import math
from dataclasses import dataclass

from regretlab.errors import InputError
from regretlab.estimation.bayes import posterior_mean
from regretlab.estimation.least_favourable import solve
from regretlab.estimation.problem import BERNOULLI, Problem
from regretlab.estimation.rules import Affine, Curved
from regretlab.estimation.worst_case import MaxRisk
from regretlab.priors import Points

WIDEST = 50
"""The largest half-width, in units of √v, that the solver takes."""
_WIDE_PRIOR = 50  # τ, in units of √v


@dataclass(frozen=True)
class Minimax:
    """No rule has a maximum risk below `floor`, and some rule has `ceiling`."""

    floor: float
    ceiling: float
    floor_from: str
    ceiling_from: str


def minimax(problem: Problem) -> Minimax:
    n, v = problem.n, problem.v
    if problem.model == BERNOULLI:
        _check_all_coins(problem)
        value = 1 / (4 * (math.sqrt(n) + 1) ** 2)
        return Minimax(value, value, "the prior Beta(√n/2, √n/2)", "(k + √n/2)/(n + √n)")
    if not problem.bounded:
        return Minimax(v, v, "ever wider priors, none of which reaches it", "x̄")
    if not solvable(problem):
        # The van Trees inequality (Gill and Levit 1995), for Bickel's (1981) cos² prior.
        floor = v / (1 + (math.pi / half_width(problem)) ** 2)
        beyond = f"the best affine rule (the solver stops at a half-width of {WIDEST}√v)"
        return Minimax(floor, affine_minimax_risk(problem), "a cos² prior, by van Trees", beyond)
    solution = solve(half_width(problem))
    prior = "the least favourable prior"
    return Minimax(v * solution.floor, v * solution.ceiling, prior, "its posterior mean")


def minimax_rule(problem: Problem) -> Affine | Curved:
    if problem.model == BERNOULLI:
        _check_all_coins(problem)
        return Affine.blend(problem.n, math.sqrt(problem.n), 0.5)  # Hodges and Lehmann (1950)
    if not problem.bounded:
        return Affine.of(1)
    return posterior_mean(least_favourable_prior(problem), problem)


def least_favourable_prior(problem: Problem) -> Points:
    """The problem must be a normal mean on an interval."""
    if not solvable(problem):
        rule = best_affine(problem)
        raise InputError(
            f"the minimax rule is solved up to a half-width of {WIDEST}√v, and this domain's is "
            f"{half_width(problem):.4g}√v; affine:{rule.slope!r},{rule.intercept!r} is within 0.4%"
        )
    standard = solve(half_width(problem)).prior
    places = (_centre(problem) + problem.sd * standard.places).clip(*problem.domain)
    return Points(places, standard.weights)


def half_width(problem: Problem) -> float:
    """Half the domain's width, in units of √v."""
    return (problem.domain[1] - problem.domain[0]) / (2 * problem.sd)


def solvable(problem: Problem) -> bool:
    return half_width(problem) <= WIDEST * (1 + 1e-12)


def best_affine(problem: Problem) -> Affine:
    """The affine rule with the least maximum risk on an interval."""
    return Affine.blend(half_width(problem) ** 2, 1, _centre(problem))


def affine_minimax_risk(problem: Problem) -> float:
    return problem.v * best_affine(problem).slope


def best_shrinkage(v: float) -> float:
    """The α for which αx̄ has the least maximum risk on [0, 1]."""
    return 1 / (1 + v)


def _centre(problem: Problem) -> float:
    return sum(problem.domain) / 2


def _check_all_coins(problem: Problem) -> None:
    if problem.domain != (0, 1):
        raise InputError("minimax for the bernoulli model is known only on the whole of [0, 1]")


@dataclass(frozen=True)
class Gauge:
    """How close to minimax a rule is proved to be."""

    problem: Problem
    floor: float | None
    ceiling: MaxRisk | None

    @property
    def share(self) -> float | None:
        """Floor ÷ ceiling, rounded down to a thousandth. None unless both are proved."""
        if self.floor is None or self.ceiling is None or not self.ceiling.is_ceiling:
            return None
        most = 1000 if self.problem.bounded else 999  # no prior on the real line reaches v
        return min(math.floor(1000 * self.floor / self.ceiling.value + 1e-6), most) / 1000


def best_floor(problem: Problem) -> float:
    """The computer's floor. On the real line it is a wide prior's, since none attains the limit."""
    return minimax(problem).floor if problem.bounded else problem.v / (1 + _WIDE_PRIOR**-2)
