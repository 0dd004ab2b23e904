"""The bias, variance and risk of each form of rule, over an array of means."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import assert_never

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln, ndtr, xlog1py, xlogy

from regretlab.arrays import Floats
from regretlab.errors import InputError
from regretlab.estimation import quadrature
from regretlab.estimation.problem import BERNOULLI, BOUNDED_VARIANCE, CHANCE, Problem
from regretlab.estimation.rules import Affine, Curved, Median, OfMean, Piecewise, Rule
from regretlab.estimation.shapes import SHAPES, median_error
from regretlab.limits import MEAN
from regretlab.normal import normal_density

MOST_FLIPS = 10_000

BiasVariance = Floats
"""Three rows: bias, variance and risk."""

_GRADING = 16.0 ** -np.arange(1, 8)


@dataclass(frozen=True, eq=False)
class Risk:
    """risk = E(estimate − μ)² = bias² + variance. Each is shaped like the μ asked about."""

    risk: Floats
    bias: Floats
    variance: Floats


def risk_of(rule: Rule, problem: Problem, mu: ArrayLike) -> Risk:
    means = np.asarray(mu, dtype=float)
    if not means.size:
        return Risk(means, means, means)
    for extreme in (means.min(), means.max()):
        (CHANCE if problem.model == BERNOULLI else MEAN).check(float(extreme))
    bias, variance, total = bias_variance(rule, problem, means.ravel()).reshape(3, *means.shape)
    return Risk(total, bias, variance)


def bias_variance(
    rule: Rule, problem: Problem, means: Floats, shape: str | None = None
) -> BiasVariance:
    """Under bounded variance, for the given shape or else the worst of them."""
    means = means.astype(float, copy=False)  # a μ of 0 would make every result a whole number
    match rule:
        case Affine():
            coins = problem.model == BERNOULLI
            spread = means * (1 - means) / problem.n if coins else np.full_like(means, problem.v)
            bias, variance = rule.intercept - rule.shortfall * means, rule.slope**2 * spread
            return np.array([bias, variance, bias**2 + variance])
        case Median():
            mean, square = median_error(shape or worst_shape(problem), problem.n)
            sigma = problem.sigma
            scaled = [mean * sigma, (square - mean**2) * sigma**2, square * sigma**2]
            return np.outer(scaled, np.ones_like(means))
        case _ if problem.model == BERNOULLI:
            return _over_flips(rule, problem.n, means)
        case Piecewise():
            return _closed_form(rule, problem.sd, means)
        case Curved():
            return _by_quadrature(rule, problem.sd, means)
        case _:
            assert_never(rule)


def risk_at(rule: Rule, problem: Problem, means: Floats) -> Floats:
    risks: Floats = bias_variance(rule, problem, means)[2]
    return risks


def split_at(rule: Rule, problem: Problem, mean: float, shape: str | None = None) -> list[float]:
    """Bias, variance and risk at one μ."""
    return [float(row[0]) for row in bias_variance(rule, problem, np.array([mean]), shape)]


def worst_shape(problem: Problem) -> str:
    """The distribution that hurts the median most."""
    shapes = SHAPES if problem.model == BOUNDED_VARIANCE else ["normal"]
    return max(shapes, key=lambda shape: median_error(shape, problem.n)[1])


def _summed(errors: Floats, chances: Floats) -> BiasVariance:
    chances = chances / chances.sum(axis=1, keepdims=True)
    bias = (chances * errors).sum(axis=1)
    variance = (chances * (errors - bias[:, None]) ** 2).sum(axis=1)
    return np.array([bias, variance, (chances * errors**2).sum(axis=1)])


def log_binomial(heads: Floats, n: int, chance: Floats) -> Floats:
    ways = gammaln(n + 1) - gammaln(heads + 1) - gammaln(n - heads + 1)
    return ways + xlogy(heads, chance) + xlog1py(n - heads, -chance)


def check_flips(n: int) -> None:
    if n > MOST_FLIPS:
        raise InputError(
            f"on coins this needs a sum over every count of heads, so n is limited to "
            f"{MOST_FLIPS:,}, not {n:,}; affine rules and Beta priors have no such limit"
        )


def _over_flips(rule: OfMean, n: int, chances: Floats) -> BiasVariance:
    check_flips(n)
    estimates = rule(np.arange(n + 1) / n)
    width = min(int(quadrature.REACH * np.sqrt(n)) + 40, n + 1)
    blocks = []
    for block in np.array_split(chances[:, None], len(chances) // 200 + 1):
        first = (np.round(block * n).astype(int) - width // 2).clip(0, n + 1 - width)
        heads = first + np.arange(width)
        blocks.append(_summed(estimates[heads] - block, np.exp(log_binomial(heads, n, block))))
    return np.concatenate(blocks, axis=1)


def _closed_form(rule: Piecewise, sd: float, means: Floats) -> BiasVariance:
    """On each piece the error is c + d·z, so its moments are those of a cut-off normal z."""
    pieces = list(_piece_terms(rule, sd, means))

    def mean_square(about: Floats | float) -> Floats:
        shifted = ((c - about, *moments) for c, *moments in pieces)
        total: Floats = np.sum([c**2 * p + 2 * c * m1 + m2 for c, p, m1, m2 in shifted], axis=0)
        return total.clip(min=0)

    bias = np.sum([c * p + first for c, p, first, _ in pieces], axis=0)
    return np.array([bias, mean_square(bias), mean_square(0)])


def _piece_terms(rule: Piecewise, sd: float, means: Floats) -> Iterator[tuple[Floats, ...]]:
    """For each piece: c, and the integrals over it of 1, d·z and (d·z)² against φ(z)."""
    edges = [((knot - means) / sd).clip(-40, 40) for knot in (-np.inf, *rule.knots, np.inf)]
    widths = np.diff([-np.inf, *rule.knots, np.inf]) / sd
    for piece, (low, high), width in zip(rule.pieces, pairwise(edges), widths, strict=True):
        if width < 0.1:  # differences of Φ would cancel
            z, weights = quadrature.gauss(low, low + width)
            p, first, second = ((weights * normal_density(z) * z**k).sum(-1) for k in range(3))
        else:
            at_low, at_high = normal_density(low), normal_density(high)
            p = np.where(low > 0, ndtr(-low) - ndtr(-high), ndtr(high) - ndtr(low))
            first, second = at_low - at_high, p + low * at_low - high * at_high
        d = piece.slope * sd
        yield piece.intercept - piece.shortfall * means, p, d * first, d * d * second


def _by_quadrature(rule: Curved, sd: float, means: Floats) -> BiasVariance:
    if sd < 1e-10 * np.abs(means).max():
        raise InputError(
            f"σ/√n = {sd:.3g} is too small beside μ = {np.abs(means).max():.3g} "
            "to integrate this rule accurately"
        )
    x, weights, values = _resolved(rule, sd, quadrature.around(means, sd).tobytes())
    rows = np.empty((3, len(means)))
    for block, index, density in quadrature.windows(x, means, sd):
        errors, chances = values[index] - means[block, None], weights[index] * density
        rows[:, block] = _summed(errors, chances)
        far = np.abs(x[index] - means[block, None]) > (quadrature.REACH - 1) * sd
        in_tails = (chances * errors**2).sum(axis=1, where=far)
        if (in_tails > 1e-9 * rows[2, block] + 1e-20 * sd**2).any():
            raise InputError("the formula grows so fast that its risk is infinite, or too large")
    return rows


@lru_cache(maxsize=4)  # zooming in on a peak asks for the same panels again and again
def _resolved(rule: Curved, sd: float, packed_edges: bytes) -> tuple[Floats, Floats, Floats]:
    edges = np.frombuffer(packed_edges)
    if rule.regime:
        turns = quadrature.turning_points(rule.regime, quadrature.gauss_between(edges)[0][::3])
        # Panels shrink towards each turn, where a formula may hide a narrow spike.
        graded = turns[:, None] + sd * np.concatenate([-_GRADING, [0], _GRADING])
        edges = np.union1d(edges, graded)
    near = np.diff(edges) < 3 * sd
    return quadrature.resolve(rule, edges[:-1][near], edges[1:][near], sd)
