"""A stage that takes a quantity to a value, a bound, a supremum or a limit."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Annotated, Literal, Self

from msgspec import Meta

from regretlab.checker.assertions import check_in_range, place_in
from regretlab.checker.derivation import Derivation
from regretlab.checker.findings import Unchecked, Verdict
from regretlab.checker.limits import Approach, growing
from regretlab.checker.outcomes import (
    Chain,
    Member,
    Note,
    Outcome,
    Roles,
    compared,
    directions,
    holds,
    same_value,
)
from regretlab.checker.settings import STARS, Setting
from regretlab.checker.shapes import shape, tidied
from regretlab.checker.statements import Statement
from regretlab.errors import InputError, located, quoted
from regretlab.notation.tree import INFINITY, MIRRORED, Tree, name
from regretlab.notation.vocabulary import MOMENTS
from regretlab.proofs.extension import expression
from regretlab.proofs.stages.base import Posed, check_is_free
from regretlab.proofs.standing import Need, Standing
from regretlab.store.toml_files import Strict, Words

_OPERATORS = {
    **dict.fromkeys(MOMENTS, "E"),
    "P": "P",
    "Ind": "Ind",
    "Phi": "Phi",
    "sum": "sum",
    "slope": "d/d",
}


class Waypoint(Strict, frozen=True, kw_only=True):
    """A line between the start and the goal, or a side calculation of a value in `aside`."""

    says: Words
    value: str = ""
    has: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    aside: tuple[str, ...] = ()

    def fits(self, member: Member, setting: Setting) -> bool:
        present = contents(member)
        has, lacks = ({_OPERATORS.get(w, w) for w in words} for words in (self.has, self.lacks))
        if not has <= present or present & lacks:
            return False
        return not self.value or same_value(
            member, Member(expression(self.value, setting), setting)
        )

    def is_worked_in(self, chain: Chain, setting: Setting) -> bool:
        values = [Member(expression(text, setting), setting) for text in self.aside]
        moved = len({shape(member.tree) for member in chain.members}) > 1
        return moved and any(same_value(x, value) for x in chain.members for value in values)


def contents(member: Member, keep: tuple[str, ...] = ()) -> set[str]:
    """Its symbols and operators. E stands for any moment."""
    tree = tidied(member.setting.unfolded(member.tree, keep))
    return {*tree.names, *(_OPERATORS[op] for op in tree.ops & _OPERATORS.keys())} - {"e", "pi"}


class ChainStage(Posed, frozen=True, kw_only=True, tag="chain"):
    sign: Literal["=", "<=", "<", ">=", ">", "->"] = "="
    may_use: tuple[str, ...]
    at_most: dict[str, int] = {}
    """How often a symbol may appear in the last line, where only its form is at issue."""
    waypoints: Annotated[tuple[Waypoint, ...], Meta(max_length=5)] = ()
    witness: str = ""
    """The symbol that the bound is a supremum over."""
    grows: str = ""
    """The symbol that a limit sends to infinity."""

    @property
    def lacks_its_key(self) -> bool:
        return not self.goal and self.sign not in ("=", "->")

    def guide(self) -> str:
        return {"=": "= …", "->": "= …, and at last -> the limit"}.get(
            self.sign, f"= … or {self.sign} …"
        )

    def names_a_place(self, said: Statement) -> bool:
        is_witness = said.is_claim and said.signs == ("=",) and name(self.witness) in said.members
        return is_witness or super().names_a_place(said)

    def extending(self, setting: Setting) -> Setting:
        setting = super().extending(setting)
        return setting.writing(self.witness, *STARS) if self.witness else setting

    def derivation(self, setting: Setting) -> Derivation:
        first = self.first(setting)
        return _Working(setting, chains=(Chain((first,)),), stage=self, first=first)

    def in_one_line(self) -> list[str]:
        return [f"{self.sign} {self.goal}", *(self.solution[-1:] if self.witness else ())]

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
        if not any(there.done for _, there in reached):
            return reached[-1][1] if len(reached) > 1 else Standing(Need.A_START)
        shortest = min(_size(member) for member, there in reached if there.done)
        given = {shape(derivation.first.tree), shape(INFINITY)}
        steps = [
            member
            for member, there in reached
            if shape(member.tree) not in given and not (there.done and _size(member) <= shortest)
        ]
        asides = [chain for chain in derivation.chains if chain not in main]
        for waypoint in self.waypoints:
            on_the_way = any(waypoint.fits(member, setting) for member in steps)
            if not (on_the_way or any(waypoint.is_worked_in(aside, setting) for aside in asides)):
                return Standing(Need.A_STEP, author_says=waypoint.says)
        if self.witness and not derivation.witnessed:
            return Standing(Need.A_WITNESS, (self.witness,))
        return Standing(None)

    def _at(self, chain: Chain, place: int, setting: Setting) -> Standing:
        """Whether this member of a main chain is the goal, and if not what it lacks."""
        member, signs = chain.members[place], chain.signs[:place]
        if self.sign == "->":
            if "→" not in signs:
                return Standing(Need.A_LIMIT, (self.grows,))
            if member.tree == INFINITY or directions(*signs):
                return Standing(None if member.tree == INFINITY else Need.THE_LIMIT_ITSELF)
        elif self.sign != "=" and self.goal:
            sign = f"{self.sign}=" if self.sign in ("<", ">") and self.sign in signs else self.sign
            against = compared(self.target(setting), MIRRORED[sign], member, Roles.GOAL_AND_BOUND)
            if not against.accepted:
                is_loose = against.verdict is Verdict.FAILS
                return Standing(Need.A_TIGHTER_BOUND if is_loose else Need.A_CHECK, against=against)
        if still := still_in(member, self.may_use):
            return Standing(Need.FEWER_SYMBOLS, still)
        written_out = member.setting.unfolded(member.tree)
        counts = Counter(part.label for part in written_out.walk() if part.op == "name")
        too_often = any(counts[word] > most for word, most in self.at_most.items())
        return Standing(Need.A_SIMPLER_FORM if too_often else None)


def still_in(member: Member, may_use: tuple[str, ...]) -> tuple[str, ...]:
    """What a last line may not have. A name that stands for any of that is blamed itself."""

    def extra(tree: Tree, keep: tuple[str, ...]) -> set[str]:
        return contents(Member(tree, member.setting), keep) - {*may_use}

    as_written = extra(member.tree, tuple(member.setting.definitions))
    defined = as_written & member.setting.definitions.keys()
    return tuple(sorted(as_written - {word for word in defined if not extra(name(word), may_use)}))


def _size(member: Member) -> int:
    return tidied(member.setting.unfolded(member.tree)).size


@dataclass(frozen=True, eq=False, kw_only=True)
class _Working(Derivation):
    stage: ChainStage
    first: Member
    carried_on: tuple[Member, ...] = ()
    witnessed: bool = False

    def main_chains(self) -> list[Chain]:
        """Those that set out from the start, under whatever spelling."""
        return [self._while_it_helps(chain) for chain in self.chains if self._is_main(chain)]

    def _while_it_helps(self, chain: Chain) -> Chain:
        links = len(list(takewhile(self._helps, chain.signs)))
        return Chain(chain.members[: links + 1], chain.signs[:links])

    def _helps(self, sign: str) -> bool:
        wanted = self.stage.sign
        if sign == "→":
            return wanted == "->"
        return directions(sign) <= ({">"} if wanted == "->" else directions(wanted))

    def arrivals(self, is_goal: Callable[[Chain], bool], main: list[Chain]) -> list[Chain]:
        """Where a side calculation runs on into the goal, a chain straight from the start to it."""
        sign, asides = self.stage.sign, (chain for chain in self.chains if chain not in main)
        ends = (chain.members[-1] for chain in asides if sign != "->" and not chain.is_a_digression)
        direct = (Chain((self.first, end), (sign,)) for end in ends if end in self.carried_on)
        return [
            x for x in direct if compared(self.first, sign, x.members[1]).accepted and is_goal(x)
        ]

    def _is_main(self, chain: Chain) -> bool:
        start = chain.members[0]
        return not chain.is_a_digression and (start == self.first or same_value(start, self.first))

    def other_chains(self) -> list[Chain]:
        return [self.main_chains()[-1], Chain((self.first,))]

    def bounds(self) -> list[Chain]:
        main = self.main_chains()[-1]
        return [*super().bounds(), main] if directions(*main.signs) else super().bounds()

    def approach_of(self, said: Statement) -> Approach | None:
        return said.approach or (growing(self.stage.grows) if self.stage.grows else None)

    def leads_to_its_limit(self, approach: Approach) -> bool:
        return (approach.word, approach.to, approach.sides[0]) == (self.stage.grows, INFINITY, 1)

    def take(self, said: Statement) -> Self:
        if said.is_claim and (place := place_in(said.whole, self.setting)):
            if place[0] == self.stage.witness:
                is_only = said.clause.place == "iff" and self.bounds()
                state = Derivation.take(self, said) if is_only else self
                return state._witnessed_at(place[1]) if state.outcome.accepted else state
            if not said.clause.place and (bound := self._if_attained(said)):
                return bound
        members = [Member(tree, self.setting) for tree in said.members if said.continues]
        state = replace(Derivation.take(self, said), carried_on=(*self.carried_on, *members))
        alone = not (said.signs or said.defines or said.law or said.is_claim or said.label)
        if not (alone and state.outcome.accepted):
            return state
        is_main = self._is_main(state.chains[-1])
        return state.having(holds() if is_main else Outcome(note=Note.ON_THE_SIDE))

    def judge(self, chain: Chain, sign: str, member: Member, roles: Roles) -> Self:
        outcome = compared(chain.members[-1], sign, member, roles)
        if outcome.accepted and len(directions(*chain.signs, sign)) > 1:
            outcome = replace(outcome, note=Note.MIXES_SIGNS)
        elif outcome.accepted and not self._helps(sign) and self._is_main(chain):
            outcome = replace(outcome, note=Note.WRONG_WAY, about=self.stage.sign)
        return self.having(outcome)

    def _if_attained(self, said: Statement) -> Self | None:
        """Under a bound, `p = 1/2` alone says where it is attained, if that is true."""
        try:
            state = Derivation.take(self, replace(said, clause=replace(said.clause, place="at")))
        except Unchecked:
            return None
        return state if state.outcome.accepted else None

    def _witnessed_at(self, place: Member) -> Self:
        check_in_range(over := self.stage.witness, place)
        goal = self.stage.target(self.setting)
        outcome = compared(self.first.at(over, place), "=", goal, Roles.VALUE_AND_BOUND, over)
        return replace(self, outcome=outcome, witnessed=self.witnessed or outcome.accepted)
