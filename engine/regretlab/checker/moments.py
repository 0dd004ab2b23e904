"""Means and covariances of polynomials in what is random."""

from functools import reduce

from regretlab.checker.findings import Unchecked
from regretlab.checker.laws import Laws, Normal, TwoMoments
from regretlab.checker.names import SCATTER
from regretlab.notation.tree import ONE, ZERO, Tree

_HIGHEST_POWER = 8
NOT_POLYNOMIAL = (
    "E and Var are known only for polynomials in what is random, up to degree 8, "
    "and for |L|, exp(L) and 1{L > 0} with L linear in normal symbols"
)


def mean_of_polynomial(tree: Tree, laws: Laws) -> Tree:
    if {SCATTER, "X_i"} <= tree.names:
        raise Unchecked("it is not known how one draw varies with a sum of squares")
    apart = {word for word, law in laws.items() if isinstance(law, TwoMoments) and law.independent}
    for random, law in laws.items():
        coefficients = polynomial(tree, random, law.centre)
        if isinstance(law, TwoMoments) and not law.independent:
            others = laws.keys() - law.centre.names - apart
            # Its variance is known overall, and not for each value of what it is centred on.
            with_its_centre = any(laws.keys() - apart & c.names for c in coefficients[2:])
            if with_its_centre or any(others & c.names for c in coefficients[1:]):
                raise Unchecked("it is not known how those two vary together")
        tree = sum(
            (c * law.moment(order) for order, c in enumerate(coefficients) if c != ZERO), ZERO
        )
    return tree


def normal_covariance(x: Tree, y: Tree, laws: Laws) -> Tree | None:
    """If both are linear in normal symbols. It has no terms that cancel."""
    if (weights := _weights(x, laws)) is None or (others := _weights(y, laws)) is None:
        return None
    normal = (z for z in laws if weights[z] != ZERO)
    return sum((weights[z] * others[z] * laws[z].moment(2) for z in normal), ZERO)


def are_independent(first: Tree, second: Tree, laws: Laws) -> bool:
    """Whether no source of chance lies behind both."""
    ours, theirs = (_sources(tree.names, laws) for tree in (first, second))
    if not (ours and theirs):
        return True
    known = (laws[word] for word in ours | theirs)
    is_unknown = any(isinstance(law, TwoMoments) and not law.independent for law in known)
    return ours.isdisjoint(theirs) and not is_unknown and not {SCATTER, "X_i"} <= ours | theirs


def _sources(words: frozenset[str], laws: Laws) -> set[str]:
    sources = set(words & laws.keys())
    for word, law in laws.items():
        if word in sources:
            stated = (tree for tree in vars(law).values() if isinstance(tree, Tree))
            sources |= {other for tree in stated for other in tree.names & laws.keys()}
    return sources


def is_normal(tree: Tree, laws: Laws) -> bool:
    return _weights(tree, laws) is not None


def _weights(tree: Tree, laws: Laws) -> dict[str, Tree] | None:
    """Of each normal symbol's own independent noise, if the tree is linear in them."""
    weights = {}
    for random, law in laws.items():
        try:
            tree, weight, *higher = [*polynomial(tree, random, law.centre), ZERO]
        except Unchecked:
            return None
        if weight != ZERO and not isinstance(law, Normal):
            return None
        if any(coefficient != ZERO for coefficient in higher) or weight.names & laws.keys():
            return None
        weights[random] = weight
    return weights


def polynomial(tree: Tree, random: str, centre: Tree) -> list[Tree]:
    """Its coefficients as a polynomial in the symbol's distance from the centre."""
    known: dict[Tree, list[Tree]] = {}

    def of(part: Tree) -> list[Tree]:
        if random not in part.names:
            return [part]
        if part not in known:
            known[part] = expanded(part, *part.args)
        return known[part]

    def expanded(part: Tree, x: Tree = ZERO, y: Tree = ZERO, *_: Tree) -> list[Tree]:
        if part.op == "name":
            return [centre, ONE]
        if part.op in ("+", "-"):
            size = max(len(of(x)), len(of(y)))
            pairs = zip(*([*of(z), *[ZERO] * size][:size] for z in (x, y)), strict=True)
            return [a + b if part.op == "+" else a - b for a, b in pairs]
        if part.op == "neg":
            return [-c for c in of(x)]
        if part.op == "*":
            return _times(of(x), of(y))
        if part.op == "/" and random not in y.names:
            return [c / y for c in of(x)]
        if part.op == "^" and y.whole is not None and y.whole <= _HIGHEST_POWER:
            base = x.args[0] if x.op == "abs" and y.whole % 2 == 0 else x
            return reduce(_times, [of(base)] * y.whole, [ONE])
        raise Unchecked(NOT_POLYNOMIAL)

    return of(tree)


def _times(first: list[Tree], second: list[Tree]) -> list[Tree]:
    product = [ZERO] * (len(first) + len(second) - 1)
    if len(product) > _HIGHEST_POWER + 1:
        raise Unchecked(NOT_POLYNOMIAL)
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            product[i + j] += a * b
    return product
