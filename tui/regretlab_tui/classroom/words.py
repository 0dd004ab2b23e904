"""What is said of an assignment, on screen and in line mode."""

import shlex
from pathlib import Path

from regretlab.classroom.marking import Marked
from regretlab.classroom.session import AssignmentView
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


def parting(view: AssignmentView, opened_from: Path) -> str:
    student, state = view.work.student, "You have not written a file to hand in here."
    if view.written and view.changed_since:
        state = f"{view.written} lacks your latest work. Write it again before you upload it."
    elif view.written:
        state = f"The file to upload is {view.written}"
    again = shlex.join([str(opened_from), "--id", student.id, "--name", student.name])
    return f"{state}\nTo carry on: regretlab class join {again}"
