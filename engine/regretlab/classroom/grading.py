"""A class's files, from the pile to the gradebook and all that is to be said about it."""

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.changes import changes
from regretlab.classroom.gradebook import Gradebook, Result
from regretlab.classroom.identity import Identities
from regretlab.classroom.names import file_names
from regretlab.classroom.pile import Finding, Pile
from regretlab.classroom.review import to_review
from regretlab.classroom.roster import Enrolled
from regretlab.classroom.similarity import similar


class Grading:
    def __init__(self, pile: Pile, identities: Identities, assignment: Assignment) -> None:
        self.pile, self.identities = pile, identities
        results = list(map(Result, identities.people))
        results.sort(key=lambda result: (result.person.student.key, result.score))
        self.book = Gradebook(assignment, identities.roster, results)

    @property
    def changed(self) -> list[Finding]:
        return changes(self.book.results, self.pile.papers)

    @property
    def to_review(self) -> list[Finding]:
        return to_review(self.book.results)

    @property
    def similar(self) -> list[Finding]:
        return similar(self.identities.people)

    def rejected_from(self, student: Enrolled) -> list[str]:
        """The rejected files whose names suggest that they are this student's."""
        files = (file for file, _ in self.pile.rejected)
        return [file for file in files if file_names(file, student.name, student.ids)]
