"""A locked-in rule meets the adversary's μ, and then draws that fall through the rule there."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regretlab.arrays import Floats
from regretlab.estimation.bias_variance import risk_at, split_at
from regretlab.estimation.bounds import Gauge, best_floor
from regretlab.estimation.curves import Graph, RiskCurve, Window, risk_curve, window_for
from regretlab.estimation.estimators import Estimator
from regretlab.estimation.problem import BERNOULLI, Problem
from regretlab.estimation.rules import Affine, Median, Rule
from regretlab.estimation.shapes import SHAPES
from regretlab.estimation.worst_case import MaxRisk
from regretlab.randomness import fresh_seed

DRAWS = 600
_FLIGHT = np.geomspace(0.1, 500, 28)  # in half-widths of the chart
SAMPLES = 2000
_BEYOND = 1.5  # how far past the edge of the chart an unending walk stops, in half-widths


@dataclass(frozen=True, eq=False)
class Volley:
    """The experiment repeated at one μ. Every rule meets the same draws."""

    problem: Problem
    rule: Rule
    mean: float
    shape: str | None
    seed: int

    def through(self, rule: Rule, count: int = DRAWS) -> Floats:
        """Estimates, each from its own n draws, at a cost that does not grow with n."""
        problem, n, rng = self.problem, self.problem.n, np.random.default_rng(self.seed)
        if isinstance(rule, Median):
            # The middle two of n uniforms, sent through the shape's quantile function.
            rank, quantile = (n + 1) // 2, SHAPES[self.shape or "normal"]
            lower = rng.beta(rank, n - rank + 1, count)
            upper = lower if n % 2 else lower + (1 - lower) * rng.beta(1, n - rank, count)
            middle = quantile(lower, 1 - lower) + quantile(upper, 1 - upper)
            return self.mean + problem.sigma * middle / 2
        if problem.model == BERNOULLI:
            return rule(rng.binomial(n, self.mean, count) / n)
        return rule(rng.normal(self.mean, problem.sd, count))

    @cached_property
    def sample_means(self) -> Floats:
        return self.through(Affine.of(1))

    @cached_property
    def estimates(self) -> Floats:
        return self.through(self.rule)

    @cached_property
    def single_draws(self) -> Floats:
        """Evenly spaced quantiles of the shape."""
        levels = (np.arange(DRAWS) + 0.5) / DRAWS
        return self.mean + self.problem.sigma * SHAPES[self.shape or "normal"](levels, 1 - levels)

    @cached_property
    def exact(self) -> list[float]:
        """Bias, variance and risk."""
        return split_at(self.rule, self.problem, self.mean, self.shape)


@dataclass(frozen=True, eq=False)
class Strike:
    worst: MaxRisk
    volley: Volley
    flight: tuple[tuple[float, float], ...]
    """If no μ is worst, ever further ones and the risk at each."""


def strike_at(curve: RiskCurve, turn: int, seed: int) -> Strike:
    """Between two equally bad places, the adversary takes turns."""
    worst, problem, mean = curve.worst, curve.problem, where_it_hurts(curve)
    if worst.constant and not problem.bounded:
        mean = 0.5
    mirror = sum(curve.window) - mean
    if turn % 2 and worst.worst_mean is not None and math.isclose(curve.at(mirror), worst.value):
        mean = round(mirror, 10) + 0.0
    flight: tuple[tuple[float, float], ...] = ()
    if worst.worst_mean is None and not worst.constant:
        means = math.copysign(curve.window[1], mean) * _FLIGHT
        risks = risk_at(curve.rule, problem, means)
        flight = tuple(zip(means.tolist(), risks.tolist(), strict=True))
    return Strike(worst, Volley(problem, curve.rule, mean, worst.worst_shape, seed), flight)


@dataclass(frozen=True, eq=False)
class Board:
    """What the player sees of a rule: its graph, and how it fares where it was last struck."""

    window: Window
    graph: Graph | None
    volley: Volley | None
    was: float | None = None
    """The risk that the last strike found, if the rule has been changed since."""

    @classmethod
    def of(cls, rule: Rule, problem: Problem, struck: Volley | None) -> "Board":
        low, high = window_for(problem)
        margin = 0 if problem.model == BERNOULLI else 1.5 * problem.sd
        if struck and not low <= struck.mean <= high:
            low, high = -abs(struck.mean) - margin, abs(struck.mean) + margin
        x = np.linspace(low - margin, high + margin, 161)
        volley = struck and (struck if struck.rule == rule else replace(struck, rule=rule))
        if volley:
            _ = volley.exact, volley.estimates  # so that a formula is refused here, if anywhere
        if isinstance(rule, Median):
            return cls((x[0], x[-1]), None, volley)
        if problem.model == BERNOULLI:
            x = np.arange(problem.n + 1) / problem.n
        return cls((x[0], x[-1]), (x, rule(x)), volley)


@dataclass(frozen=True, eq=False)
class Showdown:
    curve: RiskCurve
    mean: float
    """Where the samples are drawn."""
    risk: float
    """The exact risk there."""
    estimates: Floats
    gauge: Gauge | None

    @property
    def friendly(self) -> bool:
        """Whether μ was fixed beforehand, so that there is no adversary and no gauge."""
        return self.gauge is None

    @property
    def in_view(self) -> bool:
        low, high = self.curve.window
        return low <= self.mean <= high

    @property
    def running_error(self) -> Floats:
        """The mean squared error after each sample."""
        totals: Floats = ((self.estimates - self.mean) ** 2).cumsum()
        return totals / np.arange(1, len(totals) + 1)


def show_down(
    estimator: Estimator, problem: Problem, window: Window | None = None, *, at: float | None = None
) -> Showdown:
    """At the worst μ, unless a friendly one is given. The samples are fresh every time."""
    curve = risk_curve(estimator, problem, window)
    mean = where_it_hurts(curve) if at is None else at
    gauge = Gauge(problem, best_floor(problem), curve.worst) if at is None else None
    volley = Volley(problem, curve.rule, mean, curve.worst.worst_shape, fresh_seed())
    return Showdown(curve, mean, curve.at(mean), volley.through(curve.rule, SAMPLES), gauge)


def where_it_hurts(curve: RiskCurve) -> float:
    if curve.worst.worst_mean is not None:
        return curve.worst.worst_mean
    (low, high), domain = curve.window, curve.problem.domain
    if curve.problem.bounded or curve.worst.constant:
        return low + 0.75 * (high - low)  # every μ is alike
    step = _BEYOND * (high - low) / 2
    outside = [mean for mean in (high + step, low - step) if domain[0] < mean < domain[1]]
    return max(outside, key=lambda mean: round(curve.at(mean) / curve.problem.v, 9))
