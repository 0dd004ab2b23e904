"""An assignment of one task, with its answers and without."""

from pathlib import Path

from regretlab.classroom.assignment import assignment_in, pack, read_assignment
from regretlab.classroom.hand_in import PACK_FORMAT
from regretlab.classroom.session import AssignmentSession
from regretlab.classroom.student import Student
from tests.classroom import graded

ANN = Student("7", "Ann")


def both(kind, text):
    """The instructor's assignment, and the students'."""
    task = f'[[task]]\nkind = "{kind}"\nfile = "own.toml"\npoints = 6 # SECRET\n'
    whole = read_assignment(f'id = "w"\ntitle = "W \\"1\\" 😀"\n{task}', lambda _: text)
    return whole, assignment_in(PACK_FORMAT.decode(pack(whole, answers=False)))


def joined(assignment):
    return AssignmentSession(assignment, ANN, Path("w.pack"))


def score(whole, session):
    found = graded(whole, {"a": session.view().work})
    assert found.changed == []
    return found.book.people[0].score
