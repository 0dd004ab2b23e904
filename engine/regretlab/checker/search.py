"""Looking for what random points miss: a narrow dip towards zero, and the edge of a region."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regretlab.arrays import Floats, Ints
from regretlab.checker.findings import Point
from regretlab.checker.shapes import terms
from regretlab.checker.space import END, Space, point_at
from regretlab.notation.intervals import Evaluation, Mask, Points
from regretlab.notation.tree import Tree

_LINES, _POLISHED, _PAIRS = 60, 10, 24
_SCAN, _ZOOM = np.linspace(-9, 9, 25), np.linspace(-1, 1, 9)
_ZOOMS, _NEWTON_STEPS, _STENCIL = 7, 6, 1e-3
_ASIDE, _DEEP = 0.2, 2e-3
_FAR_START, _FAR_ZOOMS = 8, 4


class Crossed(Exception):
    """The search has met a point at which the smaller side is surely the larger."""

    def __init__(self, point: Point) -> None:
        self.point = point


class Search:
    """For the places where `small` comes closest to `large`. Its methods raise Crossed."""

    def __init__(self, small: Tree, large: Tree, space: Space) -> None:
        self._small, self._large, self._space = small, large, space
        self._terms = [term for side in (small, large) for _, term in terms(side)]
        self._reach: float = END
        self._lines = np.arange(_LINES if space and space.moderate.size else 0)

    def look_for_a_crossing(self) -> None:
        """A bound is often tight only in a limit as well, which would trap a plain descent."""
        if len(lines := self._lines):
            u, depth, dipped = self._to_a_dip(self._starts(), lines // 3 % len(self._space))
            depth += 2 * ~dipped + 4 * (lines % 3 == 2)
            # A dip that is already at zero has nothing more to give.
            deepest = np.argsort(depth + (abs(depth) < 1e-9), kind="stable")[:_POLISHED]
            self._polished(u[:, deepest], _NEWTON_STEPS)

    def look_far_out(self) -> None:
        """For a false rate that shows only when two symbols move together, as Δ = √(2/N) does."""
        if not len(lines := self._lines):
            return
        count, self._reach = len(self._space), np.inf
        stretch, u = np.where(lines % 3, 25, 73), self._starts().clip(-9, 9)
        u[lines // 2 % count, lines] = stretch * np.where(lines % 2, 1, -1) * _FAR_START
        for turn in range(min(count, 2)):
            along = (lines // 2 + 1 + turn + lines // (2 * count)) % count
            u, _, _ = self._to_a_dip(u, along, stretch, _FAR_ZOOMS)

    def near_ties(self) -> Floats:
        """Coordinates at which the gap is far smaller than on both sides, the deepest first."""
        if not len(self._lines):
            return self._space.moderate[:, :0]
        u, count = self._starts(), len(self._space)
        for turn in range(count):
            moved, _, dipped = self._to_a_dip(u, (self._lines // 3 + turn) % count)
            u = np.where(dipped, moved, u)
        u = np.hstack([u, self._polished(u, 2 * _NEWTON_STEPS)])
        aside = np.hstack([np.zeros((count, 1)), _ASIDE * np.eye(count), -_ASIDE * np.eye(count)])
        gaps = self._margins(u[:, :, None] + aside[:, None, :], plain=True)
        walls = np.minimum(gaps[:, 1 : 1 + count], gaps[:, 1 + count :]).max(axis=1)
        depths = np.nan_to_num(gaps[:, 0] / walls, nan=1)
        deepest = np.argsort(depths, kind="stable")
        return u[:, deepest[depths[deepest] < _DEEP]]

    def _starts(self) -> Floats:
        return self._space.moderate[:, self._lines % self._space.moderate.shape[1]]

    def _margins(self, u: Floats, *, plain: bool = False) -> Floats:
        """Shaped (starts, points). Two starts in three are scaled by the size of the terms."""
        space = self._space
        evaluation = Evaluation(points := space.at(u.reshape(len(space), -1), self._reach))
        room = evaluation(self._large)[1] - evaluation(self._small)[0]
        usable = np.isfinite(room) & (space.allows(points) if space.assumed or plain else True)
        if (below := usable & (room < 0) & ~evaluation.guessed).any():
            for index in np.flatnonzero(below & space.allows(points))[:1]:
                raise Crossed(point_at(points, index))
        size = sum(abs(evaluation(term)[0]) for term in self._terms) + 1e-280
        if self._reach > END:  # far out, only the logarithm of their ratio still has a slope
            lesser = np.minimum(abs(evaluation(self._small)[0]), abs(evaluation(self._large)[1]))
            ratios = np.log(size) - np.log(lesser + 1e-300)
            return np.where(usable & space.allows(points), ratios, np.inf).reshape(u.shape[1:])
        scaled, unscaled = (
            np.where(usable, x, np.inf).reshape(u.shape[1:]) for x in (room / size, room)
        )
        scaled[2::3] = unscaled[2::3]
        return unscaled if plain else scaled

    def _to_a_dip(
        self, u: Floats, along: Ints, stretch: Ints | int = 1, zooms: int = _ZOOMS
    ) -> tuple[Floats, Floats, Mask]:
        """Each start follows one symbol to a dip between two higher points, if there is one."""
        lines = self._lines

        def tried(values: Floats) -> Floats:
            grid = np.repeat(u[:, :, None], values.shape[1], axis=2)
            grid[along, lines] = (values.T * stretch).T
            return self._margins(grid)

        heights = tried(np.tile(_SCAN, (_LINES, 1)))
        inner = heights[:, 1:-1]
        dips = (inner < heights[:, :-2]) & (inner <= heights[:, 2:])
        dips &= inner < heights.max(1)[:, None]
        lowest_dip = np.where(dips, inner, np.inf).argmin(1) + 1
        centre = _SCAN[np.where(dips.any(1), lowest_dip, heights.argmin(1))]
        reach = _SCAN[1] - _SCAN[0]
        for _ in range(zooms):
            heights = tried(values := centre[:, None] + reach * _ZOOM)
            centre, reach = values[lines, heights.argmin(1)], reach / 4
        moved = u.copy()
        moved[along, lines] = centre * stretch
        return moved, heights.min(1), np.asarray(dips.any(1))

    def _polished(self, u: Floats, rounds: int) -> Floats:
        """Newton's method in all the real symbols, for a bound that is tight at one point."""
        real = [not symbol.whole for symbol in self._space.symbols]
        steps = _STENCIL * np.eye(len(real))[real]
        for _ in range(rounds if len(steps) > 1 else 0):
            heights = self._margins(u[:, :, None] + stencil(steps)[:, None, :])
            moves, axes = newton_moves(
                np.nan_to_num(heights, posinf=0).clip(-1e99, 1e99), len(steps), 1e-13
            )
            move = np.einsum("sij,sj->si", axes, moves) @ steps
            u = (u + (move / np.maximum(abs(move).max(1, keepdims=True), 1)).T).clip(-END, END)
        return u


def stencil(steps: Floats) -> Floats:
    """Offsets, as columns, that show a function's slope and curvature along these rows."""
    across = (one + other for one, other in combinations(steps, 2))
    return np.array([0 * steps[0], *steps, *-steps, *across]).T


def newton_moves(heights: NDArray[Any], count: int, flat: float) -> tuple[Floats, Floats]:
    """From heights on a stencil: how many steps downhill to go along each axis, and the axes."""
    here, up, down, both = np.split(heights, [1, 1 + count, 1 + 2 * count], axis=1)
    curvature = (up + down - 2 * here).astype(float)[:, :, None] * np.eye(count)
    for (i, j), height in zip(combinations(range(count), 2), both.T, strict=True):
        curvature[:, i, j] = curvature[:, j, i] = height - up[:, i] - up[:, j] + here[:, 0]
    sizes, axes = np.linalg.eigh(curvature)
    slopes = np.einsum("sij,si->sj", axes, (up - down).astype(float) / 2)
    return -slopes / (abs(sizes) + flat * abs(sizes).max(1, keepdims=True) + 1e-300), axes


def either_side(inside: Callable[[Points], Mask], space: Space) -> tuple[Points, Points]:
    """Pairs of points a hair apart, the first of each inside a region and the second outside it."""
    u = space.moderate
    within = inside(space.at(u))
    count = min(_PAIRS, within.sum(), (~within).sum())
    near, far = u[:, within][:, :count], u[:, ~within][:, :count].copy()
    whole = [symbol.whole for symbol in space.symbols]
    far[whole] = near[whole]
    crossing = ~inside(space.at(far)) if count else np.zeros(0, bool)
    near, far = bisected(inside, space, near[:, crossing], far[:, crossing], rounds=7)
    return space.at(near), space.at(far)


def bisected(
    inside: Callable[[Points], Mask], space: Space, near: Floats, far: Floats, rounds: int
) -> tuple[Floats, Floats]:
    """Each round brings the two 32 times closer."""
    pairs, shares = np.arange(near.shape[1]), np.linspace(0, 1, 33)
    for _ in range(rounds if len(pairs) else 0):
        grid = near[:, :, None] + (far - near)[:, :, None] * shares
        within = inside(space.at(grid.reshape(len(space), -1))).reshape(len(pairs), -1)
        first_out = np.maximum(within.argmin(1), 1)
        near, far = grid[:, pairs, first_out - 1], grid[:, pairs, first_out]
    return near, far
