"""The value of a limit. It is guessed from the leading term, and then tried."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from regretlab.checker.findings import Unchecked
from regretlab.checker.limits import Approach, tends_to
from regretlab.checker.polynomials import as_fraction
from regretlab.checker.settings import Setting
from regretlab.checker.space import as_points
from regretlab.notation.intervals import Evaluation
from regretlab.notation.tree import INFINITY, ONE, ZERO, Tree, name

# A logarithm counts as a tiny power, and an exponential as a huge one.
_SLOW, _FAST = Fraction(1, 10**4), Fraction(10**4)


@dataclass(frozen=True)
class _Term:
    coefficient: Tree
    power: Fraction = Fraction(0)


def limit_value(tree: Tree, approach: Approach, setting: Setting) -> Tree:
    """A closed form, ∞ or −∞. Raises Unchecked."""
    word, size = approach.word, name(approach.word)
    if word not in tree.names:
        return tree
    if any(word in setting.parameters_of(x) for x in tree.names & setting.laws.keys()):
        raise Unchecked("what is random has no limit here; take a mean or a chance first")
    space = setting.space(tree, size, approach.to)
    ranged = setting.symbols[word]
    side = approach.sides[0] if approach.to != ranged.high else -1
    step = size if approach.to == INFINITY else ONE / size
    place = (ZERO if approach.to == INFINITY else approach.to) + (step if side > 0 else -step)
    with np.errstate(all="ignore"):
        leading = _Leading(word, Evaluation(as_points(space.typical)))
        guess = leading.limit(tree.given({word: place}))
    if not tends_to(tree, approach, guess, space).sound:
        raise Unchecked("its limit is not known")
    return guess


class _Leading:
    def __init__(self, word: str, typical: Evaluation) -> None:
        self._word, self._typical = word, typical
        self._known: dict[Tree, _Term] = {}

    def limit(self, tree: Tree) -> Tree:
        term = self._of(tree)
        if term.power > 0:
            return -INFINITY if self._is_negative(term.coefficient) else INFINITY
        return ZERO if term.power < 0 else term.coefficient

    def _is_negative(self, tree: Tree) -> bool:
        return bool(self._typical(tree)[1, 0] < 0)

    def _of(self, tree: Tree) -> _Term:
        if self._word not in tree.names:
            return _Term(tree, -_FAST if tree == ZERO else Fraction(0))
        if tree not in self._known:
            self._known[tree] = self._worked(tree, *tree.args)
        return self._known[tree]

    def _worked(self, tree: Tree, first: Tree = ZERO, second: Tree = ZERO, *more: Tree) -> _Term:
        if tree.op == "name":
            return _Term(ONE, Fraction(1))
        if tree.op == "where":
            return self._of(second if self._typical(first)[0, 0] > 0.5 else more[0])
        x, y = self._of(first), self._of(second)
        match tree.op:
            case "+" | "-":
                y = y if tree.op == "+" else _Term(-y.coefficient, y.power)
                same = _Term(x.coefficient + y.coefficient, x.power)
                return same if x.power == y.power else max(x, y, key=lambda term: term.power)
            case "*":
                return _Term(x.coefficient * y.coefficient, x.power + y.power)
            case "/":
                return _Term(x.coefficient / y.coefficient, x.power - y.power)
            case "^" if (power := as_fraction(second)) is not None:
                return _Term(Tree("^", x.coefficient, second), x.power * power)
            case "^":
                return self._of(Tree("exp", second * Tree("ln", first) if first != _E else second))
            case "neg" | "abs" | "sqrt" | "cbrt":
                root = {"sqrt": 2, "cbrt": 3}.get(tree.op, 1)
                return _Term(Tree(tree.op, x.coefficient), x.power / root)
            case "ln" if x.power:
                return _Term(ONE if x.power > 0 else -ONE, _SLOW)
            case "max" | "min" if not more and x.power != y.power:
                larger, smaller = (x, y) if x.power > y.power else (y, x)
                return (
                    larger
                    if self._is_negative(larger.coefficient) == (tree.op == "min")
                    else smaller
                )
            case "floor" | "ceil" if x.power > 0:
                return x
            case "exp" | "Phi" if x.power > 0:
                rising = _FAST if tree.op == "exp" else Fraction(0)
                return _Term(ONE, -_FAST if self._is_negative(x.coefficient) else rising)
        values = [self.limit(arg) for arg in tree.args]
        if any("inf" in value.names for value in values):
            raise Unchecked("its limit is not known")
        return _Term(Tree(tree.op, *values))


_E = name("e")
