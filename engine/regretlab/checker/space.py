"""The values that some symbols may take, and points among them to try a claim at."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from regretlab.arrays import Floats
from regretlab.notation.intervals import Evaluation, Mask, Points
from regretlab.notation.tree import Tree
from regretlab.randomness import stable_stream

_END = 22  # the coordinate that stands for a closed end itself
_ROUND_POINTS, _MODERATE_POINTS, _EXTREME_POINTS = 400, 250, 350
# Easiest to follow first.
_ROUND = (1, 2, 0.5, 0, -1, 4, 0.1, 0.25, -2, 10, 0.9, 0.75, 3, -0.5, -10, 0.01, 100)
_ROUND_WHOLE = (1, 2, 4, 0, 3, 10, 5, 100, 9, 21, -1, 1000)


@dataclass(frozen=True)
class Symbol:
    """Its ends may be formulas in earlier symbols. A missing one is infinite."""

    name: str
    low: Tree | None = None
    high: Tree | None = None
    closed: tuple[bool, bool] = (False, False)
    whole: bool = False

    @property
    def needs(self) -> frozenset[str]:
        return frozenset().union(*(end.names for end in (self.low, self.high) if end))

    @property
    def round_values(self) -> tuple[float, ...]:
        return _ROUND_WHOLE if self.whole else _ROUND

    def ends(self, points: Points) -> tuple[Floats, Floats]:
        low, high = (
            np.array([sign * np.inf]) if end is None else _plainly(end, points)
            for end, sign in ((self.low, -1), (self.high, 1))
        )
        return low, high

    def admits(self, points: Points) -> Mask:
        x, (low, high) = points[self.name], self.ends(points)
        inside = (x >= low if self.closed[0] else x > low) & (
            x <= high if self.closed[1] else x < high
        )
        return inside & (x % 1 == 0) if self.whole else inside

    def at(self, u: Floats, points: Points) -> Floats:
        """The real line spread over its range, with ends approached geometrically."""
        low, high = self.ends(points)
        x: Floats
        if self.low and self.high:
            x = np.where(u >= _END, high, low + (high - low) / (1 + np.exp(-u)))
        elif self.low or self.high:
            away = np.exp(u + self.whole) * (u > -_END)
            x = low + away if self.low else high - away
        else:
            x = np.sinh(u)
        return np.round(x) if self.whole else np.where(u <= -_END, low if self.low else x, x)


def _plainly(end: Tree, points: Points) -> Floats:
    if end.op == "number":
        return np.array([float(end.label)])
    middle: Floats = Evaluation(points)(end).mean(axis=0)
    return np.where(abs(middle - middle.round()) < 1e-13 * abs(middle), middle.round(), middle)


@dataclass(frozen=True, eq=False)
class Space:
    symbols: tuple[Symbol, ...]
    assumed: tuple[Tree, ...]
    """Each is 1 at an allowed point, and 0 elsewhere."""

    def __len__(self) -> int:
        return len(self.symbols)

    def at(self, coordinates: Floats) -> dict[str, Floats]:
        """From coordinates shaped (symbols, points)."""
        points: dict[str, Floats] = {}
        for symbol, u in zip(self.symbols, coordinates, strict=True):
            points[symbol.name] = symbol.at(u, points)
        return points

    def allows(self, points: Points) -> Mask:
        evaluation = Evaluation(points)
        allowed = np.ones(evaluation.count, bool)
        for symbol in self.symbols:
            allowed &= symbol.admits(points)
        for condition in self.assumed:
            allowed &= evaluation(condition)[0] > 0.5
        return allowed

    def allows_some(self) -> bool:
        with np.errstate(all="ignore"):
            return not self or self.moderate.size > 0

    @cached_property
    def moderate(self) -> Floats:
        """Coordinates of ordinary size, some of them at closed ends."""
        stream = stable_stream(1)
        u = stream.normal(0, 1.6, (len(self), 4 * _MODERATE_POINTS))
        for row, symbol in zip(u, self.symbols, strict=True):
            lot = stream.random_sample(len(row))
            row[(lot < 0.1) & symbol.closed[0]] = -_END
            row[(lot > 0.9) & symbol.closed[1] & bool(symbol.low)] = _END
        return u[:, self.allows(self.at(u))][:, :_MODERATE_POINTS] if self else u[:, :1]

    @cached_property
    def round(self) -> dict[str, Floats]:
        """The simplest first."""
        points: dict[str, Floats] = {}
        ranks = np.zeros(1)
        for symbol in self.symbols:
            values = np.array(symbol.round_values, float)
            points = {name: np.repeat(x, len(values)) for name, x in points.items()}
            points[symbol.name] = np.tile(values, len(ranks))
            inside = symbol.admits(points)
            ranks = np.add.outer(ranks, np.arange(len(values))).ravel()
            simplest = np.flatnonzero(inside)[np.argsort(ranks[inside], kind="stable")]
            kept = simplest[: _ROUND_POINTS * (4 if self.assumed else 1)]
            points, ranks = chosen(points, kept), ranks[kept]
        return chosen(points, np.flatnonzero(self.allows(points))[:_ROUND_POINTS])

    @cached_property
    def trial(self) -> dict[str, Floats]:
        """Round points, then moderate ones, then some in which a few symbols are huge or tiny."""
        stream, shape = stable_stream(2), (len(self), _EXTREME_POINTS)
        far = stream.uniform(-20, 20, shape)
        near_zero = np.sign(far) * np.exp(-abs(far))
        lot = stream.random_sample(shape)
        u = np.select([lot < 0.4, lot < 0.5], [far, near_zero], stream.normal(0, 1.6, shape))
        others = self.at(np.hstack([self.moderate, u]))
        others = chosen(others, np.flatnonzero(self.allows(others)))
        return {name: np.append(self.round[name], x) for name, x in others.items()}

    @property
    def round_count(self) -> int:
        return max(map(len, self.round.values()), default=1)

    @cached_property
    def typical(self) -> dict[str, float]:
        """A point to draw charts through: nothing at an end, and counts that are not tiny."""
        point: dict[str, Floats] = {}
        for symbol in self.symbols:
            values = np.array([10, 100, 1000, 1] if symbol.whole else _ROUND, float)
            low, high = symbol.ends(point)
            inside = values[(values > low) & (values < high)]
            point[symbol.name] = inside[:1] if len(inside) else symbol.at(np.zeros(1), point)
        return one_of(point if self.allows(point).all() else self.trial, 0)

    def simpler_than(self, point: dict[str, float], name: str) -> dict[str, Floats]:
        """The point with other values of one symbol, the simplest first and its own last."""
        (symbol,) = (one for one in self.symbols if one.name == name)
        values = np.array([*symbol.round_values, *_shortenings(point[name]), point[name]], float)
        points = {other: np.full(len(values), x) for other, x in point.items()} | {name: values}
        return chosen(points, np.flatnonzero(self.allows(points)))


def _shortenings(value: float) -> Iterator[float]:
    return (float(f"{value:.{digits}g}") for digits in range(1, 15))


space_of = lru_cache(maxsize=256)(Space)


def chosen(points: Points, which: np.ndarray | list[int]) -> dict[str, Floats]:
    return {name: x[which] for name, x in points.items()}


def one_of(points: Points, index: int) -> dict[str, float]:
    return {name: float(x[index]) + 0.0 for name, x in points.items()}


def as_points(point: dict[str, float]) -> dict[str, Floats]:
    return {name: np.array([x]) for name, x in point.items()}
