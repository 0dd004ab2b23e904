"""What a class did, with no names in it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regretlab.arrays import Floats
from regretlab.bandit.perfect.grading import Grades, grades_of
from regretlab.bandit.perfect.tables import solve_deal
from regretlab.classroom.assignment import Assignment
from regretlab.classroom.tasks import DealTask, LabTask, ProofTask, TaskMark
from regretlab.labs.scope import Scope
from regretlab.labs.steps.base import Question, Step, StepResult
from regretlab.labs.steps.options import Choice, Order, Prediction, WrongLine
from regretlab.labs.variant import Variant
from regretlab.notation.reader import written
from regretlab.proofs.stages.base import Worked
from regretlab.proofs.stages.words import ReasonStage

_MOST_COUNTS = 15


@dataclass(frozen=True, eq=False)
class DealOverview:
    task: DealTask
    means: tuple[float, float] | None
    etc: Grades
    regrets: Floats
    mistakes: Floats


@dataclass(frozen=True)
class Place:
    """A lab's step, worded with one set of numbers, or a proof's stage."""

    where: str
    text: str
    answer: str = ""
    options: tuple[str, ...] = ()
    """What there was to pick from or to put in order, in an order that gives nothing away."""


@dataclass(frozen=True)
class Poll:
    place: Place
    options: list[tuple[str, int, bool]]
    """Each one's text, its votes, and whether it came true."""


@dataclass(frozen=True)
class Count:
    place: Place
    students: int
    out_of: int
    """Those who tried the step."""
    name: str = ""
    """Of the slip that they made. Without one, it counts all who stumbled."""


@dataclass(frozen=True)
class Reach:
    """How many students have finished a task, and how many more are part of the way through."""

    title: str
    finished: int
    under_way: int
    part_done: float
    """The mean share of its marks that those under way have earned so far."""


@dataclass(frozen=True, eq=False)
class Overview:
    title: str
    students: int
    tasks: list[Reach]
    deals: list[DealOverview]
    polls: list[Poll]
    hardest: list[Count]
    """By the share who did not get it at the first try, unaided, or in a proof at all."""
    slips: list[Count]

    def without_answers(self) -> "Overview":
        """What may be on the projector while students play. A slip's name hints at its answer."""
        polls = [
            Poll(replace(poll.place, answer=""), [(*option[:2], False) for option in poll.options])
            for poll in self.polls
        ]
        hardest = [replace(x, place=replace(x.place, answer="")) for x in self.hardest]
        deals = [replace(deal, means=None) for deal in self.deals]
        return replace(self, deals=deals, polls=polls, hardest=hardest, slips=[])


def overview_of(assignment: Assignment, marks: Sequence[Sequence[TaskMark]]) -> Overview:
    """`marks` has each student's, by task."""
    reached, deals, polls, counts = [], [], [], list[Count]()
    for index, task in enumerate(assignment.tasks):
        own = [tasks[index] for tasks in marks]
        shares = [mark.share for mark in own if mark.is_begun and not mark.finished]
        part_done = sum(shares) / max(len(shares), 1)
        reached.append(
            Reach(task.title, sum(mark.finished for mark in own), len(shares), part_done)
        )
        if isinstance(task, DealTask) and (games := [mark.moves for mark in own if mark.share]):
            deals.append(_deal(task, games))
        if isinstance(task, ProofTask):
            counts += _stage_counts(task, own)
        if not isinstance(task, LabTask):
            continue
        scope = (variant := Variant(task.lab, 0)).scope
        for number, step in enumerate(task.lab.steps, 1):
            where, text = f"{task.lab.title}, step {number}", scope.text(step.text)
            place = Place(where, text, _answer(step, variant), _options(step, scope))
            results = (mark.steps[number - 1] for mark in own)
            tried = [result for result in results if result.marked or result.hints]
            if tried and isinstance(step, Prediction):
                polls.append(_poll(place, step, tried, scope))
            elif tried and isinstance(step, Question):
                if stumbled := sum(bool(result.wrong or result.hints) for result in tried):
                    counts.append(Count(place, stumbled, len(tried)))
                counts += _slips(place, step, tried, scope)
    # By share, discounted a little so that 1 of 1 does not outrank 30 of 40.
    counts.sort(key=lambda count: (-count.students / (count.out_of + 1), -count.students))
    hardest = [count for count in counts if not count.name][:_MOST_COUNTS]
    slips = [count for count in counts if count.name][:_MOST_COUNTS]
    return Overview(assignment.title, len(marks), reached, deals, polls, hardest, slips)


def _deal(task: DealTask, games: list[str]) -> DealOverview:
    debriefs, sigma = [task.game(moves).debrief() for moves in games], task.settings.sigma
    solved = solve_deal(sigma, debriefs[0].deal.tape)
    grades = [grades_of(debrief.you, solved, sigma) for debrief in debriefs]
    regrets, mistakes = np.array([(side.total_regret, side.mistakes) for side in grades]).T
    etc = grades_of(debriefs[0].rival, solved, sigma)
    return DealOverview(task, debriefs[0].means, etc, regrets, mistakes)


def _answer(step: Step, variant: Variant) -> str:
    fill = variant.scope.text
    if isinstance(step, Order):
        return " ".join(f"({n}) {fill(line)}" for n, line in enumerate(step.lines, 1))
    if isinstance(step, Choice | WrongLine):
        earning = [option for option in step.options if option.answer or option.accept]
        if isinstance(step, WrongLine):
            return "\n".join(fill(f"Wrong: {option.text} {option.says}") for option in earning)
        return " Or: ".join(fill(option.text) for option in earning)
    return step.worked(variant) if isinstance(step, Question) else ""


def _options(step: Step, scope: Scope) -> tuple[str, ...]:
    if isinstance(step, WrongLine):
        return tuple(scope.text(option.text) for option in step.options)
    if isinstance(step, Choice):
        return tuple(sorted(scope.text(option.text) for option in step.options))
    return tuple(sorted(map(scope.text, step.lines))) if isinstance(step, Order) else ()


def _stage_place(task: ProofTask, index: int) -> Place:
    stage = task.proof.stages[index]
    lines = [line.read_as for line in task.proof.standing(index, stage.solved()).lines]
    setting = task.proof.settings[index]
    if isinstance(stage, Worked) and (start := stage.heading(setting)):
        lines.insert(0, written(start, setting.vocabulary))
    reasons = [option.text for option in stage.options] if isinstance(stage, ReasonStage) else []
    where = f"{task.proof.title}, stage {index + 1}"
    return Place(where, stage.text, "\n".join(lines or stage.solved()), tuple(sorted(reasons)))


def _stage_counts(task: ProofTask, marks: list[TaskMark]) -> Iterator[Count]:
    """Those who did not finish each stage, and those who chose each wrong reason."""
    for index, stage in enumerate(task.proof.stages):
        tried = [mark.stages[index] for mark in marks if mark.stages[index].entries]
        if unfinished := sum(not attempt.standing.done for attempt in tried):
            yield Count(_stage_place(task, index), unfinished, len(tried))
        for option in stage.options if isinstance(stage, ReasonStage) else ():
            students = sum(option.text in attempt.entries for attempt in tried)
            if students and not option.earns:
                place = _stage_place(task, index)
                yield Count(place, students, len(tried), f"Chose: {option.text}")


def _poll(place: Place, step: Prediction, tried: list[StepResult], scope: Scope) -> Poll:
    votes = Counter(step.picked(result.marked[0][0]) for result in tried if result.marked)
    rows = [(scope.text(pick.text), votes[i], pick.answer) for i, pick in enumerate(step.options)]
    return Poll(place, rows)


def _slips(place: Place, step: Step, tried: list[StepResult], scope: Scope) -> Iterator[Count]:
    by_student = (sorted({verdict.slip for _, verdict in result.marked}) for result in tried)
    made = Counter(slip for slips in by_student for slip in slips if slip)
    verb = "Chose: " if isinstance(step, Choice) else ""
    verb = "Blamed: " if isinstance(step, WrongLine) else verb
    for name, students in made.items():
        text = scope.text(name)
        if isinstance(step, Choice) and text != name:  # each student saw other figures
            says = next(option.says for option in step.options if option.text == name)
            text = f"{text.rstrip('.')}, or its like with their numbers. {scope.text(says)}".strip()
        yield Count(place, students, len(tried), verb + text)
