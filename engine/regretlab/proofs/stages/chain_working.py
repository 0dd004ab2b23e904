"""The lines of a chain stage, and which of them argue from its start."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Self

from regretlab.checker.assertions import check_in_range, place_in
from regretlab.checker.derivation import Derivation
from regretlab.checker.findings import Unchecked
from regretlab.checker.limits import Approach, growing
from regretlab.checker.names import RISK, aim_of, rule_in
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
from regretlab.checker.reasons.likeness import looks_alike
from regretlab.checker.reasons.loosening import BINDERS
from regretlab.checker.settings import Setting
from regretlab.checker.statements import Statement
from regretlab.checker.suppositions import taking
from regretlab.errors import InputError
from regretlab.notation.effort import TooLarge, budget
from regretlab.notation.tree import INFINITY, MIRRORED, ONE, Tree
from regretlab.proofs.argument import every_chain

_MOST_RECALLED = 4


@dataclass(frozen=True)
class Task:
    """What a chain stage asks for, as far as its lines need to know."""

    first: Member
    sign: str
    goal: Tree | None
    witness: str
    grows: str
    chooses: str
    takes_a_rate: bool


def under_a_supremum(member: Member, over: str) -> Member | None:
    tree = member.setting.unfolded(member.tree)
    return Member(tree.args[0], member.setting) if (tree.op, tree.label) == ("sup", over) else None


def _complement(member: Member) -> Member:
    return Member(ONE - member.tree, member.setting)


@dataclass(frozen=True, eq=False, kw_only=True)
class ChainWorking(Derivation):
    task: Task
    carried_on: tuple[Member, ...] = ()
    witnessed: bool = False

    @property
    def first(self) -> Member:
        return self.task.first

    def main_chains(self) -> list[Chain]:
        """Those that set out from the start, under whatever spelling."""
        return [self.while_it_helps(chain) for chain in self._joined() if self._is_main(chain)]

    def _joined(self) -> list[Chain]:
        """A chain goes on where a value is taken for a symbol that is the student's to choose."""
        joined: list[Chain] = []
        for chain in every_chain(self):
            start, end = chain.members[0], joined[-1].members[-1] if joined else None
            is_taken = end and end.tree == start.tree and end.setting.taken != start.setting.taken
            if is_taken and self._is_free_to_take(start.setting):
                members, signs = joined[-1].members + chain.members, joined[-1].signs
                joined[-1] = replace(joined[-1], members=members, signs=(*signs, "=", *chain.signs))
            else:
                joined.append(chain)
        return joined

    def _is_free_to_take(self, setting: Setting) -> bool:
        is_general = len(setting.assumed) == len(self.first.setting.assumed)
        return is_general and setting.taken.keys() <= {self.task.chooses, *setting.letters}

    def while_it_helps(self, chain: Chain) -> Chain:
        links = len(list(takewhile(self._helps, chain.signs)))
        return Chain(chain.members[: links + 1], chain.signs[:links])

    def _helps(self, sign: str) -> bool:
        wanted = self.task.sign
        if sign == "→":
            return wanted == "->"
        return directions(sign) <= ({">"} if wanted == "->" else directions(wanted))

    def arrivals(self, is_goal: Callable[[Chain], bool], main: list[Chain]) -> list[Chain]:
        """Where a side calculation runs on into the goal, a chain straight from the start to it."""
        sign, asides = self.task.sign, (chain for chain in self.chains if chain not in main)
        ends = (chain.members[-1] for chain in asides if sign != "->" and not chain.is_a_digression)
        direct = (Chain((self.first, end), (sign,)) for end in ends if end in self.carried_on)
        return [x for x in direct if is_goal(x) and self._follows_from_the_start(x)]

    def _follows_from_the_start(self, direct: Chain) -> bool:
        with suppress(TooLarge), budget():
            return compared(self.first, direct.signs[0], direct.members[1]).accepted
        return False

    def recast(self) -> list[Chain]:
        """Side calculations that settle the stage too, each put as a chain from its start."""
        asides = (x for x in self._joined() if not (x.is_a_digression or self._is_main(x)))
        free = (
            chain
            for chain in self.taken_up([*asides])
            if self._is_free_to_take(chain.members[-1].setting)
        )
        return [self.while_it_helps(chain) for chain in map(self._recast, free) if chain]

    def taken_up(self, chains: list[Chain]) -> list[Chain]:
        """Add what A ≤ B on one line and B ≤ C on a later one make together."""
        longer = [*chains]
        for chain in self.chains:
            start = chain.members[0]
            if chain.is_a_digression or not self._is_free_to_take(start.setting):
                continue
            for earlier in (x for x in longer[-_MOST_RECALLED:] if x.signs and chain.signs):
                end = earlier.members[-1]
                if (
                    start not in earlier.members[:-1]
                    and looks_alike(end, start)
                    and same_value(end, start)
                ):
                    members, signs = (
                        earlier.members + chain.members,
                        (*earlier.signs, "=", *chain.signs),
                    )
                    longer.append(Chain(members, signs))
                    break
        return longer

    def _recast(self, chain: Chain) -> Chain | None:
        first, start, task = self.first, chain.members[0], self.task
        if (inner := under_a_supremum(start, task.witness)) and same_value(inner, first):
            return Chain((first, *chain.members), ("<=", *chain.signs))
        if task.grows and start.setting.unfolded(start.tree).op in BINDERS:
            limit = Member(Tree("lim", first.tree, INFINITY, label=task.grows), first.setting)
            if same_value(start, limit):
                return Chain((first, *chain.members), ("→", *chain.signs))
        if first.tree.op == "P" and same_value(_complement(start), first):
            signs = (MIRRORED.get(sign, sign) for sign in chain.signs)
            return Chain((first, *map(_complement, chain.members)), ("=", *signs))
        return chain if self.is_at_a_chosen_value(start) else None

    def is_at_a_chosen_value(self, member: Member) -> bool:
        """Whether it is the start at one allowed value, as the risk R(rule, 0) may be."""
        if not (self.task.chooses and member.tree.op == RISK):
            return False
        with suppress(Unchecked, InputError):
            there = taking(self.first.setting, self.task.chooses, member.tree.args[1])
            return same_value(member, Member(self.first.tree, there))
        return False

    def _is_main(self, chain: Chain) -> bool:
        start = chain.members[0]
        if chain.is_a_digression or not self._is_free_to_take(start.setting):
            return False
        first = Member(self.first.tree, start.setting) if start.setting.taken else self.first
        return start == first or same_value(start, first)

    def leads_to_its_rate(self, rate: Member) -> bool:
        return self.task.takes_a_rate

    def other_chains(self) -> list[Chain]:
        return [self.main_chains()[-1], Chain((self.first,))]

    def bounds(self) -> list[Chain]:
        main = self.main_chains()[-1]
        return [*super().bounds(), main] if directions(*main.signs) else super().bounds()

    def approach_of(self, said: Statement) -> Approach | None:
        return said.approach or (growing(self.task.grows) if self.task.grows else None)

    def leads_to_its_limit(self, approach: Approach) -> bool:
        grows = self.task.grows or approach.word  # a pack of an earlier release does not say
        return (approach.word, approach.to, approach.sides[0]) == (
            grows,
            INFINITY,
            1,
        ) and self.task.sign == "->"

    def take(self, said: Statement) -> Self:
        if said.is_claim and (place := place_in(said.whole, self.setting)):
            if place[0] == self.task.chooses and not said.clause.place:
                said = replace(said, clause=replace(said.clause, takes=True))
            elif place[0] == self.task.witness:
                is_only = said.clause.place == "iff" and self.bounds()
                state = Derivation.take(self, said) if is_only else self
                return state._witnessed_at(place[1]) if state.outcome.accepted else state
            elif not said.clause.place and (bound := self._if_attained(said)):
                return bound
        members = [Member(tree, self.setting) for tree in said.members if said.continues]
        state = replace(Derivation.take(self, said), carried_on=(*self.carried_on, *members))
        if said.label and state.outcome.accepted:
            state = state._labelled(said.label)
        alone = not (said.signs or said.defines or said.law or said.is_claim or said.label)
        if not (alone and state.outcome.accepted):
            return state
        is_main = self._is_main(state.chains[-1])
        return state.having(holds() if is_main else Outcome(note=Note.ON_THE_SIDE))

    def _labelled(self, label: str) -> Self:
        """`Var = …` is a step about the rule whose risk is sought, if it is true of that rule."""
        rule = rule_in(self.first.tree, aim_of(self.setting.laws))
        *earlier, chain = self.chains
        if not (
            rule
            and same_value(subject := Member(Tree(label, rule), self.setting), chain.members[0])
        ):
            return self
        about_it = Chain((subject, *chain.members), ("=", *chain.signs))
        return replace(self, chains=(*earlier, about_it), outcome=holds())

    def judge(self, chain: Chain, sign: str, member: Member, roles: Roles) -> Self:
        outcome = compared(chain.members[-1], sign, member, roles)
        if outcome.accepted and len(directions(*chain.signs, sign)) > 1:
            outcome = replace(outcome, note=Note.MIXES_SIGNS)
        elif outcome.accepted and not self._helps(sign) and self._is_main(chain):
            outcome = replace(outcome, note=Note.WRONG_WAY, about=self.task.sign)
        return self.having(outcome)

    def _if_attained(self, said: Statement) -> Self | None:
        """Under a bound, `p = 1/2` alone says where it is attained, if that is true."""
        try:
            state = Derivation.take(self, replace(said, clause=replace(said.clause, place="at")))
        except Unchecked:
            return None
        return state if state.outcome.accepted else None

    def _witnessed_at(self, place: Member) -> Self:
        check_in_range(over := self.task.witness, place)
        goal = Member(self.task.goal or self.first.at(over, place).tree, self.setting)
        outcome = compared(self.first.at(over, place), "=", goal, Roles.VALUE_AND_BOUND, over)
        return replace(self, outcome=outcome, witnessed=self.witnessed or outcome.accepted)
