"""Whatever a student does, on however many computers, their mark is that of their latest work."""

import os
import random
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from regretlab.classroom.assignment import for_students, open_assignment, read_assignment
from regretlab.classroom.hand_in import HAND_IN_FORMAT
from regretlab.classroom.session import Joining
from regretlab.labs.step_session import Said
from regretlab.labs.work import Attempt
from regretlab.proofs.files import example_text
from tests.classroom import graded
from tests.engine.classroom.packs import ANN
from tests.support import sampled

NUMBER = '[[step]]\nid = "{}"\nkind = "number"\ntext = "{{a}}?"\nanswer = "11 a"\n'
LAB = f"""
id = "lab"
title = "Lab"
minutes = 1
numbers = {{ a = [2, 3, 5] }}
{NUMBER.format("first")}{NUMBER.format("second")}
[[step]]
id = "choice"
kind = "choice"
text = "Which?"
options = [{{ text = "a", answer = true }}, {{ text = "b" }}, {{ text = "c" }}]
"""
WEEK = """
id = "w"
title = "W"
show_solutions = {}
task = [
    {{ kind = "lab", file = "lab", points = 3 }},
    {{ kind = "proof", file = "proof", points = 4 }},
]
"""
FILES = {"lab": LAB, "proof": example_text("own")}
CHOICE = 2


@dataclass
class Model:
    """What one computer or one file holds. Each step and each stage is worth a point."""

    right: dict = field(default_factory=dict)
    """By step or stage: the turn of its last edit, and whether that left it right."""
    revealed: set = field(default_factory=set)
    wrong_picks: set = field(default_factory=set)

    def plus(self, other):
        keys = self.right.keys() | other.right.keys()
        right = {key: max(x.right.get(key, (-1, False)) for x in (self, other)) for key in keys}
        return Model(right, self.revealed | other.revealed, self.wrong_picks | other.wrong_picks)

    @property
    def points(self):
        worth = {("step", CHOICE): 1 - len(self.wrong_picks) / 2} | dict.fromkeys(self.revealed, 0)
        return sum(worth.get(key, 1) for key, (_, right) in self.right.items() if right)


class Term:
    """One student's work through the real sessions, beside a model of it."""

    def __init__(self, folder, seed, *, keys):
        self.folder, self.dice, self.keys = folder, random.Random(seed), keys
        self.week = read_assignment(WEEK.format(str(keys).lower()), FILES.get)
        self.computers, self.files, self.uploads, self.turn = {}, {}, [], 0
        self.go_to_another_computer()

    def go_to_another_computer(self):
        self.place = self.folder / self.dice.choice("ABC")
        self.place.mkdir(exist_ok=True)
        os.environ["REGRETLAB_HOME"] = str(self.place / "home")
        self.computers.setdefault(self.place, Model())
        self.rejoin()

    @property
    def here(self):
        return self.computers[self.place]

    def rejoin(self):
        self.session = Joining(for_students(self.week), Path("w.pack")).join(ANN)

    def carry_on_from_a_hand_in(self):
        if self.uploads:
            path, model = self.dice.choice(self.uploads)
            assignment, hand_in = open_assignment(path)
            self.session = Joining(assignment, path).join(ANN)
            self.session.absorb(hand_in)
            self.computers[self.place] = self.here.plus(model)

    def hand_in(self):
        self.session.hand_in(self.place)
        upload = self.folder / f"upload-{self.turn}.json"
        upload.write_bytes(self.session.view().written.read_bytes())
        self.uploads.append((upload, self.here.plus(Model())))

    def _step(self):
        (lab := self.session.open(0)).open(index := self.dice.randrange(3))
        return lab, index

    def answer_a_step(self):
        (lab, index), right = self._step(), self.dice.random() < 0.6
        if lab.step.view().done:
            lab.reset_step()
        if index == CHOICE:
            lab.step.answer(lab.step.step.picking(pick := 0 if right else self.dice.choice([1, 2])))
            self.here.wrong_picks |= {pick} if self.keys and not right else set()
        else:
            lab.step.answer(Attempt(f"{11 if right else 17}*{lab.step.variant.scope.value('a')}"))
        self.here.right["step", index] = self.turn, right

    def reset_a_step(self):
        lab, index = self._step()
        if lab.step.view().done:
            lab.reset_step()
            self.here.right["step", index] = self.turn, False

    def see_a_solution(self):
        lab, index = self._step()
        lab.step.hint()
        lab.step.hint()
        if lab.step.view().feedback.said is Said.SOLUTION:
            self.here.revealed.add(("step", index))

    def half_type_an_answer(self):
        self._step()[0].step.put_aside("12 +")

    def _stage(self):
        (proof := self.session.open(1)).open(index := self.dice.randrange(3))
        return proof, index, self.week.tasks[1].proof.stages[index].solved()

    def write_a_stage(self):
        proof, index, solution = self._stage()
        proof.clear()
        for line in solution:
            proof.write(line)
        self.here.right["stage", index] = self.turn, True

    def delete_a_line(self):
        proof, index, _ = self._stage()
        if lines := proof.view().entries[index]:
            proof.write("", len(lines) - 1)
            self.here.right["stage", index] = self.turn, False

    def check(self):
        now = {"now": self.session.view().work}
        assert graded(self.week, now).book.people[0].score == self.here.points
        if self.uploads:
            files = {p.name: HAND_IN_FORMAT.decode(p.read_bytes()) for p, _ in self.uploads}
            latest = Model()
            for _, model in self.uploads:
                latest = latest.plus(model)
            assert graded(self.week, files).book.people[0].score == latest.points


MOVES = {
    Term.answer_a_step: 6,
    Term.reset_a_step: 2,
    Term.see_a_solution: 0.5,
    Term.half_type_an_answer: 1,
    Term.write_a_stage: 4,
    Term.delete_a_line: 2,
    Term.hand_in: 3,
    Term.rejoin: 1,
    Term.go_to_another_computer: 2,
    Term.carry_on_from_a_hand_in: 2,
}


@pytest.mark.parametrize("keys", [True, False])
@pytest.mark.parametrize("seed", sampled(range(40), 0, 1, 2))
def test_the_mark_is_that_of_the_latest_work(seed, keys, tmp_path):
    term = Term(tmp_path, seed, keys=keys)
    for move in term.dice.choices(list(MOVES), list(MOVES.values()), k=60):
        term.turn += 1
        move(term)
        term.check()
