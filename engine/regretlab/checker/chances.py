"""Chances of simple events, and means of what is not a polynomial: 1{…}, |…| and exp(…)."""

from contextlib import suppress

from regretlab.checker.findings import Unchecked
from regretlab.checker.laws import Binomial, Law, Laws
from regretlab.checker.moments import (
    NOT_POLYNOMIAL,
    are_independent,
    mean_of_polynomial,
    normal_covariance,
    polynomial,
)
from regretlab.checker.polynomials import simplified
from regretlab.checker.shapes import cancelled, shape
from regretlab.notation.tree import MIRRORED, ONE, ORDERS, TWO, ZERO, Tree, links, name, number

_NOT_LINEAR = "P is known only for a bound on L, |L|, L² or exp(L), with L linear in normal symbols"
_MARK = name("|")  # it stands in for a part, so that the whole is a polynomial in that part


def expectation(tree: Tree, laws: Laws) -> Tree:
    if not tree.ops.isdisjoint({"Ind", "abs", "max", "min", "exp"}) or "e" in tree.names:
        with suppress(Unchecked):
            return mean_of_polynomial(tree, laws)
        tree = tree.rebuilt(lambda part: _in_cases(part) if part.names & laws.keys() else part)
    random = [part for part in tree.parts() if part.names & laws.keys()]
    in_events = {x for part in random if part.op == "Ind" for x in part.parts()}
    for growth in (part for part in random if part.op == "exp" and part not in in_events):
        return _with_an_exponential(tree, growth, laws)
    for indicator in (part for part in random if part.op == "Ind"):
        return _with_an_indicator(tree, indicator, laws)
    for size in (part for part in random if part.op == "abs"):
        return _with_a_size(tree, size, laws)
    return mean_of_polynomial(tree, laws)


def _in_cases(part: Tree) -> Tree:
    """In terms of exp and indicators."""
    if part.op == "^" and part.args[0] == name("e"):
        return Tree("exp", part.args[1])
    if part.op in ("max", "min") and len(part.args) == 2:
        x, y = part.args
        return y + (x - y) * Tree("Ind", Tree(">" if part.op == "max" else "<", x, y))
    return part


def _with_an_exponential(tree: Tree, growth: Tree, laws: Laws) -> Tree:
    """A factor exp(L) moves each normal symbol by its covariance with L."""
    constant, *coefficients = polynomial(tree.replacing(growth, _MARK), _MARK.label, ZERO)
    total = expectation(constant, laws)
    for power, coefficient in enumerate(coefficients, 1):
        exponent, shifts = number(power) * growth.args[0], {}
        for word in sorted(coefficient.names & laws.keys()):
            shifts[word] = name(word) + _normal_covariance(name(word), exponent, laws)
        spread = _normal_covariance(exponent, exponent, laws) / TWO
        size = Tree("exp", cancelled(mean_of_polynomial(exponent, laws)) + spread)
        total += size * expectation(coefficient.given(shifts), laws)
    return total


def _with_a_size(tree: Tree, size: Tree, laws: Laws) -> Tree:
    coefficients, (inner,) = polynomial(tree.replacing(size, _MARK), _MARK.label, ZERO), size.args
    even, odd = (
        sum((c * inner ** (2 * half) for half, c in enumerate(coefficients[first::2])), ZERO)
        for first in (0, 1)
    )
    signed = inner * (TWO * Tree("Ind", Tree(">", inner, ZERO)) - ONE)
    if are_independent(odd, inner, laws):
        return expectation(even, laws) + expectation(odd, laws) * expectation(signed, laws)
    return expectation(even + odd * signed, laws)


def _with_an_indicator(tree: Tree, indicator: Tree, laws: Laws) -> Tree:
    (event,) = indicator.args
    if cases := three_cases(tree, event, laws):
        above, tie, below = cases
        sides = event.args if ">" in event.op else event.args[::-1]
        at_least, beyond = (chance(Tree(sign, *sides), laws) for sign in (">=", ">"))
        return below + (tie - below) * at_least + (above - tie) * beyond
    constant, *coefficients = polynomial(tree.replacing(indicator, _MARK), _MARK.label, ZERO)
    weight = sum(coefficients, ZERO)
    total = expectation(constant, laws) + expectation(weight, laws) * chance(event, laws)
    if are_independent(weight, event, laws):
        return total
    # By Stein's lemma, for a weight that is linear too.
    margin = lead(event)
    variance = _normal_covariance(margin, margin, laws)
    safe = Tree("where", varies := Tree(">", variance, ZERO), variance, ONE)
    height = Tree("exp", -(cancelled(mean_of_polynomial(margin, laws)) ** 2) / (TWO * safe))
    density = Tree("where", varies, height / Tree("sqrt", TWO * name("pi") * safe), ZERO)
    return total + _normal_covariance(weight, margin, laws) * density


def _normal_covariance(x: Tree, y: Tree, laws: Laws) -> Tree:
    if not (known := normal_covariance(x, y, laws)):
        raise Unchecked(NOT_POLYNOMIAL)
    return known


def covariance(x: Tree, y: Tree, laws: Laws) -> Tree:
    return normal_covariance(x, y, laws) or expectation(
        (x - expectation(x, laws)) * (y - expectation(y, laws)), laws
    )


def lead(event: Tree) -> Tree:
    """What is above 0 when it happens."""
    left, right = event.args
    return left - right if ">" in event.op else right - left


def three_cases(tree: Tree, event: Tree, laws: Laws) -> list[Tree] | None:
    """Its value if the event's lead is above, at and below 0, unless something random is left."""
    cases = [where_it_leads(tree, event, sign) for sign in (1, 0, -1)]
    return None if cases[0].names & laws.keys() else cases


def where_it_leads(tree: Tree, event: Tree, sign: int) -> Tree:
    """With each indicator settled that the sign of the event's lead decides."""
    ways = {shape(cancelled(-lead(event))): -1, shape(cancelled(lead(event))): 1}

    def settle(part: Tree) -> Tree:
        if part.op != "Ind" or not (way := ways.get(shape(cancelled(lead(part.args[0]))))):
            return part
        return ONE if way * sign > 0 or (not sign and "=" in part.args[0].op) else ZERO

    return tree.rebuilt(settle)


def chance(event: Tree, laws: Laws) -> Tree:
    if "Ind" in event.ops and event.op in (*ORDERS, "="):
        signs = ("<=", ">=") if event.op == "=" else (event.op,)
        return expectation(Tree("min", ONE, *(Tree(sign, *event.args) for sign in signs)), laws)
    if event.op == "chain" and len(event.args) == 3:
        event = Tree("and", *links(event))
    random_names = event.names & laws.keys()
    if all(_is_a_flip(laws[word]) for word in random_names) and "|" not in event.ops:
        return _chance_of_flips(event, laws)
    if event.op in ("and", "or"):
        if not are_independent(event.args[0], event.args[1], laws):
            return _chance_of_two(event, laws)
        p, q = (chance(part, laws) for part in event.args)
        return p * q if event.op == "and" else p + q - p * q
    if event.op == "=":
        return chance(Tree(">=", *event.args), laws) - chance(Tree(">", *event.args), laws)
    random, sign, bound = _sides(event, laws)
    if any(isinstance(laws.get(word), Binomial) for word in event.names):
        return _chance_of_heads(random, sign, bound, laws)
    random, bound = random.rebuilt(_in_cases), bound.rebuilt(_in_cases)
    bends = [part for part in random.parts() if _bends(part) and part.names & laws.keys()]
    if not bends:
        return _exceeds(lead(event), event.op, laws)
    # Something like √n|x̄ − μ|/σ is solved for the absolute value.
    shift, *scales = polynomial(random.replacing(bends[0], _MARK), _MARK.label, ZERO)
    if len(scales) != 1 or (shift.names | scales[0].names | bound.names) & laws.keys():
        raise Unchecked(_NOT_LINEAR)
    inner, scale, bound = bends[0].args[0], scales[0], bound - shift
    if bends[0].op == "exp":
        return _chance_of_growth(inner, sign, bound, scale, laws)
    if bends[0].op == "^":
        scale, bound = _signed_root(scale), _signed_root(bound)
    if scale == ONE:
        return _chance_of_size(inner, sign, bound, laws)
    positive = _chance_of_size(scale * inner, sign, bound, laws)
    negative = _chance_of_size(scale * inner, MIRRORED[sign], -bound, laws)
    return Tree("where", Tree(">=", scale, ZERO), positive, negative)


def _bends(part: Tree) -> bool:
    return part.op in ("abs", "exp") or (part.op == "^" and part.args[1] == TWO)


def _signed_root(tree: Tree) -> Tree:
    """It keeps the order of any two numbers."""
    if tree == ONE or (tree.op == "^" and tree.args[1] == TWO):
        return tree if tree == ONE else Tree("abs", tree.args[0])
    root = Tree("sqrt", Tree("abs", tree))
    return Tree("where", Tree(">=", tree, ZERO), root, -root)


def _chance_of_growth(exponent: Tree, sign: str, bound: Tree, scale: Tree, laws: Laws) -> Tree:
    if scale != ONE and scale.op != "exp":
        raise Unchecked(_NOT_LINEAR)
    exponent = exponent if scale == ONE else exponent + scale.args[0]
    if bound.op == "exp":
        return chance(Tree(sign, exponent, bound.args[0]), laws)
    is_positive = Tree(">", bound, ZERO)
    level = Tree("ln", Tree("where", is_positive, bound, ONE))
    otherwise = ONE if ">" in sign else ZERO
    return Tree("where", is_positive, chance(Tree(sign, exponent, level), laws), otherwise)


def _is_a_flip(law: Law) -> bool:
    return isinstance(law, Binomial) and law.trials == ONE


def _chance_of_flips(event: Tree, laws: Laws) -> Tree:
    def truth(part: Tree) -> Tree:
        if part.op in ("and", "or"):
            return Tree("min" if part.op == "and" else "max", *map(truth, part.args))
        if part.op not in (*ORDERS, "="):
            raise Unchecked(_NOT_LINEAR)
        return part if part.op in ORDERS else Tree("<=", *part.args) * Tree(">=", *part.args)

    total = truth(event)
    for flip in map(name, sorted(event.names & laws.keys())):
        head, tail = (total.given({flip.label: side}) for side in (ONE, ZERO))
        total = flip * head + (ONE - flip) * tail
    return mean_of_polynomial(total, laws)


def _chance_of_heads(random: Tree, sign: str, bound: Tree, laws: Laws) -> Tree:
    """That k is below or above 0, 1 or n."""
    law = laws.get("k")
    if isinstance(law, Binomial) and "p" not in laws:
        n, p, q = law.trials, law.chance, ONE - law.chance
        none, every = Tree("^", q, n), Tree("^", p, n)
        below_and_at = {ZERO: (ZERO, none), n: (ONE - every, every)}
        below_and_at[ONE] = none, n * p * Tree("^", q, n - ONE)
        if random == name("k") / n and bound in (ZERO, ONE):
            random, bound = name("k"), bound * n
        if random == name("k") and bound in below_and_at:
            below, at = below_and_at[bound]
            at_most = below + at if sign in ("<=", ">") else below
            return at_most if "<" in sign else ONE - at_most
    raise Unchecked("on coins, P is known for single flips, and for k against 0, 1 or n")


def _chance_of_size(inner: Tree, sign: str, bound: Tree, laws: Laws) -> Tree:
    beyond = sign if ">" in sign else ">=" if sign == "<" else ">"
    tails = _exceeds(inner - bound, beyond, laws) + _exceeds(-inner - bound, beyond, laws)
    tails = Tree("where", Tree(MIRRORED[beyond], bound, ZERO), ONE, tails)
    return tails if ">" in sign else ONE - tails


def _sides(event: Tree, laws: Laws) -> tuple[Tree, str, Tree]:
    """With a random side first."""
    if event.op not in ORDERS:
        raise Unchecked(_NOT_LINEAR)
    left, right = event.args
    return (
        (left, event.op, right) if left.names & laws.keys() else (right, MIRRORED[event.op], left)
    )


def _exceeds(margin: Tree, sign: str, laws: Laws) -> Tree:
    """The chance that it is above 0."""
    if not (variance := normal_covariance(margin, margin, laws)):
        raise Unchecked(_NOT_LINEAR)
    mean, variance = simplified(mean_of_polynomial(margin, laws)), simplified(variance)
    certain, varies = Tree(">=" if "=" in sign else ">", mean, ZERO), Tree(">", variance, ZERO)
    spread = Tree("sqrt", Tree("where", varies, variance, ONE))
    return Tree("where", varies, Tree("Phi", Tree("/", mean, spread)), certain)


def _chance_of_two(event: Tree, laws: Laws) -> Tree:
    """Two half-lines of one normal quantity are nested or opposed."""
    (first, _, bound), (second, _, other_bound) = (_sides(part, laws) for part in event.args)
    symbols = (first.names | second.names) & laws.keys()
    if (len(symbols) > 1 and first != second) or (bound.names | other_bound.names) & laws.keys():
        raise Unchecked(_NOT_LINEAR)
    p, q = (_exceeds(lead(part), part.op, laws) for part in event.args)
    together = simplified(covariance(lead(event.args[0]), lead(event.args[1]), laws))
    nested, either = Tree(">", together, ZERO), Tree("min", p + q, ONE)
    overlap = simplified(lead(event.args[0]) + lead(event.args[1]))
    if overlap.names.isdisjoint(laws):  # where its sign is known, the form has no kink
        covers = Tree("where", Tree(">", overlap, ZERO), ONE, either)
        either = Tree("where", Tree("<", overlap, ZERO), p + q, covers)
    if event.op == "or":
        return Tree("where", nested, Tree("max", p, q), either)
    both = p + q - either if overlap.names.isdisjoint(laws) else Tree("max", p + q - ONE, ZERO)
    return Tree("where", nested, Tree("min", p, q), both)
