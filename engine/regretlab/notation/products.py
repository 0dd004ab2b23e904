"""How far a /, a function with no brackets, or a d/dx reaches. If people differ, it is refused."""

from dataclasses import dataclass, replace
from functools import reduce

from regretlab.errors import Ambiguous, InputError
from regretlab.notation.tree import Tree, name
from regretlab.notation.vocabulary import MOMENTS, Vocabulary
from regretlab.notation.writer import spelled_out

# Nobody means one of these to be under the bar of a/b E[…].
_OPERATORS = {*MOMENTS, "P", "Ind", "sum", "slope", "sup", "inf", "lim"}
_BINDING = ("sup", "inf", "lim")
_SUMS = ("+", "-", "neg")


@dataclass(frozen=True)
class Factor:
    tree: Tree
    bracket: str = ""
    """The one that it stands in, or that its arguments stand in."""
    is_call: bool = False
    calls: tuple[str, ...] = ()
    """Functions with no brackets that stand before it, as ln does in ln x."""
    joint: str = ""
    """The × or / before it."""
    negations: int = 0
    reaches: "tuple[Factor, ...]" = ()
    """For a binder, the product that it takes."""

    def closed(self, *more: Tree) -> Tree:
        """With these too inside its first function."""
        tree = self.tree
        for place, op in reversed(list(enumerate(self.calls))):
            tree = Tree(op, tree if place else _product([tree, *more]))
        return negated(tree, self.negations)


def negated(tree: Tree, times: int) -> Tree:
    return reduce(lambda inner, _: Tree("neg", inner), range(times), tree)


def multiplied(factors: list[Factor], vocabulary: Vocabulary) -> Tree:
    factors = _with_moments_extended(factors, vocabulary)
    factors = _with_a_variance_below(factors) if vocabulary.by_custom else factors
    product = factors[0].closed()
    for place, factor in enumerate(factors):
        _check_reach(product, factor, factors[place + 1 :], vocabulary)
        if place:
            product = Tree(factor.joint or "*", product, factor.closed())
    return product


def bound(head: Tree, factors: list[Factor], vocabulary: Vocabulary) -> Factor:
    """`head` is the binder, with any range as its argument. It takes the whole product."""

    def over(taken: list[Factor]) -> Tree:
        return Tree(head.op, multiplied(taken, vocabulary), *head.args, label=head.label)

    first, rest = factors[0], factors[1:]
    if head.op == "slope":  # as in the product rule, d/dx(x²) eˣ + …
        set_apart = not first.is_call and first.bracket and first.tree.op not in _SUMS
        varies = [head.label in factor.tree.names for factor in factors]
        closed_off = (set_apart or first.bracket == "[") and varies[0] and any(varies[1:])
        unclear = closed_off or any(factor.tree.op == "slope" for factor in rest)
    else:  # a constant factor can go in or out of a mean, but not of a variance
        linear = head.op in ("E", "sum", "sup", "inf", "lim")
        unclear = not linear and any(one.joint or one.tree.op in _OPERATORS for one in rest)
    if unclear:
        short = multiplied([Factor(over([first])), *rest], vocabulary)
        raise _unclear("inside it", over(factors), short)
    return Factor(over(factors), reaches=tuple(factors))


def check_supremum_ends(last: Factor, following: Tree) -> None:
    """In sup_p p − p², the second p has escaped."""
    binder = last.tree
    if last.reaches and binder.op in _BINDING and not last.reaches[0].bracket:
        rebound = following.op in _BINDING and following.label == binder.label
        if binder.label in following.names and not rebound:
            raise Ambiguous(f"it is unclear how much is inside the {binder.op}; add brackets")


def raised(base: Factor, exponent: Tree, vocabulary: Vocabulary) -> Tree:
    """Most books write E(X − m)² for the mean of the square, but some for the square of it."""
    is_round_mean = base.is_call and base.bracket == "(" and base.tree.op == "E"
    if not (is_round_mean and base.tree.args[0].op in ("+", "-", "*", "/")):
        return Tree("^", base.tree, exponent)
    if not vocabulary.by_custom:
        raise Ambiguous("E(x - m)^2 is ambiguous: write E[(x - m)^2] or (E[x - m])^2")
    return Tree("E", Tree("^", base.tree.args[0], exponent))


def _with_a_variance_below(factors: list[Factor]) -> list[Factor]:
    """As books write nε²/2σ²."""
    if len(factors) < 3 or factors[-1].joint or factors[-1].calls or factors[-2].joint != "/":
        return factors
    *above, numeral, last = factors
    if numeral.tree.op != "number" or last.tree != name("sigma") ** 2 or numeral.calls:
        return factors
    return [*above, replace(numeral, tree=numeral.tree * last.tree)]


def _check_reach(above: Tree, factor: Factor, later: list[Factor], vocabulary: Vocabulary) -> None:
    if factor.joint == "/" and any(inner.joint for inner in factor.reaches):
        raise Ambiguous("it is unclear how much is under the /; add brackets")
    if not later or later[0].joint:
        return
    beside, is_operator = later[0].closed(), later[0].tree.op in _OPERATORS
    if factor.calls and not (later[0].calls or is_operator):
        apart = _product([factor.closed(), beside])
        raise _unclear(f"inside the {factor.calls[0]}", factor.closed(beside), apart)
    if factor.joint == "/" and not is_operator:
        under = Tree("/", above, _product([factor.closed(), beside]))
        raise _unclear("under the /", under, _product([Tree("/", above, factor.closed()), beside]))
    if _looks_like_a_call(factor, later[0], vocabulary):
        outer, product = spelled_out(factor.tree), _product([factor.tree, beside])
        write = spelled_out(product, marked=True)
        raise Ambiguous(f"{outer} is not a function; write {outer} alone, or {write} to multiply")


def _looks_like_a_call(factor: Factor, following: Factor, vocabulary: Vocabulary) -> bool:
    """As μ̂(S) and e[x̄] do."""
    word, inner = factor.tree.label, following.tree
    if factor.tree.op != "name" or factor.bracket or following.is_call:
        return False
    if word == "e":
        return following.bracket in ("(", "[") and _is_random(inner, vocabulary)
    has_a_formula = word in vocabulary.defined or word in vocabulary.random
    return has_a_formula and following.bracket in ("(", "[") and not inner.args


def _with_moments_extended(factors: list[Factor], vocabulary: Vocabulary) -> list[Factor]:
    """Round brackets may only group, as in Var (1 − α)x̄."""
    for place, factor in enumerate(factors):
        moment, rest = factor.tree, factors[place + 1 :]
        is_round = factor.is_call and factor.bracket == "(" and MOMENTS.get(moment.op) == 1
        if not (is_round and any(_is_random(one.tree, vocabulary) for one in rest)):
            continue
        (inner,) = moment.args
        whole = bound(Tree(moment.op), [Factor(inner, "("), *rest], vocabulary)
        if not _is_random(inner, vocabulary):
            return [*factors[:place], replace(factor, tree=whole.tree, is_call=False)]
        if not rest[0].joint and (inner.op in _SUMS or rest[0].bracket == "("):
            apart = _product([moment, *(one.closed() for one in rest)])
            raise _unclear(f"inside the {moment.op}", whole.tree, apart)
    return factors


def _is_random(tree: Tree, vocabulary: Vocabulary) -> bool:
    if tree.op in (*MOMENTS, "P") or tree.names.isdisjoint(vocabulary.random):
        return False
    return not tree.args or any(_is_random(arg, vocabulary) for arg in tree.args)


def _product(factors: list[Tree]) -> Tree:
    return reduce(lambda left, right: Tree("*", left, right), factors)


def _unclear(what: str, *readings: Tree) -> InputError:
    either = " or ".join(map(spelled_out, readings))
    return Ambiguous(f"it is unclear how much is {what}; add brackets: {either}")
