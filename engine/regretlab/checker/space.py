"""The values that some symbols may take, and points among them to try a claim at."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from regretlab.arrays import Floats
from regretlab.checker.findings import Point
from regretlab.notation.effort import unmetered
from regretlab.notation.intervals import Evaluation, Mask, Points
from regretlab.notation.tree import MIRRORED, Tree, links
from regretlab.randomness import stable_stream

END = 22  # the coordinate that stands for a closed end itself
_FAR = np.array([30, 36, 70, 230])
_FAR_BASES, _SAMPLED, _EXACT_BELOW = 3, 8, 1e15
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
        # A huge float that equals an end may really lie beyond it.
        at_an_end = ((x == low) & self.closed[0]) | ((x == high) & self.closed[1])
        inside: Mask = ((x > low) & (x < high)) | (at_an_end & (abs(x) < _EXACT_BELOW))
        return inside & (x % 1 == 0) if self.whole else inside

    def at(self, u: Floats, points: Points, reach: float = END) -> Floats:
        """The real line spread over its range, with ends approached geometrically."""
        low, high = self.ends(points)
        x: Floats
        if self.low and self.high:
            x = np.where(u >= reach, high, low + (high - low) / (1 + np.exp(-u)))
        elif self.low or self.high:
            end = low if self.low else high
            away = np.exp(u + self.whole) * np.where(abs(end) < _EXACT_BELOW / 1e3, 1, abs(end))
            x = low + away if self.low else high - away
        else:
            x = np.sinh(u)
        if self.low or self.high:
            x = np.where(u <= -reach, low if self.low else high, x)
        return np.round(x) if self.whole else x


def within(symbol: Symbol, span: Tree) -> Symbol:
    """With the range that `0 < x <= 1` or `x > 0` states, in place of its own."""
    ends: dict[str, tuple[Tree | None, bool]] = {"<": (None, False), ">": (None, False)}
    for link in links(span):
        if link.args[0].label != symbol.name:
            link = Tree(MIRRORED[link.op], *link.args[::-1])
        if "inf" not in link.args[1].names:
            ends[link.op[0]] = link.args[1], "=" in link.op
    (high, closed_above), (low, closed_below) = ends.values()
    return replace(symbol, low=low, high=high, closed=(closed_below, closed_above))


def _plainly(end: Tree, points: Points) -> Floats:
    if end.op == "number":
        return np.array([float(end.label)])
    middle: Floats = Evaluation(points)(end).mean(axis=0)
    middle = np.where(abs(middle) < 1e-200, 0, middle)
    return np.where(abs(middle - middle.round()) < 1e-13 * abs(middle), middle.round(), middle)


@dataclass(frozen=True, eq=False)
class Space:
    symbols: tuple[Symbol, ...]
    assumed: tuple[Tree, ...]
    """Each is 1 at an allowed point, and 0 elsewhere."""

    def __len__(self) -> int:
        return len(self.symbols)

    def around(self, *trees: Tree) -> "Space":
        """Of just the symbols that these need."""
        return space_around(self.symbols, self.assumed, trees)

    def assuming(self, condition: Tree) -> "Space":
        return _space_of(self.symbols, (*self.assumed, condition))

    def at(self, coordinates: Floats, reach: float = END) -> dict[str, Floats]:
        """From coordinates shaped (symbols, points)."""
        points: dict[str, Floats] = {}
        for symbol, u in zip(self.symbols, coordinates, strict=True):
            points[symbol.name] = symbol.at(u, points, reach)
        return points

    def allows(self, points: Points) -> Mask:
        evaluation = Evaluation(points)
        allowed = np.ones(evaluation.count, bool)
        for symbol in self.symbols:
            allowed &= symbol.admits(points)
        for condition in self.assumed:
            allowed &= evaluation(condition)[0] > 0.5
        return allowed

    def is_free(self, name: str) -> bool:
        """Whether no other range and no assumption depends on it."""
        ties = (*(symbol.needs for symbol in self.symbols), *(x.names for x in self.assumed))
        return not any(name in names for names in ties)

    def allows_some(self) -> bool:
        with np.errstate(all="ignore"):
            return not self or self.moderate.size > 0

    @cached_property
    @unmetered()
    def moderate(self) -> Floats:
        """Coordinates of ordinary size, some of them at closed ends."""
        stream = stable_stream(1)
        u = stream.normal(0, 1.6, (len(self), 4 * _MODERATE_POINTS))
        for row, symbol in zip(u, self.symbols, strict=True):
            lot = stream.random_sample(len(row))
            row[(lot < 0.1) & symbol.closed[0]] = -END
            row[(lot > 0.9) & symbol.closed[1] & bool(symbol.low)] = END
        return u[:, self.allows(self.at(u))][:, :_MODERATE_POINTS] if self else u[:, :1]

    @cached_property
    @unmetered()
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
    @unmetered()
    def trial(self) -> dict[str, Floats]:
        """Round points, then moderate ones, then some in which a few symbols are huge or tiny."""
        stream, shape = stable_stream(2), (len(self), _EXTREME_POINTS)
        far = stream.uniform(-20, 20, shape)
        near_zero = np.sign(far) * np.exp(-abs(far))
        lot = stream.random_sample(shape)
        u = np.select([lot < 0.4, lot < 0.5], [far, near_zero], stream.normal(0, 1.6, shape))
        others = self.allowed(self.at(np.hstack([self.moderate, u])))
        return {name: np.append(self.round[name], x) for name, x in others.items()}

    @cached_property
    @unmetered()
    def far(self) -> dict[str, Floats]:
        """One symbol at a time at e^±30 to e^±230, where a false rate shows."""
        reaches = np.concatenate([_FAR, -_FAR, np.exp(-_FAR), -np.exp(-_FAR)])
        bases = np.hstack([np.zeros((len(self), 1)), self.moderate[:, : _FAR_BASES - 1]])
        alone = np.repeat(bases.clip(-9, 9), len(reaches), axis=1)
        columns = []
        for row in range(len(self)):
            columns.append(alone.copy())
            columns[-1][row] = np.tile(reaches, bases.shape[1])
        return self.allowed(self.at(np.hstack(columns), reach=np.inf))

    def allowed(self, points: Points) -> dict[str, Floats]:
        return chosen(points, np.flatnonzero(self.allows(points)))

    def through(self, point: Point) -> dict[str, Floats]:
        """Some round and some ordinary points, with these symbols held at these values."""
        count = len(next(iter(self.trial.values()), []))
        places = [*range(_SAMPLED), *range(self.round_count, self.round_count + _SAMPLED)]
        points = chosen(self.trial, kept := [place for place in places if place < count])
        return self.allowed(points | {word: np.full(len(kept), x) for word, x in point.items()})

    def completed(self, point: Point) -> Point:
        """With an allowed value for each symbol that it lacks."""
        full = as_points(point)
        for symbol in (symbol for symbol in self.symbols if symbol.name not in point):
            values = np.append(symbol.round_values, symbol.at(np.zeros(1), full))
            full[symbol.name] = values[[symbol.admits(full | {symbol.name: values}).argmax()]]
        return point_at({symbol.name: full[symbol.name] for symbol in self.symbols}, 0)

    @property
    def round_count(self) -> int:
        return max(map(len, self.round.values()), default=1)

    @cached_property
    @unmetered()
    def typical(self) -> Point:
        """A point to draw charts through: nothing at an end, and counts that are not tiny."""
        point: dict[str, Floats] = {}
        for symbol in self.symbols:
            values = np.array([10, 100, 1000, 1] if symbol.whole else _ROUND, float)
            low, high = symbol.ends(point)
            inside = values[(values > low) & (values < high)]
            point[symbol.name] = inside[:1] if len(inside) else symbol.at(np.zeros(1), point)
        return point_at(point if self.allows(point).all() else self.trial, 0)

    def simpler_than(self, point: Point, name: str) -> dict[str, Floats]:
        """The point with other values of one symbol, the simplest first and its own last."""
        (symbol,) = (symbol for symbol in self.symbols if symbol.name == name)
        values = np.array([*symbol.round_values, *_shortenings(point[name]), point[name]], float)
        points = {other: np.full(len(values), x) for other, x in point.items()} | {name: values}
        return self.allowed(points)


def _shortenings(value: float) -> Iterator[float]:
    return (float(f"{value:.{digits}g}") for digits in range(1, 15))


_space_of = lru_cache(maxsize=256)(Space)


def space_around(
    symbols: Iterable[Symbol], assumed: tuple[Tree, ...], trees: Iterable[Tree]
) -> Space:
    """Of the symbols in these closed forms, and those that their ranges depend on."""
    names, needed = set().union(*(tree.names for tree in (*trees, *assumed))), list[Symbol]()
    for symbol in reversed(list(symbols)):
        if symbol.name in names:
            names |= symbol.needs
            needed.insert(0, symbol)
    return _space_of(tuple(needed), assumed)


def chosen(points: Points, which: np.ndarray | list[int]) -> dict[str, Floats]:
    return {name: x[which] for name, x in points.items()}


def joined(*sets: Points) -> dict[str, Floats]:
    return {name: np.concatenate([points[name] for points in sets]) for name in sets[0]}


def point_at(points: Points, index: int) -> Point:
    return {name: float(x[index]) + 0.0 for name, x in points.items()}


def as_points(point: Point) -> dict[str, Floats]:
    return {name: np.array([x]) for name, x in point.items()}
