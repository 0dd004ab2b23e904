"""What a solution, a wrong pick and a rough answer earn in an assigned lab."""

from pathlib import Path

import pytest

from regretlab.classroom.feedback import page
from regretlab.classroom.session import AssignmentSession
from regretlab.classroom.student import Student
from regretlab.labs.step_session import Said
from regretlab.labs.work import Attempt
from regretlab.notation.prose import as_markdown
from regretlab.proofs.files import example_text
from tests.classroom import graded
from tests.engine.classroom.packs import both, joined, score

LAB = """
id = "own"
title = "Own"
minutes = 1
[[step]]
id = "chance"
kind = "number"
text = "What is the chance?"
answer = 0.9928
hints = ["It is large."]
[[step]]
id = "which"
kind = "choice"
text = "Which?"
options = [{ text = "a", answer = true }, { text = "b" }, { text = "c" }, { text = "d" }]
"""
WHOLE, SEALED = both("lab", LAB)


def said_after(step, action, *arguments):
    action(*arguments)
    return step.view().feedback.said


@pytest.mark.parametrize(
    ("asked", "said", "points"),
    [(1, Said.HINT, 3), (2, Said.SOLUTION_COSTS, 3), (3, Said.SOLUTION, 0)],
)
def test_a_solution_gives_up_the_mark_after_a_warning(asked, said, points):
    step = (session := joined(WHOLE)).open(0).step
    assert [said_after(step, step.hint) for _ in range(asked)][-1] is said
    step.answer(Attempt("0.99"))
    assert score(WHOLE, session) == points


@pytest.mark.parametrize(("picks", "points"), [("a", 3), ("ba", 2), ("bcba", 1), ("bcda", 0)])
def test_each_wrong_pick_costs_its_share(picks, points):
    (lab := (session := joined(WHOLE)).open(0)).open(1)
    assert lab.step.view().feedback.said is Said.PICKS_COST
    for pick in picks:
        lab.step.answer(Attempt(pick))
    assert score(WHOLE, session) == points


def test_starting_again_wins_nothing_back():
    lab = (session := joined(WHOLE)).open(0)
    for _ in range(3):
        lab.step.hint()
    lab.open(1)
    lab.step.answer(Attempt("b"))
    lab.start_again()
    for answer in ("0.99", "a"):
        lab.step.answer(Attempt(answer))
        lab.go_on()
    assert score(WHOLE, session) == 2


def test_a_wrong_reason_still_costs_after_a_right_one_on_another_computer(monkeypatch, tmp_path):
    whole, files = both("proof", example_text("own"))[0], {}
    for option in (1, 0):
        monkeypatch.setenv("REGRETLAB_HOME", str(tmp_path / str(option)))
        (proof := (session := joined(whole)).open(0)).open(3)
        proof.pick(option)
        files[str(option)] = session.view().work
    assert graded(whole, files).book.people[0].score == 0


@pytest.mark.parametrize(
    ("key", "typed", "said"),
    [
        (0.9928, "1", Said.TOO_ROUGH),
        (0.9928, "p = 1.", Said.TOO_ROUGH),
        (0.9928, "1.0", Said.RIGHT),
        (0.9928, "0.9", Said.WRONG),
        (0.0498, "0.05", Said.TOO_ROUGH),
        (0.0498, "5e-2", Said.TOO_ROUGH),
        (0.0498, "0,050", Said.RIGHT),
        (0.0498, "exp(-3)", Said.RIGHT),
        ('"0.1 + 0.2"', "0.3", Said.RIGHT),
        (-2.01, "-2", Said.TOO_ROUGH),
    ],
)
def test_one_digit_is_enough_only_if_it_is_exact(key, typed, said):
    step = joined(both("lab", LAB.replace("0.9928", str(key)))[0]).open(0).step
    assert said_after(step, step.answer, Attempt(typed)) is said


def test_one_digit_is_undecided_where_no_more_could_be_asked_for():
    (session := joined(SEALED)).open(0).step.answer(Attempt("1"))
    (undecided,) = graded(WHOLE, {"a": session.view().work}).book.undecided
    assert "Step 1: undecided, out of 3" in page(WHOLE, undecided.person)


def test_steps_under_two_ids_are_each_marked_with_their_own_numbers():
    step = '[[step]]\nid = "{}"\nkind = "number"\ntext = "{{a}}?"\nanswer = "a"\n'
    heading = f'id = "own"\ntitle = "Own"\nminutes = 1\nnumbers.a = {list(range(10, 900, 30))}\n'
    whole, files = both("lab", heading + step.format("x") + step.format("y"))[0], {}
    for index, typed in enumerate(["7", "ann"]):
        session = AssignmentSession(whole, Student(typed, "Ann"), Path("w.pack"))
        (lab := session.open(0)).open(index)
        lab.step.answer(Attempt(lab.step.view().text[:-1]))
        files[typed] = session.view().work
    (ann,) = graded(whole, files, "ID,Username,Name\n7,ann,Ann\n").book.people
    assert (ann.score, ann.files) == (6, ["7", "ann"])


def test_feedback_says_why_a_picked_reason_is_wrong():
    whole = both("proof", example_text("own"))[0]
    (proof := (session := joined(whole)).open(0)).open(3)
    proof.pick(1)
    text = page(whole, graded(whole, {"a": session.view().work}).book.people[0])
    assert f"— {as_markdown(proof.proof.stages[3].options[1].says)}" in text


def test_a_students_text_stays_text_in_their_feedback():
    whole = both("proof", example_text("own"))[0]
    (proof := (session := joined(whole)).open(0)).write("= \x1b[2J")
    proof.open(4)
    proof.write("c**2 + v, and c**2, or **this** \x1b[31m")
    text = page(whole, graded(whole, {"a": session.view().work}).book.people[0])
    assert r"c\*\*2 + v, and c\*\*2, or \*\*this\*\*" in text
    assert "\x1b" not in text
