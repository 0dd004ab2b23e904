"""Lines of mathematics, each checked against the one above."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from typing import ClassVar, Self, TypeVar

from regretlab.checker import assertions
from regretlab.checker.clauses import Clause, clauses, joined_row
from regretlab.checker.closed_form import check_size
from regretlab.checker.conditions import inequalities
from regretlab.checker.findings import Unchecked, Verdict
from regretlab.checker.limits import Approach
from regretlab.checker.lines import MOST_LINES, Line
from regretlab.checker.outcomes import (
    Chain,
    Member,
    Note,
    Outcome,
    Roles,
    compared,
    directions,
    is_a_rate,
    obstructed,
    same_value,
)
from regretlab.checker.settings import Setting
from regretlab.checker.statements import Statement, claim, statement
from regretlab.checker.suppositions import supposing, taking, value_in
from regretlab.errors import InputError
from regretlab.notation.effort import budget
from regretlab.notation.tree import ONE, ZERO, Tree, related
from regretlab.notation.writer import symbol

_UNREAD = Chain(())
_Any = TypeVar("_Any", bound="Derivation")


@dataclass(frozen=True, eq=False)
class Derivation:
    """Adding a line gives a new one. If it is `forgiving`, a refused line shows nothing in it."""

    SUPPOSES: ClassVar[bool] = True
    """Whether a claim before ⇔ or ⇒ is only supposed, and so need not always be true."""

    setting: Setting
    forgiving: bool = True
    lines: tuple[Line, ...] = ()
    chains: tuple[Chain, ...] = ()
    """The last is the one that is being written."""
    outcome: Outcome = field(default_factory=Outcome)
    """Of the latest step."""
    adrift: Chain | None = None
    """What goes on from a line that was not read or checked. Nothing can be shown by it."""
    fallback: Member | None = None
    """What else the next line may go on from: a value just named, or what ≈ approximates."""
    resumed: Member | None = None
    premise: Statement | None = None
    """The latest claim, if it is not always true."""
    supposed: tuple[Tree, ...] = ()
    """What `suppose …` has granted. A line that needs it stands aside."""
    aside: "Derivation | None" = None
    """The lines that have gone on under a condition. Nothing else can rest on them."""
    above: "tuple[Self, str] | None" = None
    """The state before the last line, and that line with any rows that it went on from."""

    def add_all(self, texts: Iterable[str]) -> Self:
        return reduce(lambda state, text: state.add(text), texts, self)

    @lru_cache(maxsize=2048)  # noqa: B019 (so that a new line does not cost the old ones again)
    def add(self, text: str) -> Self:
        if self.above and (joined := joined_row(self.above[1], text)):
            whole, surely = self.above[0]._judged(joined[0]), joined[1]
            if surely or (whole.outcome.accepted and not self.outcome.accepted):
                begun = replace(
                    self.lines[-1], outcome=Outcome(note=Note.GOES_ON_BELOW), statements=()
                )
                return replace(
                    whole, lines=(*self.lines[:-1], begun, replace(whole.lines[-1], text=text))
                )
        return self._judged(text)

    def _judged(self, text: str) -> Self:
        state, statements, remark = replace(self, outcome=Outcome(), resumed=None), [], ""
        try:
            with budget():
                said, remark = clauses(text)
                for place, clause in enumerate(said):
                    statements.append(statement(clause, state.setting))
                    leads_on = any(later.joint for later in said[place + 1 : place + 2])
                    state = replace(state, setting=statements[-1].setting)
                    state = state._under_its_conditions(statements[-1], not place, leads_on)
                    if statements[-1].doubt and state.outcome.verdict is not Verdict.HOLDS:
                        raise InputError(statements[-1].doubt)
                    if not state.outcome.accepted:
                        break
        except (InputError, Unchecked) as error:
            state = state.having(obstructed(error))
        line = Line(text, self.setting, state.outcome, tuple(statements), remark, state.resumed)
        if not line.outcome.accepted:
            state = (self if self.forgiving else state)._after_refusing(line)
        return replace(state, lines=(*self.lines, line), outcome=line.outcome, above=(self, text))

    def _under_its_conditions(self, said: Statement, opens: bool, leads_on: bool) -> Self:
        """If it holds without them, it is a step like any other."""

        def tried(state: _Any) -> _Any:
            try:
                state = state.step(said, opens=opens, leads_on=leads_on)
            except Unchecked as error:
                return state.having(obstructed(error))
            return state.having(replace(state.outcome, supposed=state.setting.conditions))

        if self.aside and not said.condition and (said.continues or said.clause.joint):
            aside, general = tried(self.aside), tried(replace(self, aside=None))
            if general.outcome.accepted and not aside.outcome.accepted:
                return general
            return replace(self, aside=aside, outcome=aside.outcome)
        general = tried(replace(self, aside=None))
        is_wider = said.condition and said.condition.names and said.is_for_all
        if not (said.condition or self.supposed) or (general.outcome.accepted and not is_wider):
            return general
        aside = tried(self._set_aside(said))
        if general.outcome.accepted and aside.outcome.accepted:
            return general
        return replace(self, aside=aside, outcome=aside.outcome)

    def _set_aside(self, said: Statement) -> "Derivation":
        setting, source = self.setting, self.aside or self
        for condition in self.supposed:
            setting = supposing(setting, condition)
        if said.condition and said.condition.args:
            setting = supposing(setting, said.condition, for_all=said.clause.for_all)
        last = [source.adrift] if source.adrift else source.chains[-1:]
        chains = (Chain((Member(x.members[-1].tree, setting),)) for x in last if x.members)
        return Derivation(setting, self.forgiving, chains=tuple(chains), premise=source.premise)

    def _after_refusing(self, line: Line) -> Self:
        if line.outcome.verdict is Verdict.UNREAD or not line.statements:
            return replace(self, adrift=_UNREAD, premise=None)
        said = line.statements[-1]
        if line.outcome.verdict is not Verdict.UNCHECKED:
            return replace(self, premise=said if said.is_claim else None)
        if said.law or said.clause.place or said.whole.op == "and":
            return self
        return replace(self, adrift=Chain((Member(said.members[-1], said.setting),)), premise=None)

    def having(self, outcome: Outcome) -> Self:
        return replace(self, outcome=outcome)

    def step(self, said: Statement, *, opens: bool, leads_on: bool) -> Self:
        """One clause. It `opens` its line, or `leads_on` to another by ⇔ or ⇒."""
        if said.continues and self.adrift:
            return self._drifted(said, self.adrift)
        joint, premise = said.clause.joint, self.premise if self.SUPPOSES else None
        was_crossed = opens and self.lines and not self.lines[-1].outcome.accepted
        if joint and premise and not (was_crossed and joint == "⇒"):
            return self._concluded(premise, said)
        stands_aside = said.by_let or said.law or said.clause.place
        state = replace(self, premise=None, adrift=self.adrift if stands_aside else None).take(said)
        if state.outcome.verdict is Verdict.FAILS and joint == "⇐":
            raise Unchecked("it does not say the same, and only ⇔ and ⇒ are known here")
        if state.outcome.verdict is not Verdict.FAILS or not (said.is_claim and self.SUPPOSES):
            return state
        if joint and (self.adrift or (premise and self._concluded(premise, said).outcome.accepted)):
            raise Unchecked("it is not always true, and the line above is not known to be")
        return self._supposing(said) if leads_on and not joint else state

    def _supposing(self, said: Statement) -> Self:
        """In f′(α) = 2α − 1 = 0, only the last link is supposed."""
        if len(said.signs) > 1 and {*said.signs} == {"="} and said.members[-1] == ZERO:
            worked = self.take(claim(related(said.members[:-1], said.signs[:-1]), self.setting))
            if not worked.outcome.accepted:
                return worked
        return replace(self, premise=said, outcome=Outcome())

    def _concluded(self, premise: Statement, said: Statement) -> Self:
        solved = assertions.as_a_solution(said, premise.whole)
        if not (solved or said.is_claim):
            return self.take(premise)
        conclusion = solved or said
        outcome = assertions.implication(
            premise.whole, said.clause.joint, conclusion.whole, self.setting
        )
        state = self.take(said) if solved and outcome.accepted else self.having(outcome)
        return (
            replace(state, premise=conclusion, outcome=outcome)
            if state.outcome.accepted or not solved
            else state
        )

    def _drifted(self, said: Statement, adrift: Chain) -> Self:
        """It is compared with the unchecked line, unless it takes up the argument from before."""
        with suppress(Unchecked):
            if self.forgiving and (state := self.take(said)).outcome.accepted:
                last = self.chains[-1].members[-1] if self.chains else None
                return replace(state, adrift=None, resumed=state.resumed or last)
        if not adrift.members:
            raise Unchecked("there is no line above that could be read")
        apart = Derivation(self.setting, forgiving=False, chains=(adrift,)).take(said)
        note = Note.ADRIFT if self.forgiving and apart.outcome.accepted else None
        return replace(self, adrift=apart.chains[-1], outcome=replace(apart.outcome, note=note))

    def take(self, said: Statement) -> Self:
        if said.best_of:
            raise Unchecked("a best value needs a stage that asks for one")
        if said.clause.place:
            return self.having(self._attained(said))
        if said.members[0].op == "arg":
            return self.having(assertions.attained_first(said))
        if granted := self._granted(said):
            return granted
        if said.whole.op == "and" and said.is_claim:
            left, right = (claim(part, self.setting) for part in said.whole.args)
            state = self.take(left)
            return state.take(right) if state.outcome.accepted else state
        if "→" in said.signs and not self.approach_of(said):
            raise Unchecked("a limit needs to say what moves, as in -> 0 as n -> inf")
        first, *rest = (Member(tree, self.setting) for tree in said.members)
        if said.law:
            return self._distributed(first, said.law)
        state = self._go_on(said, first) if said.continues else self._begin(said, first)
        for sign, member in zip(said.signs[said.continues :], rest, strict=True):
            linked = state._link(said, sign, member, Roles.LEFT_AND_RIGHT)
            state = linked if state.outcome.accepted else linked.having(state.outcome)
        return state

    def _granted(self, said: Statement) -> Self | None:
        """If it is not claimed but chosen, as in `take μ = 0` and `suppose μ² < v`."""
        setting, is_taken = self.setting, said.clause.takes and self.SUPPOSES
        if said.introduces:
            return self.having(Outcome())
        if not said.is_claim:
            return None
        given = value_in(Tree("=", *said.members[:2]), setting) if {*said.signs} == {"="} else None
        if given and same_value(Member(said.members[0], setting), Member(given[1], setting)):
            return None
        if given and (is_taken or given[0] in setting.letters - setting.taken.keys()):
            setting = taking(setting, *given)
            last = [Chain((Member(x.members[-1].tree, setting),)) for x in self.chains[-1:]]
            chains = (*self.chains, *last)
            state = replace(self, setting=setting, chains=chains, outcome=Outcome(), fallback=None)
            rest = replace(said, members=said.members[1:], signs=said.signs[1:], clause=Clause())
            return replace(state.take(rest), chains=chains) if rest.signs else state
        if is_taken and inequalities(said.whole):
            supposing(setting, said.whole)
            supposed = (*self.supposed, said.whole)
            return replace(self, supposed=supposed, premise=said, outcome=Outcome())
        return self._supposing(said) if is_taken else None

    def other_chains(self) -> list[Chain]:
        """Those that a line may be meant to go on from, if it does not follow the line above."""
        return []

    def bounds(self) -> list[Chain]:
        """Those that `with equality` may speak of."""
        return [chain for chain in self.chains if directions(*chain.signs)][-1:]

    def approach_of(self, said: Statement) -> Approach | None:
        return said.approach

    def leads_to_its_limit(self, approach: Approach) -> bool:
        return True

    def leads_to_its_rate(self, rate: Member) -> bool:
        """Whether a chain may end in this O(…). If not, nothing rests on it."""
        return False

    def judge(self, chain: Chain, sign: str, member: Member, roles: Roles) -> Self:
        return self.having(compared(chain.members[-1], sign, member, roles))

    def _begin(self, said: Statement, first: Member) -> Self:
        state = replace(self, outcome=Outcome(), fallback=None)
        if said.defines:
            value = said.members[-1 if {*said.signs} == {"="} else 0]
            state = state.defining(said.defines, Member(value, self.setting))
            if said.by_let and not said.signs:
                return replace(state, fallback=first)
        elif not said.signs and self.forgiving:
            state = state if (defined := first.defined()).sound else state.having(Outcome(defined))
        elif not said.signs:
            with suppress(Unchecked):  # in a file, that shows when something is claimed of it
                _ = first.extended
        return replace(state, chains=(*self.chains, Chain((first,))))

    def _go_on(self, said: Statement, member: Member) -> Self:
        others = [Chain((self.fallback,))] if self.fallback else []
        if not self.chains:
            if not others:
                raise Unchecked("there is no line above to compare it with")
            return self._continued(said, *others)
        best, meant = self._continued(said), self.chains[-1]
        if self.lines and self.lines[-1].interrupts:
            best = replace(best, resumed=meant.members[-1])
        for chain in () if best.outcome.accepted else others + self.other_chains():
            state = replace(self._continued(said, chain), resumed=chain.members[-1])
            if state.outcome.accepted:
                return state
            # If it follows from none, the fault is shown against the one that it is most like.
            if best.outcome.verdict is not Verdict.UNCHECKED and (
                _likeness(chain, member) > _likeness(meant, member) + 0.2
            ):
                best, meant = state, chain
        return best

    def _continued(self, said: Statement, *resumed: Chain) -> Self:
        state = replace(self, chains=(*self.chains, *resumed), fallback=None)
        first = Member(said.members[0], self.setting)
        return state._link(said, said.signs[0], first, Roles.ABOVE_AND_THIS)

    def _link(self, said: Statement, sign: str, member: Member, roles: Roles) -> Self:
        *earlier, chain = self.chains
        chains, above = (*earlier, chain.then(sign, member)), chain.members[-1]
        afresh = (*self.chains, Chain((member,), is_a_digression=True))
        is_a_mere_rate = is_a_rate(member) and not self.leads_to_its_rate(member)
        if is_a_rate(member) and said.approach:
            assertions.check_is_a_rate_in(said.approach, member)
        if sign == "≈" or is_a_mere_rate:  # it is checked, but nothing rests on it
            left, right = (x if self.SUPPOSES else x.at_the_best() for x in (above, member))
            outcome = compared(left, sign, right, roles)
            return replace(self, chains=afresh, fallback=above, outcome=outcome)
        if sign != "→" or not (approach := self.approach_of(said)):
            return replace(self.judge(chain, sign, member, roles), chains=chains)
        outcome = assertions.limit_of(above, approach, member)
        if outcome.accepted and not self.leads_to_its_limit(approach):
            return replace(self, chains=afresh, outcome=replace(outcome, note=Note.OTHER_LIMIT))
        return replace(self, chains=chains, outcome=outcome)

    def defining(self, defined: Tree, value: Member) -> Self:
        setting, word = self.setting, defined.label or defined.op
        if word in {*setting.definitions, *setting.functions} - setting.declared:
            was = Member(defined, setting)
            return self.having(compared(was, "=", value, Roles.OLD_AND_NEW_DEFINITION, word))
        check_size(value.tree, setting)
        state = self
        if word == "Z" and "Z" in setting.laws and "Z" not in setting.unfolded(value.tree).names:
            state = self._distributed(value, Tree("Normal", ZERO, ONE))
        elif word in setting.letters and not defined.args:
            return replace(self, setting=taking(setting, word, value.tree))
        elif word in setting.symbols:
            raise InputError(f"{symbol(word)} already has a meaning here; choose another name")
        return replace(state, setting=setting.defining(defined, value.tree))

    def _distributed(self, subject: Member, law: Tree) -> Self:
        worked, outcome = assertions.distributed(subject, law)
        chains = (*self.chains[:-1], *worked, *self.chains[-1:])
        return replace(self, chains=chains, outcome=outcome, fallback=None)

    def _attained(self, said: Statement) -> Outcome:
        if self.adrift or not (bounds := self.bounds()):
            raise Unchecked("there is no checked bound above for it to be attained")
        if not (said.is_claim and (place := assertions.place_in(said.whole, self.setting))):
            raise Unchecked("give one symbol's value, as in: with equality at p = 1/2")
        return assertions.attained(bounds, *place, only_there=said.clause.place == "iff")


def _likeness(chain: Chain, member: Member) -> float:
    ours, theirs = ({*quantity.tree.parts()} for quantity in (chain.members[-1], member))
    return len(ours & theirs) / len(theirs)


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """Those of a file that are not blank, each with its number."""
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    return [(number, line.strip()) for number, line in lines if line.strip()]


def derive(setting: Setting, text: str) -> tuple[Line, ...]:
    """One result for each line of a file that is not blank."""
    texts = [line for _, line in numbered_lines(text)]
    if not texts:
        raise InputError("the file is empty")
    if len(texts) > MOST_LINES:
        raise InputError(f"a derivation may have {MOST_LINES} lines, not {len(texts):,}")
    return Derivation(setting, forgiving=False).add_all(texts).lines
