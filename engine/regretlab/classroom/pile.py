"""The files that were handed in, less those that cannot be marked."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.hand_in import HandIn, Sources
from regretlab.classroom.marking import Marked, mark_hand_in
from regretlab.classroom.student import MOST_STUDENTS, Student
from regretlab.classroom.submissions import Submission
from regretlab.errors import InputError


@dataclass(frozen=True, eq=False)
class Paper:
    file: str
    hand_in: HandIn
    assignment: Assignment
    """As the instructor has it now."""

    @cached_property
    def marked(self) -> Marked:
        return mark_hand_in(self.assignment, self.hand_in)

    @property
    def student(self) -> Student:
        return self.hand_in.student

    @property
    def seed(self) -> int:
        return self.assignment.seed_for(self.student)


def students_of(papers: Iterable[Paper]) -> list[str]:
    """Each student's name, once however many files they have."""
    students = {(paper.student.name, paper.student.key) for paper in papers}
    return [name for name, _ in sorted(students)]


def names_of(papers: Iterable[Paper]) -> str:
    return ", ".join(students_of(papers))


@dataclass(frozen=True)
class Finding:
    """Something about these files that the instructor should know."""

    files: list[str]
    reason: str

    @classmethod
    def about(cls, papers: Iterable[Paper], reason: str) -> Self:
        return cls([paper.file for paper in papers], reason)


@dataclass(frozen=True)
class Pile:
    papers: list[Paper]
    """They are sorted from the oldest."""
    rejected: list[tuple[str, str]]
    """Each file, and why."""
    strays: Counter[str]
    """How many of those are hand-ins for each other assignment."""


def sort_pile(assignment: Assignment, files: Iterable[Submission]) -> Pile:
    papers, rejected, ids, strays = [], [], set(), Counter[str]()
    editions: dict[object, Sources] = {}
    for name, hand_in in files:
        try:
            if isinstance(hand_in, InputError):
                raise hand_in
            hand_in.check_is_for(assignment.id)
        except InputError as error:
            rejected.append((name, str(error)))
            if isinstance(hand_in, HandIn):
                strays[hand_in.assignment] += 1
            continue
        texts = hand_in.sources.assignment, *hand_in.sources.labs.items()
        hand_in.sources = editions.setdefault(texts, hand_in.sources)  # so that one copy is kept
        papers.append(Paper(name, hand_in, assignment))
        ids.add(hand_in.student.key)
        if len(ids) > MOST_STUDENTS:
            raise InputError(f"a class may have {MOST_STUDENTS:,} students, and there are more")
    return Pile(sorted(papers, key=lambda paper: paper.hand_in.written), rejected, strays)
