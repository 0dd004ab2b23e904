"""Inequalities joined by `and` and `or`, and whether one of them follows from another."""

import numpy as np

from regretlab.arrays import Floats
from regretlab.checker.claims import simplest
from regretlab.checker.comparison import check_defined
from regretlab.checker.findings import HOLDS, Cause, Finding, Verdict
from regretlab.checker.search import either_side
from regretlab.checker.space import Space, as_points, point_at
from regretlab.checker.zeros import MORE_DIGITS, edges, zero_of
from regretlab.errors import InputError
from regretlab.notation.effort import remembered
from regretlab.notation.intervals import Evaluation, Mask, Points
from regretlab.notation.tree import ORDERS, Tree, links

EQUALITIES = "=", "≈"
_MOST_CONFIRMED = 4


def inequalities(condition: Tree) -> list[Tree]:
    """Those that it is made of, or none if it is not a condition."""
    if condition.op in ("and", "or", "chain"):
        parts = list(map(inequalities, _joined(condition)))
        return [relation for part in parts for relation in part] if all(parts) else []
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


@remembered
def follows(first: Tree, joint: str, second: Tree, space: Space) -> Finding:
    """`joint` is ⇒ or ⇔."""
    relations = [*inequalities(first), *inequalities(second)]
    if not (defined := check_defined(space, *relations)).sound:
        return defined
    truths = truth(first), truth(second)

    def differ(points: Points, digits: int | None = None) -> Mask:
        before, after = map(Evaluation(points, digits), truths)
        lost, gained = before[0] - after[1] > 0.5, after[0] - before[1] > 0.5
        return np.asarray(lost | gained if joint == "⇔" else lost, bool)

    def confirmed(points: Points) -> Finding | None:
        for index in np.flatnonzero(differ(points) & space.allows(points))[:_MOST_CONFIRMED]:
            rough = point_at(points, index)
            for point in (simplest(rough, space, differ), rough):
                if differ(as_points(point), MORE_DIGITS)[0]:
                    held = Evaluation(as_points(point), MORE_DIGITS)(truths[0])[0, 0] > 0.5
                    cause = Cause.ONLY_FIRST_TRUE if held else Cause.ONLY_SECOND_TRUE
                    return Finding(Verdict.FAILS, cause, point)
        return None

    with np.errstate(all="ignore"):
        if (failure := confirmed(space.trial)) or not space:
            return failure or HOLDS
        for edge in (_edge_of(true, space) for true in truths):
            if failure := confirmed(edge[0]) or confirmed(edge[1]):
                return failure
            before, after = _includes(first, edge), _includes(second, edge)
            if ((before * after < 0) & ((before > 0) | (joint == "⇔"))).any():
                return Finding(Verdict.FAILS, Cause.EDGES_DIFFER)
        # Sides that only touch, as in (x − 5)² > 0, have no edge to be found by crossing it.
        zeros = (zero_of(relation.args[0] - relation.args[1], space) for relation in relations)
        ties = (as_points(space.completed(zero.point)) for zero in zeros if zero and zero.exact)
        for points in (*ties, edges(truths[0] + truths[1], space), space.far):
            if failure := confirmed(points):
                return failure
    return HOLDS


def _edge_of(true: Tree, space: Space) -> tuple[Points, Points]:
    return either_side(lambda points: Evaluation(points)(true)[0] > 0.5, space)


def _includes(condition: Tree, edge: tuple[Points, Points]) -> Floats:
    """At each crossing: above 0 if the edge itself meets the condition, below 0 if not."""
    inside, outside = map(Evaluation, edge)
    votes: Floats = np.zeros(inside.count)
    for relation in inequalities(condition):
        crossed = abs(inside(relation)[0] - outside(relation)[0]) > 0.5
        votes += np.where(crossed, 1 if "=" in relation.op else -1, 0)
    return votes
