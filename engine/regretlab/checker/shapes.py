"""The form of an expression, apart from the order of its terms and factors."""

from collections import Counter
from collections.abc import Hashable

from regretlab.notation.effort import spend
from regretlab.notation.tree import MIRRORED, ONE, ZERO, Tree

_STEPS_PER_PART = 5


def terms(tree: Tree, sign: int = 1) -> list[tuple[int, Tree]]:
    """What it adds up, each with its sign."""
    if tree.op == "neg":
        return terms(tree.args[0], -sign)
    if tree.op in ("+", "-"):
        return terms(tree.args[0], sign) + terms(tree.args[1], sign if tree.op == "+" else -sign)
    return [(sign, tree)]


def factors(tree: Tree) -> list[Tree]:
    """What it multiplies together, but for its sign."""
    if tree.op == "*":
        return [factor for part in tree.args for factor in factors(part)]
    return factors(tree.args[0]) if tree.op == "neg" else [tree]


def without_common_terms(left: Tree, right: Tree) -> tuple[Tree, Tree]:
    """So that a large shared term does not hide a small difference."""
    ours, theirs = Counter(terms(left)), Counter(terms(right))
    first, second = (
        sum((t if sign > 0 else -t for sign, t in own.elements()), ZERO)
        for own in (ours - theirs, theirs - ours)
    )
    return first, second


def tidied(tree: Tree) -> Tree:
    """Without padding: + 0, × 1, 0 × anything, + x − x."""

    def tidy(part: Tree) -> Tree:
        if part.op in ("+", "-"):
            x, y = part.args
            if {x.op, part.op} == {"+", "-"} and x.args[1] == y:
                return x.args[0]
            return part if ZERO not in (x, y) and x != y else x + y if part.op == "+" else x - y
        if part.op in ("*", "/"):
            return part.args[0] * part.args[1] if part.op == "*" else part.args[0] / part.args[1]
        return part.args[0] if part.op == "^" and part.args[1] == ONE else part

    return tree.rebuilt(tidy)


def cancelled(tree: Tree) -> Tree:
    """Without terms that are both added and taken away."""
    signed = terms(tree)
    added, taken = (sum((t for sign, t in signed if sign == way), ZERO) for way in (1, -1))
    added, taken = without_common_terms(added, taken)
    return added - taken


def shape(tree: Tree) -> Hashable:
    """The same for two spellings that differ only in order or padding."""
    return _shape(tidied(tree))


def _shape(tree: Tree) -> Hashable:
    spend(_STEPS_PER_PART)
    if tree.op in ("+", "-", "neg"):
        return "+", _bag([(sign, _shape(term)) for sign, term in terms(tree)])
    if tree.op in ("*", "/"):
        return "*", _bag(_factors(tree, 1))
    if tree.op in (">", ">="):
        return _shape(Tree(MIRRORED[tree.op], *tree.args[::-1]))
    if tree.op == "abs" or (tree.op == "^" and (tree.args[1].whole or 1) % 2 == 0):
        inner = [(sign, _shape(term)) for sign, term in terms(tree.args[0])]
        either_way = (_bag([(sign * way, term) for sign, term in inner]) for way in (1, -1))
        return tree.op, frozenset(either_way), tree.args[1:]
    return tree.op, tree.label, *map(_shape, tree.args)


def _factors(tree: Tree, power: int) -> list[Hashable]:
    if tree.op not in ("*", "/"):
        return [(power, _shape(tree))]
    return _factors(tree.args[0], power) + _factors(
        tree.args[1], power if tree.op == "*" else -power
    )


def _bag(items: list[Hashable]) -> Hashable:
    return frozenset(Counter(items).items())
