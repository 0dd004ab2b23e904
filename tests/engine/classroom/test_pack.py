import json
from pathlib import Path

import pytest

from regretlab.classroom.assignment import assignment_in, read_assignment
from regretlab.classroom.feedback import page, write_pages
from regretlab.classroom.hand_in import PACK_FORMAT
from regretlab.classroom.overview import overview_of
from regretlab.classroom.pack import pack
from regretlab.classroom.session import AssignmentSession
from regretlab.classroom.student import Student
from regretlab.labs import files as labs
from regretlab.labs.step_session import Said
from regretlab.labs.steps.base import Question
from regretlab.labs.steps.options import Choice, Order, Prediction, WrongLine
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt
from regretlab.proofs import files as proofs
from regretlab.proofs.stages.best import BestStage
from regretlab.proofs.stages.solve import SolveStage
from regretlab.proofs.stages.words import ReasonStage
from tests.classroom import graded
from tests.support import sampled

ANN = Student("7", "Ann")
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


def both(kind, text):
    """The instructor's assignment, and the students'."""
    task = f'[[task]]\nkind = "{kind}"\nfile = "own.toml"\npoints = 6 # SECRET\n'
    whole = read_assignment(f'id = "w"\ntitle = "W \\"1\\" 😀"\n{task}', lambda _: text)
    return whole, assignment_in(PACK_FORMAT.decode(pack(whole, answers=False)))


def joined(assignment):
    return AssignmentSession(assignment, ANN, Path("w.pack"))


def pick(proof, text):
    proof.pick([one.text for one in proof.view().stage.options].index(text))


def score(whole, session):
    found = graded(whole, {"a": session.view().work})
    assert found.changed == []
    return found.book.results[0].score


def test_nothing_secret_is_in_the_pack_or_the_hand_in():
    whole, sealed = both("lab", LAB)
    text = pack(whole, answers=False)
    assert ("secret" in text.lower(), "4321" in text, sealed.title) == (False, False, whole.title)
    choice = json.loads(sealed.sources.labs["own.toml"])["table"]["step"][1]
    assert choice["options"] == [{"text": "y"}, {"text": "z"}]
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
        assert (lab.reset_step(), lab.reset_step()) == (False, True)
    lab.step.answer(Attempt(text="6"))
    session.absorb(handed_in[0])
    assert [one.text for one in session.view().work.labs["own"]["one"].attempts] == ["6"]
    handed_in[1].labs["own"]["one"].attempts.insert(0, right)
    assert graded(whole, {"a": handed_in[1]}).book.results[0].score == 0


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


@pytest.mark.parametrize("name", sampled(proofs.bundled_texts(), "worst-gap"))
def test_a_sealed_proof_reads_every_line_and_is_checked_by_the_instructor(name):
    whole, sealed = both("proof", proofs.bundled_texts()[name])
    kept = {
        field for stage in json.loads(sealed.tasks[0].text)["table"]["stage"] for field in stage
    }
    assert kept.isdisjoint({"goal", "solution", "waypoints", "model", "peaks"})
    proof = (session := joined(sealed)).open(0)
    for index, stage in enumerate(whole.tasks[0].proof.stages):
        proof.open(index)
        if isinstance(stage, ReasonStage):
            for option in sorted(stage.options, key=lambda one: one.answer):
                pick(proof, option.text)
        else:
            for line in stage.solved():
                proof.write(line)
    assert all(one.done for one in proof.view().standings)
    lines = [line for standing in proof.view().standings for line in standing.lines]
    assert {line.outcome.finding.verdict.name for line in lines} == {"START"}
    assert (session.view().marked.score, score(whole, session)) == (0, 6)


@pytest.mark.parametrize(("kind", "ask"), [(BestStage, "End with"), (SolveStage, "stands alone")])
def test_a_sealed_stage_is_not_answered_until_its_unknown_is_found(kind, ask):
    name, index, stage = next(
        (name, index, stage)
        for name in proofs.bundled_texts()
        for index, stage in enumerate(proofs.bundled(name).stages)
        if isinstance(stage, kind)
    )
    (proof := joined(both("proof", proofs.bundled_texts()[name])[1]).open(0)).open(index)
    proof.write(stage.solution[0])
    begun = proof.view().standings[index]
    assert (begun.done, ask in begun.says) == (False, True)
    proof.write(stage.solution[-1])
    assert proof.view().standings[index].done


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
        assert found.book.results[0].score == 6
    now = both("lab", text.replace('"at zero"', '"never"').replace("zero too", "one"))[0]
    (result,) = graded(now, {"a": session.view().work}).book.results
    assert "no longer fits this step: `at zero`" in page(now, result)


def test_a_rewritten_option_is_followed_only_if_that_is_certain():
    text = LAB.replace('"z"', '"The bais grows."').replace('"y"', '"The variance grows."')
    lab = (session := joined(both("lab", text)[1])).open(0)
    lab.open(1)
    lab.step.answer(Attempt("The bais grows."))
    one = text.replace("The bais grows.", "It is unbounded.")
    book = graded(both("lab", one)[0], {"a": session.view().work}).book
    assert book.results[0].score == 3
    assert "Your answer then read: `The bais grows.`" in page(book.assignment, book.results[0])
    two = one.replace("The variance grows.", "The noise grows.")
    found = graded(both("lab", two)[0], {"a": session.view().work})
    assert "step 2 no longer fits the answers of Ann" in found.changed[-1].reason


@pytest.mark.parametrize(
    ("lines", "done"),
    [(["= (c - 1)^2 + 2c - 1 + v"], True), ([], False), (["= sigma^2/n + c^2"], False)],
)
def test_a_sealed_proof_takes_any_step_but_not_the_goal_alone(lines, done):
    whole, sealed = both("proof", proofs.example_text("own"))
    proof = (session := joined(sealed)).open(0)
    for line in (*lines, "= c^2 + v"):
        proof.write(line)
    assert (proof.view().standings[0].done, score(whole, session)) == (done, 1.5 * done)


@pytest.mark.parametrize("sealed", [True, False])
def test_a_proofs_reason_is_followed_through_a_rewording(sealed):
    text, right = proofs.example_text("own"), "The estimate and its mean move together."
    proof = (session := joined(both("proof", text)[sealed])).open(0)
    proof.open(3)
    pick(proof, right)
    one = text.replace(right, "Both shift alike.")
    book = graded(both("proof", one)[0], {"a": session.view().work}).book
    assert book.results[0].score == 1.5
    assert f"Your answer then read: `{right}`" in page(book.assignment, book.results[0])
    found = graded(both("proof", one.replace("c is small", "Hm"))[0], {"a": session.view().work})
    assert "stage 4 no longer fits the answers of Ann" in found.changed[-1].reason


@pytest.mark.parametrize(
    ("lines", "points", "doubt"),
    [
        (["= (c - 1)^2 + 2c - 1 + v", "= c^2 + v", "= v"], 0, "last line is not accepted"),
        (["= Var[xbar] + c^2", "MSE = c^2 + v", "MSE = v"], 0, "last line is not accepted"),
        (["Var = v", "Var[xbar] = v", "MSE = c^2 + v"], 1.5, ""),
        (["= Var[xbar] + c^2", "= c^2 + v", "at c = 0"], 1.5, "a line on the way is false: Ann"),
        (["= v", "= (c - 1)^2 + 2c - 1 + v", "= c^2 + v"], 1.5, "a line on the way is false: Ann"),
        (["= E[exp(xbar^3)]"], 0, "cannot be checked: Ann"),
        (["= c^2 (1 + v/c^2)"], 0, "undefined somewhere"),
        (["= Var[xbar] + c^2", "= c^2 + Var[xbar]"], 0, "no line is false: Ann"),
        (["= MSE[xbar + c]", "= c^2 + v"], 1.5, "may only restate the start: Ann"),
        (["SD[xbar]^2 = v", "E[(xbar + c - mu)^2] = c^2 + v"], 1.5, ""),
        (["2v = v + v", "E[(xbar + c - mu)^2] = c^2 + v"], 1.5, "working is thin"),
        (["= E[(xbar + 2c - c - mu)^2]", "= c^2 + v"], 1.5, "may only restate the start: Ann"),
        (["= c^2 + v  # bias and variance"], 0, "show no working: Ann"),
    ],
)
def test_a_sealed_proofs_doubtful_marks_are_put_to_the_instructor(lines, points, doubt):
    whole, sealed = both("proof", proofs.example_text("own"))
    proof = (session := joined(sealed)).open(0)
    for line in lines:
        proof.write(line)
    found = graded(whole, {"a": session.view().work})
    assert found.book.results[0].score == points
    assert [doubt in one.reason for one in found.to_review] == [True] * bool(doubt)
    assert ("it is false" in page(whole, found.book.results[0])) == lines[-1].endswith("= v")
    assert "✓ `Var = " not in page(whole, found.book.results[0])


def test_a_guess_in_each_of_two_files_is_put_to_the_instructor():
    whole, sealed = both("lab", LAB)
    lab, files = (session := joined(sealed)).open(0), {}
    lab.open(1)
    for choice in "zy":
        lab.step.answer(Attempt(choice))
        files[choice] = session.view().work
        assert (lab.reset_step(), lab.reset_step()) == (False, True)
    found = graded(whole, files)
    assert found.book.results[0].score == 3
    assert ["an earlier file counts" in one.reason for one in found.to_review] == [True]
    files["y"].labs.clear()
    assert graded(whole, files).to_review == []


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
        scores.append(graded(whole, {"a": session.view().work}).book.results[0].score)
    assert scores == [0, 3, 6]


def test_a_proofs_second_reason_can_be_accepted():
    text = proofs.example_text("own")
    proof = (session := joined(both("proof", text)[1])).open(0)
    proof.open(3)
    pick(proof, second := proofs.read_proof(text).stages[3].options[1].text)
    whole = both("proof", text.replace(f'"{second}"', f'"{second}", accept = true'))[0]
    (result,) = graded(whole, {"a": session.view().work}).book.results
    assert (result.score, f"✓ `{second}`" in page(whole, result)) == (1.5, True)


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


def test_the_class_debrief_counts_a_proofs_open_stages_and_wrong_reasons():
    whole, sealed = both("proof", proofs.example_text("own"))
    proof = (session := joined(sealed)).open(0)
    proof.write("= v")
    proof.open(3)
    pick(proof, wrong := whole.tasks[0].proof.stages[3].options[1].text)
    found = overview_of(whole, [graded(whole, {"a": session.view().work}).book.results[0].tasks])
    assert [one.place.where[-7:] for one in found.hardest] == ["stage 1", "stage 4"]
    assert [one.name for one in found.slips] == [f"Chose: {wrong}"]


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
        lab.step.revise(sliders)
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
    assert found.book.results[0].score == 3
    assert ["no longer give them: Ann" in one.reason for one in found.changed] == [True]


def test_a_fact_on_the_side_does_not_finish_a_sealed_chain():
    proof = joined(both("proof", proofs.example_text("own"))[1]).open(0)
    said = []
    for line in ("Var[xbar] = v", "= Var[xbar] + c^2", "E[xbar^2] = v + c^2", "= v + c^2"):
        proof.write(line)
        found = proof.view().standings[0]
        said.append(found.says[:12] or found.done)
    assert said == ["That stands ", "Still to get", "Still to get", True]


def test_a_sealed_proof_is_not_finished_until_its_paragraph_is_written():
    whole, sealed = both("proof", proofs.example_text("own"))
    proof = (session := joined(sealed)).open(0)
    for index, stage in enumerate(whole.tasks[0].proof.stages[:3]):
        proof.open(index)
        for line in stage.solved():
            proof.write(line)
    proof.open(3)
    proof.pick(0)
    assert session.view().marked.tasks[0].status == "4 of 5 answered"
    (proof := session.open(0)).put_aside("Typed, and never entered.")
    assert session.view().marked.tasks[0].finished


def test_a_feedback_page_with_notes_stands_until_it_is_out_of_date(tmp_path):
    whole, sealed = both("lab", LAB)
    lab = (session := joined(sealed)).open(0)
    results = graded(whole, {"a": session.view().work}).book.results
    write_pages(whole, results, folder := tmp_path / "pages")
    (path,) = folder.iterdir()
    path.write_text(noted := path.read_text("utf-8") + "See me.", "utf-8")
    assert (write_pages(whole, results, folder), list(folder.iterdir())) == ([], [path])
    lab.step.answer(Attempt("5"))
    results = graded(whole, {"a": session.view().work}).book.results
    assert (write_pages(whole, results, folder), path.read_text("utf-8")) == ([path], noted)


def test_a_line_that_could_never_be_checked_is_refused_as_it_is_typed():
    proof = joined(both("proof", proofs.example_text("own"))[1]).open(0)
    proof.write("= E[exp(xbar^3)]")
    (found, *_) = proof.view().standings
    assert (found.done, found.lines[0].outcome.finding.verdict.name) == (False, "UNCHECKED")


def test_a_sealed_stage_stays_open_until_a_line_has_only_the_allowed_symbols():
    proof = joined(both("proof", proofs.example_text("own"))[1]).open(0)
    proof.write("= Var[xbar] + c^2")
    found = proof.view().standings[0]
    assert (found.done, found.says) == (False, "Still to get rid of: the expectation, x̄.")
    proof.write("= 17 v")
    assert proof.view().standings[0].done
