"""The facts that one true link of a chain needs."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from typing import Any

import numpy as np

from regretlab.checker.closed_form import closed_form
from regretlab.checker.findings import Unchecked
from regretlab.checker.outcomes import Member, is_a_rate
from regretlab.checker.rates import is_infinite
from regretlab.checker.reasons.averages import Averages
from regretlab.checker.reasons.bounds import Bound
from regretlab.checker.reasons.facts import LAWS, Fact, Facts, Kind, facts, kinds_in, unnamed
from regretlab.checker.reasons.floats import Calculator, Values, agree, differ, exceeds, points_of
from regretlab.checker.reasons.loosening import BINDERS, Givens, loosened, without_binders
from regretlab.checker.reasons.opaque import in_basic_terms
from regretlab.checker.reasons.standardising import standardised
from regretlab.checker.settings import Setting
from regretlab.checker.space import as_points
from regretlab.errors import InputError
from regretlab.notation.effort import MOST_STEPS, budget, spend
from regretlab.notation.tree import MIRRORED, ZERO, Tree
from regretlab.notation.writer import spelled_out, symbol

Link = tuple[Member, str, Member]
_EXTREMES = {"sup": Kind.MAXIMUM, "inf": Kind.MINIMUM}
_STEPS_FOR_A_REASON, _LINKS_TO_A_LINE = 200_000, 6
_TURNS = 1.3, -0.9
_NOTHING_GIVEN = Givens()


@lru_cache(maxsize=4096)
def facts_of(
    left: Member, sign: str, right: Member, givens: Givens = _NOTHING_GIVEN
) -> Facts | None:
    """Return None if they cannot be told, within a limit on work."""
    if is_a_rate(left) or is_a_rate(right):
        return facts(Kind.RATE)
    if is_infinite(right.tree):
        sign = "→"
    elif sign == "→" and not right.setting.unfolded(right.tree).ops.isdisjoint(BINDERS):
        sign = "="  # the limit is only being named
    if left.tree == right.tree:
        return facts()
    if ">" in sign:
        left, sign, right = right, MIRRORED[sign], left
    try:
        with budget(), np.errstate(all="ignore"):
            spend(MOST_STEPS - _STEPS_FOR_A_REASON)
            step = _Step(standardised(left), sign, standardised(right), givens)
            used = _before_z_is_named(frozenset(step.facts()), left, right)
            return used | _choices(left, right) | _naming_z(left, right)
    except (Unchecked, InputError):
        return None


class Examiner:
    """Gives the facts of links, until those of so many lines have had their share of work."""

    def __init__(self, lines: int, givens: Givens = _NOTHING_GIVEN) -> None:
        self._most, self._givens = _LINKS_TO_A_LINE * (lines + 2), givens
        self._known: dict[Link, Facts | None] = {}

    def __call__(self, link: Link) -> Facts | None:
        if link not in self._known and len(self._known) < self._most:
            self._known[link] = facts_of(*link, self._givens)
        return self._known.get(link)


def _choices(left: Member, right: Member) -> Facts:
    before, after = (member.setting.unfolded(member.tree).names for member in (left, right))
    put_in = (before ^ after) & right.setting.taken.keys()
    fixed = left.setting.definitions.keys() & left.setting.symbols
    worked_in = (left.tree.names ^ right.tree.names) & fixed
    return frozenset(
        Fact(kind, symbol(word))
        for kind, words in ((Kind.CHOICE, put_in), (Kind.FIXED, worked_in))
        for word in words
    )


def _naming_z(left: Member, right: Member) -> Facts:
    """To put Z for what is already in standard units is the last part of standardising."""
    if ("Z" in left.tree.names) == ("Z" in right.tree.names):
        return facts()
    is_about_z = all("Z" in standardised(member).tree.names for member in (left, right))
    naming = Fact(Kind.STANDARDISING, shown_as="it is normal, with mean 0 and variance 1")
    return frozenset([naming] if is_about_z else [])


def _before_z_is_named(used: Facts, left: Member, right: Member) -> Facts:
    """A reader sees the mean and variance used where Z is named, and not where units change."""
    if Kind.STANDARDISING not in kinds_in(used) or "Z" in left.tree.names | right.tree.names:
        return used
    if "Z" not in standardised(right).tree.names:
        return used
    laws = frozenset(fact for fact in used if fact.kind in LAWS)
    return used - laws | unnamed(laws)


def _with_a_bent_exponent(tree: Tree, power: Tree) -> Tree:
    return tree.replacing(power, Tree("^", power.args[0], Tree("cbrt", power.args[1])))


def written_out(member: Member) -> Member:
    """Return its closed form as a person would write it, without the cases that seldom arise."""
    typical = Calculator(as_points(member.setting.space(member.value).typical))

    def usual(part: Tree) -> Tree:
        return part.args[1 if np.all(typical(part.args[0])) else 2] if part.op == "where" else part

    with np.errstate(all="ignore"):
        return Member(member.value.rebuilt(usual), member.setting)


@dataclass(frozen=True)
class _Step:
    left: Member
    sign: str
    right: Member
    givens: Givens

    def facts(self) -> set[Fact]:
        if self.sign == "→":
            return self._all_in(self.left) | self._limit(self.left, self.givens.grows)
        if self.sign == "≈":
            raise Unchecked("nothing rests on it")
        binders = self._binders(self.left) ^ self._binders(self.right)
        small, large = self._values(self._points)
        if agree(small, large):
            return self._of_an_equality() | facts(*[Kind.EXTREME] if binders else [])
        if self.sign != "=" and not np.any(exceeds(small, large)):
            return self._of_a_bound() | self._of_binders(binders)
        if not (self._binders(self.left) or self._binders(self.right)):
            raise Unchecked("it is too delicate for floats")
        return self._all_in(self.left) ^ self._all_in(self.right) | self._of_binders(
            binders or self._binders(self.left)
        )

    @cached_property
    def _averages(self) -> Averages:
        setting, start = self._setting, self.givens.start
        return Averages(setting, start and in_basic_terms(start, setting))

    @cached_property
    def _setting(self) -> Setting:
        return max(self.right.setting, self.left.setting, key=lambda x: len(x.symbols))

    def _basic(self, member: Member) -> Tree:
        return in_basic_terms(member.tree, member.setting)

    def _loose(self, member: Member) -> Tree:
        """Its closed form, with the dials in it and without its suprema and limits."""
        tree = without_binders(member.tree)
        if len({self._averages.has_nested_condition(self._basic(x)) for x in self._members}) > 1:
            tree = self._averages.flattened(tree)
        return closed_form(tree, loosened(member.setting, self.givens).setting)

    @property
    def _members(self) -> tuple[Member, ...]:
        return (self.left,) if self.sign == "→" else (self.left, self.right)

    @cached_property
    def _closed(self) -> dict[Member, Tree]:
        return {member: self._loose(member) for member in self._members}

    @cached_property
    def _dials(self) -> dict[str, Fact]:
        every = loosened(self._setting, self.givens).dials
        return {
            x: fact for x, fact in every.items() if any(x in y.names for y in self._closed.values())
        }

    @cached_property
    def _points(self) -> Values:
        points = points_of(self._setting.space(*self._closed.values()))
        return {**points, **dict.fromkeys(self._dials, 0.0)}

    def _values(self, points: Values) -> list[Any]:
        calculator = Calculator(points)
        return [calculator(self._closed[member]) for member in self._members]

    @cached_property
    def _turned(self) -> list[Any]:
        """The members' values, by the dial that is turned, the way that it is turned, and point."""
        count = len(self._dials)
        turns = np.multiply.outer(np.eye(count), _TURNS)[..., None]
        values = self._values({**self._points, **dict(zip(self._dials, turns, strict=True))})
        return [x + np.zeros((count, len(_TURNS), 1)) for x in values]

    def _dials_where(self, broken: Any) -> set[Fact]:
        return {fact for fact, x in zip(self._dials.values(), broken, strict=True) if np.any(x)}

    def _of_an_equality(self) -> set[Fact]:
        sides, averages = [self._basic(member) for member in self._members], self._averages
        known = self._dials_where(differ(*self._turned))
        rules = averages.rules(*sides, uses_a_mean=Kind.MEAN in kinds_in(known))
        has_laws = not LAWS.isdisjoint(kinds_in(known))
        is_nested = {averages.has_nested_condition(side) for side in sides}
        if (
            Kind.LINEARITY in rules
            and len(is_nested) > 1
            and self._averages_the_posterior(known, sides)
        ):
            return {Fact(Kind.TOWER)}
        if Fact(Kind.INDEPENDENCE) in known and any(map(averages.has_draws, sides)):
            rules -= {Kind.BIAS_VARIANCE}
        if rules & {Kind.LINEARITY, Kind.MOMENTS} and self._has_a_covariance_on_one_side(sides):
            if "mu" not in self._setting.laws:
                rules |= {Kind.NO_COVARIANCE}
            elif not has_laws and len(is_nested) == 1:
                known.add(Fact(Kind.NO_COVARIANCE, shown_as="x̄ − μ is independent of μ"))
        if has_laws and Kind.MOMENTS in rules:
            rules -= {Kind.MOMENTS}
            if kinds_in(known) == {Kind.MEAN} and averages.changes_a_variance(*sides):
                rules |= {Kind.SPREAD_RULES}
        if Kind.SYMMETRY in rules and Kind.VARIANCE in kinds_in(known):
            rules = rules - {Kind.SYMMETRY} | {Kind.STANDARDISING}
        if len({"slope" in side.ops for side in sides}) > 1:
            rules |= {Kind.DERIVATIVE}
        if not (rules or known) and len({averages.has_draws(side) for side in sides}) > 1:
            rules |= {Kind.DRAWS}
        return self._of_the_draws(known) | facts(*rules) | self._of_powers()

    def _has_a_covariance_on_one_side(self, sides: list[Tree]) -> bool:
        return len({*map(self._averages.has_a_covariance, sides)}) > 1

    def _averages_the_posterior(self, known: set[Fact], sides: list[Tree]) -> bool:
        """Whether an average risk is put as the mean of what is left once the data are seen."""
        is_posterior = any(" given " in fact.about for fact in known)
        return is_posterior and all(self._averages.has(side, "E", "Var") for side in sides)

    def _of_the_draws(self, known: set[Fact]) -> set[Fact]:
        if not any(self._averages.has_draws(self._basic(member)) for member in self._members):
            if Fact(Kind.INDEPENDENCE) not in known:
                return known
            return known - {Fact(Kind.INDEPENDENCE)} | {Fact(Kind.VARIANCE_OF_THE_MEAN)}
        mean, draw = symbol("xbar"), symbol("X_i")
        return {replace(x, shown_as=draw) if x.about == mean else x for x in known}

    def _of_powers(self) -> set[Fact]:
        """Name each base whose symbolic exponents are added up, which bending them shows."""
        value, sides, used = Calculator(self._points), self._closed.values(), set[Fact]()
        powers = [x for side in sides for x in side.parts() if x.op == "^"]
        powers = [x for x in powers if x.args[1].names and x.args[0].names - {"e"}]
        for base in dict.fromkeys(power.args[0] for power in powers):
            alike = [x for x in powers if agree(value(x.args[0]), value(base))]
            bent = [reduce(_with_a_bent_exponent, alike, side) for side in sides]
            if not agree(value(bent[0]), value(bent[-1])):
                used.add(Fact(Kind.POWERS, spelled_out(alike[0].args[0])))
        return used

    def _of_a_bound(self) -> set[Fact]:
        known = self._of_the_draws(self._dials_where(exceeds(*self._turned)))
        averages, sides = self._averages, [self._basic(member) for member in self._members]
        is_markov = averages.has(sides[0], "P") and averages.has(sides[1], "E", "Var")
        if is_markov and LAWS.isdisjoint(kinds_in(known)):
            return known | {Fact(Kind.MARKOV)}
        if averages.needs_expanding(*sides):
            known.add(Fact(Kind.LINEARITY))
        at_rest = dict.fromkeys(self._dials, ZERO)
        small, large = (self._closed[member].given(at_rest) for member in self._members)
        used = known | Bound(small, large, self._setting, self.givens).facts()
        is_granted = Kind.LEMMA in kinds_in(used)  # whatever the names in it stand for
        return {fact for fact in used if not (is_granted and fact.kind is Kind.GIVEN)}

    def _all_in(self, member: Member) -> set[Fact]:
        """All that its value rests on."""
        place = self._members.index(member)
        known = self._dials_where(differ(self._turned[place], self._values(self._points)[place]))
        expands = self._averages.needs_expanding(self._basic(member), ZERO)
        return self._of_the_draws(known) | facts(*[Kind.LINEARITY] if expands else [])

    def _binders(self, member: Member) -> set[tuple[str, str]]:
        """Its suprema and limits, less any over a symbol that does not bear on the value."""
        parts = member.setting.unfolded(member.tree).parts()
        bound = {(part.op, part.label) for part in parts if part.op in BINDERS}
        value, points = self._closed[member], self._points

        def bears(word: str) -> bool:
            if word not in points:
                return False
            shuffled = Calculator({**points, word: points[word][::-1]})
            return not agree(Calculator(points)(value), shuffled(value))

        return {(op, word) for op, word in bound if bears(word)}

    def _of_binders(self, binders: set[tuple[str, str]]) -> set[Fact]:
        """A supremum that is only approached, as a symbol grows, is a limit too."""
        grows, used = self.givens.grows, set[Fact]()
        for member in self._members:
            for op, word in self._binders(member) & binders:
                is_a_limit = op == "lim" or word == grows
                used |= (
                    self._limit(member, grows if word == grows else "")
                    if is_a_limit
                    else {Fact(_EXTREMES[op])}
                )
        return used

    def _limit(self, member: Member, grows: str) -> set[Fact]:
        """It can be read off if ∞ can stand in for the symbol."""
        at_infinity = Calculator({**self._points, grows: np.float64(np.inf)})(self._closed[member])
        has_rivals = grows and np.isnan(at_infinity).mean() > 0.5
        return {*facts(Kind.LIMIT, *[Kind.RIVAL_TERMS] if has_rivals else [])}
