"""The adversary: a rule's maximum risk, and the μ that causes it."""

import math
from dataclasses import dataclass, replace
from typing import assert_never

import numpy as np

from regretlab.arrays import Floats
from regretlab.estimation import quadrature
from regretlab.estimation.bias_variance import risk_at, worst_shape
from regretlab.estimation.problem import BERNOULLI, BOUNDED_VARIANCE, Problem
from regretlab.estimation.rules import Affine, Curved, Median, Piecewise, Rule
from regretlab.estimation.shapes import SHAPES

_STEPS_PER_SD = 4  # risk is the rule smoothed by the noise, so it has no feature much narrower
_MOST_STEPS = 1000
_PEAKS_REFINED = 6
_TIE = 1e-9


@dataclass(frozen=True)
class MaxRisk:
    value: float
    worst_mean: float | None
    """The largest μ that attains it. None if risk is constant, or only approaches the value."""
    searched: str | None = None
    """What was tried, if the value came from a search."""
    is_ceiling: bool = True
    """False if the search could have missed worse: then the maximum is at least `value`."""
    worst_shape: str | None = None
    constant: bool = False
    """Whether the risk is the same at every μ."""
    still_rising: bool = False
    """Whether the worst was at the very end of a search that had to stop somewhere."""

    @property
    def exact(self) -> bool:
        return self.searched is None


def max_risk_of(rule: Rule, problem: Problem) -> MaxRisk:
    match rule:
        case Median():
            constant = MaxRisk(risk_at(rule, problem, np.zeros(1))[0].item(), None, constant=True)
            if problem.model != BOUNDED_VARIANCE:
                return constant
            tried = f"the shapes {', '.join(SHAPES)}"
            shape = worst_shape(problem)
            return replace(constant, searched=tried, is_ceiling=False, worst_shape=shape)
        case Affine():
            return _of_affine(rule, problem)
        case _ if problem.model == BERNOULLI:
            return _on_coins(rule, problem)
        case Piecewise():
            return _of_piecewise(rule, problem)
        case Curved():
            return _of_curved(rule, problem)
        case _:
            assert_never(rule)


def _of_affine(rule: Affine, problem: Problem) -> MaxRisk:
    """Its risk is a quadratic in μ."""
    if not problem.bounded:
        value = math.inf if rule.shortfall else rule.intercept**2 + problem.v
        return MaxRisk(value, None, constant=not rule.shortfall)
    low, high = problem.domain
    candidates = [low, high]
    constant = rule.shortfall == 0
    if problem.model == BERNOULLI:
        noise = rule.slope**2 / problem.n
        square, linear = rule.shortfall**2 - noise, noise - 2 * rule.shortfall * rule.intercept
        constant = max(abs(square), abs(linear)) <= _TIE * noise
        if square < 0:
            candidates.insert(1, min(max(-linear / (2 * square), low), high))
    risks = risk_at(rule, problem, np.array(candidates))
    largest = np.flatnonzero(risks >= risks.max() * (1 - 1e-12))[-1]
    return MaxRisk(float(risks.max()), None if constant else candidates[largest], constant=constant)


def _of_piecewise(rule: Piecewise, problem: Problem) -> MaxRisk:
    """Away from its knots the risk is convex, so the peak is near a knot, at an end, or beyond."""
    ends = zip(problem.domain, (rule.pieces[0], rule.pieces[-1]), strict=True)
    endless = [piece for end, piece in ends if math.isinf(end)]
    if any(piece.shortfall for piece in endless):
        return MaxRisk(math.inf, None)
    knots = np.array(rule.knots)[:, None]
    offsets = np.linspace(-1, 1, 2 * quadrature.REACH * _STEPS_PER_SD + 1) * quadrature.REACH
    beside = np.nextafter(knots, [-np.inf, np.inf])  # for noise finer than floating point
    grid = np.concatenate([(knots + offsets * problem.sd).ravel(), beside.ravel(), problem.domain])
    grid = np.unique(grid.clip(*problem.domain))
    peak = _peak(rule, problem, grid[np.isfinite(grid)])
    limit = max((piece.intercept**2 + problem.v for piece in endless), default=0)
    return MaxRisk(limit, None) if limit >= peak.value * (1 - 1e-12) else peak


def _on_coins(rule: Piecewise | Curved, problem: Problem) -> MaxRisk:
    """In the angle arcsin √p, the noise has the same width everywhere."""
    low, high = problem.domain
    steps = 100 + int(_STEPS_PER_SD * (math.pi / 2) / problem.sd)
    grid = np.sin(np.linspace(math.asin(low**0.5), math.asin(high**0.5), steps)) ** 2
    grid[[0, -1]] = low, high
    peak = _peak(rule, problem, grid)
    if isinstance(rule, Curved):
        return replace(peak, searched=_range(low, high), is_ceiling=not rule.opaque)
    return peak


def _of_curved(rule: Curved, problem: Problem) -> MaxRisk:
    low, high = _search_range(rule, problem)
    needed = (high - low) / problem.sd * _STEPS_PER_SD
    grid = np.linspace(low, high, int(min(max(needed, 40), _MOST_STEPS)) + 2)
    if needed > _MOST_STEPS and rule.regime:
        turns = quadrature.turning_points(rule.regime, grid)
        grid = np.union1d(grid, quadrature.around(turns, problem.sd, 2).clip(low, high))
    peak = _peak(rule, problem, grid)
    thorough = problem.bounded and needed <= _MOST_STEPS and not rule.opaque
    if thorough and rule.regime is None:
        return peak
    searched = _range(low, high) + ("" if needed <= _MOST_STEPS else f" at {len(grid):,} points")
    at_edge = peak.worst_mean is not None and any(
        end not in problem.domain and abs(peak.worst_mean - end) < 1e-3 * problem.sd
        for end in (low, high)
    )
    return replace(peak, searched=searched, is_ceiling=thorough, still_rising=at_edge)


def _search_range(rule: Curved, problem: Problem) -> tuple[float, float]:
    """An endless domain is cut well beyond 0, and beyond where the formula changes branch."""
    reach = max(10, 100 * problem.sd)
    if rule.regime and not problem.bounded and reach < (furthest := min(1e8 * problem.sd, 1e9)):
        far = np.geomspace(reach, furthest, 400)
        for side in (-far[::-1], far):
            turns = quadrature.turning_points(rule.regime, side.clip(*problem.domain))
            reach = max(reach, 2 * float(np.abs(turns).max(initial=0)))
    return problem.cut_at(reach)


def _range(low: float, high: float) -> str:
    return f"μ from {low:g} to {high:g}"


def _peak(rule: Rule, problem: Problem, grid: Floats) -> MaxRisk:
    """The highest risk on a grid that resolves every peak, sharpened by zooming in on the best."""
    risks = risk_at(rule, problem, grid)
    top = float(risks.max())
    level = risks >= top * (1 - 1e-13)
    if level.all():
        return MaxRisk(top, None, constant=True)
    run = np.split(tops := np.flatnonzero(level), np.flatnonzero(np.diff(tops) > 1) + 1)[-1]
    if len(run) > 4:
        # Flat to within rounding. Exactly, it rises to an end of the domain or to its middle.
        first, last = grid[run[[0, -1]]].tolist()
        return MaxRisk(top, last if level[-1] else first if run[0] == 0 else (first + last) / 2)

    padded = np.pad(risks, 1, constant_values=-1)
    peaks = np.flatnonzero((risks >= padded[:-2]) & (risks >= padded[2:]))
    peaks = np.sort(peaks[risks[peaks].argsort()][-_PEAKS_REFINED:])
    places, rows = grid[peaks], np.arange(len(peaks))
    before, after = grid[(peaks - 1).clip(0)], grid[(peaks + 1).clip(max=len(grid) - 1)]
    reach = np.maximum(after - places, places - before)
    for _ in range(6):
        trials = (places[:, None] + reach[:, None] * np.linspace(-1, 1, 17)).clip(grid[0], grid[-1])
        tried = risk_at(rule, problem, trials.ravel()).reshape(trials.shape)
        places, heights, reach = trials[rows, tried.argmax(axis=1)], tried.max(axis=1), reach / 8
    worst = float(places[heights >= heights.max() * (1 - _TIE)].max())
    return MaxRisk(max(float(heights.max()), top), _tidied(worst, problem))


def _tidied(mean: float, problem: Problem) -> float:
    """A peak is flat, so its place is known to about seven digits of √v: drop the noise after."""
    ends = [end for end in problem.domain if abs(end - mean) < 1e-6 * problem.sd]
    return ends[-1] if ends else round(mean, 6 - math.floor(math.log10(problem.sd))) + 0.0
