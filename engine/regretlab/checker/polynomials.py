"""A closed form multiplied out, exactly. Whatever is not arithmetic is an atom in it."""

from fractions import Fraction

from regretlab.checker.findings import Unchecked
from regretlab.notation.effort import spend
from regretlab.notation.tree import ONE, ZERO, Tree, number

Monomial = frozenset[tuple[Tree, Fraction | int]]
"""Each atom with its power. A power that is not whole takes the atom to be positive."""
Polynomial = dict[Monomial, Fraction]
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


def as_ratio(tree: Tree) -> tuple[Polynomial, Polynomial]:
    """Raises Unchecked if it would have many terms."""
    known: dict[Tree, tuple[Polynomial, Polynomial]] = {}
    for part in tree.parts():
        known[part] = _ratio(part, *(known[arg] for arg in part.args))
    return known[tree]


def as_tree(polynomial: Polynomial) -> Tree:
    total = ZERO
    for monomial, size in polynomial.items():
        above, below = number(str(abs(size.numerator))), number(str(size.denominator))
        for atom, power in sorted(monomial, key=repr):
            exponent = number(abs(power.numerator)) / number(power.denominator)
            factor = atom if exponent == ONE else Tree("^", atom, exponent)
            above, below = (above * factor, below) if power > 0 else (above, below * factor)
        total = total + above / below if size > 0 else total - above / below
    return total


def _ratio(part: Tree, *args: tuple[Polynomial, Polynomial]) -> tuple[Polynomial, Polynomial]:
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
            if power and part.args[0].op == "name":
                return {frozenset({(part.args[0], power)}): Fraction(1)}, _UNIT
    return {frozenset({(part, 1)}): Fraction(1)}, _UNIT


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
    if _UNIT in (first, second):
        return second if first == _UNIT else first
    sizes = (max(x.numerator.bit_length(), x.denominator.bit_length()) for x in first.values())
    if len(first) * len(second) > _MOST_PRODUCTS or max(sizes, default=0) > _MOST_PRODUCTS:
        raise Unchecked("it has too many terms")
    spend(_STEPS_PER_PRODUCT * len(first) * len(second))
    product: Polynomial = {}
    for ours, a in first.items():
        for theirs, b in second.items():
            powers = dict(ours)
            powers |= {atom: powers.get(atom, 0) + power for atom, power in theirs}
            monomial = frozenset((atom, power) for atom, power in powers.items() if power)
            product[monomial] = product.get(monomial, 0) + a * b
    return {monomial: size for monomial, size in product.items() if size}
