"""A line that has been judged."""

from collections.abc import Iterable
from dataclasses import dataclass

from regretlab.checker.findings import Verdict
from regretlab.checker.outcomes import Member, Note, Outcome
from regretlab.checker.reasons.facts import Why
from regretlab.checker.settings import Setting
from regretlab.checker.statements import Statement, in_one_line

MOST_LINES = 200


@dataclass(frozen=True)
class Line:
    text: str
    setting: Setting
    """As it was before this line."""
    outcome: Outcome
    statements: tuple[Statement, ...] = ()
    """None if it is only a remark, or if the next row goes on with it and holds them all."""
    remark: str = ""
    """Its words, which are not checked. Any mathematics that was LaTeX stands in $…$."""
    resumes: Member | None = None
    """What it goes on from, if that is not the line above."""
    why: Why | None = None
    """A stage gives this to each of its true steps."""
    slip: str = ""
    """The name of the well-known mistake that a false line makes."""

    @property
    def reason(self) -> str:
        """What a person gives as the reason for this step."""
        return self.remark if self.statements else ""

    @property
    def goes_on(self) -> bool:
        """From the line above."""
        steps = [said for said in self.statements if not said.by_let]
        return bool(steps) and steps[0].continues and not self.resumes

    @property
    def interrupts(self) -> bool:
        """A line that goes on cannot be going on from this one."""
        return any(said.law or said.clause.place for said in self.statements[-1:])

    @property
    def is_read(self) -> bool:
        return bool(self.statements) and self.outcome.verdict is not Verdict.UNREAD

    @property
    def read_as(self) -> str:
        return in_one_line(self.statements) if self.is_read else ""


def argument_in(lines: Iterable[Line]) -> list[Line]:
    """The lines that count, less any side calculation that was begun and never went on."""
    kept = [
        line for line in lines if line.outcome.accepted and line.outcome.note is not Note.ADRIFT
    ]
    return [
        line
        for line, after in zip(kept, [*kept[1:], None], strict=False)
        if line.outcome.note is not Note.ON_THE_SIDE or (after and after.goes_on)
    ]
