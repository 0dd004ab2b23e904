"""A stage that takes a quantity to a value, a bound, a supremum or a limit."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Annotated, Literal, Self

from msgspec import Meta

from regretlab.checker.assertions import check_in_range, place_in
from regretlab.checker.closed_form import closed_condition
from regretlab.checker.conditions import truth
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
from regretlab.checker.reasons.facts import Kind, Stride
from regretlab.checker.reasons.likeness import looks_alike
from regretlab.checker.reasons.loosening import Givens
from regretlab.checker.reasons.steps import facts_of, written_out
from regretlab.checker.settings import STARS, Setting
from regretlab.checker.shapes import tidied
from regretlab.checker.statements import Statement
from regretlab.errors import located
from regretlab.notation.tree import INFINITY, MIRRORED, ONE, Tree, name
from regretlab.notation.vocabulary import MOMENTS
from regretlab.proofs.argument import Argument, links_in
from regretlab.proofs.extension import expression
from regretlab.proofs.review import Review
from regretlab.proofs.stages.base import Posed, check_is_free
from regretlab.proofs.standing import Need, Standing

_OPERATORS = {
    **dict.fromkeys(MOMENTS, "E"),
    "P": "P",
    "Ind": "Ind",
    "Phi": "Phi",
    "sum": "sum",
    "slope": "d/d",
}


_WITHHOLDABLE = {
    "bias-variance": Kind.BIAS_VARIANCE,
    "variance-of-the-mean": Kind.VARIANCE_OF_THE_MEAN,
    "tail-bound": Kind.TAIL_BOUND,
}


def contents(member: Member, keep: tuple[str, ...] = ()) -> set[str]:
    """Its symbols and operators. E stands for any moment."""
    tree = tidied(member.setting.unfolded(member.tree, keep))
    return {*tree.names, *(_OPERATORS[op] for op in tree.ops & _OPERATORS.keys())} - {"e", "pi"}


class ChainStage(Posed, frozen=True, kw_only=True, tag="chain"):
    sign: Literal["=", "<=", "<", ">=", ">", "->"] = "="
    may_use: tuple[str, ...]
    at_most: dict[str, int] = {}
    """How often a symbol may appear in the last line, where only its form is at issue."""
    or_goal: str = ""
    """Another form in which it may end, whatever symbols that has."""
    facts: Annotated[dict[str, str], Meta(max_length=6)] = {}
    """By the name that a step is to cite: a defined name, or an inequality that is granted."""
    without: tuple[Literal["bias-variance", "variance-of-the-mean", "tail-bound"], ...] = ()
    """Results that are not yet available."""
    chooses: str = ""
    """The symbol that the student may give a value of their own."""
    witness: str = ""
    """The symbol that the bound is a supremum over."""
    grows: str = ""
    """The symbol that a limit sends to infinity."""

    @property
    def lacks_its_key(self) -> bool:
        return not (self.grows if self.sign == "->" else self.goal or self.sign == "=")

    def guide(self) -> str:
        return {"=": "= …", "->": "= …, and at last -> the limit"}.get(
            self.sign, f"= … or {self.sign} …"
        )

    def names_a_place(self, said: Statement) -> bool:
        is_witness = said.is_claim and said.signs == ("=",) and name(self.witness) in said.members
        return is_witness or super().names_a_place(said)

    def extending(self, setting: Setting) -> Setting:
        setting = super().extending(setting)
        lemmas = (lemma for lemma, _ in self.givens(setting).lemmas)
        setting = replace(setting, assumed=(*setting.assumed, *lemmas)) if self.facts else setting
        return setting.writing(self.witness, *STARS) if self.witness else setting

    def derivation(self, setting: Setting) -> Derivation:
        first = self.first(setting)
        return _Working(setting, chains=(Chain((first,)),), stage=self, first=first)

    def in_one_line(self) -> list[str]:
        return [f"{self.sign} {self.goal}", *(self.solution[-1:] if self.witness else ())]

    def check(self, setting: Setting) -> None:
        with located("start"):
            _ = self.first(setting).value
        for field_, word in (
            ("witness", self.witness),
            ("grows", self.grows),
            ("chooses", self.chooses),
        ):
            if word or (field_ == "grows" and self.sign == "->"):
                check_is_free(field_, word, setting)
        if self.or_goal:
            with located("or_goal"):
                _ = Member(expression(self.or_goal, setting), setting).value
        super().check(setting)

    def givens(self, setting: Setting) -> Givens:
        names, lemmas = [], []
        for title, text in self.facts.items():
            with located(f"facts.{title}"):
                if (tree := expression(text, setting)).label in setting.definitions:
                    names.append((tree.label, title))
                else:
                    lemmas.append((truth(closed_condition(tree, setting)), title))
        return Givens(tuple(names), tuple(lemmas), self.opening(setting), self.grows)

    def _stride(self, first: Member, givens: Givens) -> Stride:
        """An equality needs no goal for this, so a pack without answers need not hold one."""
        if self.sign in ("=", "->"):
            sign, end = self.sign.replace("->", "→"), written_out(first)
        else:
            sign, end = self.sign, self.target(first.setting) if self.goal else first
        withheld = frozenset(_WITHHOLDABLE[word] for word in self.without)
        return Stride(facts_of(first, sign, end, givens) or frozenset(), withheld, self.leaps)

    def review(self, derivation: Derivation, setting: Setting) -> Review:
        assert isinstance(derivation, _Working)
        main, givens = derivation.main_chains(), self.givens(setting)
        main += derivation.arrivals(lambda chain: self._at(chain, 1, setting).done, main)
        main += derivation.recast()
        stride = self._stride(derivation.first, givens)
        argument = Argument(derivation.first, main, derivation.chains, stride, givens)
        whys = {id(link[2]): argument.why(link) for link in links_in(derivation.chains)}
        return Review(self._progress(derivation, main, argument, setting), whys)

    def _progress(
        self, derivation: "_Working", main: list[Chain], argument: Argument, setting: Setting
    ) -> Standing:
        places = [(chain, place) for chain in main for place in range(len(chain.members))]
        standings = [self._at(chain, place, setting) for chain, place in places]
        ends = [where for where, there in zip(places, standings, strict=True) if there.done]
        if not ends:
            return standings[-1] if len(standings) > 1 else Standing(Need.A_START)
        shown = [
            (chain, place) for chain, place in ends if chain.members[place] in argument.reached
        ]
        is_attained = derivation.witnessed or any(self._is_its_supremum(*end) for end in ends)
        if self.witness and not is_attained:
            return Standing(Need.A_WITNESS, (self.witness,))
        return Standing(None if shown else Need.A_STEP)

    def _is_its_supremum(self, chain: Chain, place: int) -> bool:
        """Whether that member is equal to the supremum of the start, and so needs no witness."""
        for earlier in range(place - 1, -1, -1):
            if chain.signs[earlier] != "=":
                return False
            inner = _under_a_supremum(chain.members[earlier], self.witness)
            if inner and same_value(inner, chain.members[0]):
                return True
        return False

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
        if self.or_goal and looks_alike(member, Member(expression(self.or_goal, setting), setting)):
            return Standing(None)
        to_work_out = tuple(word for word, _ in self.givens(setting).names)
        if still := still_in(member, self.may_use, to_work_out):
            return Standing(Need.FEWER_SYMBOLS, still)
        written_out = member.setting.unfolded(member.tree)
        counts = Counter(part.label for part in written_out.walk() if part.op == "name")
        too_often = any(counts[word] > most for word, most in self.at_most.items())
        return Standing(Need.A_SIMPLER_FORM if too_often else None)


def still_in(
    member: Member, may_use: tuple[str, ...], to_work_out: tuple[str, ...]
) -> tuple[str, ...]:
    """What a last line may not have. A name that stands for any of that is blamed itself."""

    def extra(tree: Tree, keep: tuple[str, ...]) -> set[str]:
        return contents(Member(tree, member.setting), keep) - {*may_use}

    as_written = extra(member.tree, tuple(member.setting.definitions))
    defined = as_written & member.setting.definitions.keys() - {*to_work_out}
    return tuple(sorted(as_written - {word for word in defined if not extra(name(word), may_use)}))


def _under_a_supremum(member: Member, over: str) -> Member | None:
    tree = member.setting.unfolded(member.tree)
    return Member(tree.args[0], member.setting) if (tree.op, tree.label) == ("sup", over) else None


def _rule_in(risk: Tree) -> Tree | None:
    is_a_risk = risk.op == "E" and risk.args[0].op == "^" and risk.args[0].args[0].op == "-"
    return risk.args[0].args[0].args[0] if is_a_risk else None


def _complement(member: Member) -> Member:
    return Member(ONE - member.tree, member.setting)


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

    def recast(self) -> list[Chain]:
        """Side calculations that settle the stage too: of a supremum, or of the opposite event."""
        first, recast = self.first, []
        for chain in (x for x in self.chains if not (x.is_a_digression or self._is_main(x))):
            inner = _under_a_supremum(chain.members[0], self.stage.witness)
            if inner and same_value(inner, first):
                recast.append(Chain((first, *chain.members), ("<=", *chain.signs)))
            elif first.tree.op == "P" and same_value(_complement(chain.members[0]), first):
                signs = (MIRRORED.get(sign, sign) for sign in chain.signs)
                recast.append(Chain((first, *map(_complement, chain.members)), ("=", *signs)))
        return list(map(self._while_it_helps, recast))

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
        grows = self.stage.grows or approach.word  # a pack of an earlier release does not say
        return (approach.word, approach.to, approach.sides[0]) == (
            grows,
            INFINITY,
            1,
        ) and self.stage.sign == "->"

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
        if said.label and state.outcome.accepted:
            state = state._labelled(said.label)
        alone = not (said.signs or said.defines or said.law or said.is_claim or said.label)
        if not (alone and state.outcome.accepted):
            return state
        is_main = self._is_main(state.chains[-1])
        return state.having(holds() if is_main else Outcome(note=Note.ON_THE_SIDE))

    def _labelled(self, label: str) -> Self:
        """`Var = …` is a step about the rule whose risk is sought, if it is true of that rule."""
        rule = _rule_in(self.setting.unfolded(self.first.tree))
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
