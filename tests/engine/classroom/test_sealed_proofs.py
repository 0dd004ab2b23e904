"""A proof in a pack with no answers: what the student is told, and what it earns."""

import json

import pytest

from regretlab.classroom.feedback import page
from regretlab.classroom.overview import overview_of
from regretlab.proofs import files as proofs
from regretlab.proofs.stages.best import BestStage
from regretlab.proofs.stages.solve import SolveStage
from regretlab.proofs.stages.words import ReasonStage
from regretlab.proofs.standing import Need
from regretlab.proofs.words import still_needed
from tests.classroom import graded
from tests.engine.classroom.packs import both, joined, score
from tests.support import sampled


def pick(proof, text):
    proof.pick([one.text for one in proof.view().stage.options].index(text))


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
    assert not begun.done
    assert ask in still_needed(begun)
    proof.write(stage.solution[-1])
    assert proof.view().standings[index].done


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
    assert book.people[0].score == 1.5
    assert f"Your answer then read: `{right}`" in page(book.assignment, book.people[0])
    found = graded(both("proof", one.replace("c is small", "Hm"))[0], {"a": session.view().work})
    assert "stage 4 no longer fits the answers of Ann" in found.changed[-1].reason


@pytest.mark.parametrize(
    ("lines", "points", "doubt"),
    [
        (["= (c - 1)^2 + 2c - 1 + v", "= c^2 + v", "= v"], 0, "last line is not accepted"),
        (["= Var[xbar] + c^2", "MSE = c^2 + v", "MSE = v"], 0, "last line is not accepted"),
        (["Var = v", "Var[xbar] = v", "MSE = c^2 + v"], 1.5, ""),
        (["= Var[xbar] + c^2", "= c^2 + v", "c = 0"], 1.5, "a line on the way is false: Ann"),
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
    assert found.book.people[0].score == points
    assert [doubt in one.reason for one in found.to_review] == [True] * bool(doubt)
    assert ("it is false" in page(whole, found.book.people[0])) == lines[-1].endswith("= v")
    assert "✓ `Var = " not in page(whole, found.book.people[0])


def test_a_proofs_second_reason_can_be_accepted():
    text = proofs.example_text("own")
    proof = (session := joined(both("proof", text)[1])).open(0)
    proof.open(3)
    pick(proof, second := proofs.read_proof(text).stages[3].options[1].text)
    whole = both("proof", text.replace(f'"{second}"', f'"{second}", accept = true'))[0]
    (result,) = graded(whole, {"a": session.view().work}).book.people
    assert (result.score, f"✓ `{second}`" in page(whole, result)) == (1.5, True)


def test_the_class_debrief_counts_a_proofs_open_stages_and_wrong_reasons():
    whole, sealed = both("proof", proofs.example_text("own"))
    proof = (session := joined(sealed)).open(0)
    proof.write("= v")
    proof.open(3)
    pick(proof, wrong := whole.tasks[0].proof.stages[3].options[1].text)
    found = overview_of(whole, [graded(whole, {"a": session.view().work}).book.people[0].tasks])
    assert [one.place.where[-7:] for one in found.hardest] == ["stage 1", "stage 4"]
    assert [one.name for one in found.slips] == [f"Chose: {wrong}"]


def test_a_fact_on_the_side_does_not_finish_a_sealed_chain():
    proof = joined(both("proof", proofs.example_text("own"))[1]).open(0)
    said = []
    for line in ("Var[xbar] = v", "= Var[xbar] + c^2", "E[xbar^2] = v + c^2", "= v + c^2"):
        proof.write(line)
        found = proof.view().standings[0]
        said.append(found.need)
    assert said == [Need.THE_MAIN_CHAIN, Need.FEWER_SYMBOLS, Need.FEWER_SYMBOLS, None]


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


def test_a_line_that_could_never_be_checked_is_refused_as_it_is_typed():
    proof = joined(both("proof", proofs.example_text("own"))[1]).open(0)
    proof.write("= E[exp(xbar^3)]")
    (found, *_) = proof.view().standings
    assert (found.done, found.lines[0].outcome.finding.verdict.name) == (False, "UNCHECKED")


def test_a_sealed_stage_stays_open_until_a_line_has_only_the_allowed_symbols():
    proof = joined(both("proof", proofs.example_text("own"))[1]).open(0)
    proof.write("= Var[xbar] + c^2")
    found = proof.view().standings[0]
    assert (found.done, still_needed(found)) == (False, "Still to get rid of: the expectation, x̄.")
    proof.write("= 17 v")
    assert proof.view().standings[0].done
