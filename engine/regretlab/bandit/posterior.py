"""What an arm's rewards say about its mean, which is uniform on [0, 1] beforehand."""

import math

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.normal import normal_cdf, normal_density

_GRID_POINTS = 1025
_TAIL_LOG_DENSITY = 24  # the grid ends where the density is e⁻²⁴ of its peak


def posterior_quantiles(levels: Floats, *, pulls: int, mean: float, sigma: float) -> Floats:
    """Quantiles of N(x̄, σ²/n) cut to [0, 1].

    Integrating from the peak stays accurate when x̄ is far outside, where Φ would cancel to 0.
    """
    if pulls == 0:
        return levels
    variance = sigma**2 / pulls
    peak = min(max(mean, 0), 1)
    reach = math.sqrt((peak - mean) ** 2 + 2 * _TAIL_LOG_DENSITY * variance)
    grid = np.linspace(max(mean - reach, 0), min(mean + reach, 1), _GRID_POINTS)
    density = np.exp(((peak - mean) ** 2 - (grid - mean) ** 2) / (2 * variance))
    mass = np.concatenate([[0], np.cumsum(density[1:] + density[:-1])])
    return np.interp(levels, mass / mass[-1], grid)


def posterior_density(means: Floats, *, pulls: int, mean: float, sigma: float) -> Floats:
    """At evenly spaced means across [0, 1], scaled to average 1 over them."""
    logs = -pulls * (means - mean) ** 2 / (2 * sigma**2)
    heights: Floats = np.exp(logs - logs.max())
    return heights / float(heights.mean())


def evidence(pulls: Ints | int, mean: Floats, sigma: float) -> Floats:
    """The mass of N(x̄, σ²/n) inside [0, 1], which is also the density of x̄ beforehand."""
    sd, inside = sigma / np.sqrt(pulls), np.minimum(mean, 1 - mean)
    return normal_cdf(inside / sd) - normal_cdf((inside - 1) / sd)


def posterior_mean(pulls: Ints | int, mean: Floats, sigma: float) -> Floats:
    seen = np.maximum(pulls, 1)
    sd = sigma / np.sqrt(seen)
    mean = np.clip(mean, -30 * sd, 1 + 30 * sd)  # further out, the evidence would underflow
    pull = normal_density(mean / sd) - normal_density((1 - mean) / sd)
    return np.where(np.equal(pulls, 0), 0.5, mean + sd * pull / evidence(seen, mean, sigma))
