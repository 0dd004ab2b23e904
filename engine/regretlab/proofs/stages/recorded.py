"""The stages of a sealed proof. What is written is read, and checked only after handing in."""

from collections.abc import Sequence
from dataclasses import replace

from regretlab.notation.tree import Tree, name
from regretlab.proofs.derivation import Derivation, Member, Outcome
from regretlab.proofs.extension import expression
from regretlab.proofs.findings import Finding, Verdict
from regretlab.proofs.settings import Setting
from regretlab.proofs.stages.base import Standing, Worked
from regretlab.proofs.stages.chain import still_in
from regretlab.proofs.stages.words import ExplainStage, ReasonStage
from regretlab.proofs.statements import Statement
from regretlab.store.toml_files import Words


class RecordedLines(Worked, frozen=True, kw_only=True, tag="RecordedLines"):
    start: Words
    lines_look_like: str
    may_use: tuple[str, ...] = ()
    argument: str = ""
    """If given, the start is f of this."""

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
        lines = (line for line in derivation.lines if line.outcome.accepted)
        ends = [Member(one.members[-1], line.setting) for line in lines for one in line.statements]
        lacks = [still_in(end, self.may_use) * bool(self.may_use) for end in ends]
        return Standing(False, lacks[-1]) if lacks and all(lacks) else Standing(bool(lacks))


class _Reading(Derivation):
    def take(self, said: Statement) -> Outcome:
        finite = (tree for tree in said.members if tree != name("inf"))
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
