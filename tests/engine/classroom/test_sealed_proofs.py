"""A proof in a pack with no answers: what the student is told, and what it earns."""

import json

import pytest

from regretlab.checker.findings import Verdict
from regretlab.classroom.feedback import page
from regretlab.classroom.overview import overview_of
from regretlab.proofs import files as proofs
from regretlab.proofs.stages.words import ReasonStage
from tests.classroom import graded
from tests.engine.classroom.packs import both, joined, score
from tests.support import sampled


def pick(proof, text):
    proof.pick([one.text for one in proof.view().stage.options].index(text))


@pytest.mark.parametrize("name", sampled(proofs.bundled_texts(), "worst-gap"))
def test_a_sealed_proof_holds_no_solution_and_is_checked_like_any_other(name):
    whole, sealed = both("proof", proofs.bundled_texts()[name])
    kept = {
        field for stage in json.loads(sealed.tasks[0].text)["table"]["stage"] for field in stage
    }
    assert kept.isdisjoint({"solution", "model", "slips"})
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
    assert score(whole, session) == 6


def test_a_sealed_proof_crosses_a_false_line_at_once():
    (proof := joined(both("proof", proofs.example_text("own"))[1]).open(0)).write("= 17 v")
    assert proof.view().standings[0].verdicts == {Verdict.FAILS}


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
    assert "stage 4 no longer fits its answer" in found.book.undecided[0].reason


@pytest.mark.parametrize("sealed", [True, False])
def test_a_stage_that_rests_on_an_unchecked_line_is_undecided(sealed):
    whole, _ = packs = both("proof", proofs.example_text("own"))
    (session := joined(packs[sealed])).open(0).write("= E[exp(xbar^3)]")
    (result,) = graded(whole, {"a": session.view().work}).book.people
    assert [stage.undecided for stage in result.tasks[0].stages] == [True] + [False] * 4
    assert "Stage 1: undecided, out of 1.5" in page(whole, result)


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
