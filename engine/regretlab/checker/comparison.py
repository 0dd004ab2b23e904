"""Whether one closed form equals or bounds another, for every allowed value of its symbols."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from regretlab.arrays import Floats
from regretlab.checker.findings import HOLDS, Finding, Verdict
from regretlab.checker.search import either_side, point_where_above
from regretlab.checker.shapes import without_common_terms
from regretlab.checker.space import Space, as_points, chosen, one_of
from regretlab.notation.intervals import Evaluation, Interval, Mask, Points, apart
from regretlab.notation.tree import ZERO, Tree, number

DIGITS, MORE_DIGITS = 60, 400
_CLEAR = 0.01
_TOO_WILD = Finding(Verdict.UNCHECKED, says="Its values are too large or too delicate to compare.")


@lru_cache(maxsize=8192)
def compare(left: Tree, sign: str, right: Tree, space: Space) -> Finding:
    """`sign` is one of = ≈ < <= > >=."""
    with np.errstate(all="ignore"):
        evaluation = Evaluation(space.trial)
        if undefined := _undefined((left, right), evaluation, space):
            return undefined
        return _Claim(left, sign, right, space).tried(evaluation)


@lru_cache(maxsize=1024)
def check_defined(tree: Tree, space: Space) -> Finding:
    with np.errstate(all="ignore"):
        return _undefined((tree,), Evaluation(space.trial), space) or HOLDS


def simplest(
    point: dict[str, float], space: Space, still: Callable[[Points], Mask]
) -> dict[str, float]:
    """With as few digits in each value as it can do with."""
    for name in [*point, *point]:
        others = space.simpler_than(point, name)
        for index in np.flatnonzero(still(others))[:1]:
            point = one_of(others, index)
    return point


class _Claim:
    def __init__(self, left: Tree, sign: str, right: Tree, space: Space) -> None:
        self._sides, self._space = (left, right), space
        self._equal, self._strict = sign == "=", sign in ("<", ">")
        if sign == "≈":
            left, right = Tree("abs", left - right), number(_CLEAR) * Tree("abs", left)
        self._small, self._large = without_common_terms(*(left, right)[:: -1 if ">" in sign else 1])

    def tried(self, evaluation: Evaluation) -> Finding:
        space, broken = self._space, self._broken(evaluation)
        if broken.any():
            gaps = np.where(broken, self._gaps(evaluation), 0)
            clear = min(_CLEAR, gaps.max() / 2)
            point = one_of(space.trial, index := int(np.argmax(broken & (gaps >= clear))))
            if index >= space.round_count:
                point = self._simplified(point, clear)
            ordinary = gaps[: space.round_count]
            return self._failure(point, near_miss=np.median(ordinary) < _CLEAR > gaps[index])
        if self._small == self._large and not self._strict:
            return HOLDS
        if not self._equal and (found := point_where_above(self._small, self._large, space)):
            return self._failure(self._simplified(found, 0), near_miss=False)
        return self._close_calls(evaluation)

    def _broken(self, evaluation: Evaluation) -> Mask:
        small, large = evaluation(self._small), evaluation(self._large)
        return apart(small, large) if self._equal else small[0] > large[1]

    def _gaps(self, evaluation: Evaluation) -> Floats:
        left, right = (evaluation(side)[0] for side in self._sides)
        gaps: Floats = np.nan_to_num(abs(left - right) / np.maximum(abs(left), abs(right)))
        return gaps

    def _simplified(self, point: dict[str, float], clear: float) -> dict[str, float]:
        def still(points: Points) -> Mask:
            return self._broken(there := Evaluation(points)) & (self._gaps(there) >= clear)

        return simplest(point, self._space, still)

    def _settled(self, evaluation: Evaluation, within: float) -> Mask:
        """Where the claim is surely true, or the sides agree to this relative precision."""
        small, large = evaluation(self._small), evaluation(self._large)
        width = small[1] - small[0] + large[1] - large[0]
        close = (width <= within * abs(small[0])) & (abs(small[0]) < np.inf)
        return np.asarray(close if self._equal else small[1] < large[0], bool)

    def _close_calls(self, rough: Evaluation) -> Finding:
        """Floats cannot see a tie, a tail that underflows, or a constant's 15th digit."""
        space, settled = self._space, self._settled(rough, 1e-9)
        open_ = np.flatnonzero(~settled)
        round_, others = open_[open_ < space.round_count], open_[open_ >= space.round_count]
        generic = [min(space.round_count, rough.count - 1)] * self._equal
        spread = others[:: max(len(others) // 4, 1)][:5]
        picked = np.unique([*round_[:3], *round_[3:][-1:], *generic, *spread]).astype(int)
        known = settled.any()
        for digits in (DIGITS, MORE_DIGITS):
            if not len(picked):
                break
            precise = Evaluation(points := chosen(space.trial, picked), digits)
            broken = self._broken(precise)
            finite = np.asarray(abs(precise(self._small - self._large)[0]) < np.inf, bool)
            tied = finite & ~self._settled(precise, 1e-25)
            if self._strict and digits == MORE_DIGITS:
                broken |= tied & (picked < space.round_count) & ~precise.saturated
            if broken.any():
                return self._failure(one_of(points, int(broken.argmax())), near_miss=True)
            widths = abs(np.diff(precise(self._small - self._large), axis=0)[0])
            known |= bool((finite & (~tied | (widths < 1e-30))).any())
            # A tie at an ordinary point is a tie. In a tail, more digits may part the sides.
            picked = picked[tied & (precise.saturated | self._strict | (widths > 1e-30))][:3]
        return HOLDS if known else _TOO_WILD

    def _failure(self, point: dict[str, float], *, near_miss: bool) -> Finding:
        return Finding(
            Verdict.FAILS, point, values_at(point, *self._sides), near_miss=bool(near_miss)
        )


def values_at(point: dict[str, float], left: Tree, right: Tree) -> tuple[str, str]:
    """With the fewest digits that tell them apart. If it would take many, with the difference."""
    from mpmath import nstr

    def shown(value: Any, digits: int) -> str:
        text: str = nstr(value, digits, min_fixed=-5, max_fixed=max(digits, 7) + 1)
        return text.replace(".0e", "e").removesuffix(".0").replace("e+", "e").replace("-", "−")

    with np.errstate(all="ignore"):
        evaluation = Evaluation(as_points(point), DIGITS)
        one, other = without_common_terms(left, right)
        first, second, gap = (_middle(evaluation(tree)) for tree in (left, right, other - one))
    for digits in range(3, 13):
        if shown(first, digits) != shown(second, digits):
            return shown(first, digits), shown(second, digits)
    more = f"{shown(abs(gap), 2)} {'more' if gap > 0 else 'less'}" if gap else "the same"
    return shown(first, 4), more


def _middle(interval: Interval) -> Any:
    low, high = interval[:, 0]
    return 0 * low if low <= 0 <= high else (low + high) / 2


def _undefined(trees: tuple[Tree, ...], evaluation: Evaluation, space: Space) -> Finding | None:
    def outside(points: Points) -> Mask:
        there = Evaluation(points)
        for tree in trees:
            there(tree)
        return there.outside

    def no_root(point: dict[str, float]) -> Finding:
        says = "it takes a root or a logarithm of a negative number"
        return Finding(Verdict.UNDEFINED, simplest(point, space, outside), says=says)

    for tree in trees:
        evaluation(tree)
    for index in np.flatnonzero(evaluation.outside)[:1]:
        return no_root(one_of(space.trial, index))
    no_quotient = "it divides by 0, or takes the logarithm of 0"
    if len(suspects := np.flatnonzero(evaluation.on_edge[: space.round_count])[:4]):
        precise = Evaluation(points := chosen(space.trial, suspects), DIGITS)
        for tree in trees:
            precise(tree)
        for index in np.flatnonzero(precise.on_edge)[:1]:
            return Finding(Verdict.UNDEFINED, one_of(points, index), says=no_quotient)
    for part in _parts(trees):
        if part.op in ("sqrt", "ln") and "-" in part.args[0].ops:
            if point := point_where_above(ZERO, part.args[0], space):
                return no_root(point)
        elif part.op == "/" or (part.op == "^" and part.args[1].op == "neg"):
            for factor in _factors(part.args[part.op == "/"]):
                if point := _zero_of(factor, evaluation, space):
                    return Finding(Verdict.UNDEFINED, point, says="it is about to divide by 0")
    return None


def _parts(trees: tuple[Tree, ...]) -> list[Tree]:
    found: dict[Tree, None] = {}
    for tree in trees:
        tree.rebuilt(lambda part: found.setdefault(part) or part)
    return list(found)


def _factors(tree: Tree) -> Iterator[Tree]:
    """It is 0 wherever one of these is."""
    if tree.op in ("*", "abs", "neg", "sqrt", "/") or (tree.op == "^" and tree.args[1].whole):
        for arg in tree.args if tree.op == "*" else tree.args[:1]:
            yield from _factors(arg)
    else:
        yield tree


def _zero_of(tree: Tree, evaluation: Evaluation, space: Space) -> dict[str, float] | None:
    values = evaluation(tree)
    if not ((values[0] > 0).any() and (values[1] < 0).any()):
        return None
    near, _ = either_side(lambda points: Evaluation(points)(tree)[0] > 0, space)
    if not all(map(len, near.values())):
        return None
    at_zero = (abs(Evaluation(near)(tree)[0]) < 1e-6) & space.allows(near)
    for index in np.flatnonzero(at_zero)[:1]:
        return {name: float(f"{x:.6g}") for name, x in one_of(near, index).items()}
    return None


def tends_to(tree: Tree, name: str, limit: Tree | None, space: Space) -> Finding:
    """As the named symbol grows without end. No `limit` is infinity."""
    points = chosen(space.trial, np.arange(space.round_count)[:: max(space.round_count // 12, 1)])
    with np.errstate(all="ignore"):
        evaluation = Evaluation(points, MORE_DIGITS)
        far = [tree.given({name: number(size)}) for size in ("1e60", "1e120")]
        distances = [Tree("abs", one - limit) if limit else number(1) / one for one in far]
        before, after = (evaluation(one)[1] for one in distances)
        arrived = np.asarray((after >= 0) & (after < 1e-15), bool)
        stuck = np.asarray(~arrived & ((abs(after) > 0.9 * abs(before)) | (after < 0)), bool)
    for index in np.flatnonzero(stuck)[:1]:
        point = {other: x for other, x in one_of(points, index).items() if other != name}
        return Finding(Verdict.FAILS, point, values_at(point, far[1], limit or ZERO))
    return HOLDS if arrived.all() else Finding(Verdict.UNCHECKED, says="It converges too slowly.")
