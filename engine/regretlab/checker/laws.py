"""Distributions, each known by its moments about a centre. Parameters are trees."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from regretlab.checker.findings import Unchecked
from regretlab.notation.tree import ONE, ZERO, Tree, number


@dataclass(frozen=True)
class Normal:
    centre: Tree
    variance: Tree

    def moment(self, order: int) -> Tree:
        pairings = math.prod(range(1, order, 2))
        return ZERO if order % 2 else number(pairings) * self.variance ** (order // 2)


@dataclass(frozen=True)
class TwoMoments:
    """Any distribution with this mean and, if it is given, this variance."""

    centre: Tree
    variance: Tree | None
    independent: bool = False
    """Of everything else that is random."""

    def moment(self, order: int) -> Tree:
        if order < 2:
            return ZERO if order else ONE
        if order > 2 or self.variance is None:
            raise Unchecked("that moment is not known for this distribution")
        return self.variance


@dataclass(frozen=True)
class Binomial:
    trials: Tree
    chance: Tree
    centre = ZERO

    def moment(self, order: int) -> Tree:
        """A sum of factorial moments, weighted by Stirling numbers of the second kind."""
        total, falling = ZERO, ONE
        for size in range(order + 1):
            total += number(_partitions(order, size)) * falling * self.chance**size
            falling *= self.trials - number(size)
        return total


@dataclass(frozen=True)
class Beta:
    a: Tree
    total: Tree
    """a + b, which for a posterior does not depend on the data."""
    centre = ZERO

    def moment(self, order: int) -> Tree:
        ratios = ((self.a + number(i)) / (self.total + number(i)) for i in range(order))
        return math.prod(ratios, start=ONE)


@dataclass(frozen=True)
class ChiSquared:
    degrees: Tree
    scale: Tree
    centre = ZERO

    def moment(self, order: int) -> Tree:
        factors = (self.scale * (self.degrees + number(2 * i)) for i in range(order))
        return math.prod(factors, start=ONE)


Law = Normal | TwoMoments | Binomial | Beta | ChiSquared
Laws = Mapping[str, Law]
"""Each symbol's law given those after it, so that they are integrated out in this order."""


@cache
def _partitions(items: int, parts: int) -> int:
    if not (items and parts):
        return int(items == parts)
    return parts * _partitions(items - 1, parts) + _partitions(items - 1, parts - 1)
