"""Comparisons that no point can settle: with ∞, and with O(…)."""

from regretlab.checker.asymptotics import limit_value
from regretlab.checker.findings import HOLDS, Cause, Finding, Unchecked, Verdict
from regretlab.checker.limits import growing
from regretlab.checker.settings import Setting
from regretlab.checker.shapes import terms
from regretlab.checker.zeros import zero_of
from regretlab.notation.tree import INFINITY, ZERO, Tree
from regretlab.notation.writer import symbol

RATES = frozenset({"O", "Theta"})
_SIZES = {INFINITY: (1, "∞"), -INFINITY: (-1, "−∞")}


def is_infinite(value: Tree) -> bool:
    return value in _SIZES


def against_infinity(left: Tree, sign: str, right: Tree) -> Finding:
    """One of the two closed forms is infinite, and both are defined."""
    (x, first), (y, second) = (_SIZES.get(side, (0, "finite")) for side in (left, right))
    if (x == y and sign not in ("<", ">")) or (x < y and "<" in sign) or (x > y and ">" in sign):
        return HOLDS
    return Finding(Verdict.FAILS, Cause.SIDES_DIFFER, values=(first, second))


def without_its_rates(tree: Tree) -> Tree:
    """The largest that a sum with O(…) in it can be, up to a constant."""
    if tree.ops.isdisjoint(RATES):
        return tree
    sizes = (Tree("abs", term.args[0] if term.op in RATES else term) for _, term in terms(tree))
    return sum(sizes, ZERO)


def has_the_rate(value: Tree, rate: Tree, setting: Setting, *, exactly: bool) -> Finding:
    """As the count in it grows, with every other symbol fixed. Both are closed forms."""
    counts = [word for word in setting.symbols if setting.is_a_count(word)]
    moving = [word for word in counts if word in rate.names] or [
        word for word in counts if word in value.names and not rate.names - {"e", "pi"}
    ]
    if len(moving) != 1:
        raise Unchecked("O(…) needs just one count that grows, such as n or T")
    for other in sorted(value.names.intersection(counts) - {*moving}):
        raise Unchecked(f"say how {symbol(other)} grows with {symbol(moving[0])}, and put that in")
    ratio = limit_value(Tree("abs", value) / Tree("abs", rate), growing(moving[0]), setting)
    if is_infinite(ratio):
        return Finding(Verdict.FAILS, Cause.GROWS_FASTER)
    if exactly and ratio == ZERO:
        return Finding(Verdict.FAILS, Cause.GROWS_SLOWER)
    if exactly and zero_of(ratio, setting.space(ratio)):
        raise Unchecked("its rate is not the same at all allowed values")
    return HOLDS
