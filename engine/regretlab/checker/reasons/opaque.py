"""Values in which E and P obey no rule at all. Two sides that still agree differ only by algebra.

Each is a tangled function of its argument's values at a few arbitrary outcomes, so arguments that
are equal by algebra give equal results, and little else does.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from zlib import crc32

import numpy as np

from regretlab.checker.closed_form import closed_form
from regretlab.checker.findings import Unchecked
from regretlab.checker.names import OTHER_DRAWS
from regretlab.checker.reasons.floats import Calculator, Values, agree, points_of
from regretlab.checker.reasons.loosening import without_binders
from regretlab.checker.settings import Setting
from regretlab.notation.effort import spend
from regretlab.notation.tree import ORDERS, Tree, links, name
from regretlab.notation.vocabulary import MOMENTS
from regretlab.randomness import stable_stream

AVERAGES = frozenset({*MOMENTS, "P"})
_POINTS, _OUTCOMES, _MOST_CONDITIONS, _STEPS_TO_AVERAGE = 48, 12, 2, 150
_WEIGHTS = np.geomspace(1, 3, _OUTCOMES) / np.geomspace(1, 3, _OUTCOMES).sum()


def in_basic_terms(tree: Tree, setting: Setting) -> Tree:
    """With names written out, and with only E, Var and P for operators."""
    aim = name("p" if "k" in setting.laws else "mu")

    def basic(part: Tree) -> Tree:
        if part.op not in ("Bias", "MSE", "SD", "Cov"):
            return part
        inner, given = split(part)
        if part.op == "Bias":
            return average("E", inner, given) - aim
        if part.op == "MSE":
            return average("E", (inner - aim) ** 2, given)
        if part.op == "SD":
            return Tree("sqrt", average("Var", inner, given))
        first, second = (x - average("E", x, given) for x in (inner, part.args[1]))
        return average("E", first * second, given)

    return without_binders(setting.unfolded(tree)).rebuilt(basic).given(setting.taken)


def split(mean: Tree) -> tuple[Tree, Tree | None]:
    """Return what is averaged, and what is given."""
    inner = mean.args[0]
    return (inner.args[0], inner.args[1]) if inner.op == "|" else (inner, None)


def average(op: str, inner: Tree, given: Tree | None) -> Tree:
    return Tree(op, Tree("|", inner, given) if given else inner)


@lru_cache(maxsize=256)
def _arbitrary(word: str, count: int, depth: int = 0) -> Any:
    """Values that depend on the name alone, along the axis that an average at this depth uses."""
    values = stable_stream(crc32(word.encode()) + depth).normal(0.3, 1.4, count)
    return values.reshape((count,) + (1,) * depth)


@lru_cache(maxsize=256)
def _points(setting: Setting) -> Values:
    """The same for a symbol whatever else a line has brought in."""
    values: dict[str, Any] = {}
    for word, ranged in setting.symbols.items():
        values[word] = ranged.at(_arbitrary(word, _POINTS) * 0.6, values)
    fixed = [word for word in setting.symbols if word not in setting.laws]
    if setting.assumed and not np.isfinite(Calculator(values)(setting.assumed[0])).all():
        allowed = points_of(setting.space(*map(name, fixed)))
        values |= {word: np.resize(x, _POINTS) for word, x in allowed.items()}
    return values


class Opaque(Calculator):
    """`nudges` are added to the values of some parts. If `adds_up`, P is some measure."""

    def __init__(
        self,
        setting: Setting,
        *,
        nudges: Mapping[Tree, float] | None = None,
        adds_up: bool = False,
        values: Values | None = None,
        depth: int = 0,
    ) -> None:
        super().__init__(values or _points(setting))
        self._setting, self._nudges, self._adds_up = setting, nudges or {}, adds_up
        self._depth, self.random = depth, setting.laws.keys()

    def worked(self, tree: Tree) -> Any:
        return self._unnudged(tree) + self._nudges.get(tree, 0)

    def _unnudged(self, tree: Tree) -> Any:
        if tree.op in ("E", "Var", "P"):
            return self._averaged(tree)
        if tree.op == "sum":  # it is linear in one draw, or else holds only averages
            draw = self(closed_form(name("xbar"), self._setting))
            draws = {word: draw for word in tree.names if is_a_draw(word)}
            return self.values["n"] * self._with({**self.values, **draws}, self._depth)(
                tree.args[0]
            )
        if tree.op == "slope":
            return self(closed_form(tree, self._setting))
        if tree.op == "chain":
            return np.minimum.reduce(np.broadcast_arrays(*map(self, links(tree))))
        if tree.op == "=":
            return 1.0 * np.isclose(*map(self, tree.args))
        if tree.op == "name" and tree.label not in (*self.values, "e", "pi"):
            return _arbitrary(tree.label, _POINTS)
        return super().worked(tree)

    def _with(self, values: Values, depth: int) -> "Opaque":
        nudges, adds_up = self._nudges, self._adds_up
        return Opaque(self._setting, nudges=nudges, adds_up=adds_up, values=values, depth=depth)

    def inside(self, tree: Tree, given: Tree | None = None) -> "Opaque":
        """Return the values under an average: the outcomes lie along a new first axis."""
        held = given.names if given and given.op not in ORDERS else frozenset[str]()
        depth = self._depth + 1 if held else 1
        if depth > _MOST_CONDITIONS + 1:
            raise Unchecked("its reason is not known")
        spend(_STEPS_TO_AVERAGE * _OUTCOMES ** (depth - 1))
        random = {*self._setting.laws, *filter(is_a_draw, tree.names)} - held
        drift = sum(0.3 * self(name(word)) for word in held)  # outcomes depend on what is given
        reach = np.geomspace(0.3, 300, _OUTCOMES).reshape(-1, *[1] * depth) if self._adds_up else 1
        outcomes = {word: _arbitrary(word, _OUTCOMES, depth) * reach + drift for word in random}
        return self._with({**self.values, **outcomes}, depth)

    def _averaged(self, mean: Tree) -> Any:
        inner, given = split(mean)
        within = self.inside(mean, given)
        shape = (_OUTCOMES,) + (1,) * within._depth
        if mean.op == "P" and self._adds_up:
            return np.tensordot(_WEIGHTS, within(inner) + np.zeros(shape), 1)
        values = (within.lead(inner) if mean.op == "P" else within(inner)) + np.zeros(shape)
        if given and given.op in ORDERS:
            values = values * (1 + within(given))
        if mean.op == "P":
            return _tangled(1 / (1 + np.exp(-values)))
        return _tangled(values if mean.op == "E" else (values - _tangled(values)) ** 2)

    def lead(self, event: Tree) -> Any:
        """It is above 0 where the event happens, and the same if both sides are scaled."""
        if event.op not in ORDERS:
            return self(event)
        left, right = map(self, event.args)
        margin = (left - right if ">" in event.op else right - left) + np.zeros((1, 1))
        return margin / (np.sqrt((margin**2).mean(axis=0)) + 1e-300)


def _tangled(values: Any) -> Any:
    """It leaves a constant alone, and respects no sum and no multiple."""
    level = np.tensordot(_WEIGHTS, values, 1)
    spread = np.tensordot(_WEIGHTS, abs(values - level), 1)
    return level + spread * (0.3 + 0.2 * level / (1 + abs(level)) + 0.2 / (1 + spread))


def is_a_draw(word: str) -> bool:
    return word == "X_i" or word in OTHER_DRAWS


def is_algebra(first: Tree, second: Tree, setting: Setting, *, adds_up: bool = False) -> bool:
    opaque = Opaque(setting, adds_up=adds_up)
    return first == second or agree(opaque(first), opaque(second))


def depends_on(tree: Tree, parts: list[Tree], setting: Setting) -> bool:
    """Whether these parts bear on its value, and are not mere padding."""
    if not parts:
        return False
    nudged = Opaque(setting, nudges=dict.fromkeys(parts, 0.37))
    return not agree(Opaque(setting)(tree), nudged(tree))
