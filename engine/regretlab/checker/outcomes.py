"""Quantities as they were typed, and what comes of comparing two."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from regretlab.checker.chances import covariance, expectation
from regretlab.checker.closed_form import approach_in, closed_form, worked_out
from regretlab.checker.comparison import check_defined, compare
from regretlab.checker.findings import HOLDS, STARTS, Cause, Finding, OutOfReach, Unchecked, Verdict
from regretlab.checker.limits import tends_to
from regretlab.checker.moments import is_normal
from regretlab.checker.rates import (
    RATES,
    against_infinity,
    has_the_rate,
    is_infinite,
    without_its_rates,
)
from regretlab.checker.settings import Setting
from regretlab.checker.shapes import terms
from regretlab.checker.sides import Sides
from regretlab.errors import InputError
from regretlab.notation.effort import TooLarge
from regretlab.notation.tree import Tree, name
from regretlab.notation.writer import symbol


@dataclass(frozen=True)
class Member:
    """One of the quantities in a chain."""

    tree: Tree
    setting: Setting

    @property
    def value(self) -> Tree:
        value = closed_form(self.tree, self.setting)
        if strangers := self.setting.strangers_in(value):
            raise Unchecked(f"{symbol(min(strangers))} has no range here")
        return value

    def at(self, word: str, place: "Member") -> "Member":
        return Member(self.value.given({word: place.value}), self.setting)

    def at_the_best(self) -> "Member":
        """With the value that its stage seeks in place of that symbol."""
        setting = self.setting
        return Member(self.tree, replace(setting, taken={**setting.taken, **setting.peaks}))

    @property
    def extended(self) -> Tree:
        """Its value, which may be ∞ or −∞."""
        value = worked_out(self.tree, self.setting).value
        return value if is_infinite(value) else self.value

    def defined(self) -> Finding:
        operands = worked_out(self.tree, self.setting).operands
        trees = self.extended, *(operand.given(self.setting.taken) for operand in operands)
        # An operand with a bound letter in it was tried over that letter's own range.
        trees = tuple(tree for tree in trees if not self.setting.strangers_in(tree))
        return check_defined(self.setting.space(*trees), *trees)


@dataclass(frozen=True)
class Chain:
    members: tuple[Member, ...]
    signs: tuple[str, ...] = ()
    is_a_digression: bool = False
    """It starts from an approximation, or from a limit that was not asked for."""

    def then(self, sign: str, member: Member) -> "Chain":
        return replace(self, members=(*self.members, member), signs=(*self.signs, sign))


def directions(*signs: str) -> set[str]:
    return {sign[0] for sign in signs} & {"<", ">"}


class Roles(Enum):
    """What the two things are that were compared."""

    ABOVE_AND_THIS = auto()
    LEFT_AND_RIGHT = auto()
    CONDITIONS = auto()
    """The inequality above and this one, whose own two sides are the ones to draw."""
    OLD_AND_NEW_DEFINITION = auto()
    MEANS = auto()
    VARIANCES = auto()
    GOAL_AND_BOUND = auto()
    VALUE_AND_BOUND = auto()
    SIDES_AT_THE_BEST = auto()
    GUESS_AND_BEST = auto()
    SLOPE_AND_ZERO = auto()
    LEVEL_AT_THE_GUESS = auto()
    LEVEL_AT_THE_BEST = auto()


class Note(Enum):
    """What there is to know of a line that is not false."""

    ON_THE_SIDE = auto()
    WRONG_WAY = auto()
    OTHER_LIMIT = auto()
    ADRIFT = auto()
    """It follows from a line that could not be checked."""
    GOES_ON_BELOW = auto()
    ONLY_FOLLOWS = auto()
    ATTAINED = auto()
    ALWAYS_TRUE = auto()
    AT_THE_EDGE = auto()
    AT_THE_BEST = auto()
    MIXES_SIGNS = auto()
    SAYS_LESS = auto()


@dataclass(frozen=True)
class Outcome:
    finding: Finding = STARTS
    note: Note | None = None
    roles: Roles = Roles.LEFT_AND_RIGHT
    about: str = ""
    """The symbol that its roles or its note speak of."""
    sign: str = ""
    sides: Sides | None = None
    obstacle: str = ""
    """Why it cannot be read or checked."""
    supposed: tuple[Tree, ...] = ()
    """The conditions that it was judged under."""

    @property
    def verdict(self) -> Verdict:
        return self.finding.verdict

    @property
    def counts(self) -> bool:
        """A true line may still be of no use where it stands."""
        return self.note not in (Note.MIXES_SIGNS, Note.SAYS_LESS)

    @property
    def accepted(self) -> bool:
        return self.finding.sound and self.counts


def holds(note: Note | None = None) -> Outcome:
    return Outcome(HOLDS, note)


def obstructed(error: Unchecked | InputError) -> Outcome:
    was_read = isinstance(error, Unchecked | TooLarge | OutOfReach)
    return Outcome(Finding(Verdict.UNCHECKED if was_read else Verdict.UNREAD), obstacle=str(error))


def compared(
    left: Member, sign: str, right: Member, roles: Roles = Roles.LEFT_AND_RIGHT, about: str = ""
) -> Outcome:
    try:
        if is_a_rate(left) or is_a_rate(right):
            return Outcome(_by_its_rate(left, sign, right), None, roles, about, sign)
        if left.tree.op == "lim" and sign == "=" and right.tree.op != "lim":
            return Outcome(_as_a_limit(left, right), None, roles, about, sign)
        if bounded := _under_an_unknown_extreme(left, sign, right):
            return replace(
                compared(bounded, sign, replace(right, setting=bounded.setting)), roles=roles
            )
        for finding in (right.defined(), left.defined()):
            if not finding.sound:
                return Outcome(finding)
        if is_infinite(left.extended) or is_infinite(right.extended):
            finding = against_infinity(left.extended, sign, right.extended)
            return Outcome(finding, None, roles, about, sign)
        space = right.setting.space(left.value, right.value)
        finding = compare(left.value, sign, right.value, space)
        if finding.cause is Cause.SIDES_DIFFER and sign == "=":
            finding = replace(finding, cause=_why_unequal(finding, left, right))
        sides = None if finding.beyond else Sides(left.value, right.value, space, finding.point)
    except (Unchecked, InputError) as error:
        return obstructed(error)
    return Outcome(finding, None, roles, about, sign, sides)


def is_a_rate(member: Member) -> bool:
    """Whether it has an O(…) or a Θ(…), and so no value."""
    return not member.tree.ops.isdisjoint(RATES)


def _by_its_rate(left: Member, sign: str, right: Member) -> Finding:
    parts = [term for _, term in terms(right.tree)]
    is_exact = right.tree.op == "Theta"
    if sign not in ("=", "<=") or not (is_exact or all(term.op == "O" for term in parts)):
        raise Unchecked("O(…) stands by itself, after = or ≤")
    if is_exact and is_a_rate(left) and left.tree.op != "Theta":
        raise Unchecked("an O(…) is only a bound, so it has no exact rate")
    value, rate = (Member(without_its_rates(x.tree), x.setting) for x in (left, right))
    if not (defined := value.defined()).sound:
        return defined
    return has_the_rate(value.value, rate.value, right.setting, exactly=is_exact and sign == "=")


def _under_an_unknown_extreme(left: Member, sign: str, right: Member) -> Member | None:
    """A supremum is at most a bound if every value is, wherever it may lie."""
    extreme = left.tree
    if (extreme.op, sign) not in (("sup", "<="), ("inf", ">=")):
        return None
    try:
        _ = left.extended
    except Unchecked:
        is_plain = all(part.names <= {extreme.label, "inf"} for part in extreme.args[1:])
        is_free = extreme.label in right.setting.symbols.keys() - right.setting.definitions
        if not (is_plain and is_free) or extreme.label in {*right.value.names, *left.setting.taken}:
            raise
        span = extreme.args[1:]
        return Member(
            extreme.args[0], right.setting.over(extreme.label, *span) if span else right.setting
        )
    return None


def _as_a_limit(limit: Member, claimed: Member) -> Finding:
    """So that it can be checked even where its value cannot be guessed."""
    setting = limit.setting
    try:
        _ = limit.extended
    except Unchecked:
        approach, inner = approach_in(limit.tree), Member(limit.tree.args[0], setting)
        is_known = (
            approach.word in setting.symbols.keys() - setting.definitions - setting.taken.keys()
        )
        if not is_known or inner.value.names & setting.laws.keys():
            raise
        approach = replace(approach, to=Member(approach.to, setting).extended)
        space = setting.space(inner.value, claimed.extended, approach.to, name(approach.word))
        return tends_to(inner.value, approach, claimed.extended, space)
    if (outcome := compared(Member(limit.extended, setting), "=", claimed)).obstacle:
        raise Unchecked(outcome.obstacle)
    return outcome.finding


def same_value(first: Member, second: Member) -> bool:
    try:
        if is_infinite(first.extended) or is_infinite(second.extended):
            return first.extended == second.extended
        space = first.setting.space(first.value, second.value)
        return compare(first.value, "=", second.value, space).sound
    except (Unchecked, InputError):
        return False


def _why_unequal(finding: Finding, left: Member, right: Member) -> Cause:
    if finding.near_miss and max(left.tree.decimal_digits, right.tree.decimal_digits) > 1:
        return Cause.ROUNDED_CONSTANT
    setting, values = right.setting, (left.value, right.value)
    if all(x.names & setting.laws.keys() and is_normal(x, setting.laws) for x in values):
        means = [Member(expectation(x, setting.laws), setting) for x in values]
        variances = [Member(covariance(x, x, setting.laws), setting) for x in values]
        if same_value(*means) and same_value(*variances):
            return Cause.ONLY_SAME_DISTRIBUTION
    return Cause.SIDES_DIFFER
