"""Expectations, variances, probabilities, sums and derivatives, worked out exactly."""

from functools import lru_cache, reduce

from regretlab.checker.comparison import compare
from regretlab.checker.findings import Unchecked
from regretlab.checker.indicators import both_cases, first_event, lead
from regretlab.checker.laws import Normal, TwoMoments
from regretlab.checker.settings import MOMENTS, Laws, Setting
from regretlab.checker.shapes import cancelled
from regretlab.checker.slopes import slope
from regretlab.errors import InputError
from regretlab.notation.reader import links
from regretlab.notation.tree import MIRRORED, ONE, ORDERS, TWO, ZERO, Tree, name
from regretlab.notation.writer import symbol

_HIGHEST_POWER = 8
_NOT_POLYNOMIAL = "E and Var are known only for polynomials in what is random, up to degree 8"
_NOT_LINEAR = "P is known only for a linear inequality in normal symbols, or |linear| > c"
_STATEMENTS = {*ORDERS, "=", "≈", "→", "chain", "and", "or", "|", "where"}


@lru_cache(maxsize=4096)
def closed_form(tree: Tree, setting: Setting) -> Tree:
    """In the setting's own symbols, with none of its operators. Raises Unchecked."""

    def close(part: Tree) -> Tree:
        if part.op == "name" and part.label in setting.definitions:
            return closed_form(setting.definitions[part.label], setting)
        if part.op in setting.functions:
            parameters, body = setting.functions[part.op]
            arguments = dict(zip(parameters, part.args, strict=True))
            if not part.label and any(arg.names & setting.laws.keys() for arg in part.args):
                # An E or a P in the body must see what is random in the arguments.
                return closed_form(setting.unfolded(body).given(arguments), setting)
            body = closed_form(body, setting)
            for _ in part.label:  # each prime
                body = slope(body, parameters[0])
            return body.given(arguments)
        if part.op in ("slope", "sup", "inf"):
            if part.label not in setting.symbols:
                raise Unchecked(f"{symbol(part.label)} is not free to vary")
            return (
                slope(part.args[0], part.label) if part.op == "slope" else _extreme(part, setting)
            )
        if part.op == "Ind" and part.args[0].op not in ORDERS:
            raise Unchecked("an indicator takes one inequality")
        if part.op == "sum":
            return _sum(part.args[0], setting)
        if part.op in MOMENTS or part.op == "P":
            return _moment(part, setting)
        if part.label.startswith("'"):
            raise Unchecked("a prime differentiates only a function that has been defined")
        if part.op == "-" and part.args[0] == ONE and part.args[1].op == "Phi":
            return Tree("Phi", -part.args[1].args[0])  # or the tail would be lost in rounding
        return part

    _check_is_quantity(tree, inside=False)
    return tree.rebuilt(close)


def closed_condition(condition: Tree, setting: Setting) -> Tree:
    if condition.op not in _STATEMENTS:
        return closed_form(condition, setting)
    parts = (closed_condition(part, setting) for part in condition.args)
    return Tree(condition.op, *parts, label=condition.label)


def _check_is_quantity(tree: Tree, *, inside: bool) -> None:
    if tree.op in _STATEMENTS and not inside:
        raise InputError("a comparison or a | stands where a quantity is needed")
    if tree.op == "name" and tree.label == "inf":
        raise Unchecked("∞ can only be a limit, after →")
    for arg in tree.args:
        holds_statement = tree.op in ("P", "Ind", "and", "or", "|") or arg.op == "|"
        _check_is_quantity(
            arg, inside=holds_statement and (tree.op in {*MOMENTS, "P", "Ind"} or inside)
        )


def _extreme(part: Tree, setting: Setting) -> Tree:
    """Its value at a likely place, if the checker finds none beyond that."""
    over, (inner,) = setting.symbols[part.label], part.args
    places = [end for end in (over.low, over.high) if end]
    places += [(places[0] + places[1]) / TWO] if len(places) == 2 and not over.whole else []
    places += [setting.peaks[over.name]] if over.name in setting.peaks else []
    needs = (one.needs for one in setting.symbols.values())
    tied = any(over.name in names for names in (*needs, *(one.names for one in setting.assumed)))
    sign = "<=" if part.op == "sup" else ">="
    for place in [] if tied or setting.strangers_in(inner) else places:
        there = inner.given({over.name: place})
        if compare(inner, sign, there, setting.space(inner, there)).sound:
            return there
    raise Unchecked("it is not known where that is attained; bound it, and name the place")


def _moment(part: Tree, setting: Setting) -> Tree:
    x, laws = part.args[0], setting.laws
    if x.op == "|":
        x, given = x.args
        on = [word for word in setting.laws_given if closed_form(name(word), setting) == given]
        if on:
            laws = setting.laws_given[on[0]]
        elif (
            given.op in ORDERS
            and is_normal(lead(given), laws)
            and (cases := both_cases(x, given, laws))
        ):
            x = cases[0]
        else:
            raise Unchecked("this setting cannot condition on that")
    if part.op == "P":
        return _chance(x, laws)
    if x.op in _STATEMENTS:
        raise Unchecked(_NOT_POLYNOMIAL)
    if part.op in ("Bias", "MSE"):
        error = x - name("p" if "k" in setting.laws else "mu")
        if setting.strangers_in(error) or error.names & {"mu"} & laws.keys():
            raise Unchecked("bias and risk need a fixed mean to aim at; write them with E")
        return expectation(error if part.op == "Bias" else error**2, laws)
    if part.op == "E":
        return expectation(x, laws)
    spread = covariance(x, part.args[1] if part.op == "Cov" else x, laws)
    return Tree("sqrt", spread) if part.op == "SD" else spread


def expectation(tree: Tree, laws: Laws) -> Tree:
    if (event := first_event(tree)) and (cases := both_cases(tree, event, laws)):
        return cases[1] + (cases[0] - cases[1]) * _chance(event, laws)
    for random, law in laws.items():
        coefficients = _polynomial(tree, random, law.centre)
        if isinstance(law, TwoMoments) and not law.independent:
            apart = {
                z for z, one in laws.items() if isinstance(one, TwoMoments) and one.independent
            }
            others = laws.keys() - law.centre.names - apart
            if any(others & one.names for one in coefficients[1:]):
                raise Unchecked("it is not known how those two vary together")
        tree = sum(
            (c * law.moment(order) for order, c in enumerate(coefficients) if c != ZERO), ZERO
        )
    return tree


def covariance(x: Tree, y: Tree, laws: Laws) -> Tree:
    if (weights := _weights(x, laws)) is not None and (others := _weights(y, laws)) is not None:
        normal = (z for z in laws if weights[z] != ZERO)
        return sum((weights[z] * others[z] * laws[z].moment(2) for z in normal), ZERO)
    return expectation((x - expectation(x, laws)) * (y - expectation(y, laws)), laws)


def is_normal(tree: Tree, laws: Laws) -> bool:
    return _weights(tree, laws) is not None


def _weights(tree: Tree, laws: Laws) -> dict[str, Tree] | None:
    """Of each normal symbol's own independent noise, if the tree is linear in them."""
    if "Ind" in tree.ops:
        return None
    weights = {}
    for random, law in laws.items():
        tree, weight, *higher = [*_polynomial(tree, random, law.centre), ZERO]
        if weight != ZERO and not isinstance(law, Normal):
            return None
        if any(one != ZERO for one in higher) or weight.names & laws.keys():
            return None
        weights[random] = weight
    return weights


def _polynomial(tree: Tree, random: str, centre: Tree) -> list[Tree]:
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
        raise Unchecked(_NOT_POLYNOMIAL)

    return of(tree)


def _times(first: list[Tree], second: list[Tree]) -> list[Tree]:
    product = [ZERO] * (len(first) + len(second) - 1)
    if len(product) > _HIGHEST_POWER + 1:
        raise Unchecked(_NOT_POLYNOMIAL)
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            product[i + j] += a * b
    return product


def _sum(term: Tree, setting: Setting) -> Tree:
    """Over the n draws, whose distances from their mean add up to 0."""
    at_mean, *slopes = _polynomial(term, "X_i", closed_form(name("xbar"), setting))
    if len(slopes) > 1:
        raise Unchecked("a sum is known only if it is linear in Xᵢ; put E or Var inside it")
    return name("n") * at_mean


def _chance(event: Tree, laws: Laws) -> Tree:
    if "Ind" in event.ops and event.op in (*ORDERS, "="):
        signs = ("<=", ">=") if event.op == "=" else (event.op,)
        return expectation(Tree("min", ONE, *(Tree(sign, *event.args) for sign in signs)), laws)
    if event.op == "chain" and len(event.args) == 3:
        event = Tree("and", *links(event))
    if event.op in ("and", "or"):
        return _chance_of_two(event, laws)
    random, sign, bound = _sides(event, laws)
    sizes = (part for part in random.walk() if part.op == "abs" and part.names & laws.keys())
    if (size := next(sizes, random)) != random:
        # Something like √n|x̄ − μ|/σ, which is solved for the absolute value.
        marked = random.rebuilt(lambda part: name("|") if part == size else part)
        shift, *scales = _polynomial(marked, "|", ZERO)
        if len(scales) != 1 or (shift.names | scales[0].names) & laws.keys():
            raise Unchecked(_NOT_LINEAR)
        solved = _chance(Tree(sign, size, (bound - shift) / scales[0]), laws)
        return Tree("where", Tree(">", scales[0], ZERO), solved, ONE - solved)
    if random.op != "abs":
        return _exceeds(lead(event), event.op, laws)
    if bound.names & laws.keys():
        raise Unchecked(_NOT_LINEAR)
    inner, reach = random.args[0], Tree("max", bound, ZERO)
    beyond = sign if ">" in sign else ">=" if sign == "<" else ">"
    tails = _exceeds(inner - reach, beyond, laws) + _exceeds(-inner - reach, beyond, laws)
    return Tree("min", tails, ONE) if ">" in sign else Tree("max", ONE - tails, ZERO)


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
    try:
        linear = is_normal(margin, laws)
    except Unchecked:
        linear = False
    if not linear:
        raise Unchecked(_NOT_LINEAR)
    mean, variance = cancelled(expectation(margin, laws)), covariance(margin, margin, laws)
    certain, varies = Tree(">=" if "=" in sign else ">", mean, ZERO), Tree(">", variance, ZERO)
    spread = Tree("sqrt", Tree("where", varies, variance, ONE))
    return Tree("where", varies, Tree("Phi", Tree("/", mean, spread)), certain)


def _chance_of_two(event: Tree, laws: Laws) -> Tree:
    """Two half-lines of one normal quantity are nested or opposed."""
    (one, _, bound), (other, _, other_bound) = (_sides(part, laws) for part in event.args)
    symbols = (one.names | other.names) & laws.keys()
    if (len(symbols) > 1 and one != other) or (bound.names | other_bound.names) & laws.keys():
        raise Unchecked(_NOT_LINEAR)
    leads = list(map(lead, event.args))
    p, q = (_exceeds(one, part.op, laws) for one, part in zip(leads, event.args, strict=True))
    nested = Tree(">", covariance(leads[0], leads[1], laws), ZERO)
    if event.op == "or":
        return Tree("where", nested, Tree("max", p, q), Tree("min", p + q, ONE))
    return Tree("where", nested, Tree("min", p, q), Tree("max", p + q - ONE, ZERO))
