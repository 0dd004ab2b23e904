"""Chances of events about normal symbols, and means of what depends on one such event."""

from regretlab.checker.findings import Unchecked
from regretlab.checker.laws import Laws
from regretlab.checker.moments import mean_of_polynomial, normal_covariance, polynomial
from regretlab.checker.shapes import cancelled, shape
from regretlab.notation.tree import MIRRORED, ONE, ORDERS, ZERO, Tree, links, name

_NOT_LINEAR = "P is known only for a linear inequality in normal symbols, or |linear| > c"


def expectation(tree: Tree, laws: Laws) -> Tree:
    events = (part.args[0] for part in tree.parts() if part.op == "Ind")
    event = next((event for event in events if event.names & laws.keys()), None)
    if not (event and (cases := three_cases(tree, event, laws))):
        return mean_of_polynomial(tree, laws)
    above, tie, below = cases
    sides = event.args if ">" in event.op else event.args[::-1]
    at_least, beyond = (chance(Tree(sign, *sides), laws) for sign in (">=", ">"))
    return below + (tie - below) * at_least + (above - tie) * beyond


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
    ways = {shape(cancelled(-lead(event))): -1, shape(cancelled(lead(event))): 1}

    def case(sign: int) -> Tree:
        def settle(part: Tree) -> Tree:
            if part.op != "Ind" or not (way := ways.get(shape(cancelled(lead(part.args[0]))))):
                return part
            return ONE if way * sign > 0 or (not sign and "=" in part.args[0].op) else ZERO

        return tree.rebuilt(settle)

    cases = [case(sign) for sign in (1, 0, -1)]
    return None if cases[0].names & laws.keys() else cases


def chance(event: Tree, laws: Laws) -> Tree:
    if "Ind" in event.ops and event.op in (*ORDERS, "="):
        signs = ("<=", ">=") if event.op == "=" else (event.op,)
        return expectation(Tree("min", ONE, *(Tree(sign, *event.args) for sign in signs)), laws)
    if event.op == "chain" and len(event.args) == 3:
        event = Tree("and", *links(event))
    if event.op in ("and", "or"):
        return _chance_of_two(event, laws)
    random, sign, bound = _sides(event, laws)
    sizes = [part for part in random.parts() if part.op == "abs" and part.names & laws.keys()]
    if not sizes:
        return _exceeds(lead(event), event.op, laws)
    # Something like √n|x̄ − μ|/σ is solved for the absolute value.
    marked = random.replacing(sizes[0], name("|"))
    shift, *scales = polynomial(marked, "|", ZERO)
    if len(scales) != 1 or (shift.names | scales[0].names | bound.names) & laws.keys():
        raise Unchecked(_NOT_LINEAR)
    inner, scale, bound = sizes[0].args[0], scales[0], bound - shift
    if scale == ONE:
        return _chance_of_size(inner, sign, bound, laws)
    positive = _chance_of_size(scale * inner, sign, bound, laws)
    negative = _chance_of_size(scale * inner, MIRRORED[sign], -bound, laws)
    return Tree("where", Tree(">=", scale, ZERO), positive, negative)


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
    mean = cancelled(mean_of_polynomial(margin, laws))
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
    nested = Tree(">", covariance(lead(event.args[0]), lead(event.args[1]), laws), ZERO)
    if event.op == "or":
        return Tree("where", nested, Tree("max", p, q), Tree("min", p + q, ONE))
    return Tree("where", nested, Tree("min", p, q), Tree("max", p + q - ONE, ZERO))
