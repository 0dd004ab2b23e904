"""After `class join`, the rest of the program knows of the assignment."""

import json
from pathlib import Path

import pytest

from regretlab.labs.files import example_text
from regretlab.proofs.files import bundled, bundled_texts

PROOF = bundled(next(iter(bundled_texts())))
WEEK = f"""
id = "w"
title = "Week\\u001b[2J 3"
task = [
    {{ kind = "proof", name = "{PROOF.id}", points = 12 }},
    {{ kind = "level", name = "friendly-mean", points = 100 }},
]
"""
LEVEL = "alpha = 0.5", "", "back"


@pytest.fixture(autouse=True)
def ann_has_joined(plain):
    Path("w.toml").write_text(WEEK, "utf-8")
    plain("class join w.toml --id 007 --name Ann", [])


@pytest.fixture
def points(regretlab):
    def of(student_id):
        flags = "--id", student_id, "--name", "-", "--out", f"{student_id}.json"
        return float(regretlab("class", "hand-in", "w.toml", *flags)[1].split()[2])

    return of


def test_home_leads_with_it_until_it_is_handed_in(plain):
    Path("w.toml").unlink()
    out = plain("", ["", "007", 3, "back", "list"])
    before, _, after = out.partition("Written.")
    assert "Or Enter: Carry on with the assignment. Week" in before
    assert "Carry on with the assignment" not in after
    assert "1. Assignment: Week" in after


def test_it_is_forgotten_a_month_after_it_was_last_opened(plain, calendar):
    calendar.set("2999-01-01T10:00+00:00")
    assert "assignment" not in plain("", []).lower()


def test_a_level_from_the_duels_menu_counts(plain, points):
    plain("", ["e", 2, "007", *LEVEL])
    assert points("007") == 100


@pytest.mark.parametrize(("command", "way"), [("", ["f", 1]), (f"proof run {PROOF.id}", [])])
def test_a_proof_from_outside_the_checklist_counts(plain, points, command, way):
    plain(command, [*way, "007", *PROOF.stages[0].solved()])
    assert points("007") == 12 / len(PROOF.counted_stages)


def test_the_next_person_at_the_computer_is_not_taken_for_ann(plain, points):
    assert "Ann" not in plain("", ["e", 2, "8", "Bo", *LEVEL])
    assert [points("007"), points("8")] == [0, 100]


def test_practice_counts_for_nobody(plain, points, home):
    plain("", ["e", 2, "practice", *LEVEL])
    assert points("007") == 0
    assert (home / "duel" / "friendly-mean.json").exists()


@pytest.mark.parametrize("handed_out", ["own.pack", "own.toml"])
def test_without_solutions_no_key_is_in_a_pack_a_hand_in_or_the_data_folder(
    plain, regretlab, home, handed_out
):
    Path("lab.toml").write_text(example_text("lab"), "utf-8")
    task = 'task = [{ kind = "lab", file = "lab.toml", points = 1 }]'
    Path("own.toml").write_text(f'id = "own"\ntitle = "Own"\nshow_solutions = false\n{task}')
    regretlab("class", "pack", "own.toml", "--out", "own.pack")
    plain(f"class join {handed_out} --id 1 --name A", [2])
    for path in (Path("own.pack"), Path("own-id-1.json"), home / "classes/own/pack.json"):
        assert "affine_risk" not in path.read_text("utf-8")
    regretlab("class", "pack", "own.toml", "--out", "flag.pack", "--no-answers")
    assert json.loads(Path("flag.pack").read_bytes()) == json.loads(Path("own.pack").read_bytes())
