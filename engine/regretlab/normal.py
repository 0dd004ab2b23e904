"""The standard normal distribution, for code that must not wait for scipy to be imported."""

import math

import numpy as np

from regretlab.arrays import Floats


def normal_density(z: Floats) -> Floats:
    return np.exp(-z * z / 2) / math.sqrt(2 * math.pi)


def normal_cdf(z: Floats) -> Floats:
    """Φ, accurate far into the lower tail."""
    chances: Floats = np.ones(np.shape(z))
    below = z < 8.3  # beyond, it rounds to 1
    scaled = (np.asarray(z)[below] / -math.sqrt(2)).tolist()
    chances[below] = np.fromiter(map(math.erfc, scaled), float, len(scaled)) / 2
    return chances
