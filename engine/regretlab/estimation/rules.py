"""The forms that a rule can take. Its form decides how its risk is found."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regretlab.arrays import Floats


@dataclass(frozen=True)
class Affine:
    """slope·x̄ + intercept."""

    slope: float
    intercept: float
    shortfall: float
    """1 − slope, kept apart because rounding it to 0 would make an infinite risk finite."""

    @classmethod
    def of(cls, slope: float, intercept: float = 0) -> "Affine":
        return cls(slope, intercept, 1 - slope)

    @classmethod
    def blend(cls, data_weight: float, centre_weight: float, centre: float) -> "Affine":
        """A weighted mean of x̄ and a fixed point."""
        total = data_weight + centre_weight
        return cls(data_weight / total, centre_weight / total * centre, centre_weight / total)

    def __call__(self, x: Floats) -> Floats:
        return self.slope * x + self.intercept


@dataclass(frozen=True)
class Piecewise:
    """An affine rule before the first knot, between each pair of knots, and after the last."""

    knots: tuple[float, ...]
    pieces: tuple[Affine, ...]

    def __call__(self, x: Floats) -> Floats:
        # A knot belongs to the piece on its inner side: a threshold T keeps only |x̄| > T.
        knots = np.array(self.knots)
        index = np.where(x < 0, knots.searchsorted(x, "right"), knots.searchsorted(x, "left"))
        return np.choose(index, [piece(x) for piece in self.pieces])


@dataclass(frozen=True, eq=False)
class Curved:
    """Any other function of x̄."""

    function: Callable[[Floats], Floats]
    regime: Callable[[Floats], Floats] | None = None
    """Rows of numbers that are constant wherever a typed formula is smooth. None if it all is."""
    opaque: bool = False
    """It is someone's own code, so nothing is known of it between the points that are tried."""

    def __call__(self, x: Floats) -> Floats:
        return self.function(x)


@dataclass(frozen=True)
class Median:
    """The middle draw; for even n, the mean of the middle two."""


OfMean = Affine | Piecewise | Curved
Rule = OfMean | Median
