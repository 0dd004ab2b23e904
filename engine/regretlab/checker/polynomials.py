"""A closed form multiplied out, exactly. Whatever is not arithmetic is an atom in it."""

import math
from collections.abc import Collection
from fractions import Fraction

from regretlab.checker.findings import Unchecked
from regretlab.notation.effort import spend
from regretlab.notation.tree import ONE, ZERO, Tree, name, number

Monomial = frozenset[tuple[Tree, Fraction | int]]
"""Each atom with its power. A power that is not whole takes the atom to be positive."""
Polynomial = dict[Monomial, Fraction]
_E = name("e")
_UNIT: Polynomial = {frozenset(): Fraction(1)}
_MOST_PRODUCTS, _HIGHEST_POWER, _STEPS_PER_PRODUCT = 200, 8, 10


def as_fraction(tree: Tree) -> Fraction | None:
    """Of a short expression in numerals, such as −1/3."""
    if tree.op == "number":
        return Fraction(tree.label) if len(tree.label) < 9 and "e" not in tree.label else None
    parts = [as_fraction(arg) for arg in tree.args] if tree.size < 12 else []
    match tree.op, parts:
        case "neg", [Fraction() as x]:
            return -x
        case "+" | "-", [Fraction() as x, Fraction() as y]:
            return x + y if tree.op == "+" else x - y
        case "*" | "/", [Fraction() as x, Fraction() as y] if y:
            return x * y if tree.op == "*" else x / y
    return None


def as_ratio(tree: Tree, positive: Collection[str] = ()) -> tuple[Polynomial, Polynomial]:
    """Wherever it is defined. Raises Unchecked if it would have many terms."""
    known: dict[Tree, tuple[Polynomial, Polynomial]] = {}
    for part in tree.parts():
        args = [known[arg] for arg in part.args]
        known[part] = _arithmetic(part, positive, *args) or (_atom(part, *args), _UNIT)
    return known[tree]


def are_identical(left: Tree, right: Tree, positive: Collection[str]) -> bool:
    """Whether multiplying out shows them to be equal. It may miss that they are."""
    try:
        above, below = as_ratio(Tree("-", left, right), positive)
    except Unchecked:
        return False
    return bool(below) and not above


def simplified(tree: Tree) -> Tree:
    """Multiplied out, if that makes it no larger. It may then be defined at more values."""
    try:
        above, below = as_ratio(tree)
    except Unchecked:
        return tree
    return min(as_tree(above) / as_tree(below), tree, key=lambda form: form.size) if below else tree


def as_tree(polynomial: Polynomial) -> Tree:
    total = ZERO
    for monomial, size in sorted(polynomial.items(), key=_order):
        above, below = number(str(abs(size.numerator))), number(str(size.denominator))
        for atom, power in sorted(monomial, key=_spelling):
            exponent = number(abs(power.numerator)) / number(power.denominator)
            factor = atom if exponent == ONE else Tree("^", atom, exponent)
            above, below = (above * factor, below) if power > 0 else (above, below * factor)
        total = total + above / below if size > 0 else total - above / below
    return total


def _spelling(factor: tuple[Tree, Fraction | int]) -> tuple[int, str, Fraction | int]:
    spend(factor[0].size)
    return factor[0].size, repr(factor[0]), factor[1]


def _order(term: tuple[Monomial, Fraction]) -> list[tuple[int, str, Fraction | int]]:
    return sorted(map(_spelling, term[0]))


def _atom(part: Tree, *args: tuple[Polynomial, Polynomial]) -> Polynomial:
    """With its argument multiplied out, so that two spellings of it are one atom."""
    if part.op == "^" and part.args[0] == _E:
        return _atom(Tree("exp", part.args[1]), args[1])
    if len(args) == 1 and args[0][1] == _UNIT and (inner := args[0][0]):
        if part.op == "Phi" and min(inner.items(), key=_order)[1] < 0:
            return _plus(_UNIT, _atom(part, (_plus({}, inner, -1), _UNIT)), -1)
        part = Tree(part.op, as_tree(inner))
    return {frozenset({(part, 1)}): Fraction(1)}


def _arithmetic(
    part: Tree, positive: Collection[str], *args: tuple[Polynomial, Polynomial]
) -> tuple[Polynomial, Polynomial] | None:
    if part.op == "number" and (size := as_fraction(part)) is not None:
        return {frozenset(): size} if size else {}, _UNIT
    match part.op, args:
        case "neg", [(a, b)]:
            return _plus({}, a, -1), b
        case "+" | "-", [(a, b), (c, d)]:
            sign = 1 if part.op == "+" else -1
            if b == d:
                return _plus(a, c, sign), b
            return _plus(_times(a, d), _times(c, b), sign), _times(b, d)
        case "*", [(a, b), (c, d)]:
            return _times(a, c), _times(b, d)
        case "/", [(a, b), (c, d)]:
            return _over(_times(a, d), _times(b, c))
        case "^" | "sqrt", [(a, b), *_]:
            power = as_fraction(part.args[1]) if part.op == "^" else Fraction(1, 2)
            if power is not None and power.denominator == 1 and abs(power) <= _HIGHEST_POWER:
                above, below = (_raised(x, abs(power.numerator)) for x in (a, b))
                return _over(above, below) if power > 0 else _over(below, above)
            if power and part.args[0].op == "name" and part.args[0] != _E:
                return {frozenset({(part.args[0], power)}): Fraction(1)}, _UNIT
            if power and abs(power) <= _HIGHEST_POWER and len(a) == 1 and b == _UNIT:
                return _root(*next(iter(a.items())), power, positive)
    return None


def _root(
    monomial: Monomial, size: Fraction, power: Fraction, positive: Collection[str]
) -> tuple[Polynomial, Polynomial] | None:
    if size < 0 or not all(x.op == "number" or x.label in positive for x, _ in monomial):
        return None
    numerals = (number(str(size.numerator)), power), (number(str(size.denominator)), -power)
    root = _UNIT
    for atom, exponent in (*((x, own * power) for x, own in monomial), *numerals):
        root = root if atom == ONE else _times(root, {frozenset({(atom, exponent)}): Fraction(1)})
    return root, _UNIT


def _over(above: Polynomial, below: Polynomial) -> tuple[Polynomial, Polynomial]:
    if len(below) != 1:
        return above, below
    ((monomial, size),) = below.items()
    return _times(above, {frozenset((x, -power) for x, power in monomial): 1 / size}), _UNIT


def _raised(base: Polynomial, times: int) -> Polynomial:
    product = _UNIT
    for _ in range(times):
        product = _times(product, base)
    return product


def _plus(first: Polynomial, second: Polynomial, sign: int) -> Polynomial:
    total = first | {monomial: first.get(monomial, 0) + sign * x for monomial, x in second.items()}
    return {monomial: size for monomial, size in total.items() if size}


def _times(first: Polynomial, second: Polynomial) -> Polynomial:
    if second == _UNIT:
        return first
    sizes = (max(x.numerator.bit_length(), x.denominator.bit_length()) for x in first.values())
    if len(first) * len(second) > _MOST_PRODUCTS or max(sizes, default=0) > _MOST_PRODUCTS:
        raise Unchecked("it has too many terms")
    spend(_STEPS_PER_PRODUCT * len(first) * len(second))
    product: Polynomial = {}
    for ours, a in first.items():
        for theirs, b in second.items():
            powers = dict(ours)
            powers |= {atom: powers.get(atom, 0) + power for atom, power in theirs}
            size = a * b
            for atom, power in powers.items():
                if atom.whole and -_HIGHEST_POWER <= power <= _HIGHEST_POWER:  # √2 √2 is 2
                    size *= Fraction(atom.whole) ** math.floor(power)
                    powers[atom] = power % 1
            monomial = frozenset((atom, power) for atom, power in powers.items() if power)
            product[monomial] = product.get(monomial, 0) + size
    return {monomial: size for monomial, size in product.items() if size}
