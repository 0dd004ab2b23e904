"""What is said of an assignment, on screen and in line mode."""

from regretlab.classroom.marking import Marked
from regretlab.classroom.tasks import TaskMark


def score(marked: Marked) -> str:
    known = sum(one.task.points for one in marked.tasks) - marked.pending
    if not marked.pending:
        return f"{marked.score:g} of {known:g} points"
    return (
        f"{marked.score:g} of {known:g} points, and {marked.pending:g} more marked later"
        if known
        else f"{marked.pending:g} points marked later"
    )


def points(mark: TaskMark) -> str:
    return f"{'?' if mark.recorded is not None else f'{mark.points:g}'}/{mark.task.points:g}"
