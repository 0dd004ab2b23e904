"""A logarithm or a small power passes any constant, but no float is large enough to show it."""

from collections.abc import Iterator, Mapping
from typing import Any

from regretlab.checker.findings import Cause, Finding, Verdict
from regretlab.checker.space import Space, Symbol, as_points
from regretlab.checker.values import values_at
from regretlab.checker.zeros import DIGITS
from regretlab.notation.intervals import Evaluation
from regretlab.notation.tree import ONE, ZERO, Tree, number

_SIZES = [Tree("^", number(10), number(power)) for power in ("1e39", "1e6", "1000")]
_DOUBT = Finding(Verdict.UNCHECKED, Cause.TOO_WILD)


def is_slow(part: Tree) -> bool:
    return bool(part.names) and (part.op == "ln" or (part.op == "^" and not part.args[1].whole))


def beyond_floats(
    small: Tree, large: Tree, sides: tuple[Tree, Tree], space: Space
) -> Finding | None:
    """`sides` are the two as they were claimed, before their common terms were taken out."""
    slow = {word for part in (large - small).parts() if is_slow(part) for word in part.names}
    evaluation = Evaluation(as_points(space.typical), DIGITS)

    def values(given: Mapping[str, Tree]) -> tuple[Any, Any]:
        return evaluation(small.given(given))[0, 0], evaluation(large.given(given))[1, 0]

    def fails(given: Mapping[str, Tree]) -> bool:
        lesser, greater = values(given)
        return bool(lesser > greater)

    free = [
        symbol for symbol in space.symbols if symbol.name in slow and space.is_free(symbol.name)
    ]
    for word, places in ((symbol.name, places) for symbol in free for places in _ends(symbol)):
        if fails({word: places[0]}):
            place = next(place for place in reversed(places) if fails({word: place}))
            point = {other: x for other, x in space.typical.items() if other != word}
            left, right = (side.given({word: place}) for side in sides)
            shown = values_at(point, left, right)
            return Finding(Verdict.FAILS, Cause.SIDES_DIFFER, point, shown, (word, place))
        if "ln" in small.ops and places[1:]:  # ln ln n is still gaining on a constant out there
            (last, bound), (earlier, earlier_bound) = (values({word: x}) for x in places[:2])
            if min(bound, earlier_bound) > 0 and last / bound > earlier / earlier_bound + 1e-3 > 0:
                return _DOUBT
    together = _all_huge(space, slow)
    return _DOUBT if len(together) > 1 and not space.assumed and fails(together) else None


def _ends(symbol: Symbol) -> Iterator[list[Tree]]:
    """Values towards each end of its range, the farthest first."""
    if not symbol.high:
        yield _SIZES
    if symbol.low == ZERO and not symbol.whole:
        yield [ONE / size for size in _SIZES]
    if symbol.high and not (symbol.whole or symbol.needs):
        yield [Tree("-", symbol.high, number("1e-50"))]


def _all_huge(space: Space, slow: set[str]) -> dict[str, Tree]:
    """Each exceeds its lower end by a huge factor, which is a small power of the one before."""
    given: dict[str, Tree] = {}
    for symbol in space.symbols:
        if symbol.needs & given.keys() and symbol.high:
            return {}
        if not symbol.high and (symbol.name in slow or symbol.needs & given.keys()):
            low = Tree("abs", (symbol.low or ZERO).given(given))
            given[symbol.name] = (low + ONE) * Tree("^", number(10), number(f"1e{30 - len(given)}"))
    return given
