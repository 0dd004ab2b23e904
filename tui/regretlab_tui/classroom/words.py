"""What is said of an assignment, on screen and in line mode."""

from regretlab.classroom.marking import Marked
from regretlab.classroom.tasks import TaskMark


def score(marked: Marked) -> str:
    known = sum(one.task.points for one in marked.tasks) - marked.pending
    if not marked.pending:
        return f"{marked.score:g} of {known:g} points"
    later = f"{marked.pending:g} marked later"
    return (
        f"{marked.score:g} of {known:g} points, {later}"
        if known
        else later.replace(" ", " points ", 1)
    )


def points(mark: TaskMark) -> str:
    return f"{'?' if mark.recorded is not None else f'{mark.points:g}'}/{mark.task.points:g}"
