"""A data folder, packs and hand-ins that each release wrote, with what it made of them.

Each archive's expected.json has that release's own grades, medals and scores.
"""

import json
import shutil
from pathlib import Path

import pytest

from regretlab.bandit import grade
from regretlab.bandit.modes.match_session import resume_match
from regretlab.bandit.modes.puzzles.session import PuzzleSession
from regretlab.bandit.past.saved_game import read_game, resume
from regretlab.course.marks import Marks
from regretlab.course.outline import Activity
from regretlab.course.standing import Standing
from regretlab.duel.campaign import LEVELS
from regretlab.duel.level import DuelProgress
from regretlab.store import preferences
from regretlab.store.games import finished_games


def unpacked(release, folder):
    """Its data folder lands where every test's own is."""
    shutil.unpack_archive(Path(__file__).with_name(f"release-{release}.zip"), folder)
    return json.loads((folder / "expected.json").read_bytes())


@pytest.fixture(params=["0536364", "55c999e"])
def expected(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return unpacked(request.param, tmp_path)


def test_finished_games_keep_their_grades(expected):
    gradings = grade([read_game(path).debrief() for path in finished_games()])
    mistakes = sorted(grading.you.mistakes for grading in gradings)
    assert mistakes == pytest.approx(expected["mistakes"], abs=1e-4)


def test_an_unfinished_game_resumes(expected):
    assert resume(pytest.fail).game.moves == "121"


def test_medals_and_the_theme_are_kept(expected):
    bests = {level.id: DuelProgress().best(level) for level in LEVELS}
    assert {name: best.medal.name for name, best in bests.items() if best} == expected["medals"]
    assert preferences.load().theme == "light"


@pytest.mark.exhaustive
def test_every_lab_and_proof_that_was_finished_still_is(expected):
    list((marks := Marks()).refresh())
    labs, proofs = ([Activity(kind, x) for x in expected[f"{kind}s"]] for kind in ("lab", "proof"))
    assert [x for x in labs + proofs if not marks[x].done == marks[x].out_of > 0] == []
    assert Standing(marks).course_begun


def test_a_match_and_a_run_of_puzzles_carry_on(tmp_path):
    unpacked("55c999e", tmp_path)
    assert resume_match(pytest.fail).deal.game.moves == "21"
    assert len(PuzzleSession().view().rights) == 1


def scores_in(regretlab, folder):
    code, out, err = regretlab("class", "grade", "week.toml", folder, "--out", "now.csv", "--json")
    assert (code, err) == (0, "")
    assert json.loads(out)["rejected"] == []
    return {student["id"]: student["score"] for student in json.loads(out)["students"]}


def test_hand_ins_earn_what_they_did(expected, regretlab):
    assert scores_in(regretlab, "hand-ins") == expected["scores"]


def test_a_students_saved_work_is_handed_in_whole_from_any_pack(expected, regretlab):
    for number, pack in enumerate(["week.toml", *expected["packs"]]):
        (folder := Path(f"again-{number}")).mkdir()
        who = "--id", "004", "--name", "Student 4"
        assert regretlab("class", "hand-in", pack, *who, "--out", folder / "own.json")[0] == 0
        assert scores_in(regretlab, folder) == {"004": expected["scores"]["004"]}
