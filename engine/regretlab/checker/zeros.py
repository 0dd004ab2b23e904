"""Where an expression is exactly 0: a divisor, the gap in a strict inequality, a floor's edge."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regretlab.arrays import Floats
from regretlab.checker.findings import Point
from regretlab.checker.search import Crossed, Search, newton_moves, stencil
from regretlab.checker.signs import POSITIVE, signs_of
from regretlab.checker.space import Space, Symbol, as_points, chosen, joined, point_at
from regretlab.notation.effort import remembered
from regretlab.notation.intervals import Evaluation, Points, precisely
from regretlab.notation.tree import ONE, ORDERS, ZERO, Tree, number

DIGITS, MORE_DIGITS = 60, 400
JUMPS, KINKS = frozenset({"floor", "ceil", "Ind", "sign"}), frozenset({"abs", "min", "max"})
_BASES, _TESTED, _MOST_EDGES = 8, 3, 6
_SCAN, _SHARES = np.sinh(np.linspace(-3.7, 3.7, 61)), np.linspace(0, 1, 33)
_NEWTON_DIGITS, _NEWTON_STEPS, _HAIR = 100, 6, 1e-25


@dataclass(frozen=True)
class Zero:
    point: Point
    exact: bool = True
    """Otherwise it lies at an irrational point close by."""
    sure: bool = True
    """Otherwise the expression only comes too close to tell."""


def zero_of(tree: Tree, space: Space) -> Zero | None:
    """The point has only the symbols that matter."""
    unsure = None
    for factor in _factors(tree, space):
        if 0 in signs_of(factor, space.symbols):
            zero = _zero_of_factor(factor, space.around(factor))
            if zero and zero.sure:
                return zero
            unsure = unsure or zero
    return unsure


def _factors(tree: Tree, space: Space) -> Iterator[Tree]:
    """It is 0 just where one of these is."""
    if tree.op in ("*", "/", "abs", "neg", "sqrt", "cbrt", "tanh") or (
        tree.op == "^" and signs_of(tree.args[1], space.symbols) == POSITIVE
    ):
        for arg in tree.args if tree.op == "*" else tree.args[:1]:
            yield from _factors(arg, space)
    else:
        yield tree.args[0] - ONE if tree.op == "ln" else tree


@remembered
def _zero_of_factor(tree: Tree, space: Space) -> Zero | None:
    tried = joined(space.trial, edges(tree, space))
    if (
        zero := _exact_zero(tree, tried)
        or _crossing(tree, space, space.through({}))
        or _on_a_step(tree, space)
    ):
        return zero
    values = Evaluation(tried)(tree)
    above, below = (values[0] > 0).any(), (values[1] < 0).any()
    if above and below:  # it may well cross by a jump, or between two whole numbers
        is_continuous = _is_smooth(tree) and not any(symbol.whole for symbol in space.symbols)
        return Zero({}, sure=False) if is_continuous and not space.assumed else None
    tree = -tree if below else tree
    try:
        near_ties = space.at(Search(ZERO, tree, space).near_ties())
    except Crossed as crossed:
        return _crossing(tree, space, as_points(crossed.point))
    return _touching(tree, space, near_ties) if space else None


def _is_smooth(tree: Tree) -> bool:
    return tree.ops.isdisjoint(JUMPS | {"where"})


def _exact_zero(tree: Tree, points: Points) -> Zero | None:
    rough = Evaluation(points)
    values = rough(tree)
    suspects = np.flatnonzero((values[0] <= 0) & (values[1] >= 0))
    likeliest = suspects[np.argsort(~rough.is_zero(values)[suspects], kind="stable")]
    for index in likeliest[:_TESTED]:
        point = chosen(points, [index])
        if all(_is_zero(tree, point, digits) for digits in (DIGITS, MORE_DIGITS)):
            return Zero(point_at(point, 0))
    return None


def _is_zero(tree: Tree, point: Points, digits: int) -> bool:
    """With few digits, it is enough that it may be."""
    precise = Evaluation(point, digits)
    low, high = (values := precise(tree))[:, 0]
    return bool(precise.is_zero(values)[0] if digits == MORE_DIGITS else low <= 0 <= high)


def _crossing(tree: Tree, space: Space, bases: Points) -> Zero | None:
    inexact = None
    for symbol, roots in _roots(tree, space, bases):
        if zero := _exact_zero(tree, roots):
            return zero
        if not symbol.whole and _is_smooth(tree) and len(roots[symbol.name]):
            inexact = inexact or Zero(point_at(roots, 0), exact=False)
    return inexact


def _roots(tree: Tree, space: Space, bases: Points) -> Iterator[tuple[Symbol, Points]]:
    """Where the sign changes as each symbol in turn moves from the bases, to 12 digits."""
    for symbol in (symbol for symbol in space.symbols if symbol.name in tree.names):

        def moved(base: Points, values: Floats, name: str = symbol.name) -> dict[str, Floats]:
            rows = {word: np.repeat(x, values.shape[1]) for word, x in base.items()}
            return rows | {name: values.ravel()}

        own = bases[symbol.name][:, None]
        scan = symbol.at(np.tile(_SCAN, len(own)), moved(bases, own + _SCAN))
        scan = np.sort(np.hstack([own, scan.reshape(len(own), len(_SCAN))]))
        points = moved(bases, scan)
        low, high = np.where(space.allows(points), Evaluation(points)(tree), np.nan)
        above, below = (sure.reshape(scan.shape) for sure in (low > 0, high < 0))
        if not len(rows := np.flatnonzero(above.any(1) & below.any(1))):
            continue
        base, pairs = chosen(bases, rows), np.arange(len(rows))
        signs = (above.astype(int) - below)[rows]
        first = signs[pairs, abs(signs).argmax(1)][:, None]
        after = (signs == -first).argmax(1)
        places = np.arange(scan.shape[1])
        before = np.where((signs == first) & (places < after[:, None]), places, 0).max(1)
        near, far = scan[rows, before], scan[rows, after]
        for _ in range(11):
            grid = near[:, None] + (far - near)[:, None] * _SHARES
            grid = grid.round() if symbol.whole else grid
            middles = Evaluation(moved(base, grid))(tree).mean(axis=0).reshape(grid.shape)
            step = np.maximum((middles * first > 0).argmin(1), 1)
            near, far = grid[pairs, step - 1], grid[pairs, step]
        ends = np.stack([far, near], axis=1)
        yield symbol, space.allowed(moved(base, _shortened(ends, 12)))


def _shortened(values: Floats, digits: int) -> Floats:
    short = [float(f"{x:.{digits}g}") if abs(x) > 0.1**digits else 0 for x in values.ravel()]
    return np.array(short, float).reshape(values.shape)


def _short(points: Points, digits: int) -> Points:
    return {name: _shortened(x, digits) for name, x in points.items()}


def edges(tree: Tree, space: Space) -> Points:
    """Points at which it may jump or bend, and points on the rarer side of such an edge."""
    leads = []
    for part in tree.parts() if not tree.ops.isdisjoint({*JUMPS, *KINKS, *ORDERS}) else ():
        if part.op in (*ORDERS, "min", "max"):
            leads.append(part.args[0] - part.args[1])
        elif part.op == "abs":
            leads.append(part.args[0])
        elif part.op in ("floor", "ceil"):
            leads += [part.args[0] - whole for whole in _wholes_near(part, space)]
    leads = [lead for lead in dict.fromkeys(leads) if 0 in signs_of(lead, space.symbols)]
    return joined(chosen(space.trial, []), *(_edge_of(x, space) for x in leads[:_MOST_EDGES]))


def _wholes_near(rounded: Tree, space: Space) -> list[Tree]:
    typical = np.nan_to_num(Evaluation(as_points(space.typical))(rounded)[0, 0])
    return [number(round(typical.clip(-1e6, 1e6)) + step) for step in (0, 1)]


def _on_a_step(tree: Tree, space: Space) -> Zero | None:
    """Where a floor's argument is whole, though the point itself may be irrational."""
    for part in (part for part in tree.parts() if part.op in ("floor", "ceil")):
        for whole in _wholes_near(part, space):
            if (step := zero_of(part.args[0] - whole, space)) and step.sure:
                there = as_points(point := space.completed(step.point))
                if _exact_zero(tree.replacing(part.args[0], whole), there):
                    return Zero(point, exact=step.exact)
    return None


@remembered
def _edge_of(lead: Tree, space: Space) -> Points:
    points = [roots for _, roots in _roots(lead, space, space.through({}))]
    low, high = Evaluation(space.trial)(lead)
    if space and not ((low > 0).any() and (high < 0).any()):
        try:
            Search(ZERO, -lead if (high < 0).any() else lead, space).look_for_a_crossing()
        except Crossed as crossed:
            points.append(as_points(crossed.point))
        if (zero := zero_of(lead, space)) and zero.exact and zero.sure:
            points.append(as_points(space.completed(zero.point)))
    return joined(chosen(space.trial, []), *points)


def _touching(tree: Tree, space: Space, near_ties: Points) -> Zero | None:
    """Whether a dip of an expression that is never negative reaches 0."""
    deepest = {name: x[:_BASES] for name, x in near_ties.items()}
    short = joined(*(_short(deepest, digits) for digits in (1, 2, 3, 4)))
    if zero := _exact_zero(tree, space.allowed(short)):
        return zero
    if not tree.ops.isdisjoint(JUMPS):  # a dip that ends in a jump has no bottom
        return None
    rough, unsure = Evaluation(near_ties), None
    rough(tree)
    for index in np.argsort(rough.saturated, kind="stable")[:_TESTED] if rough.count else ():
        zero = _bottom(tree, space, point_at(near_ties, index))
        if zero and zero.sure:
            return _exact_zero(tree, _short(as_points(zero.point), 12)) or zero
        unsure = unsure or zero
    return unsure


def _bottom(tree: Tree, space: Space, start: Point) -> Zero | None:
    """Newton's method with 100 digits, which tells a dip to 0 from one that stops short of it."""
    scales = np.zeros(len(space))
    for place, symbol in enumerate(space.symbols):
        value, (low, high) = start[symbol.name], symbol.ends(as_points(start))
        scales[place] = 0 if symbol.whole else min(value - low[0], high[0] - value, 1 + abs(value))
    steps, heights = _HAIR * np.diag(scales)[scales > 0], [np.inf, np.inf]
    x = precisely(np.array([*start.values()])[:, None], _NEWTON_DIGITS)
    for _ in range(_NEWTON_STEPS if len(steps) else 0):
        around = x + precisely(stencil(steps), _NEWTON_DIGITS)
        precise = Evaluation(dict(zip(start, around, strict=True)), _NEWTON_DIGITS)
        near = precise(tree)[1]
        if precise.saturated[0] or not all(0 < height < np.inf for height in near):
            return None
        point = dict(zip(start, map(float, x[:, 0]), strict=True))
        if near[0] < 1e-12 * max(near):  # it is far lower than a hair away
            is_allowed = space.allows(as_points(point))[0]
            return Zero(point, exact=False, sure=_is_smooth(tree)) if is_allowed else None
        heights.append(near[0])
        moves, axes = newton_moves(near[None] / near[0], len(steps), 1e-12)
        # A long move is a slide towards a limit, and not a step into this dip.
        moves = np.where(abs(moves) * _HAIR < 0.01, moves, 0)
        x = x + precisely((axes[0] @ moves[0] @ steps)[:, None], _NEWTON_DIGITS)
    has_a_floor = heights[-1] >= heights[-2] / 2 and tree.ops.isdisjoint(KINKS)
    return None if has_a_floor or not len(steps) else Zero(start, exact=False, sure=False)
