"""Priors on a mean."""

import math
from dataclasses import dataclass

import numpy as np

from regretlab import specs
from regretlab.arrays import Floats
from regretlab.errors import InputError
from regretlab.limits import LARGEST, MEAN, RealRange

FORMS = {"normal": "MEAN,SD", "beta": "A,B", "uniform": "LO,HI", "points": "X@WEIGHT,X@WEIGHT,…"}

_SD = RealRange("a prior's standard deviation", 1 / LARGEST, LARGEST)
_SHAPE = RealRange("a Beta parameter", 0.001, 1e6)
_WEIGHT = RealRange("a weight", 0, LARGEST)
_MOST_POINTS = 100


@dataclass(frozen=True)
class Normal:
    mean: float
    variance: float
    support = (-math.inf, math.inf)

    def __str__(self) -> str:
        return specs.spelled("normal", self.mean, math.sqrt(self.variance))

    def log_density(self, x: Floats) -> Floats:
        return -((x - self.mean) ** 2 / self.variance + math.log(2 * math.pi * self.variance)) / 2

    def draw(self, stream: "np.random.Generator", shape: tuple[int, ...]) -> Floats:
        return stream.normal(self.mean, math.sqrt(self.variance), shape)


@dataclass(frozen=True)
class Beta:
    """Beta(a, b), stretched over its support. Beta(1, 1) is the uniform."""

    a: float
    b: float
    support: tuple[float, float] = (0, 1)

    def __str__(self) -> str:
        if self.a == self.b == 1:
            return specs.spelled("uniform", *self.support)
        return specs.spelled("beta", self.a, self.b)

    @property
    def mean(self) -> float:
        return self.support[0] + self.width * self.a / (self.a + self.b)

    @property
    def variance(self) -> float:
        total = self.a + self.b
        return self.width**2 * self.a * self.b / (total**2 * (total + 1))

    @property
    def width(self) -> float:
        return self.support[1] - self.support[0]

    @property
    def log_normaliser(self) -> float:
        return math.lgamma(self.a) + math.lgamma(self.b) - math.lgamma(self.a + self.b)

    def log_density(self, x: Floats) -> Floats:
        u = (x - self.support[0]) / self.width
        inside = (u > 0) & (u < 1)
        logs = self.unit_log_density(np.where(inside, u, 0.5)) - math.log(self.width)
        return np.where(inside, logs, -np.inf)

    def draw(self, stream: "np.random.Generator", shape: tuple[int, ...]) -> Floats:
        return self.support[0] + self.width * stream.beta(self.a, self.b, shape)

    def unit_log_density(self, u: Floats) -> Floats:
        return (self.a - 1) * np.log(u) + (self.b - 1) * np.log1p(-u) - self.log_normaliser


@dataclass(frozen=True, eq=False)
class Points:
    places: Floats
    weights: Floats

    def __str__(self) -> str:
        return "points:" + ",".join(map("{:.12g}@{:.12g}".format, self.places, self.weights))

    @classmethod
    def of(cls, places: Floats, weights: Floats) -> "Points":
        """In order, one atom to a place, none empty, and with weights that sum to 1."""
        if not weights.any():
            raise InputError("a prior needs some weight, and every point has 0")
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

    def draw(self, stream: "np.random.Generator", shape: tuple[int, ...]) -> Floats:
        return stream.choice(self.places, shape, p=self.weights)


Prior = Normal | Beta | Points


def normal(mean: float, sd: float) -> Normal:
    return Normal(MEAN.check(mean), _SD.check(sd) ** 2)


def beta(a: float, b: float) -> Beta:
    return Beta(_SHAPE.check(a), _SHAPE.check(b))


def parse_prior(text: str) -> Prior:
    name, rest = specs.split("a prior", text, FORMS)
    match name:
        case "normal":
            return normal(*specs.numbers(rest, [MEAN, _SD]))
        case "beta":
            return beta(*specs.numbers(rest, [_SHAPE, _SHAPE]))
        case "uniform":
            low, high = specs.numbers(rest, [MEAN, MEAN])
            if high - low < 1 / LARGEST:
                raise InputError(f"uniform needs LO below HI, not {low:g} and {high:g}")
            return Beta(1, 1, (low, high))
        case _:
            if (count := rest.count(",") + 1) > _MOST_POINTS:
                raise InputError(f"a prior may have {_MOST_POINTS} points, not {count}")
            return Points.of(*np.array(specs.points(rest, "X@WEIGHT", "0.5@1", _WEIGHT)).T)
