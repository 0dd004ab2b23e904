"""Simulated students, whose hand-ins earn known scores."""

from datetime import UTC, datetime, timedelta

import numpy as np

from regretlab.bandit.policies import EpsilonGreedy
from regretlab.classroom import assignment as assignments
from regretlab.classroom.gradebook import Grading
from regretlab.classroom.hand_in import HAND_IN_FORMAT, HandIn
from regretlab.classroom.identity import Identities
from regretlab.classroom.pile import Pile
from regretlab.classroom.roster import read_roster
from regretlab.classroom.student import Student
from regretlab.classroom.tasks import DealTask, LabTask
from regretlab.duel.level import Entry
from regretlab.labs.files import example_text
from regretlab.labs.scenes.bandit import GameState
from regretlab.labs.steps.algebra import Algebra
from regretlab.labs.steps.options import Choice, Prediction, WrongLine
from regretlab.labs.steps.typed import Number
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt, StepWork

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def example_week():
    return assignments.read_assignment(assignments.example_text("week"), str)


def own_week():
    """Its second task is the instructor's own lab, and it withholds solutions."""
    text = assignments.example_text("week").replace('name = "skill-or-luck"', 'file = "own.toml"')
    text = text.replace("show_solutions = true", "show_solutions = false")
    return assignments.read_assignment(text, lambda _: example_text("own"))


def hand_in(assignment, student_id, name="A Student", *, tasks=None, minutes=0):
    """The first `tasks` tasks are done in full, some steps after a wrong try."""
    student, written = Student(student_id, name), NOON + timedelta(minutes=minutes)
    found = HandIn(assignment.id, student, written, {}, {}, {}, assignment.sources)
    rng = np.random.default_rng(seed := assignment.seed_for(student))
    for task in assignment.tasks[:tasks]:
        if isinstance(task, LabTask):
            variant = Variant(task.lab, seed)
            found.labs[task.key] = {step.id: _work(variant, step, rng) for step in task.lab.steps}
        elif isinstance(task, DealTask):
            style = EpsilonGreedy(rng.random() / 2)
            found.deals[task.key] = GameState(task.settings, task.seed).played_by(style).moves
        else:
            found.levels[task.key] = Entry(f"shrink:{rng.integers(40, 80) / 100}")
    return found


def _work(variant, step, rng):
    tries = []
    if isinstance(step, Prediction | Choice | WrongLine):
        tries = [step.picking(int(rng.integers(len(step.options))))]
    elif isinstance(step, Number | Algebra) and step.slips and rng.random() < 0.5:
        slip = step.slips[rng.integers(len(step.slips))].answer
        tries = [
            Attempt(text=slip if isinstance(step, Algebra) else str(variant.scope.value(slip)))
        ]
    return StepWork([*tries, step.solution(variant)])


def write(path, found):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(HAND_IN_FORMAT.encode(found), "utf-8")
    return path


def graded(assignment, files, roster="", same=None):
    """`files` has hand-ins by name. Each goes through JSON, as a real one does."""
    enrolled = read_roster(roster.encode(), [x.student for x in files.values()]) if roster else None
    read = (
        (name, HAND_IN_FORMAT.decode(HAND_IN_FORMAT.encode(one))) for name, one in files.items()
    )
    pile = Pile(assignment, read)
    return Grading(pile, Identities(pile.papers, enrolled, same or {}), assignment)
