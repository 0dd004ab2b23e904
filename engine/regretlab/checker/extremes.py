"""Suprema and infima, where the value can be guessed and then checked."""

from collections.abc import Iterator
from contextlib import suppress

from regretlab.checker.asymptotics import limit_value
from regretlab.checker.comparison import compare
from regretlab.checker.findings import Unchecked
from regretlab.checker.limits import Approach
from regretlab.checker.settings import Setting
from regretlab.checker.space import Symbol
from regretlab.checker.stationary import level_places
from regretlab.notation.tree import INFINITY, TWO, Tree, name
from regretlab.notation.writer import symbol


def extreme_value(op: str, inner: Tree, word: str, setting: Setting) -> Tree:
    """A value that it takes or approaches, if none is found beyond that. It may be ∞ or −∞."""
    if word not in inner.names:
        return inner
    over, is_sup = setting.symbols[word], op == "sup"
    if setting.space(*map(name, setting.symbols)).is_free(word):
        at_ends = []
        for value, is_at_an_end in _likely_values(inner, over, setting):
            if "inf" in value.names:
                if (value == INFINITY) == is_sup:
                    return value
            elif _bounds(value, inner, is_sup, setting):
                return value
            elif is_at_an_end:
                at_ends.append(value)
        either = Tree("max" if is_sup else "min", *at_ends)
        if len(at_ends) == 2 and _bounds(either, inner, is_sup, setting):
            return either
    raise Unchecked(f"it is not known at which {symbol(word)} that lies; bound it, and say where")


def _bounds(value: Tree, inner: Tree, is_sup: bool, setting: Setting) -> bool:
    return compare(inner, "<=" if is_sup else ">=", value, setting.space(inner, value)).sound


def _likely_values(inner: Tree, over: Symbol, setting: Setting) -> Iterator[tuple[Tree, bool]]:
    """Each with whether it comes from an end of the range. The cheapest come first."""
    word, ends = over.name, list(zip((over.low, over.high), over.closed, (1, -1), strict=True))
    for end, closed, _ in ends:
        if end and closed and not (over.whole and end.whole is None):
            yield inner.given({word: end}), True
    outside = []
    for place in () if over.whole else _likely_places(inner, over, setting):
        if setting.admits(word, place):
            yield inner.given({word: place}), False
        else:
            outside.append(place)
    for end, closed, side in ends:
        if not (end and (closed or over.whole)):
            approach = Approach(word, end, (side,)) if end else Approach(word, INFINITY, (-side,))
            with suppress(Unchecked):
                yield limit_value(inner, approach, setting), True
    for place in outside:  # for some values of the other symbols, a peak lies beyond an end
        for end, closed, side in ends:
            place = Tree("max" if side > 0 else "min", place, end) if end and closed else place
        if setting.admits(word, place):
            yield inner.given({word: place}), False


def _likely_places(inner: Tree, over: Symbol, setting: Setting) -> list[Tree]:
    places = [setting.peaks[over.name]] if over.name in setting.peaks else []
    places += [(over.low + over.high) / TWO] if over.low and over.high else []
    return places + level_places(inner, over.name)
