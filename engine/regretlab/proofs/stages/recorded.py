"""The stages of a sealed proof. What is written is read, and checked only after handing in."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from regretlab.checker.conditions import as_worked_out, inequalities
from regretlab.checker.derivation import Derivation, Line, Member, Outcome
from regretlab.checker.findings import Finding, Verdict
from regretlab.checker.settings import Setting
from regretlab.checker.shapes import shape
from regretlab.checker.statements import Statement
from regretlab.notation.tree import Tree, name
from regretlab.notation.writer import symbol
from regretlab.proofs.extension import expression
from regretlab.proofs.stages.base import Standing, Worked
from regretlab.proofs.stages.chain import still_in
from regretlab.proofs.stages.solve import ask_to_isolate, carried_on, shows_a_step, stands_alone
from regretlab.proofs.stages.words import ExplainStage, ReasonStage
from regretlab.store.toml_files import Words

_ANSWER_ALONE = "An answer alone earns nothing. Add a line on the way to it; a remark is not one."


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
        function = (self.argument,), expression(self.start, setting)
        named = {"f": function} if self.argument else {}
        return replace(setting, functions={**setting.functions, **named})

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
        if not lines:
            return Standing(False)
        if ask := self._still_to_find(lines):
            return Standing(False, ask)
        start = shape(setting.unfolded(expression(self.start, setting)))
        if self.may_use and (ask := self._short_of_the_end(lines, start)):
            return Standing(False, ask)
        if self._is_an_answer_alone(lines, start):
            return Standing(False, _ANSWER_ALONE)
        return Standing(True)

    def _short_of_the_end(self, lines: list[Line], start: Hashable) -> str:
        lacks = [
            still_in(Member(said.members[-1], line.setting), self.may_use)
            for line in lines
            for said in line.statements
            if said.continues or shape(line.setting.unfolded(said.members[0])) == start
        ]
        if not lacks:
            return f"That stands on the side. Go on from the start with {self.lines_look_like}"
        return lacks[-1] * all(lacks)

    def _is_an_answer_alone(self, lines: list[Line], start: Hashable) -> bool:
        if not self.unknown:
            return len(self._forms(lines) - {start}) < 2
        steps, above = list[Tree](), None
        for said, setting in ((one, line.setting) for line in lines for one in line.statements):
            whole = carried_on(above, said)
            conditions = as_worked_out(whole.whole)
            above = whole if conditions and whole.signs else None
            if {*whole.signs} == {"="} and not (whole.continues or whole.defines):
                conditions = [Tree("<=", *whole.members[:2])]
            written = (one for one in map(setting.unfolded, conditions) if shape(one) != start)
            steps += [one for one in written if self.unknown in one.names]
        return not steps or not shows_a_step(self.unknown, steps, lines[-1].setting)

    def _forms(self, lines: list[Line]) -> set[Hashable]:
        """Each different thing that is written, however it is spelt."""
        return {
            shape(line.setting.unfolded(tree))
            for line in lines
            for said in line.statements
            for tree in said.members
            if tree != name(self.argument)
        }

    def _still_to_find(self, lines: list[Line]) -> str:
        said = [(one, line.setting) for line in lines for one in line.statements]
        if self.argument and not any(_gives(self.argument, one) for one, _ in said):
            return f"End with {symbol(self.argument)} = …"
        if self.unknown and not any(_bounds(self.unknown, *pair) for pair in said):
            return ask_to_isolate(self.unknown)
        return ""


def _gives(unknown: str, said: Statement) -> bool:
    return name(unknown) in said.members and any(unknown not in one.names for one in said.members)


def _bounds(unknown: str, said: Statement, setting: Setting) -> bool:
    if said.continues or said.defines:
        return False
    conditions = map(setting.unfolded, as_worked_out(said.whole))
    return any(unknown in one.names and stands_alone(unknown, one, setting) for one in conditions)


class _Reading(Derivation):
    def take(self, said: Statement) -> Outcome:
        sides = [side for one in inequalities(said.whole) for side in one.args]
        finite = (tree for tree in sides or said.members if tree != name("inf"))
        for tree in () if said.defines else finite:
            _ = Member(tree, self.setting).value  # what the checker will refuse is refused now
        if said.defines:
            value = said.members[-1 if {*said.signs} == {"="} else 0]
            self._define(said.defines, Member(value, self.setting))
        return Outcome(Finding(Verdict.START))


class RecordedReason(ReasonStage, frozen=True, kw_only=True, tag="RecordedReason"):
    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        return Standing(bool(entries))


class RecordedWords(ExplainStage, frozen=True, kw_only=True, tag="RecordedWords"):
    model: str = ""


Recorded = RecordedLines | RecordedReason | RecordedWords
