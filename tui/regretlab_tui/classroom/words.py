"""What is said of an assignment, on screen and in line mode."""

from regretlab.classroom.marking import Marked
from regretlab.classroom.tasks import TaskMark
from regretlab_tui.ui.phrases import counted

STRANGER = "No work is saved here under this ID. If you began earlier, check the ID."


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


def unfinished(marked: Marked) -> str:
    left = sum(not one.finished for one in marked.tasks)
    return f"Unfinished: {left} of {counted(len(marked.tasks), 'task')}. " * bool(left)
