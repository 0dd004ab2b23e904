"""Plain floating-point values. They only sort true steps by their reasons, and judge no truth."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, reduce
from typing import Any

import numpy as np

from regretlab.arrays import Floats
from regretlab.checker.findings import Unchecked
from regretlab.checker.space import Space
from regretlab.notation.effort import spend
from regretlab.notation.tree import ZERO, Tree

Values = Mapping[str, Any]
Operations = Mapping[str, Callable[..., Any]]
_RELATIVE, _ABSOLUTE, _NOISY_SHARE, _STEPS = 1e-7, 1e-11, 0.04, 12
_CONSTANTS = {"pi": np.pi, "e": np.e, "inf": np.inf}


@cache
def operations() -> Operations:
    from scipy.special import ndtr

    return {
        "+": np.add,
        "-": np.subtract,
        "*": np.multiply,
        "/": np.divide,
        "^": np.power,
        **{word: getattr(np, word) for word in ("sqrt", "cbrt", "exp", "abs", "tanh", "sign")},
        "neg": np.negative,
        "ln": np.log,
        "floor": np.floor,
        "ceil": np.ceil,
        "Phi": ndtr,
        "<": lambda x, y: 1.0 * (x < y),
        "<=": lambda x, y: 1.0 * (x <= y),
        ">": lambda x, y: 1.0 * (x > y),
        ">=": lambda x, y: 1.0 * (x >= y),
        "Ind": np.positive,
        "and": np.minimum,
        "or": np.maximum,
        "where": np.where,
        "min": lambda *values: reduce(np.minimum, values),
        "max": lambda *values: reduce(np.maximum, values),
    }


class Calculator:
    """Call it under `np.errstate`. `changed` gives some operations another meaning."""

    def __init__(self, values: Values, changed: Operations | None = None) -> None:
        self.values, self._operations = values, {**operations(), **(changed or {})}
        self._known: dict[Tree, Any] = {}

    def __call__(self, tree: Tree) -> Any:
        if tree not in self._known:
            spend(_STEPS)
            self._known[tree] = self.worked(tree)
        return self._known[tree]

    def worked(self, tree: Tree) -> Any:
        if tree.op == "number":
            return np.float64(tree.label)
        if tree.op == "name" and (tree.label in self.values or tree.label in _CONSTANTS):
            return self.values.get(tree.label, _CONSTANTS.get(tree.label))
        if tree.op not in self._operations:
            raise Unchecked("its reason is not known")
        return self._operations[tree.op](*map(self, tree.args))


@lru_cache(maxsize=256)
def points_of(space: Space) -> dict[str, Floats]:
    return space.at(space.moderate) if space else {}


def exceeds(first: Any, second: Any) -> Any:
    """Where the first is the larger, by more than rounding."""
    return first - second > _RELATIVE * (abs(first) + abs(second)) + _ABSOLUTE


def differ(first: Any, second: Any) -> Any:
    """For each row of values. A few points may be lost to rounding, or have no value."""
    apart = np.atleast_1d(exceeds(first, second) | exceeds(second, first))
    known = np.atleast_1d(np.isfinite(first - second))
    return (apart.mean(axis=-1) > _NOISY_SHARE * known.mean(axis=-1)) | ~known.any(axis=-1)


def agree(first: Any, second: Any) -> bool:
    return not np.any(differ(first, second))


class Ratios:
    """How two closed forms compare as one symbol moves."""

    def __init__(self, space: Space, unknown: str) -> None:
        points = points_of(space)
        self._here = Calculator(points)
        self._moved = Calculator({**points, unknown: np.roll(points.get(unknown, 0), 1)})

    def equal(self, first: Tree, second: Tree) -> bool:
        return agree(self._here(first), self._here(second))

    def is_free(self, first: Tree, second: Tree) -> bool:
        """Whether their ratio is the same whatever the symbol is, and is not 0."""
        here, moved = (_ratio(at(first), at(second)) for at in (self._here, self._moved))
        return agree(here / moved, 1.0) and not self.equal(first, ZERO)

    def is_constant(self, first: Tree, second: Tree) -> bool:
        """Whether their ratio is a plain number other than 0."""
        ratio = _ratio(self._here(first), self._here(second))
        return agree(ratio / np.roll(ratio, 1), 1.0) and not self.equal(first, ZERO)


def _ratio(first: Any, second: Any) -> Any:
    """It has no value where either side has overflowed."""
    return np.atleast_1d(np.where(np.isfinite(first * second), first / second, np.nan))
