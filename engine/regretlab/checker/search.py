"""Looking for what random points miss: a narrow dip below zero, and the edge of a region."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from regretlab.arrays import Floats
from regretlab.checker.shapes import terms
from regretlab.checker.space import Space, one_of
from regretlab.notation.intervals import Evaluation, Mask, Points
from regretlab.notation.tree import Tree

_LINES, _POLISHED, _PAIRS = 60, 10, 24
_SCAN, _ZOOM = np.linspace(-9, 9, 25), np.linspace(-1, 1, 9)
_ZOOMS, _NEWTON_STEPS, _STENCIL = 7, 6, 1e-3


class _Found(Exception):
    def __init__(self, point: dict[str, float]) -> None:
        self.point = point


def point_where_above(small: Tree, large: Tree, space: Space) -> dict[str, float] | None:
    """A point at which `small` surely exceeds `large`, if the search meets one."""
    if not space or not space.moderate.size:
        return None
    parts = [term for side in (small, large) for _, term in terms(side)]

    def margin(u: Floats) -> Floats:
        """Shaped (starts, points). Every other start is not scaled by the terms' size."""
        points = space.at(u.reshape(len(space), -1))
        evaluation = Evaluation(points)
        room = evaluation(large)[1] - evaluation(small)[0]
        usable = np.isfinite(room) & (space.allows(points) if space.assumed else True)
        if (below := usable & (room < 0)).any():
            for index in np.flatnonzero(below & space.allows(points))[:1]:
                raise _Found(one_of(points, index))
        size = sum(abs(evaluation(part)[0]) for part in parts) + 1e-280
        scaled, plain = (
            np.where(usable, x, np.inf).reshape(u.shape[1:]) for x in (room / size, room)
        )
        scaled[2::3] = plain[2::3]
        return scaled

    try:
        _polish(margin, _dips(margin, space), space)
    except _Found as found:
        return found.point
    return None


def _dips(margin: Callable[[Floats], Floats], space: Space) -> Floats:
    """Follow one symbol at a time to a dip between two higher points. The deepest come first.

    A bound is often tight only in a limit as well, which would trap a plain descent.
    """
    lines = np.arange(_LINES)
    u = space.moderate[:, lines % space.moderate.shape[1]]
    along = lines // 3 % len(space)

    def tried(values: Floats) -> Floats:
        grid = np.repeat(u[:, :, None], values.shape[1], axis=2)
        grid[along, lines] = values
        return margin(grid)

    heights = tried(np.tile(_SCAN, (_LINES, 1)))
    inner = heights[:, 1:-1]
    dips = (inner < heights[:, :-2]) & (inner <= heights[:, 2:]) & (inner < heights.max(1)[:, None])
    best = np.where(dips.any(1), np.where(dips, inner, np.inf).argmin(1) + 1, heights.argmin(1))
    centre, reach = _SCAN[best], _SCAN[1] - _SCAN[0]
    for _ in range(_ZOOMS):
        heights = tried(values := centre[:, None] + reach * _ZOOM)
        centre, reach = values[lines, heights.argmin(1)], reach / 4
    u[along, lines] = centre
    depth = heights.min(1) + 2 * ~dips.any(1) + 4 * (lines % 3 == 2)
    # A dip that is already at zero has nothing more to give.
    return u[:, np.argsort(depth + (abs(depth) < 1e-9), kind="stable")[:_POLISHED]]


def _polish(margin: Callable[[Floats], Floats], u: Floats, space: Space) -> None:
    """Newton's method in all the real symbols at once, for a bound that is tight at one point."""
    steps = _STENCIL * np.eye(len(space))[[not symbol.whole for symbol in space.symbols]]
    if (count := len(steps)) < 2:
        return
    pairs = list(combinations(range(count), 2))
    stencil = np.array([0 * steps[0], *steps, *-steps, *(steps[i] + steps[j] for i, j in pairs)]).T
    for _ in range(_NEWTON_STEPS):
        heights = np.nan_to_num(margin(u[:, :, None] + stencil[:, None, :]), posinf=0).clip(
            -1e99, 1e99
        )
        here, up, down, both = np.split(heights, [1, 1 + count, 1 + 2 * count], axis=1)
        curvature = (up + down - 2 * here)[:, :, None] * np.eye(count)
        for (i, j), height in zip(pairs, both.T, strict=True):
            curvature[:, i, j] = curvature[:, j, i] = height - up[:, i] - up[:, j] + here[:, 0]
        sizes, axes = np.linalg.eigh(curvature)
        slopes = np.einsum("sij,si->sj", axes, (up - down) / 2)
        move = np.einsum("sij,sj->si", axes, -slopes / (abs(sizes) + 1e-13)) @ steps
        u = (u + (move / np.maximum(abs(move).max(1, keepdims=True), 1)).T).clip(-22, 22)


def either_side(inside: Callable[[Points], Mask], space: Space) -> tuple[Points, Points]:
    """Pairs of points a hair apart, the first of each inside a region and the second outside it."""
    u = space.moderate
    found = inside(space.at(u))
    count = min(_PAIRS, found.sum(), (~found).sum())
    near, far = u[:, found][:, :count], u[:, ~found][:, :count].copy()
    whole = [symbol.whole for symbol in space.symbols]
    far[whole] = near[whole]
    crossing = ~inside(space.at(far)) if count else np.zeros(0, bool)
    near, far = near[:, crossing], far[:, crossing]
    pairs, shares = np.arange(near.shape[1]), np.linspace(0, 1, 33)
    for _ in range(7 if len(pairs) else 0):
        grid = near[:, :, None] + (far - near)[:, :, None] * shares
        found = inside(space.at(grid.reshape(len(space), -1))).reshape(len(pairs), -1)
        first_out = np.maximum(found.argmin(1), 1)
        near, far = grid[:, pairs, first_out - 1], grid[:, pairs, first_out]
    return space.at(near), space.at(far)
