"""How fast regret falls with the horizon."""

import math

import numpy as np
from numpy.typing import ArrayLike

from regretlab.arrays import Floats


def fitted_slope(horizons: ArrayLike, regrets: ArrayLike) -> float:
    """Least squares on log-log axes, over the positive regrets. NaN without two of them."""
    x, y = np.asarray(horizons, dtype=float), np.asarray(regrets, dtype=float)
    known = y > 0
    if known.sum() < 2:
        return math.nan
    return float(np.polyfit(np.log(x[known]), np.log(y[known]), 1)[0])


def line_through(horizons: ArrayLike, regrets: ArrayLike, slope: float) -> Floats:
    """At each horizon, the height of the best log-log line that has this slope."""
    shape: Floats = np.asarray(horizons, dtype=float) ** slope
    return shape * math.exp(np.log(np.asarray(regrets) / shape).mean())
