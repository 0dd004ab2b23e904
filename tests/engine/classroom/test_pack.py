import json
from pathlib import Path

import pytest

from regretlab.classroom.assignment import pack
from regretlab.classroom.feedback import page, write_pages
from regretlab.classroom.session import AssignmentSession
from regretlab.classroom.student import Student
from regretlab.labs import files as labs
from regretlab.labs.step_session import Said
from regretlab.labs.steps.base import Question
from regretlab.labs.steps.options import Choice, Order, Prediction, WrongLine
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt
from tests.classroom import graded
from tests.engine.classroom.packs import ANN, both, joined, score
from tests.support import sampled

LAB = """
id = "own"
title = "Own"
minutes = 1
# SECRET comment
[numbers]
a = [2, 3]
secret = "4321 a"
[[step]]
id = "one"
kind = "number"
text = "With a = {a}?"
answer = "secret"
slips = [{ answer = "4321", name = "SECRET slip" }]
solution = "SECRET working"
explain = "SECRET reason"
claims = ["secret > 4321"]
[[step]]
id = "two"
kind = "choice"
text = "Which?"
options = [{ text = "z", answer = true, says = "SECRET" }, { text = "y" }]
"""


def test_nothing_secret_is_in_the_pack_or_the_hand_in():
    whole, sealed = both("lab", LAB)
    text = pack(whole, answers=False)
    assert ("secret" in text.lower(), "4321" in text, sealed.title) == (False, False, whole.title)
    choice = json.loads(sealed.sources.labs["own.toml"])["table"]["step"][1]
    assert choice["options"] == [{"text": "y"}, {"text": "z"}]
    assert "answer" not in json.loads(sealed.sources.labs["own.toml"])["table"]["step"][0]
    assert "SECRET slip" in pack(whole, answers=True)


def test_answers_are_recorded_alike_and_only_the_last_counts():
    whole, sealed = both("lab", LAB)
    lab = (session := joined(sealed)).open(0)
    right = Attempt(text=f"4321*{lab.step.variant.scope.value('a')}")
    lab.step.answer(Attempt(text="1 +"))
    assert lab.step.view().feedback.said is Said.UNREAD
    handed_in = []
    for attempt, points in ((right, 3), (Attempt(text="5"), 0)):
        lab.step.answer(attempt)
        assert (lab.step.view().feedback.said, score(whole, session)) == (Said.RECORDED, points)
        handed_in.append(session.view().work)
        lab.reset_step()
    lab.step.answer(Attempt(text="6"))
    session.absorb(handed_in[0])
    assert [one.text for one in session.view().work.labs["own"]["one"].attempts] == ["6"]
    handed_in[1].labs["own"]["one"].attempts.insert(0, right)
    assert graded(whole, {"a": handed_in[1]}).book.people[0].score == 0


def test_an_answer_edited_after_packing_is_reported():
    sealed = both("lab", LAB)[1]
    now = both("lab", LAB.replace("4321 a", "4322 a"))[0]
    (change,) = graded(now, {"a": joined(sealed).view().work}).changed
    assert "that the pack left out" in change.reason


@pytest.mark.parametrize("name", sampled(labs.bundled_texts(), "two-costs", "ceiling-and-floor"))
def test_a_sealed_lab_done_rightly_earns_every_point(name):
    whole, sealed = both("lab", labs.bundled_texts()[name])
    lab = (session := joined(sealed)).open(0)
    variant = Variant(whole.tasks[0].lab, whole.seed_for(ANN))
    for index, (step, shown) in enumerate(zip(variant.lab.steps, lab.lab.steps, strict=True)):
        lab.open(index)
        right = step.solution(variant)
        if isinstance(step, Order):
            right = Attempt(picks=tuple(map(shown.lines.index, step.lines)))
        elif isinstance(step, Choice | WrongLine | Prediction):
            right = shown.picking([one.text for one in shown.options].index(right.text))
        lab.step.answer(right)
        assert lab.step.view().feedback.said is Said.RECORDED or not isinstance(step, Question)
    assert (session.view().marked.score, score(whole, session)) == (0, 6)


def test_a_corrected_wording_and_an_edited_list_move_no_mark():
    order = '[[step]]\nid = "three"\nkind = "order"\ntext = "?"\nlines = ["So c.", "Then b.", "a"]'
    text = LAB.replace('"z"', '"at zero"').replace('"y"', '"at zero too"') + order
    lab = (session := joined(both("lab", text)[1])).open(0)
    answers = (
        Attempt(f"4321*{lab.step.variant.scope.value('a')}"),
        Attempt("at zero"),
        Attempt(picks=(0, 1, 2)),
    )
    for attempt in answers:
        lab.step.answer(attempt)
        lab.go_on()
    for old, new in (
        ('"at zero"', '"at zero only"'),
        ("Then b", "Then, b"),
        ("[2, 3]", "[7, 8]"),
    ):
        found = graded(both("lab", text.replace(old, new))[0], {"a": session.view().work})
        assert "as it is now for Ann" in found.changed[0].reason
        assert found.book.people[0].score == 6
    now = both("lab", text.replace('"at zero"', '"never"').replace("zero too", "one"))[0]
    (result,) = graded(now, {"a": session.view().work}).book.people
    assert "no longer fits this step: `at zero`" in page(now, result)


def test_a_rewritten_option_is_followed_only_if_that_is_certain():
    text = LAB.replace('"z"', '"The bais grows."').replace('"y"', '"The variance grows."')
    lab = (session := joined(both("lab", text)[1])).open(0)
    lab.open(1)
    lab.step.answer(Attempt("The bais grows."))
    one = text.replace("The bais grows.", "It is unbounded.")
    book = graded(both("lab", one)[0], {"a": session.view().work}).book
    assert book.people[0].score == 3
    assert "Your answer then read: `The bais grows.`" in page(book.assignment, book.people[0])
    two = one.replace("The variance grows.", "The noise grows.")
    found = graded(both("lab", two)[0], {"a": session.view().work})
    assert [x.reason for x in found.book.undecided] == [
        "Lab: Own: step 2 no longer fits its answer"
    ]


@pytest.mark.parametrize(("choices", "points"), [("zy", 0), ("yz", 3)])
def test_of_a_guess_in_each_of_two_files_the_last_counts(choices, points):
    whole, sealed = both("lab", LAB)
    lab, files = (session := joined(sealed)).open(0), {}
    lab.open(1)
    for choice in choices:
        lab.step.answer(Attempt(choice))
        files[choice] = session.view().work
        lab.reset_step()
    assert graded(whole, files).book.people[0].score == points


def test_answers_accepted_after_hand_in_earn_their_marks():
    lab = (session := joined(both("lab", LAB)[1])).open(0)
    for answer in ("4321", "y"):
        lab.step.answer(Attempt(answer))
        lab.go_on()
    scores = []
    for accepted in ((), ('"SECRET slip"',), ('"SECRET slip"', '"y"')):
        text = LAB
        for one in accepted:
            text = text.replace(one, f"{one}, accept = true")
        whole = both("lab", text)[0]
        assert "accept" not in pack(whole, answers=False)
        scores.append(graded(whole, {"a": session.view().work}).book.people[0].score)
    assert scores == [0, 3, 6]


@pytest.mark.parametrize(("wrong", "flagged"), [(4, True), (3, False)])
def test_a_step_that_most_get_wrong_has_its_key_doubted(wrong, flagged):
    whole, sealed = both("lab", LAB)
    files = {}
    for number in range(6):
        session = AssignmentSession(sealed, Student(f"{number}", f"S{number}"), Path("w.pack"))
        (lab := session.open(0)).open(1)
        lab.step.answer(Attempt("y" if number < wrong else "z"))
        files[f"{number}"] = session.view().work
    reasons = [one.reason for one in graded(whole, files).to_review]
    assert reasons == ["Lab: Own, step 2: 4 of 6 are wrong. Check its key"] * flagged


def test_a_slider_moved_after_it_was_recorded_says_so_until_it_is_recorded_again():
    lab = (session := joined(both("lab", labs.example_text("own"))[1])).open(0)
    lab.open(2)
    first, second = {"alpha": 1.08}, {"alpha": 0.8}
    lab.step.answer(Attempt(sliders=first))
    for sliders, said in (
        (second, Said.UNRECORDED),
        (first, Said.RECORDED),
        (second, Said.UNRECORDED),
    ):
        lab.step.slide(sliders)
        view = lab.step.view()
        assert view.feedback.said is said
        assert ("α = 1.08" in view.feedback.text) == (said is Said.RECORDED)
        assert ("answer" in view.actions, "next" in view.actions) == (
            sliders == second,
            sliders == first,
        )
    lab.step.answer(Attempt(sliders=second))
    assert lab.step.view().feedback.said is Said.RECORDED
    assert session.view().work.labs["own"]["tune"].attempts[-1].sliders == second


@pytest.mark.parametrize("sealed", [True, False])
def test_a_pack_handed_out_again_keeps_the_numbers_that_were_answered(sealed):
    lab = joined(both("lab", LAB)[sealed]).open(0)
    had = lab.step.variant.scope.value("a")
    lab.step.answer(Attempt(f"4321*{had}"))
    again = both("lab", LAB.replace("[2, 3]", "[7, 8]"))
    (lab := (session := joined(again[sealed])).open(0)).open(0)
    assert lab.step.view().text == f"With a = {had:g}?"
    found = graded(again[0], {"a": session.view().work})
    assert found.book.people[0].score == 3
    assert ["no longer give them: Ann" in one.reason for one in found.changed] == [True]


def test_a_feedback_page_with_notes_stands_until_it_is_out_of_date(tmp_path):
    whole, sealed = both("lab", LAB)
    lab = (session := joined(sealed)).open(0)
    results = graded(whole, {"a": session.view().work}).book.people
    write_pages(whole, results, folder := tmp_path / "pages")
    (path,) = folder.iterdir()
    path.write_text(noted := path.read_text("utf-8") + "See me.", "utf-8")
    assert (write_pages(whole, results, folder), list(folder.iterdir())) == ([], [path])
    lab.step.answer(Attempt("5"))
    results = graded(whole, {"a": session.view().work}).book.people
    assert (write_pages(whole, results, folder), path.read_text("utf-8")) == ([path], noted)
