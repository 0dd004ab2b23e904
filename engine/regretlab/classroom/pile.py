"""The files that were handed in, less those that cannot be marked."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from regretlab.classroom.hand_in import HandIn, Sources
from regretlab.classroom.student import MOST_STUDENTS, Student
from regretlab.classroom.submissions import Submission
from regretlab.errors import InputError


@dataclass(frozen=True, eq=False)
class Paper:
    file: str
    hand_in: HandIn

    @property
    def student(self) -> Student:
        return self.hand_in.student


def students_of(papers: Iterable[Paper]) -> list[str]:
    """Each student's name, once however many files they have."""
    return [
        name for name, _ in sorted({(paper.student.name, paper.student.key) for paper in papers})
    ]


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


def sort_pile(assignment_id: str, files: Iterable[Submission]) -> Pile:
    papers, rejected, ids, strays = [], [], set(), Counter[str]()
    editions: dict[object, Sources] = {}
    for name, hand_in in files:
        try:
            if isinstance(hand_in, InputError):
                raise hand_in
            hand_in.check_is_for(assignment_id)
        except InputError as error:
            rejected.append((name, str(error)))
            if isinstance(hand_in, HandIn):
                strays[hand_in.assignment] += 1
            continue
        texts = hand_in.sources.assignment, *hand_in.sources.labs.items()
        hand_in.sources = editions.setdefault(texts, hand_in.sources)  # so that one copy is kept
        papers.append(Paper(name, hand_in))
        ids.add(hand_in.student.key)
        if len(ids) > MOST_STUDENTS:
            raise InputError(f"a class may have {MOST_STUDENTS:,} students, and there are more")
    return Pile(sorted(papers, key=lambda paper: paper.hand_in.written), rejected, strays)
