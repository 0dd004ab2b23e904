"""What a lab's formulas may ask of the engine. Lab files depend on these names and orders."""

import math
from collections.abc import Callable
from inspect import signature
from statistics import NormalDist
from typing import Any

from regretlab.bandit import Etc, best_explore
from regretlab.bandit.perfect import tables
from regretlab.bandit.perfect.induction import MOST_ROUNDS, SOLVED_SIGMA
from regretlab.errors import InputError
from regretlab.estimation import Problem, minimax, tail_bound, tail_probability
from regretlab.estimation.bayes import bayes_risk_of
from regretlab.estimation.bias_variance import risk_of
from regretlab.estimation.curves import risk_curve
from regretlab.estimation.estimators import Estimator, affine, beta_bayes, rule_for
from regretlab.estimation.problem import BERNOULLI
from regretlab.estimation.tails import sample_size, sample_size_bound
from regretlab.limits import WholeRange
from regretlab.notation.formula import Functions
from regretlab.priors import beta, normal

_SOLVED_HORIZON = WholeRange("the number of rounds", 3, MOST_ROUNDS)


def whole(value: float) -> int:
    if not (math.isfinite(value) and abs(value - round(value)) < 1e-9):
        raise InputError(f"{value:g} is not a whole number")
    return round(value)


def _normal(n: float, sigma: float, *domain: float) -> Problem:
    return Problem(n=whole(n), sigma=sigma, domain=(domain[0], domain[1]) if domain else None)


def _coins(n: float) -> Problem:
    return Problem(n=whole(n), model=BERNOULLI)


def _risk(estimator: Estimator, problem: Problem, mu: float) -> float:
    return float(risk_of(rule_for(estimator, problem), problem, mu).risk)


def _etc(explore: float, horizon: float, sigma: float) -> Etc:
    return Etc(explore=whole(explore), horizon=whole(horizon), sigma=sigma)


ENGINE: dict[str, Callable[..., Any]] = {
    "round": lambda x: round(x, 0),
    "round_up": lambda x: -(-x // 1),
    "phi_inverse": lambda p: NormalDist().inv_cdf(p) if 0 < p < 1 else math.nan,
    "tail": lambda epsilon, n, sigma: tail_probability(epsilon=epsilon, n=whole(n), sigma=sigma),
    "tail_bound": lambda epsilon, n, sigma: tail_bound(epsilon=epsilon, n=whole(n), sigma=sigma),
    "sample_size": lambda epsilon, delta, sigma: sample_size(
        epsilon=epsilon, delta=delta, sigma=sigma
    ),
    "sample_size_bound": lambda epsilon, delta, sigma: sample_size_bound(
        epsilon=epsilon, delta=delta, sigma=sigma
    ),
    "affine_risk": lambda a, b, mu, n, sigma: _risk(affine.of(a, b), _normal(n, sigma), mu),
    "affine_max_risk": lambda a, b, low, high, n, sigma: (
        risk_curve(affine.of(a, b), _normal(n, sigma, low, high)).worst.value
    ),
    "interval_minimax": lambda low, high, n, sigma: minimax(_normal(n, sigma, low, high)).floor,
    "normal_bayes_risk": lambda tau, n, sigma: bayes_risk_of(normal(0, tau), _normal(n, sigma)),
    "coin_risk": lambda a, b, p, n: _risk(beta_bayes.of(a, b), _coins(n), p),
    "coin_bayes_risk": lambda a, b, n: bayes_risk_of(beta(a, b), _coins(n)),
    "coin_minimax": lambda n: minimax(_coins(n)).floor,
    "etc_wrong": lambda N, gap, T, sigma: _etc(N, T, sigma).wrong_probability(gap),
    "etc_regret": lambda N, gap, T, sigma: _etc(N, T, sigma).average_regret(gap),
    "etc_bound": lambda N, T, sigma: _etc(N, T, sigma).uniform_bound,
    "etc_worst_gap": lambda N, T, sigma: _etc(N, T, sigma).worst_gap,
    "etc_worst_regret": lambda N, T, sigma: _etc(N, T, sigma).worst_average_regret,
    "best_n_bound": lambda T, sigma: best_explore(horizon=whole(T), sigma=sigma).bound,
    "best_n_minimax": lambda T, sigma: best_explore(horizon=whole(T), sigma=sigma).minimax,
    "best_n_known": lambda gap, T, sigma: (
        best_explore(horizon=whole(T), sigma=sigma, gap=gap).known_gap
    ),
    "par": lambda T, sigma: tables.par(_SOLVED_HORIZON.check(whole(T)), SOLVED_SIGMA.check(sigma)),
}


def _on_floats(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: float(function(*map(float, arguments)))


FUNCTIONS: Functions = {
    name: (_on_floats(function), len(signature(function).parameters))
    for name, function in ENGINE.items()
}
