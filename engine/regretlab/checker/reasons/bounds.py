"""Which tail bound, assumptions and ranges an inequality needs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from regretlab.checker.reasons.facts import Fact, Kind
from regretlab.checker.reasons.floats import (
    Calculator,
    Operations,
    Values,
    agree,
    exceeds,
    points_of,
)
from regretlab.checker.reasons.loosening import Givens
from regretlab.checker.search import either_side
from regretlab.checker.settings import Setting
from regretlab.checker.shapes import terms
from regretlab.checker.space import Space, Symbol
from regretlab.notation.effort import unmetered
from regretlab.notation.tree import ORDERS, ZERO, Tree
from regretlab.notation.writer import spelled_out, symbol

_HEAVY_TAILS = {"Phi": lambda z: 0.5 + z / (2 + 2 * abs(z))}
_BOUNDED_TAILS = {"Phi": lambda z: np.where(z < 0, 0, 1) - np.sign(z) * np.exp(-z * z / 2)}
_WORST_TAILS = {"Phi": lambda z: (z >= 0) - np.sign(z) * np.minimum(np.exp(-z * z / 2), 0.5)}
_LARGEST_SEARCHED = 150


@dataclass(frozen=True)
class Bound:
    """Two closed forms, of which the first is never the larger."""

    small: Tree
    large: Tree
    setting: Setting
    givens: Givens

    def facts(self) -> set[Fact]:
        """Whatever a bound gives away beyond its named facts is slack."""
        space = self.setting.space(self.small, self.large)
        points, tails = points_of(space), None
        used: set[Fact] = set()
        if self._breaks(points, _HEAVY_TAILS):
            if self._breaks(points, _WORST_TAILS):
                return {Fact(Kind.SHARPER_TAIL)}
            used, tails = {Fact(Kind.TAIL_BOUND)}, _BOUNDED_TAILS
            if self._is_tight(points, tails):
                return used
        assumptions = [x for x in self.setting.assumed if self._needs(x, space)]
        used |= {self._named(assumption) for assumption in assumptions}
        if len(assumptions) > 1 or (
            assumptions and self._is_tight(_edge(assumptions[0], space), tails)
        ):
            return used
        ends = dict(self._ends_needed(space))
        used |= ends.keys()
        at_the_ends = {word: x for place in ends.values() for word, x in place.items()}
        if ends and (assumptions or self._is_tight(points | at_the_ends, tails)):
            return used
        if self._is_a_peak(points):
            return used | {Fact(Kind.MAXIMUM)}
        return used | {Fact(Kind.SLACK, is_named=self._drops_a_term(points | at_the_ends, tails))}

    @unmetered()
    def _drops_a_term(self, points: Values, tails: Operations | None) -> bool:
        """Whether the sides are equal once a sum loses one of its terms, or all but one."""
        if self.small.size + self.large.size > _LARGEST_SEARCHED:
            return False
        value = Calculator(points, tails)
        return any(
            agree(value(shorter), value(other))
            for side, other in ((self.large, self.small), (self.small, self.large))
            for shorter in _with_fewer_terms(side)
        )

    def _sides(self, points: Values, changed: Operations | None) -> tuple[Any, Any]:
        calculator = Calculator(points, changed)
        return calculator(self.small), calculator(self.large)

    def _breaks(self, points: Values, changed: Operations | None = None, where: Any = True) -> bool:
        return bool(np.any(exceeds(*self._sides(points, changed)) & where))

    def _is_tight(self, points: Values, changed: Operations | None = None) -> bool:
        return agree(*self._sides(points, changed))

    def _needs(self, assumption: Tree, space: Space) -> bool:
        return self._breaks(points_of(_without(assumption, space)))

    def _named(self, assumption: Tree) -> Fact:
        if title := dict(self.givens.lemmas).get(assumption):
            return Fact(Kind.LEMMA, title)
        return Fact(Kind.ASSUMPTION, spelled_out(assumption) if assumption.op in ORDERS else "")

    def _ends_needed(self, space: Space) -> Iterator[tuple[Fact, Values]]:
        """Each with the symbol at that end. That a symbol is above 0 goes without saying."""
        points, names = points_of(space), self.small.names | self.large.names
        for ranged in (ranged for ranged in space.symbols if ranged.name in names):
            count = len(points[ranged.name])
            reach = np.geomspace(0.02, 20, count)
            for end, way in (ranged.high, 1), (ranged.low, -1):
                if not end or (end == ZERO and way < 0):
                    continue
                there = Calculator(points)(end) + np.zeros(count)
                is_positive = way < 0 and (there > 0).all()
                beyond = points | {
                    ranged.name: there / (1 + reach) if is_positive else there + way * reach
                }
                assumed = np.all(
                    [Calculator(beyond)(x) + np.zeros(count) for x in space.assumed], axis=0
                )
                if self._breaks(beyond, where=assumed):
                    yield Fact(Kind.RANGE, _written_end(ranged, end, way)), {ranged.name: there}

    def _is_a_peak(self, points: Values) -> bool:
        peaks = (
            (word, x)
            for word, x in self.setting.peaks.items()
            if word not in self.large.names and x.names <= {*points, "e", "pi"}
        )
        return any(self._is_tight({**points, word: Calculator(points)(x)}) for word, x in peaks)


def _with_fewer_terms(tree: Tree) -> Iterator[Tree]:
    for whole in (part for part in tree.parts() if part.op in ("+", "-")):
        signed = [term if sign > 0 else -term for sign, term in terms(whole)]
        for place, term in enumerate(signed):
            yield tree.replacing(whole, term)
            yield tree.replacing(whole, sum(signed[:place] + signed[place + 1 :], ZERO))


def _written_end(ranged: Symbol, end: Tree, way: int) -> str:
    sign = "<≤"[ranged.closed[1]] if way > 0 else ">≥"[ranged.closed[0]]
    return f"{symbol(ranged.name)} {sign} {spelled_out(end)}"


@lru_cache(maxsize=256)
def _without(assumption: Tree, space: Space) -> Space:
    return Space(space.symbols, tuple(other for other in space.assumed if other != assumption))


@lru_cache(maxsize=256)
@unmetered()
def _edge(assumption: Tree, space: Space) -> Values:
    """Find where it only just holds. Counts may be fractions, or they would miss the edge."""
    free = _without(assumption, space)
    smooth = Space(tuple(replace(ranged, whole=False) for ranged in free.symbols), free.assumed)
    return either_side(lambda points: Calculator(points)(assumption) > 0.5, smooth)[0]
