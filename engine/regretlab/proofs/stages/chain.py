"""A stage that takes a quantity to a value, a bound, a supremum or a limit."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Annotated, Literal

from msgspec import Meta

from regretlab.checker.comparison import tends_to
from regretlab.checker.derivation import (
    ON_THE_SIDE,
    Chain,
    Derivation,
    Member,
    Outcome,
    compared,
    same_value,
)
from regretlab.checker.findings import HOLDS, Unchecked, Verdict
from regretlab.checker.settings import MOMENTS, Setting
from regretlab.checker.shapes import shape, tidied
from regretlab.checker.statements import Statement
from regretlab.errors import InputError, located, quoted
from regretlab.notation.tree import MIRRORED, Tree, name
from regretlab.notation.writer import SIGNS, symbol
from regretlab.proofs.extension import expression
from regretlab.proofs.stages.base import WHY, Posed, Standing, check_is_free
from regretlab.store.toml_files import Strict, Words

_OPERATORS = {
    **dict.fromkeys(MOMENTS, "E"),
    "P": "P",
    "Ind": "Ind",
    "Phi": "Phi",
    "sum": "sum",
    "slope": "d/d",
}
_SHOWN = {
    "E": "the expectation",
    "Phi": "Φ",
    "sum": "Σ",
    "Ind": "an indicator",
    "d/d": "a derivative",
}


class Waypoint(Strict, frozen=True, kw_only=True):
    """A line between the start and the goal, or a side calculation of a value in `aside`."""

    says: Words
    value: str = ""
    has: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    aside: tuple[str, ...] = ()

    def fits(self, member: Member, setting: Setting) -> bool:
        found = contents(member)
        has, lacks = ({_OPERATORS.get(w, w) for w in words} for words in (self.has, self.lacks))
        if not has <= found or found & lacks:
            return False
        return not self.value or same_value(
            member, Member(expression(self.value, setting), setting)
        )

    def is_worked_in(self, chain: Chain, setting: Setting) -> bool:
        values = [Member(expression(text, setting), setting) for text in self.aside]
        moved = len({shape(member.tree) for member in chain.members}) > 1
        return moved and any(same_value(one, value) for one in chain.members for value in values)


class AnyStep(Waypoint, frozen=True, kw_only=True):
    """Any line on the way meets it, and so does any side calculation of a moment or a chance."""

    def is_worked_in(self, chain: Chain, setting: Setting) -> bool:
        operators = (contents(member) & {*_OPERATORS.values()} for member in chain.members)
        return (len(chain.members) > 1 and any(operators)) or super().is_worked_in(chain, setting)


def contents(member: Member, keep: tuple[str, ...] = ()) -> set[str]:
    """Its symbols and operators. E stands for any moment."""
    tree = tidied(member.setting.unfolded(member.tree, keep))
    return {*tree.names, *(_OPERATORS[op] for op in tree.ops & _OPERATORS.keys())} - {"e", "pi"}


def _directions(signs: tuple[str, ...]) -> set[str]:
    return {sign[0] for sign in signs} & {"<", ">"}


class ChainStage(Posed, frozen=True, kw_only=True, tag="chain"):
    sign: Literal["=", "<=", "<", ">=", ">", "->"] = "="
    may_use: tuple[str, ...]
    at_most: dict[str, int] = {}
    """How often a symbol may appear in the last line, where only its form is at issue."""
    waypoints: Annotated[tuple[Waypoint, ...], Meta(min_length=1, max_length=5)]
    witness: str = ""
    """The symbol that the bound is a supremum over."""
    grows: str = ""
    """The symbol that a limit sends to infinity."""

    def guide(self) -> str:
        return {"=": "= …", "->": "= …, and at last -> the limit"}.get(
            self.sign, f"= … or {self.sign} …"
        )

    def derivation(self, setting: Setting) -> Derivation:
        return _Working(
            setting, chains=[Chain((self.first(setting),))], stage=self, first=self.first(setting)
        )

    def in_one_line(self) -> list[str]:
        return [f"{self.sign} {self.goal}", *self.solution[-1:] * bool(self.witness)]

    def check(self, setting: Setting) -> None:
        with located("start"):
            _ = self.first(setting).value
        for field_, word in ("witness", self.witness), ("grows", self.grows):
            if word or (field_ == "grows" and self.sign == "->"):
                check_is_free(field_, word, setting)
        for number, waypoint in enumerate(self.waypoints, 1):
            with located(f"waypoints {number}"):
                known = {*setting.symbols, *_OPERATORS, *_OPERATORS.values()}
                if strange := sorted({*waypoint.has, *waypoint.lacks} - known):
                    choices = ", ".join([*setting.symbols, "E", "P", "Phi"])
                    raise InputError(f"{quoted(strange[0])} is not in any line; choose {choices}")
                for text in filter(None, (waypoint.value, *waypoint.aside)):
                    _ = Member(expression(text, setting), setting).value
        super().check(setting)

    def progress(self, derivation: Derivation, setting: Setting) -> Standing:
        assert isinstance(derivation, _Working)
        main = derivation.main_chains()
        main += derivation.arrivals(lambda chain: self._at(chain, 1, setting).done, main)
        ends = [(chain, place) for chain in main for place in range(len(chain.members))]
        reached = [(chain.members[i], self._at(chain, i, setting)) for chain, i in ends]
        if not any(found.done for _, found in reached):
            return reached[-1][1] if len(reached) > 1 else Standing(False)
        shortest = min(_size(member) for member, found in reached if found.done)
        given = {shape(derivation.first.tree), shape(self.target(setting).tree), shape(name("inf"))}
        steps = [
            member
            for member, found in reached
            if shape(member.tree) not in given and not (found.done and _size(member) <= shortest)
        ]
        asides = [chain for chain in derivation.chains if chain not in main]
        for waypoint in self.waypoints:
            on_the_way = any(waypoint.fits(member, setting) for member in steps)
            if not (on_the_way or any(waypoint.is_worked_in(one, setting) for one in asides)):
                return Standing(False, f"{WHY} Add a step: {waypoint.says}")
        if self.witness and not derivation.witnessed:
            ask = f"Now show that it is attained: type {self.witness} = …"
            return Standing(False, f"That bounds it for every {symbol(self.witness)}. {ask}")
        start = derivation.first
        worked_aside = any(len(one.members) > 1 for one in asides)
        return Standing(True, thin=not worked_aside and all(_respells(start, one) for one in steps))

    def _at(self, chain: Chain, place: int, setting: Setting) -> Standing:
        """Whether this member of a main chain is the goal, and if not what it lacks."""
        member, signs = chain.members[place], chain.signs[:place]
        if self.sign == "->":
            if "→" not in signs:
                return Standing(False, f"End with -> and the limit as {symbol(self.grows)} grows.")
            infinite = "inf" in member.tree.names
            if infinite or _directions(signs):
                return Standing(infinite, "A bound's limit is not yet the limit." * (not infinite))
        elif self.sign != "=":
            sign = self.sign + "=" * (self.sign in signs and len(self.sign) == 1)
            against = compared(self.target(setting), MIRRORED[sign], member, ("the goal", "yours"))
            if against.finding.verdict is Verdict.FAILS:
                return Standing(False, f"True, but too loose. {against.says}", against.sides)
            if not against.accepted:
                return Standing(False, against.says)
        if still := still_in(member, self.may_use):
            return Standing(False, f"So far so good. {still}")
        written_out = member.setting.unfolded(member.tree)
        counts = Counter(part.label for part in written_out.walk() if part.op == "name")
        if any(counts[word] > most for word, most in self.at_most.items()):
            return Standing(False, "So far so good. Now simplify it to the form that is asked for.")
        return Standing(True)


def still_in(member: Member, may_use: tuple[str, ...]) -> str:
    """What a last line may not have. A name that stands for any of that is blamed itself."""

    def extra(tree: Tree, keep: tuple[str, ...]) -> set[str]:
        return contents(Member(tree, member.setting), keep) - {*may_use}

    as_written = extra(member.tree, tuple(member.setting.definitions))
    defined = as_written & member.setting.definitions.keys()
    left = as_written - {word for word in defined if not extra(name(word), may_use)}
    still = ", ".join(_SHOWN.get(word) or symbol(word) for word in sorted(left))
    return f"Still to get rid of: {still}." * bool(left)


def _respells(start: Member, step: Member) -> bool:
    """Whether it is still one moment or chance, with little done inside it."""
    was, now = (_OPERATORS.get(one.tree.op) for one in (start, step))
    return was is not None and was == now and _size(step) <= 1.5 * _size(start)


def _size(member: Member) -> int:
    return tidied(member.setting.unfolded(member.tree)).size


@dataclass(kw_only=True)
class _Working(Derivation):
    stage: ChainStage
    first: Member
    _carried_on: list[Member] = field(default_factory=list, init=False)
    witnessed: bool = field(default=False, init=False)

    def main_chains(self) -> list[Chain]:
        """Those that set out from the start, under whatever spelling."""
        return [self._while_it_helps(chain) for chain in self.chains if self._is_main(chain)]

    def _while_it_helps(self, chain: Chain) -> Chain:
        links = len(list(takewhile(self._helps, chain.signs)))
        return Chain(chain.members[: links + 1], chain.signs[:links])

    def _helps(self, sign: str) -> bool:
        wanted = self.stage.sign
        return _directions((sign,)) <= ({">"} if wanted == "->" else _directions((wanted,)))

    def arrivals(self, is_goal: Callable[[Chain], bool], main: list[Chain]) -> list[Chain]:
        """Where a side calculation runs on into the goal, a chain straight from the start to it."""
        sign, asides = self.stage.sign, (chain for chain in self.chains if chain not in main)
        ends = (chain.members[-1] for chain in asides if sign != "->")
        direct = (Chain((self.first, end), (sign,)) for end in ends if end in self._carried_on)
        return [
            one
            for one in direct
            if is_goal(one) and compared(self.first, sign, one.members[1], ("", "")).accepted
        ]

    def _is_main(self, chain: Chain) -> bool:
        return same_value(chain.members[0], self.first)

    def other_chains(self) -> list[Chain]:
        return [self.main_chains()[-1], Chain((self.first,))]

    def take(self, said: Statement) -> Outcome:
        claim, over = said.whole, self.stage.witness
        if claim.op == "=" and claim.args[0] == name(over) and over not in claim.args[1].names:
            return self._attained_at(Member(claim.args[1], self.setting))
        if claim.op == "=" and (reached := self._reached_at(*claim.args)):
            return reached
        self._carried_on += [Member(tree, self.setting) for tree in said.members] * said.continues
        outcome = super().take(said)
        alone = not (said.signs or said.defines or said.law or said.continues)
        if not (alone and outcome.accepted):
            return outcome
        is_main = self._is_main(self.chains[-1])
        return Outcome(HOLDS) if is_main else replace(outcome, says=ON_THE_SIDE)

    def judge(self, chain: Chain, sign: str, member: Member, words: tuple[str, str]) -> Outcome:
        if sign == "→" and self.stage.grows:
            return self._limit(chain.members[-1], member)
        outcome, wanted = super().judge(chain, sign, member, words), self.stage.sign
        if outcome.accepted and len(_directions((*chain.signs, sign))) > 1:
            return replace(outcome, counts=False, says="True, but a chain may not mix ≤ with ≥.")
        if outcome.accepted and not self._helps(sign) and self._is_main(chain):
            needs = "=" if wanted in ("=", "->") else f"= or {SIGNS.get(wanted, wanted)}"
            return replace(
                outcome, says=f"Its {SIGNS.get(sign, sign)} is an aside: this stage needs {needs}."
            )
        return outcome

    def _reached_at(self, subject: Tree, place: Tree) -> Outcome | None:
        """For a remark such as `with equality at p = 1/2`, if it is true of the latest bound."""
        word, bound = subject.label, self.main_chains()[-1]
        is_symbol = subject == name(word) and word in self.setting.symbols
        if not (is_symbol and _directions(bound.signs)) or word in place.names:
            return None
        there = Member(place, self.setting)
        value = {word: there.value}
        ends = bound.members[0], bound.members[-1]
        meet = same_value(*(Member(one.value.given(value), self.setting) for one in ends))
        if meet and self._in_range(word, there):
            return Outcome(HOLDS, "The bound is attained there.")
        return None

    def _limit(self, above: Member, limit: Member) -> Outcome:
        value = None if limit.tree == name("inf") else limit.value
        if value and self.stage.grows in value.names:
            raise Unchecked(f"a limit cannot still have {symbol(self.stage.grows)} in it")
        space = self.setting.space(above.value, value or above.value)
        found = tends_to(above.value, self.stage.grows, value, space)
        if found.verdict is not Verdict.FAILS:
            return Outcome(found, found.says)
        far = f"it is {found.values[0]} when {symbol(self.stage.grows)} is as large as 1e120."
        return Outcome(found, found.sentence(far))

    def _in_range(self, word: str, place: Member) -> bool:
        ranged = self.setting.symbols[word]
        ends = zip((ranged.low, ranged.high), "><", ranged.closed, strict=True)
        return all(
            compared(place, sign + "=" * closed, Member(end, self.setting), ("", "")).accepted
            for end, sign, closed in ends
            if end
        )

    def _attained_at(self, place: Member) -> Outcome:
        over = self.stage.witness
        if not self._in_range(over, place):
            raise Unchecked(f"that value is outside the range of {symbol(over)}")
        there: Tree = self.first.value.given({over: place.value})
        words = f"the value at that {symbol(over)}", "the bound"
        outcome = compared(Member(there, self.setting), "=", self.stage.target(self.setting), words)
        self.witnessed |= outcome.accepted
        return outcome
