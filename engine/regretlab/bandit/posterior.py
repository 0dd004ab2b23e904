"""What an arm's rewards say about its mean, which is uniform on [0, 1] beforehand."""

import math

import numpy as np

from regretlab.arrays import Floats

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
