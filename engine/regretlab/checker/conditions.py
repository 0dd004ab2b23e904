"""Inequalities joined by `and` and `or`, and whether two of them say the same."""

from functools import lru_cache

import numpy as np

from regretlab.arrays import Floats
from regretlab.checker.comparison import DIGITS, check_defined, simplest
from regretlab.checker.findings import HOLDS, Finding, Verdict
from regretlab.checker.search import either_side
from regretlab.checker.space import Space, as_points, one_of
from regretlab.errors import InputError
from regretlab.notation.intervals import Evaluation, Mask, Points
from regretlab.notation.reader import links
from regretlab.notation.tree import ORDERS, Tree

EQUALITIES = "=", "≈"
_MOST_CONFIRMED = 6


def inequalities(condition: Tree) -> list[Tree]:
    """Those that it is made of, or none if it is not a condition."""
    if condition.op in ("and", "or", "chain"):
        parts = list(map(inequalities, _joined(condition)))
        return [one for part in parts for one in part] if all(parts) else []
    return [condition] if condition.op in ORDERS else []


def as_worked_out(relation: Tree) -> list[Tree]:
    """Of n ≥ 100/4 = 25: n ≥ 100/4, and n ≥ 25. Nothing rests on what follows a ≈."""
    if inequalities(relation):
        return [relation]
    if relation.op != "chain" or not {*relation.label.split()} <= {*ORDERS, *EQUALITIES}:
        return []
    first, orders, exact = [relation.args[0]], [], True
    last = [*first]
    for link in links(relation):
        if link.op in ORDERS:
            orders.append(link.op)
            first, last, exact = [*first, link.args[1]], [*last, link.args[1]], True
        elif exact := exact and link.op == "=":
            last[-1] = link.args[1]
    if len(orders) > 1:
        return [Tree("chain", *sides, label=" ".join(orders)) for sides in (first, last)]
    return [Tree(order, *sides) for order in orders for sides in (first, last)]


def truth(condition: Tree) -> Tree:
    """1 where it holds, and 0 elsewhere."""
    if not inequalities(condition):
        raise InputError("an inequality is needed, such as x < 1")
    if condition.op in ORDERS:
        return condition
    return Tree("max" if condition.op == "or" else "min", *map(truth, _joined(condition)))


def _joined(condition: Tree) -> list[Tree]:
    return links(condition) if condition.op == "chain" else list(condition.args)


@lru_cache(maxsize=2048)
def equivalent(first: Tree, second: Tree, space: Space) -> Finding:
    """A failure's values are "true" and "false". With no point, only their edges differ."""
    for side in (side for one in inequalities(second) for side in one.args):
        if not (defined := check_defined(side, space)).sound:
            return defined
    truths = truth(first), truth(second)

    def differ(points: Points, digits: int | None = None) -> Mask:
        evaluation = Evaluation(points, digits)
        return np.asarray(abs(evaluation(truths[0])[0] - evaluation(truths[1])[0]) > 0.5, bool)

    def confirmed(points: Points) -> Finding | None:
        for index in np.flatnonzero(differ(points) & space.allows(points))[:_MOST_CONFIRMED]:
            found = one_of(points, index)
            for point in (simplest(found, space, differ), found):
                if differ(as_points(point), DIGITS)[0]:
                    held = Evaluation(as_points(point), DIGITS)(truths[0])[0, 0] > 0.5
                    values = ("true", "false") if held else ("false", "true")
                    return Finding(Verdict.FAILS, point, values)
        return None

    with np.errstate(all="ignore"):
        if failure := confirmed(space.trial):
            return failure
        edges = [_edge_of(one, space) for one in truths]
        for edge in (edge for edge in edges if all(map(len, edge[0].values()))):
            if failure := confirmed(edge[0]) or confirmed(edge[1]):
                return failure
            if (_includes(first, edge) * _includes(second, edge) < 0).any():
                return Finding(Verdict.FAILS)
    return HOLDS


def _edge_of(true: Tree, space: Space) -> tuple[Points, Points]:
    return either_side(lambda points: Evaluation(points)(true)[0] > 0.5, space)


def _includes(condition: Tree, edge: tuple[Points, Points]) -> Floats:
    """At each crossing: above 0 if the edge itself meets the condition, below 0 if not."""
    inside, outside = map(Evaluation, edge)
    crossed = (
        (one, abs(inside(one)[0] - outside(one)[0]) > 0.5) for one in inequalities(condition)
    )
    votes: Floats = np.array([where * (1 if "=" in one.op else -1) for one, where in crossed]).sum(
        axis=0
    )
    return votes
