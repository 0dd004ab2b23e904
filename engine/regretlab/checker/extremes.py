"""Suprema and infima, where the place that attains one can be guessed and then checked."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from regretlab.checker.comparison import compare
from regretlab.checker.findings import Unchecked
from regretlab.checker.moments import polynomial
from regretlab.checker.settings import Setting
from regretlab.checker.space import Symbol
from regretlab.checker.zeros import JUMPS
from regretlab.notation.tree import MIRRORED, TWO, ZERO, Tree, links, name
from regretlab.notation.writer import symbol


def over_its_range(extreme: Tree, setting: Setting) -> Setting:
    """With the range that is written under the sup, if there is one."""
    word = extreme.label
    if not extreme.args[1:]:
        return setting
    ends: dict[str, tuple[Tree | None, bool]] = {"<": (None, False), ">": (None, False)}
    for link in links(extreme.args[1]):
        if link.args[0] != name(word):
            link = Tree(MIRRORED[link.op], *link.args[::-1])
        if "inf" not in link.args[1].names:
            ends[link.op[0]] = link.args[1], "=" in link.op
    (high, closed_above), (low, closed_below) = ends.values()
    ranged = replace(setting.symbols[word], low=low, high=high, closed=(closed_below, closed_above))
    others = {other: known for other, known in setting.symbols.items() if other != word}
    stated = replace(setting, symbols={**others, word: ranged})
    is_empty = low and high and not compare(low, "<", high, setting.space(low, high)).sound
    if (
        word in ranged.needs
        or not setting.space(*map(name, extreme.names)).is_free(word)
        or is_empty
    ):
        raise Unchecked(f"that range of {symbol(word)} is beyond it")
    return stated


def extreme_value(extreme: Tree, setting: Setting) -> Tree:
    """`setting` has the range. It is the value at a likely place, if none is found beyond that."""
    over, inner = setting.symbols[extreme.label], extreme.args[0]
    if over.name not in inner.names:
        return inner
    everything = setting.space(*map(name, setting.symbols))
    if everything.is_free(over.name) and not setting.strangers_in(inner):
        for place in _likely_places(inner, over, setting):
            there = inner.given({over.name: place})
            sign = "<=" if extreme.op == "sup" else ">="
            if compare(inner, sign, there, setting.space(inner, there)).sound:
                return there
    raise Unchecked("it is not known where that is attained; bound it, and name the place")


def _likely_places(inner: Tree, over: Symbol, setting: Setting) -> Iterator[Tree]:
    # The value at an open end is approached only by something continuous there, and 0^x is not.
    powers = (part.args for part in inner.parts() if part.op == "^" and part.args[0] != name("e"))
    in_a_power = any(over.name in exponent.names for _, exponent in powers)
    is_continuous = inner.ops.isdisjoint({*JUMPS, "where"}) and not (in_a_power or over.whole)
    for end, closed in zip((over.low, over.high), over.closed, strict=True):
        if end and (closed or is_continuous) and not (over.whole and end.whole is None):
            yield end
    inside = [setting.peaks[over.name]] if over.name in setting.peaks else []
    inside += [(over.low + over.high) / TWO] if over.low and over.high else []
    with suppress(Unchecked):
        if len(quadratic := polynomial(inner, over.name, ZERO)) == 3:
            inside.append(-quadratic[1] / (TWO * quadratic[2]))
    yield from (place for place in inside if not over.whole and setting.admits(over.name, place))
