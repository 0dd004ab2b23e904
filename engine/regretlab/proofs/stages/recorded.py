"""The stages of a sealed proof. What is written is read, and checked only after handing in."""

from collections.abc import Hashable, Sequence
from typing import Self

from regretlab.checker.conditions import as_worked_out, inequalities
from regretlab.checker.derivation import Derivation
from regretlab.checker.lines import Line
from regretlab.checker.outcomes import Member, Outcome
from regretlab.checker.settings import STARS, Setting
from regretlab.checker.shapes import shape
from regretlab.checker.statements import Statement
from regretlab.notation.tree import INFINITY, Tree, name
from regretlab.proofs.extension import expression
from regretlab.proofs.stages.base import Worked
from regretlab.proofs.stages.best import with_best_value
from regretlab.proofs.stages.chain import still_in
from regretlab.proofs.stages.solve import carried_on, shows_a_step, stands_alone
from regretlab.proofs.stages.words import ExplainStage, ReasonStage
from regretlab.proofs.standing import Need, Standing
from regretlab.store.toml_files import Words


class RecordedLines(Worked, frozen=True, kw_only=True, tag="RecordedLines"):
    start: Words
    lines_look_like: str
    may_use: tuple[str, ...] = ()
    argument: str = ""
    """If given, the start is f of this, and its best value is sought."""
    unknown: str = ""
    """If given, the start is an inequality to be solved for this."""

    def extending(self, setting: Setting) -> Setting:
        setting = super().extending(setting)
        if self.argument:
            return with_best_value(setting, self.argument, expression(self.start, setting))
        return setting.writing(self.unknown, *STARS, "hat") if self.unknown else setting

    def heading(self, setting: Setting) -> Tree:
        start = expression(self.start, setting)
        return Tree("=", Tree("f", name(self.argument)), start) if self.argument else start

    def guide(self) -> str:
        return self.lines_look_like

    def derivation(self, setting: Setting) -> Derivation:
        return _Reading(setting)

    def progress(self, derivation: Derivation, setting: Setting) -> Standing:
        """Whether a line has the form that is asked for says nothing of the answer."""
        lines = [line for line in derivation.lines if line.outcome.accepted]
        said = [statement for line in lines for statement in line.statements]
        start = shape(setting.unfolded(expression(self.start, setting)))
        if not lines:
            return Standing(Need.A_START)
        if self.argument and not any(_gives(self.argument, statement) for statement in said):
            return Standing(Need.THE_BEST_VALUE, (self.argument,))
        if self.unknown and not any(_bounds(self.unknown, statement) for statement in said):
            return Standing(Need.ISOLATION, (self.unknown,))
        if self.may_use:
            lacks = [
                still_in(Member(statement.members[-1], statement.setting), self.may_use)
                for statement in said
                if statement.continues
                or shape(statement.setting.unfolded(statement.members[0])) == start
            ]
            if not lacks:
                return Standing(Need.THE_MAIN_CHAIN, author_says=self.lines_look_like)
            if all(lacks):
                return Standing(Need.FEWER_SYMBOLS, lacks[-1])
        return Standing(Need.WORKING if self._is_an_answer_alone(lines, start) else None)

    def _is_an_answer_alone(self, lines: list[Line], start: Hashable) -> bool:
        if not self.unknown:
            return len(self._forms(lines) - {start}) < 2
        steps, above = list[Tree](), None
        for said in (said for line in lines for said in line.statements):
            whole = carried_on(above, said)
            conditions = as_worked_out(whole.whole)
            above = whole if conditions and whole.signs else None
            if {*whole.signs} == {"="} and not (whole.continues or whole.defines):
                conditions = [Tree("<=", *whole.members[:2])]
            written = map(said.setting.unfolded, conditions)
            steps += [x for x in written if shape(x) != start and self.unknown in x.names]
        return not steps or not shows_a_step(self.unknown, steps, lines[-1].setting)

    def _forms(self, lines: list[Line]) -> set[Hashable]:
        """Each different thing that is written, however it is spelt."""
        return {
            shape(said.setting.unfolded(tree))
            for line in lines
            for said in line.statements
            for tree in said.members
            if tree != name(self.argument)
        }


def _gives(unknown: str, said: Statement) -> bool:
    return name(unknown) in said.members and any(unknown not in x.names for x in said.members)


def _bounds(unknown: str, said: Statement) -> bool:
    conditions = map(said.setting.unfolded, as_worked_out(said.whole) if said.is_claim else ())
    return any(unknown in x.names and stands_alone(unknown, x, said.setting) for x in conditions)


class _Reading(Derivation):
    def step(self, said: Statement, *, opens: bool, leads_on: bool) -> Self:
        if said.defines:
            value = said.members[-1 if {*said.signs} == {"="} else 0]
            return self.defining(said.defines, Member(value, self.setting)).having(Outcome())
        sides = [side for relation in inequalities(said.whole) for side in relation.args]
        for tree in (tree for tree in sides or said.members if tree != INFINITY):
            _ = Member(tree, self.setting).value  # what the checker will refuse is refused now
        return self


class RecordedReason(ReasonStage, frozen=True, kw_only=True, tag="RecordedReason"):
    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        return Standing(None if entries else Need.A_START)


class RecordedWords(ExplainStage, frozen=True, kw_only=True, tag="RecordedWords"):
    model: str = ""


Recorded = RecordedLines | RecordedReason | RecordedWords
