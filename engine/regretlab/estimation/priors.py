"""Priors on μ. Each can be cut into atoms, which turns every integral over it into a sum."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import betaln

from regretlab import specs
from regretlab.arrays import Floats
from regretlab.errors import InputError, quoted
from regretlab.estimation import quadrature
from regretlab.estimation.problem import LARGEST, MEAN, REAL_LINE
from regretlab.limits import RealRange
from regretlab.normal import normal_density

FORMS = {"normal": "MEAN,SD", "beta": "A,B", "uniform": "LO,HI", "points": "X@WEIGHT,X@WEIGHT,…"}

_SD = RealRange("a prior's standard deviation", 1 / LARGEST, LARGEST)
_SHAPE = RealRange("a Beta parameter", 0.001, 1e6)
_WEIGHT = RealRange("a weight", 0, LARGEST)
_MOST_POINTS = 100
_SLIVER = 4.0**-18  # the end of a Beta's range that is kept as one atom

Atoms = tuple[Floats, Floats]
"""Sorted places, and the logarithms of their probabilities."""


@dataclass(frozen=True)
class Normal:
    mean: float
    variance: float
    support = REAL_LINE

    @property
    def edges(self) -> Floats:
        return self.mean + math.sqrt(self.variance) * np.linspace(-14, 14, 29)

    def log_density(self, x: Floats) -> Floats:
        return -((x - self.mean) ** 2 / self.variance + math.log(2 * math.pi * self.variance)) / 2

    def atoms(self, cuts: Floats) -> Atoms:
        # In standard units, since the prior may be narrower than floating point at its mean.
        sd = math.sqrt(self.variance)
        edges = np.union1d(np.linspace(-14, 14, 29), ((cuts - self.mean) / sd).clip(-14, 14))
        z, weights = quadrature.gauss_between(edges)
        return self.mean + sd * z, np.log(weights * normal_density(z) + 1e-300)


@dataclass(frozen=True)
class Beta:
    """Beta(a, b), stretched over its support. Beta(1, 1) is the uniform."""

    a: float
    b: float
    support: tuple[float, float] = (0, 1)

    @property
    def mean(self) -> float:
        return self.support[0] + self._width * self.a / (self.a + self.b)

    @property
    def variance(self) -> float:
        total = self.a + self.b
        return self._width**2 * self.a * self.b / (total**2 * (total + 1))

    @property
    def edges(self) -> Floats:
        """Panels that follow the bulk, and shrink towards an end where the density is rough."""
        return self.support[0] + self._width * self._unit_edges()

    def log_density(self, x: Floats) -> Floats:
        u = (x - self.support[0]) / self._width
        inside = (u > 0) & (u < 1)
        found = self._unit_log_density(np.where(inside, u, 0.5)) - math.log(self._width)
        return np.where(inside, found, -np.inf)

    def atoms(self, cuts: Floats) -> Atoms:
        unit_cuts = ((cuts - self.support[0]) / self._width).clip(_SLIVER, 1 - _SLIVER)
        u, weights = quadrature.gauss_between(np.union1d(self._unit_edges(), unit_cuts))
        first, last = (
            power * math.log(_SLIVER) - math.log(power) - betaln(self.a, self.b)
            for power in (self.a, self.b)
        )
        logs = np.concatenate([[first], np.log(weights) + self._unit_log_density(u), [last]])
        return self.support[0] + self._width * np.concatenate([[0], u, [1]]), logs

    @property
    def _width(self) -> float:
        return self.support[1] - self.support[0]

    def _unit_edges(self) -> Floats:
        spread = np.array([*range(-8, 9), -12, 12, -18, 18, -27, 27]) * math.sqrt(self.variance)
        bulk = (self.mean - self.support[0] + spread) / self._width
        graded = 4.0 ** -np.arange(1, 19)
        ends = [graded if self.a % 1 else [0], 1 - graded if self.b % 1 else [1]]
        edges = np.concatenate([bulk, np.linspace(0, 1, 5), *ends])
        return np.unique(edges.clip(_SLIVER, 1 - _SLIVER))

    def _unit_log_density(self, u: Floats) -> Floats:
        return (self.a - 1) * np.log(u) + (self.b - 1) * np.log1p(-u) - betaln(self.a, self.b)


@dataclass(frozen=True, eq=False)
class Points:
    places: Floats
    weights: Floats

    @classmethod
    def of(cls, places: Floats, weights: Floats) -> "Points":
        """In order, one atom to a place, none empty, and with weights that sum to 1."""
        distinct, which = np.unique(places[weights > 0], return_inverse=True)
        return cls(distinct, np.bincount(which, weights[weights > 0]) / float(weights.sum()))

    @property
    def mean(self) -> float:
        return float(self.weights @ self.places)

    @property
    def variance(self) -> float:
        return float(self.weights @ (self.places - self.mean) ** 2)

    @property
    def support(self) -> tuple[float, float]:
        return float(self.places[0]), float(self.places[-1])

    def atoms(self, cuts: Floats) -> Atoms:
        return self.places, np.log(self.weights)


Prior = Normal | Beta | Points


def parse_prior(text: str) -> Prior:
    name, rest = specs.split("a prior", text, FORMS)
    match name:
        case "normal":
            mean, sd = specs.numbers(rest, [MEAN, _SD])
            return Normal(mean, sd**2)
        case "beta":
            a, b = specs.numbers(rest, [_SHAPE, _SHAPE])
            return Beta(a, b)
        case "uniform":
            low, high = specs.numbers(rest, [MEAN, MEAN])
            if high - low < 1 / LARGEST:
                raise InputError(f"uniform needs LO below HI, not {low:g} and {high:g}")
            return Beta(1, 1, (low, high))
        case _:
            return _points(rest.split(","))


def _points(parts: list[str]) -> Points:
    if len(parts) > _MOST_POINTS:
        raise InputError(f"a prior may have {_MOST_POINTS} points, not {len(parts)}")
    atoms = []
    for part in parts:
        place, at, weight = part.partition("@")
        if not at:
            raise InputError(f"write each point as X@WEIGHT, like 0.5@1; not {quoted(part)}")
        atoms.append((MEAN.parse(place), _WEIGHT.parse(weight)))
    places, weights = np.array(atoms).T
    if not weights.any():
        raise InputError("a prior needs some weight, and every point has 0")
    return Points.of(places, weights)
