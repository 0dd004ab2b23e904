"""Points, worked out from the assignment and from what the student typed and played."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.tasks import LabTask, TaskMark
from regretlab.labs.checking import check_lab, mistakes_met_by


def total(tasks: Iterable[TaskMark]) -> float:
    return round(sum(one.points for one in tasks), 2)


@dataclass(frozen=True)
class Marked:
    hand_in: HandIn
    tasks: tuple[TaskMark, ...]

    @property
    def score(self) -> float:
        return total(self.tasks)

    @property
    def pending(self) -> float:
        """The points of tasks that only the instructor can mark."""
        return sum(one.task.points for one in self.tasks if one.recorded is not None)


def mark_hand_in(assignment: Assignment, hand_in: HandIn) -> Marked:
    seed = assignment.seed_for(hand_in.student)
    return Marked(hand_in, tuple(task.mark(hand_in, seed) for task in assignment.tasks))


def mistakes_met(assignment: Assignment, hand_ins: Iterable[HandIn]) -> Iterator[str]:
    """In the instructor's own labs, with these students' numbers. Each may have cost marks."""
    seeds = [assignment.seed_for(one.student) for one in hand_ins]
    for task in _own_labs(assignment):
        yield from (f"{task.file}: {mistake}" for mistake in mistakes_met_by(task.lab, seeds))


def mistakes_in_own_labs(assignment: Assignment) -> Iterator[str]:
    """All that `lab check` finds. Reading an assignment tries only a few students' numbers."""
    for task in _own_labs(assignment):
        yield from (f"{task.file}: {mistake}" for mistake in check_lab(task.text))


def _own_labs(assignment: Assignment) -> Iterator[LabTask]:
    return (task for task in assignment.tasks if isinstance(task, LabTask) and task.file)
