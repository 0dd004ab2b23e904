"""A student's answers and moves, as they are handed in. It holds no score and no rewards."""

from copy import deepcopy
from datetime import datetime
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from regretlab.classroom.student import Student
from regretlab.duel.level import Entry
from regretlab.errors import InputError, quoted
from regretlab.labs.work import Moves, StepWork
from regretlab.proofs.work import StageWork
from regretlab.store.migrations import flag_answers, upgrade_hand_in_2
from regretlab.store.parts import Part, merge_into, without_drafts
from regretlab.store.records import Format, check_date
from regretlab.store.sealed import is_sealed

_Part = TypeVar("_Part", bound=Part)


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
    earlier: bool = False
    """An earlier release wrote it, which promised that a student's best file counts."""

    def __post_init__(self) -> None:
        check_date(self.written)

    @property
    def has_earlier_work(self) -> bool:
        """Whether any of it was done under an earlier release, whose rules it keeps."""
        steps = (step.earlier for lab in self.labs.values() for step in lab.values())
        stages = (stage.earlier for proof in self.proofs.values() for stage in proof.values())
        return self.earlier or any(steps) or any(stages)

    def lacks_some_of(self, now: "HandIn") -> bool:
        """Whether handing in the work as it is now would add anything to this."""
        rest = [(x.student, x.deals, x.levels, x.sources) for x in (self, now)]
        return rest[0] != rest[1] or _adds(now.labs, self.labs) or _adds(now.proofs, self.proofs)

    def check_is_for(self, assignment_id: str) -> None:
        if self.assignment != assignment_id:
            raise InputError(f"it is for another assignment, {quoted(self.assignment)}")


def _adds(tasks: dict[str, dict[str, _Part]], to: dict[str, dict[str, _Part]]) -> bool:
    for key, parts in tasks.items():
        merge_into(merged := deepcopy(to.get(key, {})), parts)
        if without_drafts(merged) != without_drafts(to.get(key, {})):
            return True
    return False


class DealWork(Struct):
    moves: Moves


HAND_IN_FORMAT = Format("hand-in", 3, HandIn, {1: flag_answers, 2: upgrade_hand_in_2})
PACK_FORMAT = Format("pack", 2, Sources)
DEAL_FORMAT = Format("deal-work", 1, DealWork)
