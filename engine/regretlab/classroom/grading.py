"""A class's files, from the pile to the gradebook and all that is to be said about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.changes import changes
from regretlab.classroom.gradebook import Gradebook, Result
from regretlab.classroom.identity import Identities
from regretlab.classroom.marking import Marked, mark_hand_in
from regretlab.classroom.pile import Finding, Paper, Pile
from regretlab.classroom.roster import Roster
from regretlab.classroom.similarity import similar


@dataclass(frozen=True)
class Grading:
    pile: Pile
    identities: Identities
    marks: Mapping[Paper, Marked]
    book: Gradebook

    @cached_property
    def changed(self) -> list[Finding]:
        return changes(self.book.assignment, self.marks)

    @property
    def to_review(self) -> list[Finding]:
        """With no checker to ask for a step, a student may have shown it in a way of their own."""
        return [
            Finding(
                [paper.file],
                f"{paper.student.name} reached the goal of {mark.task.title}, stage {number}, by "
                "true lines in which no step was recognised. It earns nothing",
            )
            for result in self.book.results
            for paper, mark in result.counted
            for number, (_, found) in enumerate(mark.stages, 1)
            if paper.hand_in.sources.any_sealed and found and found.lacks_only_a_step
        ]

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
    results = (Result.of(person, marks) for person in identities.people)
    return Grading(pile, identities, marks, Gradebook.of(assignment, roster, results))
