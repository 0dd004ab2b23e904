"""Where to look in a formula that is off by a factor, or by a power of one symbol."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from regretlab.arrays import Floats
from regretlab.labs.steps.base import Advice, Off
from regretlab.notation.tree import Tree, number
from regretlab.notation.writer import symbol

_POWERS, _FACTORS = (2, 0.5, -1, 0, 3, -2, -0.5), (2, 0.5, 4, 0.25, -1)
_MOST_PARTS = 80


def near_miss(
    typed: Tree, answer: Tree, points: Mapping[str, Floats], values: Callable[[Tree], Floats]
) -> Advice | None:
    """`values` works a tree out at the points. It never says what the factor or the power is."""
    ours, theirs = values(answer), values(typed)
    if not np.isfinite(theirs).all():
        return None
    with np.errstate(all="ignore"):
        ratio = theirs / ours
        if _level(ratio):
            return Advice(Off.SIGN if np.allclose(ratio, -1) else Off.FACTOR)
        for word, at in points.items():
            power = np.log(abs(ratio[1] / ratio[0])) / np.log(abs(at[1] / at[0]))
            if _level(abs(ratio) / abs(at) ** power):
                return Advice(Off.POWER, symbol(word))
    for tree, target in ((typed, ours), (answer, theirs)):
        for word, fault, changed in _one_change(tree) if tree.size <= _MOST_PARTS else ():
            if word in points and np.allclose(values(changed), target, rtol=1e-7, atol=0):
                return Advice(fault, symbol(word))
    return None


def _level(values: Floats) -> bool:
    return bool(np.isfinite(values[0]) and values[0] and np.allclose(values, values[0], 1e-7, 0))


def _one_change(tree: Tree) -> Iterator[tuple[str, Off, Tree]]:
    """A symbol, what is changed about it in one place, and the tree that results."""
    if tree.op == "name":
        yield from ((tree.label, Off.ONE_POWER, Tree("^", tree, number(k))) for k in _POWERS)
    if len(tree.names) == 1:
        (word,) = tree.names
        yield from ((word, Off.ONE_FACTOR, number(k) * tree) for k in _FACTORS)
    for place, arg in enumerate(tree.args):
        for word, fault, changed in _one_change(arg):
            args = (*tree.args[:place], changed, *tree.args[place + 1 :])
            yield word, fault, Tree(tree.op, *args, label=tree.label)
