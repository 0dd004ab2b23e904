"""Whether two quantities, or their parts, are the same but for algebra."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, wraps
from typing import Any

import numpy as np

from regretlab.checker.findings import Unchecked
from regretlab.checker.names import aim_of, rule_in
from regretlab.checker.outcomes import Member
from regretlab.checker.reasons.floats import Calculator, Ratios, agree, exceeds, points_of
from regretlab.checker.reasons.opaque import Opaque, in_basic_terms, split
from regretlab.checker.shapes import factors, terms
from regretlab.errors import InputError
from regretlab.notation.effort import budget
from regretlab.notation.tree import ONE, ORDERS, TWO, ZERO, Tree

_AVERAGES = "E", "Var", "P"


def _or_else_false(test: Callable[..., bool]) -> Callable[..., bool]:
    @lru_cache(maxsize=4096)
    @wraps(test)
    def guarded(*members: Member) -> bool:
        try:
            with budget(), np.errstate(all="ignore"):
                return test(*members)
        except (Unchecked, InputError):
            return False

    return guarded


def _parts(member: Member) -> tuple[Opaque, list[Tree]]:
    """Return its parts, the whole of it last, with what gives their values."""
    return Opaque(member.setting), in_basic_terms(member.tree, member.setting).parts()


@lru_cache(maxsize=1024)
def _value(member: Member) -> Any:
    opaque, parts = _parts(member)
    return opaque(parts[-1])


@_or_else_false
def looks_alike(first: Member, second: Member) -> bool:
    return agree(_value(first), _value(second))


@_or_else_false
def is_a_lone_average(member: Member) -> bool:
    opaque, parts = _parts(member)
    return any(agree(opaque(x), opaque(parts[-1])) for x in parts if x.op in _AVERAGES)


@_or_else_false
def bears_on(aside: Member, quantity: Member) -> bool:
    """Whether it is a part of the quantity, or is an average of what the quantity averages."""
    (opaque, own), (other, parts) = _parts(aside), _parts(quantity)
    if 0 < len(_in_events(aside)) < len(_in_events(quantity)):
        return False  # P(x̄ > μ) says nothing of P(x̄ > μ + ε)
    if _in_events(aside) and parts[-1].ops.isdisjoint({"P", "Ind"}):
        return False  # nor does it of a mean square
    cores = list(_cores(other, parts))
    if own_cores := list(_cores(opaque, own)):
        return any(agree(x, y) or agree(x, -y) for x in own_cores for y in cores)
    sizeable = (part for part in parts if part.args and part.op not in (*ORDERS, "|"))
    return bool(own[-1].args) and any(agree(opaque(own[-1]), other(x)) for x in sizeable)


def _in_events(member: Member) -> set[str]:
    tree = member.setting.unfolded(member.tree)
    return {word for part in tree.parts() if part.op == "P" for word in part.names}


@_or_else_false
def shows_the_variance(risk: Member, formula: Member) -> bool:
    """Whether a term of it is the rule's variance, in a symbol that the risk itself is free of."""
    setting = formula.setting
    if not (rule := rule_in(risk.tree, aim_of(setting.laws))):
        return False
    variance, whole = Member(Tree("Var", rule), setting).value, formula.tree
    above, below = whole.args if whole.op == "/" else (whole, ONE)
    ratios = Ratios(setting.space(variance, risk.value), aim_of(setting.laws))
    shown = (Member(term / below, setting).value for _, term in terms(above))
    cancels = ratios.is_free(risk.value, ONE) and not ratios.is_free(variance, ONE)
    return (
        cancels
        and not ratios.equal(variance, ZERO)
        and any(ratios.equal(term, variance) for term in shown)
    )


@_or_else_false
def keeps_pace(quantity: Member, rate: Member) -> bool:
    """Whether their ratio settles as every count grows, so that an O(…) is no mere bound."""
    space = quantity.setting.space(quantity.value, rate.value)
    counts = [ranged.name for ranged in space.symbols if ranged.whole]
    near, far = (Calculator(points_of(space) | dict.fromkeys(counts, x)) for x in (1e40, 1e80))
    ratios = [value(quantity.value) / value(rate.value) for value in (near, far)]
    return agree(ratios[0] / ratios[1], 1.0)


def is_plainly_false(left: Member, sign: str, right: Member) -> bool:
    """Whether an inequality fails at an ordinary point, which is far quicker than a search."""
    return _exceeds(left, right) if "<" in sign else _exceeds(right, left)


@_or_else_false
def _exceeds(first: Member, second: Member) -> bool:
    value = Calculator(points_of(first.setting.space(first.value, second.value)))
    return bool(np.any(exceeds(value(first.value), value(second.value))))


def _random_terms(inner: Tree, opaque: Opaque) -> Iterator[Tree]:
    """The terms of a sum, each without its fixed factors and without any square."""
    for _, term in terms(inner) if inner.op in ("+", "-") else ():
        core = math.prod((x for x in factors(term) if x.names & opaque.random), start=ONE)
        yield core.args[0] if core.op == "^" and core.args[1] == TWO else core


def _cores(opaque: Opaque, parts: list[Tree]) -> Iterator[Any]:
    """What each average or event is about, less any square and any shift."""
    for part in (part for part in parts if part.op in (*_AVERAGES, "Ind")):
        inner, given = split(part)
        if inner.op == "^" and inner.args[1] == TWO:
            inner = inner.args[0]
        if inner.op in ORDERS:
            inner = inner.args[0] - inner.args[1]
        sizes = (x.args[0] for x in inner.parts() if x.op == "abs")
        for core in {inner, *sizes, *_random_terms(split(part)[0], opaque)}:
            values = opaque.inside(part, given)(core) + np.zeros((1, 1))
            if not agree(values, values[:1]):
                yield values - values.mean(axis=0)
