"""The signs that an expression can have, from its form alone. It spares most searches."""

from collections.abc import Iterable
from itertools import product

from regretlab.checker.space import Symbol
from regretlab.notation.tree import Tree

Signs = frozenset[int]
POSITIVE, ANY_SIGN = frozenset({1}), frozenset({-1, 0, 1})


def signs_of(tree: Tree, symbols: Iterable[Symbol]) -> Signs:
    """Wherever it is defined."""
    named = {"pi": POSITIVE, "e": POSITIVE}

    def of(whole: Tree) -> Signs:
        known: dict[Tree, Signs] = {}
        for part in whole.parts():
            if part.op == "name":
                known[part] = named.get(part.label, ANY_SIGN)
            else:
                known[part] = frozenset(_rule(part, *(known[arg] for arg in part.args)))
        return known[whole]

    for symbol in symbols:
        low = min(of(symbol.low)) if symbol.low else -1
        named[symbol.name] = (
            POSITIVE if (low, symbol.closed[0]) == (0, False) else frozenset(range(low, 2))
        )
    return of(tree)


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
