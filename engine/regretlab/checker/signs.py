"""The signs that an expression can have, from its form alone. It spares most searches."""

from collections.abc import Callable, Iterable
from itertools import product

from regretlab.checker.space import Symbol
from regretlab.notation.effort import spend
from regretlab.notation.tree import ORDERS, Tree

Signs = frozenset[int]
_STEPS_PER_PART = 3
POSITIVE, ANY_SIGN = frozenset({1}), frozenset({-1, 0, 1})


def signs_of(tree: Tree, symbols: Iterable[Symbol]) -> Signs:
    """Wherever it is defined."""
    return _signs_within(tuple(symbols))(tree)


def decided(tree: Tree, symbols: Iterable[Symbol]) -> Tree:
    """Without the branches that no allowed values lead to, as a variance of 0 may be."""
    signs = _signs_within(tuple(symbols))

    def chosen(part: Tree) -> Tree:
        if part.op != "where" or (test := part.args[0]).op not in ORDERS:
            return part
        left, right = test.args if ">" in test.op else test.args[::-1]
        lead, passing = signs(left - right), {0, 1} if "=" in test.op else {1}
        return part.args[1] if lead <= passing else part if lead & passing else part.args[2]

    return tree.rebuilt(chosen) if "where" in tree.ops else tree


def _signs_within(symbols: tuple[Symbol, ...]) -> Callable[[Tree], Signs]:
    named = {"pi": POSITIVE, "e": POSITIVE}
    known: dict[Tree, Signs] = {}

    def of(part: Tree) -> Signs:
        if part.op == "name":
            return named.get(part.label, ANY_SIGN)
        if part not in known:
            spend(_STEPS_PER_PART)
            known[part] = frozenset(_rule(part, *map(of, part.args)))
        return known[part]

    for symbol in symbols:
        low = min(of(symbol.low)) if symbol.low else -1
        named[symbol.name] = (
            POSITIVE if (low, symbol.closed[0]) == (0, False) else frozenset(range(low, 2))
        )
    return of


def _rule(part: Tree, x: Signs = ANY_SIGN, y: Signs = ANY_SIGN, *more: Signs) -> Iterable[int]:
    match part.op:
        case "number":
            return {int(part.label != "0")}
        case "+" | "-":
            pairs = list(product(x, y if part.op == "+" else {-sign for sign in y}))
            return ANY_SIGN if any(a * b < 0 for a, b in pairs) else {a or b for a, b in pairs}
        case "neg":
            return {-sign for sign in x}
        case "*" | "/":
            return {a * b for a, b in product(x, y if part.op == "*" else y - {0} or ANY_SIGN)}
        case "^" if (whole := part.args[1].whole) is not None:
            return {sign**whole for sign in x}
        case "^" if -1 not in x:
            return x | POSITIVE
        case "sqrt" | "abs":
            return {abs(sign) for sign in x}
        case "exp" | "Phi":
            return POSITIVE
        case "cbrt" | "tanh" | "sign":
            return x
        case "min" | "max" if not more:
            return map(min if part.op == "min" else max, product(x, y))
        case "Ind" | "<" | "<=" | ">" | ">=":
            return {0, 1}
        case "where":
            test = part.args[0]
            is_tested = test.op == ">" and test.args[0] == part.args[1] and test.args[1].whole == 0
            return (POSITIVE if is_tested else y) | more[0]
    return ANY_SIGN
