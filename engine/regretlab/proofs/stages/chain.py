"""A stage that takes a quantity to a value, a bound, a supremum or a limit."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta

from regretlab.checker.closed_form import closed_condition
from regretlab.checker.conditions import truth
from regretlab.checker.derivation import Derivation
from regretlab.checker.findings import Verdict
from regretlab.checker.outcomes import (
    Chain,
    Member,
    Roles,
    compared,
    directions,
    is_a_rate,
    same_value,
)
from regretlab.checker.rates import without_its_rates
from regretlab.checker.reasons.facts import Kind, Stride, kinds_in
from regretlab.checker.reasons.likeness import is_plainly_false, keeps_pace, looks_alike
from regretlab.checker.reasons.loosening import Givens
from regretlab.checker.reasons.steps import Examiner, facts_of, written_out
from regretlab.checker.settings import STARS, Setting
from regretlab.checker.shapes import tidied
from regretlab.checker.statements import Statement
from regretlab.errors import InputError, located
from regretlab.notation.effort import TooLarge, budget
from regretlab.notation.tree import INFINITY, MIRRORED, Tree, name
from regretlab.notation.vocabulary import MOMENTS
from regretlab.proofs.argument import Argument, every_chain, links_in
from regretlab.proofs.extension import expression
from regretlab.proofs.review import Review
from regretlab.proofs.stages.base import Posed, check_is_free
from regretlab.proofs.stages.chain_working import ChainWorking, Task, under_a_supremum
from regretlab.proofs.standing import Need, Standing
from regretlab.store.toml_files import Words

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
    or_goals: Annotated[tuple[Words, ...], Meta(max_length=4)] = ()
    """Other forms in which it may end, whatever symbols they have."""
    or_rate: bool = False
    """It may end in O(…) of the exact rate."""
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

    def allowed(self, setting: Setting) -> tuple[str, ...]:
        return tuple(_name_meant(word, setting) for word in self.may_use)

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
        goal = self.target(setting).tree if self.goal else None
        task = Task(first, self.sign, goal, self.witness, self.grows, self.chooses, self.or_rate)
        return ChainWorking(setting, chains=(Chain((first,)),), task=task)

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
        with located("or_goals"):
            _ = [goal.value for goal in self._other_goals(setting)]
        super().check(setting)

    def _other_goals(self, setting: Setting) -> list[Member]:
        return [Member(expression(text, setting), setting) for text in self.or_goals]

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
        whole = facts_of(first, sign, end, givens) or frozenset()
        withheld = frozenset(_WITHHOLDABLE[word] for word in self.without)
        if Kind.TAIL_BOUND in kinds_in(whole) | withheld:
            withheld |= {Kind.SHARPER_TAIL}
        return Stride(whole, withheld)

    def review(self, derivation: Derivation, setting: Setting) -> Review:
        assert isinstance(derivation, ChainWorking)
        main, givens = derivation.main_chains(), self.givens(setting)
        main = [*map(derivation.while_it_helps, derivation.taken_up(main)), *derivation.recast()]
        if not self._ends(main, setting):
            main += derivation.arrivals(lambda chain: self._at(chain, 1, setting).done, main)
        stride = self._stride(derivation.first, givens)
        examiner = Examiner(len(derivation.lines), givens)
        starts = (chain.members[0] for chain in main)
        roots = [derivation.first, *filter(derivation.is_at_a_chosen_value, starts)]
        argument = Argument(roots, main, chains := every_chain(derivation), stride, examiner)
        whys = {id(link[2]): argument.why(link) for link in links_in(chains)}
        return Review(self._progress(derivation, main, argument, setting), whys)

    def _progress(
        self, derivation: ChainWorking, main: list[Chain], argument: Argument, setting: Setting
    ) -> Standing:
        if not (ends := self._ends(main, setting)):
            is_begun = len(main) > 1 or main[0].signs
            return (
                self._at(main[-1], len(main[-1].signs), setting)
                if is_begun
                else Standing(Need.A_START)
            )
        shown = [
            (chain, place) for chain, place in ends if chain.members[place] in argument.reached
        ]
        is_attained = derivation.witnessed or any(self._is_its_supremum(*end) for end in ends)
        if self.witness and not is_attained:
            return Standing(Need.A_WITNESS, (self.witness,))
        return Standing(None if shown else Need.A_STEP)

    def _ends(self, main: list[Chain], setting: Setting) -> list[tuple[Chain, int]]:
        """Find each member that is the goal. Form is tested first, since that is far cheaper."""
        return [
            (chain, place)
            for chain in main
            for place, member in enumerate(chain.members)
            if self.sign == "->" or self._by_form(member, setting).done
            if self._at(chain, place, setting).done
        ]

    def _is_its_supremum(self, chain: Chain, place: int) -> bool:
        """Whether that member is equal to the supremum of the start, and so needs no witness."""
        for earlier in range(place - 1, -1, -1):
            if chain.signs[earlier] != "=":
                return False
            inner = under_a_supremum(chain.members[earlier], self.witness)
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
        elif is_a_rate(member):
            rate = Member(without_its_rates(member.tree), member.setting)
            if not keeps_pace(chain.members[0], rate):
                return Standing(Need.THE_EXACT_RATE)
        elif self.sign != "=" and self.goal:
            sign = f"{self.sign}=" if self.sign in ("<", ">") and self.sign in signs else self.sign
            goal, form = self.target(setting), self._by_form(member, setting)
            if not (form.done or is_plainly_false(member, sign, goal)):
                return form
            with suppress(TooLarge), budget():
                against = compared(goal, MIRRORED[sign], member, Roles.GOAL_AND_BOUND)
            if not against.accepted:
                is_loose = against.verdict is Verdict.FAILS
                return Standing(Need.A_TIGHTER_BOUND if is_loose else Need.A_CHECK, against=against)
        return self._by_form(member, setting)

    def _by_form(self, member: Member, setting: Setting) -> Standing:
        if any(looks_alike(member, goal) for goal in self._other_goals(setting)):
            return Standing(None)
        to_work_out = tuple(word for word, _ in self.givens(setting).names)
        if still := still_in(member, self.allowed(setting), to_work_out):
            return Standing(Need.FEWER_SYMBOLS, still)
        written_out = member.setting.unfolded(member.tree)
        counts = Counter(part.label for part in written_out.walk() if part.op == "name")
        limits = ((_name_meant(word, setting), most) for word, most in self.at_most.items())
        too_often = any(counts[word] > most for word, most in limits)
        return Standing(Need.A_SIMPLER_FORM if too_often else None)


def _name_meant(word: str, setting: Setting) -> str:
    """An author may spell a symbol in any way that a student may: eps, ε or epsilon."""
    with suppress(InputError):
        if (tree := expression(word, setting)).op == "name":
            return tree.label
    return word


def still_in(
    member: Member, may_use: tuple[str, ...], to_work_out: tuple[str, ...] = ()
) -> tuple[str, ...]:
    """What a last line may not have. A name that stands for any of that is blamed itself."""

    def extra(tree: Tree, keep: tuple[str, ...]) -> set[str]:
        return contents(Member(tree, member.setting), keep) - {*may_use}

    as_written = extra(member.tree, tuple(member.setting.definitions))
    defined = as_written & member.setting.definitions.keys() - {*to_work_out}
    return tuple(sorted(as_written - {word for word in defined if not extra(name(word), may_use)}))
