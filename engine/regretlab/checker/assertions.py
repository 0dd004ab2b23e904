"""Lines that are not links of a chain: a limit, an implication, and where a bound is attained."""

from dataclasses import replace

from regretlab.checker.closed_form import closed_condition, with_its_laws
from regretlab.checker.conditions import follows, inequalities
from regretlab.checker.findings import Cause, Finding, Unchecked, Verdict
from regretlab.checker.laws import Beta, Binomial
from regretlab.checker.limits import Approach, growing, tends_to
from regretlab.checker.moments import is_normal
from regretlab.checker.outcomes import (
    Chain,
    Member,
    Note,
    Outcome,
    Roles,
    compared,
    directions,
    holds,
    is_a_rate,
    same_value,
)
from regretlab.checker.rates import without_its_rates
from regretlab.checker.settings import Setting
from regretlab.checker.statements import Statement
from regretlab.checker.suppositions import value_in
from regretlab.notation.tree import INFINITY, ONE, ORDERS, ZERO, Tree, links, name, number, related
from regretlab.notation.writer import symbol

_FAMILIES = {
    "Normal": "only a linear function of normal symbols is known to be normal",
    "Beta": "only p, given the flips or under a Beta prior, is known to be Beta",
    "Binomial": "only k, given p, is known to be binomial",
    "Bernoulli": "only one flip, given p, is known to be Bernoulli",
}


def limit_of(quantity: Member, approach: Approach, limit: Member) -> Outcome:
    if is_a_rate(quantity) and limit.tree == ZERO:
        quantity = Member(without_its_rates(quantity.tree), quantity.setting)
    setting, value = limit.setting, quantity.value
    if approach.word in setting.taken:
        raise Unchecked(f"{symbol(approach.word)} has been given a value, so it cannot move")
    to, end = (
        x.tree if x.tree in (INFINITY, -INFINITY) else x.value
        for x in (Member(approach.to, setting), limit)
    )
    if any(approach.word in setting.parameters_of(x) for x in value.names & setting.laws.keys()):
        raise Unchecked("what is random has no limit here; take a mean or a chance first")
    space = setting.space(value, end, to, name(approach.word))
    return Outcome(tends_to(value, replace(approach, to=to), end, space))


def check_is_a_rate_in(approach: Approach, rate: Member) -> None:
    if approach != growing(approach.word) or not rate.setting.is_a_count(approach.word):
        raise Unchecked("O(…) is known only as a count grows, such as n or T")


def attained_first(said: Statement) -> Outcome:
    """Whether each value after `argmin … =` attains the minimum."""
    setting, extreme = said.setting, said.members[0].args[0]
    best, inner, word = Member(extreme, setting), extreme.args[0], extreme.label
    if word not in setting.symbols.keys() - setting.definitions - setting.taken.keys():
        raise Unchecked(f"{symbol(word)} is not free to vary")
    for value in (Member(tree, setting) for tree in said.members[1:]):
        ranged = (
            setting.over(word, closed_condition(extreme.args[1], setting))
            if extreme.args[1:]
            else setting
        )
        check_in_range(word, Member(value.value, ranged))
        there = Member(inner, setting).at(word, value)
        if not (outcome := compared(there, "=", best, Roles.VALUE_AND_BOUND, word)).accepted:
            break
    return outcome


def distributed(subject: Member, law: Tree) -> tuple[list[Chain], Outcome]:
    """Once its family is known to be the one named, its mean and variance settle it."""
    setting = subject.setting
    x, laws = with_its_laws(subject.tree, setting)
    own = laws.get(x.label) if x.op == "name" else None
    first, second = law.args[0], law.args[-1]
    if law.op == "Normal":
        is_of_the_family, moments = is_normal(x, laws), (first, second)
    elif law.op == "Beta":
        mean = first / (first + second)
        is_of_the_family = isinstance(own, Beta)
        moments = mean, mean * (ONE - mean) / (first + second + ONE)
    else:
        trials = first if law.op == "Binomial" else ONE
        if "k" in laws and same_value(Member(x, setting), Member(name("k"), setting)):
            own = laws["k"]
        is_of_the_family = isinstance(own, Binomial) and "p" not in laws
        moments = trials * second, trials * second * (ONE - second)
    if not is_of_the_family:
        raise Unchecked(_FAMILIES[law.op])
    worked = []
    for op, claimed, roles in zip(
        ("E", "Var"), moments, (Roles.MEANS, Roles.VARIANCES), strict=True
    ):
        sides = Member(Tree(op, subject.tree), setting), Member(claimed, setting)
        worked.append(Chain(sides, ("=",)))
        if not (outcome := compared(sides[0], "=", sides[1], roles)).accepted:
            break
    return worked, outcome


def implication(first: Tree, joint: str, second: Tree, setting: Setting) -> Outcome:
    """Of two claims that need not always be true."""
    if joint == "⇐":
        return implication(second, "⇒", first, setting)
    if joint == "⇒" and (there := _at_its_value(first, second, setting)):
        return there
    claims = [_essence(closed_condition(claim, setting), setting) for claim in (first, second)]
    space = setting.space(*claims)
    finding = follows(_in_orders(claims[0]), joint, _in_orders(claims[1]), space)
    # Points that meet an equation are rare, so finding no counterexample among them says little.
    equations = [claim for claim in claims if "=" in claim.ops or "=" in claim.label.split()]
    if finding.sound and equations and not _equation_follows(claims[0], claims[1], setting):
        raise Unchecked("it is not known whether the one equation follows from the other")
    return Outcome(finding, Note.ONLY_FOLLOWS if finding.sound else None)


def as_a_solution(said: Statement, premise: Tree) -> Statement | None:
    """`⇒ α* = …` solves the claim before it for α, and gives that value a name."""
    members = (said.defines, *said.members) if said.defines else said.members
    signs, word = ("=", *said.signs) if said.defines else said.signs, members[0].label
    unknown = word.removesuffix("star").removesuffix("hat")
    is_marked = members[0].op == "name" and unknown != word and word not in premise.names
    if is_marked and {*signs} == {"="} and not said.continues and unknown in said.setting.symbols:
        return Statement(said.setting, (name(unknown), *members[1:]), signs)
    return None


def _essence(claim: Tree, setting: Setting) -> Tree:
    """Without the links that only rewrite a side, as the first of f′ = 2α − 1 = 0 does."""
    if claim.op != "chain":
        return claim
    members, signs = [claim.args[0]], []
    for link in links(claim):
        if link.op != "=" or not same_value(*(Member(side, setting) for side in link.args)):
            members.append(link.args[1])
            signs.append(link.op)
    return related(members, signs) if signs else links(claim)[0]


def _in_orders(claim: Tree) -> Tree:
    if claim.op == "=":
        return Tree("and", Tree("<=", *claim.args), Tree(">=", *claim.args))
    if claim.op in ("and", "or", "chain"):
        parts = links(claim) if claim.op == "chain" else claim.args
        first, *rest = map(_in_orders, parts)
        for part in rest:
            first = Tree("or" if claim.op == "or" else "and", first, part)
        return first
    if not inequalities(claim):
        raise Unchecked("⇔ and ⇒ join equations and inequalities")
    return claim


def _at_its_value(first: Tree, second: Tree, setting: Setting) -> Outcome | None:
    """If the premise gives a symbol's value, and the conclusion holds there."""
    place, claims = place_in(first, setting), links(second)
    if not place or any(link.op not in (*ORDERS, "=") for link in claims):
        return None
    for link in claims:
        left, right = (Member(side, setting).at(*place) for side in link.args)
        if not compared(left, link.op, right).accepted:
            return None
    return holds(Note.ONLY_FOLLOWS)


def _equation_follows(first: Tree, second: Tree, setting: Setting) -> bool:
    if first.op != "=" or second.op != "=":
        return False
    space = setting.space(first, second)

    def alike(sign: str, sides: tuple[Tree, ...]) -> bool:
        return follows(Tree(sign, *first.args), "⇔", Tree(sign, *sides), space).sound

    return any(
        alike("<", sides) and alike(">", sides) for sides in (second.args, second.args[::-1])
    )


def place_in(claim: Tree, setting: Setting) -> tuple[str, Member] | None:
    """The symbol and its value, if the claim gives one as `p = 1/2` does."""
    given = value_in(claim, setting)
    return (given[0], Member(given[1], setting)) if given else None


def check_in_range(word: str, place: Member) -> None:
    if not place.setting.admits(word, place.value):
        raise Unchecked(f"that value is outside the range of {symbol(word)}")


def attained(bounds: list[Chain], word: str, place: Member, *, only_there: bool) -> Outcome:
    """Whether one of these chains is an equality there: from end to end, or in its last bound."""
    check_in_range(word, place)
    outcomes = []
    for chain in bounds:
        last = max(index for index, sign in enumerate(chain.signs) if directions(sign))
        starts = (last,) if len(directions(*chain.signs)) > 1 else (0, last)
        for start in starts:
            value, bound = chain.members[start], chain.members[last + 1]
            there = compared(
                value.at(word, place), "=", bound.at(word, place), Roles.VALUE_AND_BOUND, word
            )
            if there.accepted and only_there:
                there = _strict_elsewhere(value, chain.signs[last][0], bound, word, place)
            outcomes.append(there)
    return holds(Note.ATTAINED) if any(x.accepted for x in outcomes) else outcomes[0]


def _strict_elsewhere(value: Member, sign: str, bound: Member, word: str, place: Member) -> Outcome:
    margin = number("0.001") * (ONE + Tree("abs", place.value))
    elsewhere = Tree(">", Tree("abs", name(word) - place.value), margin)
    setting = replace(place.setting, assumed=(*place.setting.assumed, elsewhere))
    finding = compared(Member(value.value, setting), sign, Member(bound.value, setting)).finding
    if finding.cause is Cause.SIDES_TIE:
        return Outcome(Finding(Verdict.FAILS, Cause.ATTAINED_ELSEWHERE, finding.point))
    return Outcome(finding)
