"""Whether a closed form tends to a limit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regretlab.checker.comparison import check_defined, compare
from regretlab.checker.findings import HOLDS, Cause, Finding, Unchecked, Verdict
from regretlab.checker.signs import signs_of
from regretlab.checker.space import Space, Symbol, chosen, joined, point_at
from regretlab.checker.values import values_at
from regretlab.checker.zeros import JUMPS, MORE_DIGITS, edges, zero_of
from regretlab.notation.intervals import Evaluation, Interval, Mask, Points
from regretlab.notation.tree import INFINITY, ONE, ORDERS, ZERO, Tree, name, number
from regretlab.notation.writer import symbol

# The second is odd, so that (−1)ⁿ shows that it does not settle. A logarithm needs the far ones.
_NEAR = number("1e60"), number("1e120") + ONE
_FAR = number(f"1e{10**60}"), number(f"1e{10**120}")
_BETWEEN = number("1e3000"), number("1e6000") + ONE
_POINTS = 8


@dataclass(frozen=True)
class Approach:
    """What follows the `as` of a limit."""

    word: str
    to: Tree = INFINITY
    sides: tuple[int, ...] = (1, -1)
    """From above and from below. Towards ∞ they are its two signs."""


def growing(word: str) -> Approach:
    return Approach(word, INFINITY, (1,))


def tends_to(tree: Tree, approach: Approach, limit: Tree, space: Space) -> Finding:
    """`limit` may be ∞ or −∞."""
    word = approach.word
    if word in limit.names | approach.to.names:
        raise Unchecked(f"a limit cannot still have {symbol(word)} in it")
    if any(word in other.needs for other in space.symbols):
        raise Unchecked(f"{symbol(word)} cannot move alone, since another range depends on it")
    (moving,) = (other for other in space.symbols if other.name == word)
    if not (sides := [side for side in approach.sides if _can_come(moving, approach, side, space)]):
        raise Unchecked(f"{symbol(word)} cannot get there within its range")
    if not (defined := check_defined(space, limit)).sound:
        return defined
    with np.errstate(all="ignore"):
        findings = [_from_one_side(tree, approach, side, limit, space) for side in sides]
    return min(findings, key=lambda finding: (finding.verdict is not Verdict.FAILS, finding.sound))


def _can_come(moving: Symbol, approach: Approach, side: int, space: Space) -> bool:
    if approach.to == INFINITY:
        return not (moving.high if side > 0 else moving.low)
    ends = (moving.low, "<=" if side > 0 else "<"), (moving.high, ">" if side > 0 else ">=")
    within = (compare(end, sign, approach.to, space).sound for end, sign in ends if end)
    return not moving.whole and all(within)


def _from_one_side(tree: Tree, approach: Approach, side: int, limit: Tree, space: Space) -> Finding:
    def place(size: Tree) -> Tree:
        step = size if approach.to == INFINITY else ONE / size
        return (ZERO if approach.to == INFINITY else approach.to) + (step if side > 0 else -step)

    def distance(value: Tree) -> Tree:
        if "inf" in limit.names:  # a value of the wrong sign is as far away as 1 is
            return ONE / Tree("max", value if limit == INFINITY else -value, ONE)
        return Tree("abs", value - limit)

    def distances(points: Points, sizes: Sequence[Tree], digits: int | None) -> list[Interval]:
        # A step just short of a jump must not be taken for the jump itself.
        is_near = sizes is _NEAR and tree.ops.isdisjoint(JUMPS)
        evaluation = Evaluation(points, digits, guess=is_near)
        return [evaluation(distance(tree.given({approach.word: place(x)}))) for x in sizes]

    others = space.around(*map(name, tree.names - {approach.word}), limit, approach.to)
    zeros = [zero for part in _coefficients(tree, approach.word) if (zero := zero_of(part, others))]
    exact = (others.through(zero.point) for zero in zeros if zero.exact and zero.sure)
    special = joined(edges(limit, others), *exact)
    points = joined(special, others.trial)
    before, after = distances(points, _NEAR, None)
    # Floats pick out the points at which it may not be closing in, the likeliest first.
    doubts = np.where(after[0] >= before[1] / 2, 0, np.where(after[1] < np.inf, 2, 1))
    doubtful = np.flatnonzero(~_has_closed(before[1], after[1]))
    picked = doubtful[np.argsort(doubts[doubtful], kind="stable")]
    points = chosen(points, np.unique([0, *picked[:_POINTS], *picked[:: len(picked) // 4 + 1]]))
    (before, after), (later, last) = (distances(points, x, MORE_DIGITS) for x in (_NEAR, _FAR))
    arrived = _has_closed(before[1], after[1]) | _has_closed(later[1], last[1])
    if not arrived.all():  # a small power is too slow for the one pair, and too fast for the other
        arrived |= _has_closed(*(x[1] for x in distances(points, _BETWEEN, MORE_DIGITS)))
    has_stopped = (after[0] > 0) & (abs(after[0] - before[0]) < 1e-9 * after[0])
    is_no_nearer = (after[0] > 0) & (last[0] >= after[0] * 0.999)
    unknown_beyond = ~np.asarray(last[1] - last[0] < after[0] / 2, bool)
    for index in np.flatnonzero(is_no_nearer | (has_stopped & unknown_beyond))[:1]:
        point = {word: x for word, x in point_at(points, index).items() if word != approach.word}
        shown = values_at(
            point,
            tree.given({approach.word: place(_NEAR[1])}),
            ZERO if "inf" in limit.names else limit,
            MORE_DIGITS,
        )
        return Finding(
            Verdict.FAILS, Cause.OTHER_LIMIT, point, shown, (approach.word, place(number("1e120")))
        )
    is_sure = all(zero.exact and zero.sure for zero in zeros) and not _may_alternate(tree, space)
    return HOLDS if arrived.all() and is_sure else Finding(Verdict.UNCHECKED, Cause.TOO_SLOW)


def _has_closed(before: Interval, after: Interval) -> Mask:
    """From the greatest distances to the limit at two sizes."""
    return np.asarray((before < 1e-7) & ((after < 1e-6 * before) | (after < 1e-100)), bool)


def _coefficients(tree: Tree, word: str) -> list[Tree]:
    """The largest parts that do not move. Where one is 0, or a base is 1, a limit may change."""
    moving = (part for part in tree.parts() if word in part.names)
    fixed = ((part, x) for part in moving for x in part.args if word not in x.names)
    bases = (x - ONE if part.op == "^" and x == part.args[0] else x for part, x in fixed)
    return [x for x in dict.fromkeys(bases) if x.names - {"e", "pi"} and x.op not in ORDERS]


def _may_alternate(tree: Tree, space: Space) -> bool:
    powers = (part.args for part in tree.parts() if part.op == "^" and part.args[1].names)
    return any(-1 in signs_of(base, space.symbols) and bool(x.ops & JUMPS) for base, x in powers)
