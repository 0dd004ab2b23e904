"""Points, worked out from the assignment and from what the student typed and played."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.tasks import TaskMark
from regretlab.labs.checking import mistakes_with
from regretlab.labs.variant import Variant


@dataclass(frozen=True)
class Marked:
    tasks: tuple[TaskMark, ...]

    @property
    def score(self) -> float:
        return round(sum(mark.points for mark in self.tasks), 2)

    @property
    def pending(self) -> float:
        """The points of tasks that only the instructor can mark."""
        return sum(mark.task.points for mark in self.tasks if mark.recorded is not None)


def mark_hand_in(assignment: Assignment, hand_in: HandIn) -> Marked:
    seed = assignment.seed_for(hand_in.student)
    return Marked(tuple(task.mark(hand_in, seed) for task in assignment.tasks))


def mistakes_met(assignment: Assignment, hand_ins: Iterable[HandIn]) -> Iterator[str]:
    """Check the instructor's own labs with these students' numbers. A mistake may cost marks."""
    seeds = [assignment.seed_for(hand_in.student) for hand_in in hand_ins]
    for task in assignment.own_labs:
        mistakes = mistakes_with(task.lab, (Variant(task.lab, seed) for seed in seeds))
        yield from (f"{task.file}: {mistake}" for mistake in mistakes)
