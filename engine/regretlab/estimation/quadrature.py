"""Integrals against a normal density, on panels whose edges follow the integrand."""

from collections.abc import Callable, Iterator

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.errors import InputError
from regretlab.normal import normal_density

REACH = 14
"""In standard deviations. The normal density beyond is below 1e-42."""

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(10)
_MOST_CELLS = 500_000  # in one block of a windowed sum
_MOST_TURNS = 400
_MOST_SPLITS = 20_000


def gauss(left: Floats, right: Floats) -> tuple[Floats, Floats]:
    """Gauss–Legendre nodes and weights, with a last axis added for each panel's ten."""
    half = ((right - left) / 2)[..., None]
    return left[..., None] + half * (_NODES + 1), half * _WEIGHTS


def gauss_between(edges: Floats) -> tuple[Floats, Floats]:
    nodes, weights = gauss(edges[:-1], edges[1:])
    return nodes.ravel(), weights.ravel()


def around(centres: Floats, sd: float, per_sd: float = 0.5) -> Floats:
    """Evenly spaced points that cover the reach of every centre, and leave out the gaps."""
    step, count = sd / per_sd, np.ceil(REACH * per_sd) + 1
    cells = np.unique(np.round(centres / step))
    return np.unique(cells[:, None] + np.arange(-count, count + 1)) * step


def windows(nodes: Floats, centres: Floats, sd: float) -> Iterator[tuple[slice, Ints, Floats]]:
    """In blocks of centres: the indices of the sorted nodes in reach of each, and their density."""
    first, last = (nodes.searchsorted(centres + side * REACH * sd) for side in (-1, 1))
    width = max(int((last - first).max()), 1)
    for start in range(0, len(centres), rows := max(_MOST_CELLS // width, 1)):
        block = slice(start, start + rows)
        index = first[block, None] + np.arange(width)
        inside = index < last[block, None]
        index = index.clip(max=len(nodes) - 1)
        density = normal_density((nodes[index] - centres[block, None]) / sd) / sd
        yield block, index, np.where(inside, density, 0)


def turning_points(regime: Callable[[Floats], Floats], x: Floats) -> Floats:
    """Where a formula changes branch among the sorted points x, to within rounding.

    Closing in on one change uncovers any that it hides, such as the two ends of |x − c| < 1e-9.
    """
    points = x[None]
    for _ in range(12):
        signs = regime(points)
        changed = (signs[..., 1:] != signs[..., :-1]).any(axis=0)
        left, right = points[:, :-1][changed], points[:, 1:][changed]
        if len(left) > _MOST_TURNS:
            raise InputError("the formula changes too often to integrate")
        points = np.linspace(left, right, 33, axis=1)
    return np.unique(right)


def resolve(
    function: Callable[[Floats], Floats], left: Floats, right: Floats, sd: float
) -> tuple[Floats, Floats, Floats]:
    """Sorted nodes, weights and values, on panels halved until the function is smooth on each."""
    done: list[Floats] = []
    for depth in range(64):
        middle = (left + right) / 2
        x, weight = gauss(np.array([left, left, middle]), np.array([right, middle, right]))
        value = function(x.ravel()).reshape(x.shape)
        # Measured from a value on the panel itself, so that a large offset hides nothing.
        offset = value - value[0, :, :1]
        moments = np.array([(weight * offset).sum(-1) * sd, (weight * offset**2).sum(-1)])
        error = np.abs(moments[:, 0] - moments[:, 1] - moments[:, 2]).max(axis=0)
        size = np.abs(value).max(axis=(0, 2))
        rounding = 1e-14 * (size + np.abs(middle)) * (np.abs(offset).max(axis=(0, 2)) + sd)
        allowed = 1e-10 * moments[1, 0] + rounding * (right - left) + 1e-13 * min(sd, 1) ** 2 * sd
        smooth = error <= allowed
        done.append(np.array([x[0, smooth], weight[0, smooth], value[0, smooth]]).reshape(3, -1))
        if smooth.all():
            nodes, weights, values = np.concatenate(done, axis=1)
            order = nodes.argsort()
            return nodes[order], weights[order], values[order]
        left, middle, right = left[~smooth], middle[~smooth], right[~smooth]
        too_narrow = (right - left <= 8 * np.spacing(np.abs(middle))).any()
        if too_narrow or (depth and len(left) > _MOST_SPLITS):
            break
        left, right = np.concatenate([left, middle]), np.concatenate([middle, right])
    where = middle[error[~smooth].argmax()]
    raise InputError(
        f"the formula blows up or swings too sharply near x = {round(where, 9) + 0:.3g}: "
        "its risk is infinite, or cannot be computed"
    )
