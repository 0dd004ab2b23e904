"""Inequalities joined by `and` and `or`, and whether one of them follows from another."""

from dataclasses import dataclass, replace

import numpy as np

from regretlab.arrays import Floats
from regretlab.checker.claims import simplest
from regretlab.checker.comparison import check_defined, compare
from regretlab.checker.findings import HOLDS, Cause, Finding, Point, Verdict
from regretlab.checker.search import either_side
from regretlab.checker.space import Space, as_points, point_at
from regretlab.checker.zeros import MORE_DIGITS, edges, zero_of
from regretlab.errors import InputError
from regretlab.notation.effort import remembered
from regretlab.notation.intervals import Evaluation, Mask, Points
from regretlab.notation.tree import ORDERS, ZERO, Tree, links

EQUALITIES = "=", "≈"
_MOST_CONFIRMED = 4
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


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
    premises = space.assuming(truth(first)) if joint == "⇒" else space
    for where, condition in (space, first), (premises, second):
        if where.allows_some() and not (defined := check_defined(where, condition)).sound:
            return defined
    with np.errstate(all="ignore"):
        pair = _Pair(first, joint, second, space)
        failure = pair.differs_at(space.trial)
        if space:
            failure = failure or pair.at_the_edges() or pair.at_zeros() or pair.far_out()
        return failure or HOLDS


@dataclass(frozen=True)
class _Pair:
    first: Tree
    joint: str
    second: Tree
    space: Space

    def _differ(self, points: Points, digits: int | None = None) -> Mask:
        before, after = map(Evaluation(points, digits), (truth(self.first), truth(self.second)))
        lost, gained = before[0] - after[1] > 0.5, after[0] - before[1] > 0.5
        return np.asarray(lost | gained if self.joint == "⇔" else lost, bool)

    def differs_at(self, points: Points, *, simplify: bool = True) -> Finding | None:
        suspects = np.flatnonzero(self._differ(points) & self.space.allows(points))
        for rough in (point_at(points, index) for index in suspects[:_MOST_CONFIRMED]):
            for point in (simplest(rough, self.space, self._differ) if simplify else rough, rough):
                if self._differ(as_points(point), MORE_DIGITS)[0]:
                    held = Evaluation(as_points(point), MORE_DIGITS)(truth(self.first))[0, 0] > 0.5
                    cause = Cause.ONLY_FIRST_TRUE if held else Cause.ONLY_SECOND_TRUE
                    return Finding(Verdict.FAILS, cause, point)
        return None

    def at_the_edges(self) -> Finding | None:
        for edge in (_edge_of(truth(side), self.space) for side in (self.first, self.second)):
            if failure := self.differs_at(edge[0]) or self.differs_at(edge[1]):
                return failure
            before, after = _includes(self.first, edge), _includes(self.second, edge)
            if ((before * after < 0) & ((before > 0) | (self.joint == "⇔"))).any():
                return Finding(Verdict.FAILS, Cause.EDGES_DIFFER)
        return self.differs_at(edges(truth(self.first) + truth(self.second), self.space))

    def at_zeros(self) -> Finding | None:
        """A square such as (x − 5)² only touches 0, so it has no edge to be found by crossing."""
        relations = [*inequalities(self.first), *inequalities(self.second)]
        parts = (part for relation in relations for part in relation.parts())
        bases = [part.args[0] for part in parts if part.op in ("^", "abs")]
        for tree in dict.fromkeys([*bases, *(x.args[0] - x.args[1] for x in relations)]):
            if not (zero := zero_of(tree, self.space)) or not zero.sure:
                continue
            if zero.exact and (failure := self.differs_at(self.space.through(zero.point))):
                return failure
            if not zero.exact and tree in bases and (failure := self._close_to(tree, zero.point)):
                return failure
        return None

    def _close_to(self, base: Tree, point: Point) -> Finding | None:
        """No float lies on an irrational zero, so the base is set to 0 just beside it."""
        first, second = (side.replacing(base, ZERO) for side in (self.first, self.second))
        beside = ({word: x * nudge for word, x in point.items()} for nudge in (1 - 1e-9, 1 + 1e-9))
        pinned = replace(self, first=first, second=second)
        failures = [pinned.differs_at(self.space.through(x), simplify=False) for x in beside]
        return replace(failures[0], rounded=True) if failures[0] and failures[1] else None

    def far_out(self) -> Finding | None:
        """An inequality may first turn beyond every float, and nothing is known of that part."""
        if failure := self.differs_at(self.space.far):
            return failure
        trial = Evaluation(self.space.trial)
        for relation in (*inequalities(self.first), *inequalities(self.second)):
            if np.ptp(values := trial(relation)) < 0.5:
                sign = relation.op if values[0, 0] > 0.5 else _OPPOSITES[relation.op]
                if compare(relation.args[0], sign, relation.args[1], self.space).beyond:
                    return Finding(Verdict.UNCHECKED, Cause.TOO_WILD)
        return None


def _edge_of(true: Tree, space: Space) -> tuple[Points, Points]:
    return either_side(lambda points: Evaluation(points)(true)[0] > 0.5, space)


def _includes(condition: Tree, edge: tuple[Points, Points]) -> Floats:
    """At each crossing: above 0 if the edge itself meets the condition, below 0 if not."""
    inside, outside = map(Evaluation, edge)
    votes: Floats = np.zeros(inside.count)
    for relation in inequalities(condition):
        crossed = abs(inside(relation)[0] - outside(relation)[0]) > 0.5
        included = np.full(inside.count, "=" in relation.op)
        for part in (part for part in relation.parts() if part.op in ("floor", "ceil")):
            # On its own edge a floor has the higher of its two values, and a ceiling the lower.
            step = inside(part)[0] - outside(part)[0]
            included = np.where(abs(step) > 0.5, (step > 0) == (part.op == "floor"), included)
        votes += np.where(crossed, np.where(included, 1, -1), 0)
    return votes
