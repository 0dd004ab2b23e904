"""Two sides of a claim as curves, through the point that matters."""

from dataclasses import dataclass

import numpy as np

from regretlab.arrays import Floats
from regretlab.checker.findings import Point
from regretlab.checker.space import Space, Symbol, as_points
from regretlab.notation.intervals import Evaluation
from regretlab.notation.tree import Tree

_POINTS = 120


@dataclass(frozen=True)
class Curves:
    across: str
    x: Floats
    first: Floats
    second: Floats
    point: Point
    """The values of the other symbols, and for a counterexample that of `across` too."""


@dataclass(frozen=True)
class Sides:
    first: Tree
    second: Tree
    space: Space
    point: Point | None = None
    across: str = ""
    """If it is not given, the symbol along which the two part most is chosen."""

    def curves(self) -> Curves | None:
        names = self.first.names | self.second.names
        symbols = [symbol for symbol in self.space.symbols if symbol.name in names]
        symbols = [symbol for symbol in symbols if symbol.name == self.across] or symbols
        with np.errstate(all="ignore"):
            return max(map(self._along, symbols), key=_interest, default=None)

    def _along(self, symbol: Symbol) -> Curves:
        point = self.space.typical | (self.point or {})
        here, (low, high) = point[symbol.name], symbol.ends(as_points(point))
        reach = 3 * abs(here) if here and self.point else max(3 * abs(here), 3)
        reach = max(reach, 12) if symbol.whole else reach
        start = low[0] if symbol.low else -reach
        x = np.linspace(start, high[0] if symbol.high else max(start, 0) + reach, _POINTS)
        x = np.unique(np.append(x.round() if symbol.whole else x, here))
        points = {name: np.full(len(x), value) for name, value in point.items()} | {symbol.name: x}
        allowed, evaluation = self.space.allows(points), Evaluation(points)
        first, second = (
            evaluation(side).mean(axis=0)[allowed] for side in (self.first, self.second)
        )
        shown = {name: x for name, x in point.items() if name != symbol.name} | (self.point or {})
        return Curves(symbol.name, x[allowed], first, second, shown)


def _interest(curves: Curves) -> float:
    """Curves that part, that bend, and that do not shoot off the chart."""
    both = np.array([curves.first, curves.second])
    if both.shape[1] < 4 or not np.isfinite(both).all():
        return -1
    height = np.ptp(both) or 1
    parting = np.ptp(both[0] - both[1]) / height
    spread = np.subtract(*np.percentile(both, [85, 15])) / height
    return float(min(parting, 0.3) + spread + 0.3 * (both.shape[1] > _POINTS / 2))
