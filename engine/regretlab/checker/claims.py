"""The hunt for a counterexample to one equality or inequality, whose sides are defined."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from regretlab.arrays import Floats
from regretlab.checker.beyond import beyond_floats, is_slow
from regretlab.checker.findings import HOLDS, Cause, Finding, Point, Verdict
from regretlab.checker.search import Crossed, Search
from regretlab.checker.shapes import without_common_terms
from regretlab.checker.signs import signs_of
from regretlab.checker.space import Space, as_points, chosen, joined, point_at
from regretlab.checker.values import values_at
from regretlab.checker.zeros import DIGITS, JUMPS, KINKS, MORE_DIGITS, edges, zero_of
from regretlab.notation.intervals import Evaluation, Mask, Points, apart
from regretlab.notation.tree import ONE, ORDERS, ZERO, Tree, number

_CLEAR, _MOST_CONFIRMED, _ROUND_UP_TO, _NUDGE = 0.01, 4, 4, 1e-11


class Claim:
    def __init__(self, left: Tree, sign: str, right: Tree, space: Space) -> None:
        """`sign` is one of = ≈ < <= > >=."""
        self._sides, self._sign, self._space = (left, right), sign, space
        self._equal, self._strict = sign == "=", sign in ("<", ">")
        if sign == "≈":
            left, right = Tree("abs", left - right), number(_CLEAR) * Tree("abs", left)
        self._small, self._large = without_common_terms(*(left, right)[:: -1 if ">" in sign else 1])
        self._gap = self._large - self._small

    def tried(self) -> Finding:
        """The passes go from the points that are easiest to follow to the hardest."""
        space = self._space
        allowed = {0} if self._equal else {1} if self._strict else {0, 1}
        if signs_of(self._gap, space.symbols) <= allowed:
            return HOLDS
        trial = Evaluation(space.trial)
        if failure := self._at_trial_points(trial) or self._at_edges() or self._at_numerals():
            return failure
        if failure := self._in_a_dip() or self._far_out() or self._tie():
            return failure
        return self._close_calls(trial)

    def _broken(self, evaluation: Evaluation) -> Mask:
        small, large = evaluation(self._small), evaluation(self._large)
        return apart(small, large) if self._equal else small[0] > large[1]

    def _gaps(self, evaluation: Evaluation) -> Floats:
        left, right = (evaluation(side)[0] for side in self._sides)
        gaps: Floats = np.nan_to_num(abs(left - right) / np.maximum(abs(left), abs(right)))
        return gaps

    def _confirms(self, point: Point) -> bool:
        """A fault that rests on a guessed tie is tried again with many digits."""
        rough = Evaluation(as_points(point))
        if (broken := self._broken(rough)[0]) and rough.guessed[0]:
            broken = self._broken(Evaluation(as_points(point), MORE_DIGITS))[0]
        return bool(broken)

    def _at_trial_points(self, trial: Evaluation) -> Finding | None:
        space, broken = self._space, self._broken(trial)
        if not broken.any():
            return None
        gaps = np.where(broken, self._gaps(trial), 0)
        clear = min(_CLEAR, gaps.max() / 2)
        clearly = np.flatnonzero(broken & (gaps >= clear))
        for index in (*clearly[:_MOST_CONFIRMED], *np.flatnonzero(broken & ~trial.guessed)[:1]):
            if self._confirms(point := point_at(space.trial, index)):
                point = point if index < space.round_count else self._simplified(point, clear)
                ordinary = np.median(gaps[: space.round_count])
                return self._failure(point, near_miss=ordinary < _CLEAR > gaps[index])
        return None

    def _at(self, points: Points) -> Finding | None:
        if any(map(len, points.values())):
            for index in np.flatnonzero(self._broken(Evaluation(points)))[:_MOST_CONFIRMED]:
                if self._confirms(point := point_at(points, index)):
                    return self._failure(self._simplified(point, 0))
        return None

    def _at_edges(self) -> Finding | None:
        points = edges(self._gap, self._space)
        if (failure := self._at(points)) or "Ind" not in self._gap.ops or not self._space:
            return failure
        # No float may lie on a jump, so each comparison that turns there is taken to tie.
        nudges = 1 + _NUDGE * np.sqrt(np.arange(2, len(points) + 2))
        pairs = list(zip(self._space.symbols, nudges, strict=True))
        before, after = (
            Evaluation({s.name: points[s.name] * (1 if s.whole else x**way) for s, x in pairs})
            for way in (-1, 1)
        )
        tests = [part for part in self._gap.parts() if part.op in ORDERS]
        turns = np.array([abs(before(test) - after(test)).min(axis=0) > 0.5 for test in tests])
        for index in np.unique(turns, axis=1, return_index=True)[1]:
            sides = list(self._sides)
            for test in (
                test for test, turned in zip(tests, turns[:, index], strict=True) if turned
            ):
                sides = [side.replacing(test, ONE if "=" in test.op else ZERO) for side in sides]
            point, tied = (
                point_at(points, index),
                Claim(sides[0], self._sign, sides[1], self._space),
            )
            there = Evaluation(as_points(point))
            if (tied._broken(there) & (abs(there(tied._gap)[0]) > _CLEAR) & ~there.guessed)[0]:
                return replace(tied._failure(point), rounded=True)
        return None

    def _at_numerals(self) -> Finding | None:
        """A narrow bump, as in exp(−(x − 37)²), tends to stand at a number in the line."""
        numerals = [float(part.label) for part in self._gap.parts() if part.op == "number"]
        values = [sign * x for x in numerals if x > _ROUND_UP_TO for sign in (1, -1)][:8]
        names = [symbol.name for symbol in self._space.symbols]
        points = [self._space.through({word: value}) for word in names for value in values]
        return self._at(joined(*points)) if points else None

    def _in_a_dip(self) -> Finding | None:
        """Two smooth sides that are equal at many points are equal between them."""
        pairs = [(self._small, self._large)]
        if self._equal:
            pairs = [] if self._gap.ops.isdisjoint(JUMPS | KINKS) else [*pairs, pairs[0][::-1]]
        try:
            for pair in pairs:
                Search(*pair, self._space).look_for_a_crossing()
        except Crossed as crossed:
            return self._at(as_points(crossed.point))
        return None

    def _far_out(self) -> Finding | None:
        if not self._space:
            return None
        if failure := self._at(self._space.far):
            return failure
        try:
            if not self._equal and any(map(_sets_a_rate, self._gap.parts())):
                Search(self._small, self._large, self._space).look_far_out()
        except Crossed as crossed:
            return self._at(as_points(crossed.point))
        return (
            None
            if self._equal
            else beyond_floats(self._small, self._large, self._sides, self._space)
        )

    def _tie(self) -> Finding | None:
        if not (self._strict and (zero := zero_of(self._gap, self._space))):
            return None
        if not zero.sure:
            return Finding(Verdict.UNCHECKED, Cause.TOO_CLOSE)
        point = self._space.completed(zero.point)
        return Finding(Verdict.FAILS, Cause.SIDES_TIE, point, rounded=not zero.exact)

    def _simplified(self, point: Point, clear: float) -> Point:
        def still(points: Points) -> Mask:
            return self._broken(there := Evaluation(points)) & (self._gaps(there) >= clear)

        simpler = simplest(point, self._space, still)
        return simpler if self._confirms(simpler) else point

    def _settled(self, evaluation: Evaluation, within: float) -> Mask:
        """Where the claim is surely true, or the sides agree to this relative precision."""
        small, large = evaluation(self._small), evaluation(self._large)
        width = small[1] - small[0] + large[1] - large[0]
        close = (width <= within * abs(small[0])) & (abs(small[0]) < np.inf)
        return np.asarray(close if self._equal else small[1] < large[0], bool)

    def _close_calls(self, rough: Evaluation) -> Finding:
        """Floats cannot see a tail that underflows, or a constant's 15th digit."""
        space, settled = self._space, self._settled(rough, 1e-9)
        open_ = np.flatnonzero(~settled)
        round_, others = open_[open_ < space.round_count], open_[open_ >= space.round_count]
        generic = [min(space.round_count, rough.count - 1)] if self._equal else []
        spread = others[:: max(len(others) // 4, 1)][:5]
        underflows = abs(rough(self._gap)[:, others]).max(axis=0) < 1e-250
        spread = np.append(spread, others[underflows][::-1][:_MOST_CONFIRMED])
        picked = np.unique([*round_[:3], *round_[3:][-1:], *generic, *spread]).astype(int)
        known = settled.any()
        for digits in (DIGITS, MORE_DIGITS):
            if not len(picked):
                break
            precise = Evaluation(points := chosen(space.trial, picked), digits)
            broken = self._broken(precise) & (~precise.guessed | (digits == MORE_DIGITS))
            if broken.any():
                return self._failure(point_at(points, int(broken.argmax())), near_miss=True)
            low, high = precise(self._gap)
            finite = np.asarray(abs(low) < np.inf, bool)
            tied = finite & ~self._settled(precise, 1e-25)
            known |= bool((finite & (~tied | (high - low < 1e-30))).any())
            # A tie at an ordinary point is a tie. In a tail, more digits may part the sides.
            picked = picked[tied & (precise.saturated | (high - low > 1e-30))][:3]
        return HOLDS if known else Finding(Verdict.UNCHECKED, Cause.TOO_WILD)

    def _failure(self, point: Point, *, near_miss: bool = False) -> Finding:
        values = values_at(point, *self._sides)
        return Finding(Verdict.FAILS, Cause.SIDES_DIFFER, point, values, near_miss=bool(near_miss))


def _sets_a_rate(part: Tree) -> bool:
    """Polynomials that part only far out do so along one symbol."""
    return is_slow(part) or part.op in ("sqrt", "cbrt", "exp", "Phi", "min", "max")


def simplest(point: Point, space: Space, still: Callable[[Points], Mask]) -> Point:
    """With as few digits in each value as it can do with."""
    for name in [*point, *point]:
        others = space.simpler_than(point, name)
        for index in np.flatnonzero(still(others))[:1]:
            point = point_at(others, index)
    return point
