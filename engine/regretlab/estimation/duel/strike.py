"""The adversary's move against a rule, and draws that fall through the rule at its μ."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regretlab.arrays import Floats
from regretlab.estimation.bias_variance import bias_variance
from regretlab.estimation.curves import Graph, RiskCurve, Window, window_for
from regretlab.estimation.duel.showdown import draw_estimates, where_it_hurts
from regretlab.estimation.problem import BERNOULLI, Problem
from regretlab.estimation.rules import Affine, Median, Rule
from regretlab.estimation.shapes import SHAPES
from regretlab.estimation.worst_case import MaxRisk

DRAWS = 600
_FLIGHT = np.geomspace(0.1, 500, 28)  # in half-widths of the chart


@dataclass(frozen=True, eq=False)
class Volley:
    """The experiment repeated at one μ. Every rule meets the same draws."""

    problem: Problem
    rule: Rule
    mean: float
    shape: str | None
    seed: int

    def _through(self, rule: Rule) -> Floats:
        rng = np.random.default_rng(self.seed)
        return draw_estimates(rule, self.problem, self.mean, DRAWS, rng, self.shape or "normal")

    @cached_property
    def sample_means(self) -> Floats:
        return self._through(Affine.of(1))

    @cached_property
    def estimates(self) -> Floats:
        return self._through(self.rule)

    @cached_property
    def single_draws(self) -> Floats:
        """Evenly spaced quantiles of the shape."""
        levels = (np.arange(DRAWS) + 0.5) / DRAWS
        return self.mean + self.problem.sigma * SHAPES[self.shape or "normal"](levels, 1 - levels)

    @cached_property
    def exact(self) -> tuple[float, float, float]:
        """Bias, variance and risk."""
        rows = bias_variance(self.rule, self.problem, np.array([self.mean]), self.shape)
        return float(rows[0, 0]), float(rows[1, 0]), float(rows[2, 0])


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
        risks = bias_variance(curve.rule, problem, means)[2]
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
