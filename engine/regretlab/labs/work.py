"""What a student has done in a lab. Marks are not stored: they are worked out from this."""

from typing import Annotated

from msgspec import Meta, Struct

from regretlab.store.migrations import flag_answers, respell_flagged
from regretlab.store.records import Format

Moves = Annotated[str, Meta(pattern=r"\A[12]{0,1000}\Z")]
_Count = Annotated[int, Meta(ge=0)]
_Finite = Annotated[float, Meta(ge=-1e300, le=1e300)]


class Attempt(Struct, frozen=True, omit_defaults=True):
    text: str = ""
    """What was typed, the option as the file has it, or a game's moves."""
    picks: tuple[_Count, ...] = ()
    """Options or lines by their place in the file, or each N picked."""
    sliders: dict[str, _Finite] = {}


class StepWork(Struct, omit_defaults=True):
    attempts: list[Attempt] = []
    hints: _Count = 0
    moves: Moves = ""
    """The moves of a game in progress."""
    misses: _Count = 0
    """Wrong tries that are not among the attempts: a goal's, and any from before a reset.

    In a sealed lab it counts the times that the answer was withdrawn.
    """
    drawn: dict[str, _Finite] = {}
    """In an instructor's own lab: what its lists had given the student when they answered."""

    def reset(self) -> None:
        """The numbers stay the same, so what was seen of the answer is not forgotten."""
        self.misses += max(len(self.attempts) - 1, 0)
        self.attempts, self.moves = [], ""


class LabWork(Struct):
    seed: _Count
    steps: dict[str, StepWork] = {}
    """By step id. Work on a step that the lab no longer has is kept."""

    def at(self, step_id: str) -> StepWork:
        return self.steps.setdefault(step_id, StepWork())


WORK_FORMAT = Format("lab-work", 3, LabWork, {1: flag_answers, 2: respell_flagged})


def merge_into(work: LabWork, steps: dict[str, StepWork]) -> None:
    """Add work that was done elsewhere, and lose none that is here."""
    for step_id, theirs in steps.items():
        ours = work.at(step_id)
        ours.attempts += [attempt for attempt in theirs.attempts if attempt not in ours.attempts]
        ours.hints, ours.misses = max(ours.hints, theirs.hints), max(ours.misses, theirs.misses)
        ours.moves = max(ours.moves, theirs.moves, key=len)
        ours.drawn = ours.drawn or theirs.drawn


def merge_sealed(work: LabWork, steps: dict[str, StepWork]) -> None:
    """Only one answer counts, so the one that has been changed more often stays."""
    for step_id, theirs in steps.items():
        ours = work.at(step_id)
        if (theirs.misses, bool(theirs.attempts)) > (ours.misses, bool(ours.attempts)):
            ours.attempts, ours.misses = list(theirs.attempts), theirs.misses
            ours.drawn = theirs.drawn
        ours.hints = max(ours.hints, theirs.hints)
        ours.moves = max(ours.moves, theirs.moves, key=len)
