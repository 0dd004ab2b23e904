"""A class's files, from the pile to the gradebook and all that is to be said about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.changes import changes
from regretlab.classroom.gradebook import Gradebook, Result
from regretlab.classroom.identity import Identities
from regretlab.classroom.marking import Marked, mark_hand_in
from regretlab.classroom.names import file_names
from regretlab.classroom.pile import Finding, Paper, Pile
from regretlab.classroom.review import to_review
from regretlab.classroom.roster import Enrolled, Roster
from regretlab.classroom.similarity import similar


@dataclass(frozen=True)
class Grading:
    pile: Pile
    identities: Identities
    marks: Mapping[Paper, Marked]
    book: Gradebook

    @cached_property
    def changed(self) -> list[Finding]:
        return changes(self.book.assignment, self.book.results, self.marks)

    @property
    def to_review(self) -> list[Finding]:
        return to_review(self.book.results, self.marks)

    def rejected_from(self, student: Enrolled) -> list[str]:
        """The rejected files whose names suggest that they are this student's."""
        files = (file for file, _ in self.pile.rejected)
        return [file for file in files if file_names(file, student.name, student.ids)]

    @cached_property
    def similar(self) -> list[Finding]:
        return similar(self.identities.people, self.marks)


def grade(
    assignment: Assignment,
    pile: Pile,
    roster: Roster | None,
    identities: Identities,
    progress: Callable[[float], object] = lambda _: None,
) -> Grading:
    marks = {}
    for paper in pile.papers:
        marks[paper] = mark_hand_in(assignment, paper.hand_in)
        progress(len(marks) / len(pile.papers))
    results = [Result.of(person, marks) for person in identities.people]
    results.sort(key=lambda result: (result.person.student.key, result.score))
    return Grading(pile, identities, marks, Gradebook(assignment, roster, results))
