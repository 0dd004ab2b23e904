"""What a student has done in a lab. Marks are not stored: they are worked out from this."""

from typing import Annotated, Self

from msgspec import Meta, Struct

from regretlab.store.migrations import flag_answers, mark_earlier_steps
from regretlab.store.parts import Part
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


class StepWork(Part, omit_defaults=True):
    attempts: list[Attempt] = []
    hints: _Count = 0
    moves: Moves = ""
    """The moves of a game in progress."""
    misses: _Count = 0
    """Wrong tries that are not among the attempts: a goal's, and any from before a reset."""
    drawn: dict[str, _Finite] = {}
    """In an instructor's own lab: what its lists had given the student when they answered."""
    picked: list[Attempt] = []
    """Every option that the student was told is wrong."""
    saw_solution: bool = False
    """It was shown before the step was done, which gives up the mark."""
    earlier: bool = False
    """It was begun under an earlier release, which asked for no second digit."""

    @property
    def is_answered(self) -> bool:
        return bool(self.attempts)

    def reset(self) -> None:
        """The numbers stay the same, so what was seen of the answer is not forgotten."""
        self.misses += max(len(self.attempts) - 1, 0)
        if self.attempts:
            self.stamp()
        self.attempts, self.moves, self.draft = [], "", ""

    def keep_what_was_seen(self, older: Self) -> None:
        self.hints, self.misses = max(self.hints, older.hints), max(self.misses, older.misses)
        self.picked += [pick for pick in older.picked if pick not in self.picked]
        self.saw_solution |= older.saw_solution
        self.draft = self.draft or older.draft
        if self.edited == older.edited:
            self.moves = max(self.moves, older.moves, key=len)


class LabWork(Struct):
    seed: _Count
    steps: dict[str, StepWork] = {}
    """By step id. Work on a step that the lab no longer has is kept."""

    def at(self, step_id: str) -> StepWork:
        return self.steps.setdefault(step_id, StepWork())


WORK_FORMAT = Format("lab-work", 3, LabWork, {1: flag_answers, 2: mark_earlier_steps})
