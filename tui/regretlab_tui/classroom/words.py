"""What is said of an assignment, on screen and in line mode."""

from typing import cast

from regretlab.classroom.assignment import Marked
from regretlab.classroom.overview import Overview
from regretlab.classroom.session import AssignmentView, Joining
from regretlab.classroom.tasks import TaskMark
from regretlab.course.outline import Activity, Kind
from regretlab_tui.ui.phrases import counted

ASSIGNED = "This is one of its tasks. Give your ID, and your work on it counts."
STRANGER = "No work is saved here under this ID. If you began earlier, check the ID."


def score(marked: Marked) -> str:
    known = sum(mark.task.points for mark in marked.tasks) - marked.pending
    if marked.pending and not known:
        return f"{marked.pending:g} points marked later"
    later = f", and {marked.pending:g} more marked later" if marked.pending else ""
    return f"{marked.score:g} of {known:g} points{later}"


def status(mark: TaskMark) -> tuple[str, str]:
    """How far a task has got, and its points, for the columns of a checklist."""
    points = f"{mark.points:g}" if mark.recorded is None else "?"
    points += "+?" if mark.undecided and mark.recorded is None else ""
    return mark.status if mark.medal is None else mark.medal.stars, f"{points}/{mark.task.points:g}"


def status_aloud(mark: TaskMark) -> str:
    reached = mark.status if mark.medal is None else f"{mark.medal:d} of 3 stars"
    points = f"{mark.points:g} of" if mark.recorded is None else "marked later, out of"
    parts = reached, f"{points} {mark.task.points:g} points", doubts(mark)
    return ", ".join(filter(None, parts))


def doubts(mark: TaskMark) -> str:
    return f"your instructor will judge it: {'; '.join(mark.doubts)}" if mark.undecided else ""


def unfinished(marked: Marked) -> str:
    left = sum(not mark.finished for mark in marked.tasks)
    return f"Unfinished: {left} of {counted(len(marked.tasks), 'task')}. " if left else ""


def parting(view: AssignmentView) -> str:
    state = "You have not written a file to hand in here."
    if view.written and view.changed_since:
        state = f"{view.written} lacks your latest work. Write it again before you upload it."
    elif view.written:
        state = f"The file to upload is {view.written}"
    return f"{state}\nTo carry on, run regretlab and give your ID, {view.work.student.id}."


def activity_wanted(joining: Joining) -> Activity:
    kind, _, name = joining.wanted.partition("/")
    return Activity(cast(Kind, kind), name)


def joined(overview: Overview) -> str:
    if not overview.students:
        return "Waiting for the first student to join."
    verb = "has" if overview.students == 1 else "have"
    return f"{counted(overview.students, 'student')} {verb} joined."
