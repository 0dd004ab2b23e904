"""A student's answers and moves, as they are handed in. It holds no score and no rewards."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from regretlab.classroom.student import Student
from regretlab.duel.level import Entry
from regretlab.errors import InputError, quoted
from regretlab.labs.work import Moves, StepWork
from regretlab.proofs.work import StageWork
from regretlab.store.migrations import flag_answers, respell_flagged
from regretlab.store.records import Format, check_date
from regretlab.store.sealed import is_sealed


class Sources(Struct, frozen=True):
    """The text of an assignment, and of the instructor's own labs and proofs by file name."""

    assignment: str
    labs: dict[str, str]

    def lab_text(self, name: str) -> str:
        if name not in self.labs:
            raise HAND_IN_FORMAT.damaged(f"it lacks the file {quoted(name)}")
        return self.labs[name]

    def is_sealed(self, name: str) -> bool:
        """Whether that file's answers were withheld, so that only a last answer counts."""
        return is_sealed(self.labs.get(name, ""))

    @property
    def any_sealed(self) -> bool:
        return any(map(self.is_sealed, self.labs))


class HandIn(Struct):
    assignment: str
    student: Student
    written: Annotated[datetime, Meta(tz=True)]
    labs: dict[str, dict[str, StepWork]]
    deals: dict[str, Moves]
    """The moves in each deal, by its seed."""
    levels: dict[str, Entry]
    sources: Sources
    """So that the work can go on elsewhere. Grading takes no answer or points from them."""
    proofs: dict[str, dict[str, StageWork]] = {}

    def __post_init__(self) -> None:
        check_date(self.written)

    def check_is_for(self, assignment_id: str) -> None:
        if self.assignment != assignment_id:
            raise InputError(f"it is for another assignment, {quoted(self.assignment)}")


class DealWork(Struct):
    moves: Moves


HAND_IN_FORMAT = Format("hand-in", 3, HandIn, {1: flag_answers, 2: respell_flagged})
PACK_FORMAT = Format("pack", 1, Sources)
DEAL_FORMAT = Format("deal-work", 1, DealWork)
