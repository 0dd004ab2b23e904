"""The files that were handed in, and the people whose work they are."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property, partial
from typing import NamedTuple, Self

from regretlab.classroom.assignment import Assignment, Marked
from regretlab.classroom.hand_in import HandIn, Sources
from regretlab.classroom.names import match_key
from regretlab.classroom.roster import Enrolled
from regretlab.classroom.student import MOST_STUDENTS, Student
from regretlab.classroom.submissions import Submission
from regretlab.classroom.tasks.base import TaskMark, WrittenTask
from regretlab.errors import InputError, refusal, shell_words


@dataclass(frozen=True, eq=False)
class Paper:
    file: str
    """It is blank for a student who has the instructor's marks and no hand-in."""
    hand_in: HandIn
    assignment: Assignment
    """As the instructor has it now."""

    @cached_property
    def marked(self) -> Marked:
        return self.assignment.mark(self.hand_in)

    @property
    def student(self) -> Student:
        return self.hand_in.student

    @property
    def seed(self) -> int:
        return self.assignment.seed_for(self.student)


class Counted(NamedTuple):
    """A task's mark, and the files that it comes from."""

    papers: list[Paper]
    mark: TaskMark


@dataclass(eq=False)
class Person:
    """Whoever handed in these files, and their mark for each task."""

    papers: list[Paper]
    enrolled: Enrolled | None = None
    why_unknown: str = ""
    in_conflict: bool = False
    """Another person gave the same ID."""
    likely: Enrolled | None = None
    settled: dict[int, float] = field(default_factory=dict)
    """The instructor's own marks, by the task's place. They are set before any mark is read."""

    @property
    def latest(self) -> Paper:
        return max(reversed(self.papers), key=lambda paper: paper.hand_in.written)

    @property
    def student(self) -> Student:
        return self.latest.student

    @property
    def known_as(self) -> Student:
        """The student, with the nearest of the roster's IDs in place of a mistyped one."""
        typed, ids = self.student, self.enrolled.ids if self.enrolled else ()
        if not ids or match_key(typed.id) in map(match_key, ids):
            return typed
        return Student((get_close_matches(typed.id, ids, 1) or ids)[0][:100], typed.name)

    @property
    def repair(self) -> str:
        """The flags that would give these files to the likely student."""
        if not self.likely:
            return ""
        typed = [paper.file for paper in self.papers] if self.in_conflict else [self.student.id]
        return " ".join(f"--same {shell_words(f'{given}={self.likely.ids[0]}')}" for given in typed)

    @cached_property
    def counted(self) -> list[Counted]:
        """It is by task."""
        counted = []
        for place in range(len(self.papers[0].assignment.tasks)):
            papers, mark = _counted(self.papers, place)
            counted.append(Counted(papers, replace(mark, settled=self.settled.get(place))))
        return counted

    @property
    def tasks(self) -> tuple[TaskMark, ...]:
        return tuple(mark for _, mark in self.counted)

    @property
    def score(self) -> float:
        """It leaves out whatever is undecided."""
        return Marked(self.tasks).score

    @property
    def undecided(self) -> bool:
        return any(mark.undecided for mark in self.tasks)

    @cached_property
    def files(self) -> list[str]:
        return sorted({paper.file for papers, _ in self.counted for paper in papers} - {""})


def _counted(papers: list[Paper], place: int) -> Counted:
    """The newest edit of each step or stage counts, and the best deal or level."""
    oldest_first = sorted(papers, key=lambda paper: paper.hand_in.written)
    marks = {paper: paper.marked.tasks[place] for paper in oldest_first}
    by_merit = sorted(marks, key=lambda paper: (marks[paper].share, paper.marked.score))
    best = Counted(by_merit[-1:], marks[by_merit[-1]])
    if len(papers) == 1 or not isinstance(task := best.mark.task, WrittenTask):
        return best
    merged, places = task.merged(list(marks.values()))
    for paper in reversed(by_merit):
        was_promised = paper.hand_in.earlier and not paper.hand_in.sources.is_sealed(task.file)
        if was_promised and marks[paper].share > merged.share:
            return Counted([paper], marks[paper])
    return Counted([oldest_first[i] for i in sorted(places)] or best.papers, merged)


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


class Pile:
    def __init__(self, assignment: Assignment, files: Iterable[Submission]) -> None:
        self.papers: list[Paper] = []
        """They are sorted from the oldest."""
        self.rejected: list[tuple[str, str]] = []
        """Each file, and why."""
        self.strays = Counter[str]()
        """How many of those are hand-ins for each other assignment."""
        ids, editions = set(), dict[object, Sources]()
        for name, hand_in in files:
            if isinstance(hand_in, InputError):
                self.rejected.append((name, str(hand_in)))
            elif why := refusal(partial(hand_in.check_is_for, assignment.id)):
                self.rejected.append((name, why[0]))
                self.strays[hand_in.assignment] += 1
            else:
                texts = hand_in.sources.assignment, *hand_in.sources.labs.items()
                hand_in.sources = editions.setdefault(texts, hand_in.sources)  # one copy is kept
                self.papers.append(Paper(name, hand_in, assignment))
                ids.add(hand_in.student.key)
            if len(ids) > MOST_STUDENTS:
                raise InputError(f"a class may have {MOST_STUDENTS:,} students, and there are more")
        self.papers.sort(key=lambda paper: paper.hand_in.written)
