"""Guesses at where a function of one symbol is level. Whoever uses one must check it."""

from fractions import Fraction

from regretlab.checker.findings import Unchecked
from regretlab.checker.polynomials import Polynomial, as_ratio, as_tree, simplified
from regretlab.checker.slopes import slope
from regretlab.notation.tree import TWO, ZERO, Tree, name, number


def level_places(tree: Tree, word: str) -> list[Tree]:
    """Where its slope is 0, if that equation has two terms or is a quadratic."""
    try:
        return _roots(_relative_slope(_core(tree, word), word), word)
    except Unchecked:
        return []


def _roots(tree: Tree, word: str) -> list[Tree]:
    above, _ = as_ratio(tree)
    by_power: dict[Fraction, Polynomial] = {}
    for monomial, size in above.items():
        powers = dict(monomial)
        power = Fraction(powers.pop(name(word), 0))
        if any(word in atom.names for atom in powers):
            return [ZERO]
        by_power.setdefault(power, {})[frozenset(powers.items())] = size
    terms = [(power, as_tree(by_power[power])) for power in sorted(by_power)]
    match terms:
        case [(low, c), (high, b)]:
            root = _root(simplified(-c / b), high - low)
            return [root, -root, ZERO]
        case [(low, c), (middle, b), (high, a)] if high - middle == middle - low:
            reach = Tree("sqrt", b**2 - number(4) * a * c)
            return [_root((-b + x) / (TWO * a), middle - low) for x in (reach, -reach)]
    return [ZERO]


def _root(tree: Tree, order: Fraction) -> Tree:
    if order in (1, 2):
        return tree if order == 1 else Tree("sqrt", tree)
    return Tree("^", tree, number(order.denominator) / number(order.numerator))


def _core(tree: Tree, word: str) -> Tree:
    """Without the constants and monotone functions around it, which move no extreme."""
    moving = [arg for arg in tree.args if word in arg.names]
    is_monotone = tree.op in (*"+-*/", "neg", "exp", "ln", "sqrt", "cbrt", "Phi", "tanh")
    return _core(moving[0], word) if is_monotone and len(moving) == 1 else tree


def _relative_slope(tree: Tree, word: str) -> Tree:
    """The slope of its logarithm if it is a product, which does away with exponentials."""

    def of(part: Tree) -> Tree:
        if word not in part.names:
            return ZERO
        x, y = (part.args[0], part.args[-1]) if part.args else (part, part)
        if part.op in ("*", "/"):
            return of(x) + of(y) if part.op == "*" else of(x) - of(y)
        if part.op == "exp" or (part.op == "^" and x == name("e")):
            return slope(y, word)
        if part.op in ("neg", "abs", "sqrt"):
            return of(x) / TWO if part.op == "sqrt" else of(x)
        return y * of(x) if part.op == "^" and word not in y.names else slope(part, word) / part

    return of(tree) if tree.op in ("*", "/") else slope(tree, word)
