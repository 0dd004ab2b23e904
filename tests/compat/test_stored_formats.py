"""A file of each format version. Once released, these files never change."""

import json
import os
import shutil
from pathlib import Path

import pytest

from regretlab.bandit.modes.match_session import MATCH_FORMAT, resume_match
from regretlab.bandit.modes.puzzles.session import PuzzleSession
from regretlab.bandit.past.history import History
from regretlab.bandit.past.saved_game import read_game
from regretlab.bandit.record import GAME_FORMAT
from regretlab.classroom.assignment import open_assignment
from regretlab.classroom.room import Room
from regretlab.classroom.session import AssignmentSession
from regretlab.classroom.student import Student
from regretlab.course.marks import CACHE_FORMAT
from regretlab.duel.campaign import LEVELS
from regretlab.duel.level import DuelProgress
from regretlab.duel.session import open_level
from regretlab.labs import check_lab
from regretlab.labs.files import bundled, read_lab
from regretlab.labs.progress import LabProgress
from regretlab.labs.results import step_results
from regretlab.labs.second_tries import SecondTries
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt
from regretlab.proofs.files import sound_proof
from regretlab.proofs.marking import mark_proof
from regretlab.proofs.session import ProofSession
from regretlab.store import preferences
from regretlab.store.games import GLANCE_FORMAT, MATCH_GLANCE_FORMAT, Bookmark, latest_bookmark
from regretlab.store.joined import JOINED_FORMAT
from tests.classroom import graded

HERE = Path(__file__).parent


def test_game_version_1():
    debrief = read_game(HERE / "game-v1.json").debrief()
    assert debrief.you.arms == (1, 2, 1, 2, 2, 2, 1, 2, 2, 2)
    assert (debrief.seed, debrief.practice, debrief.settings.rival) == (7, True, "etc")
    assert debrief.margin == pytest.approx(-3.62990388)


def test_game_version_2():
    debrief = read_game(HERE / "game-v2.json").debrief()
    assert debrief.deal.opening.of(2)[:3] == (0.86, 0.8, 0.66)
    assert (debrief.event, debrief.you.arms) == ("tour-last-orders-2-1of4", (1, 2, 2))


def test_room_and_player_version_1(tmp_path):
    install("room-v1.json", tmp_path / "room.json")
    install("player-v1.json", tmp_path / "players" / "id-007" / "player.json")
    assert (room := Room(tmp_path)).is_join_code("BCDF-GHJK")
    assert room.player_with_code("LPRS-TVXZ-BCDF").student == Student("007", "A Student")


def test_preferences_version_1(home):
    home.mkdir()
    shutil.copy(HERE / "preferences-v1.json", home / "preferences.json")
    assert preferences.load().theme == "light"


def test_duel_version_1(home):
    (home / "duel").mkdir(parents=True)
    shutil.copy(HERE / "duel-v1.json", home / "duel" / "any-rule.json")
    best = DuelProgress().best(next(level for level in LEVELS if level.id == "any-rule"))
    assert (best.value, best.medal.name) == (pytest.approx(0.07144), "SILVER")


def test_bout_version_1(home):
    install("bout-v1.json", home / "duel" / "bouts" / "by-hand.json")
    session = open_level(LEVELS[0], DuelProgress())
    assert (session.guesses, session.turn) == ((7, 2, 5, 10, 0), (1, 6))


def test_duel_version_2(home):
    install("duel-v2.json", home / "duel" / "last-bout.json")
    best = DuelProgress().best(next(level for level in LEVELS if level.id == "last-bout"))
    assert (best.value, best.medal.name) == (0.946, "SILVER")


def install(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(HERE / name, path)


def test_the_home_screen_can_glance_at_the_current_game_format():
    assert GLANCE_FORMAT.version == GAME_FORMAT.version
    assert MATCH_GLANCE_FORMAT.version == MATCH_FORMAT.version


def test_match_version_1(home):
    install("match-v1.json", home / "matches" / "unfinished" / "match.json")
    assert latest_bookmark() == Bookmark(played=3, horizon=8, deal=(2, 3))
    session = resume_match(pytest.fail)
    (first,), second = session.view().finished, session.deal.view()
    assert (first.you.arms, first.practice) == ((1, 2, 1, 2, 2, 2, 1, 2), False)
    assert (second.seen.arms, second.practice) == ((2, 1, 1), True)
    # The file holds no cards, so a seed must deal the same ones for good.
    assert (first.seed, first.margin) == (859180065, pytest.approx(0.70371934))
    assert second.seen.total_reward == pytest.approx(0.94815971)


def test_results_cache_version_1(home):
    install("results-cache-v1.json", home / "results-cache.json")
    install("game-v1.json", home / "games" / "game.json")
    history = History()
    assert list(history.read()) == []
    assert [result.event for result in history.counted] == ["daily-2026-03-02"]


def test_puzzle_runs_and_revision_version_1(home):
    install("puzzle-runs-v1.json", home / "puzzles.json")
    install("revision-v1.json", home / "revision.json")
    view = PuzzleSession().view()
    assert (view.own.rights, view.rights, view.earlier_best) == (1, (True, False), 2)
    assert SecondTries().step.step.id == "n-star"


def test_course_cache_version_1():
    stored = CACHE_FORMAT.decode((HERE / "course-cache-v1.json").read_bytes())
    assert stored.marks["labs/worst-gap"].shaky == ("n-star",)


def test_lab_version_1():
    assert check_lab((HERE / "lab-v1.toml").read_text("utf-8")) == []


def test_lab_version_2():
    text = (HERE / "lab-v2.toml").read_text("utf-8")
    assert check_lab(text) == []
    variant = Variant(lab := read_lab(text), 0)
    tries = zip(lab.steps, ("x₁", "0.25"), strict=True)
    assert [step.mark(variant, Attempt(answer)).right for step, answer in tries] == [True, True]


def test_lab_work_version_1(home):
    install("lab-work-v1.json", home / "labs" / "skill-or-luck.json")
    progress = LabProgress.own(bundled("skill-or-luck"))
    assert [one.done for one in step_results(progress.lab, progress.work)] == [True] * 9 + [False]
    assert (progress.work.at("outplay").hints, progress.work.at("outplay").moves) == (2, "121")


def test_lab_work_version_2(home):
    install("lab-work-v2.json", home / "labs" / "shrinkage.json")
    progress = LabProgress.own(bundled("shrinkage"))
    assert progress.work.at("risk").attempts == [Attempt("alpha v"), Attempt("(1−α)²μ² + α²v")]
    assert [one.done for one in step_results(progress.lab, progress.work)[:3]] == [
        False,
        True,
        False,
    ]


def test_lab_work_version_3(home):
    install("lab-work-v3.json", home / "labs" / "shrinkage.json")
    progress = LabProgress.own(bundled("shrinkage"))
    result = step_results(progress.lab, progress.work)[1]
    assert (result.done, result.wrong, result.hints) == (True, 1, 1)


@pytest.mark.parametrize("name", ["hand-in-v2-lenient.json", "hand-in-v3.json"])
def test_a_hand_in_with_answers_that_were_typed_under_version_1(name):
    assignment, hand_in = open_assignment(HERE / name)
    assert hand_in.labs["old"]["cdf"].attempts == [Attempt("2×5 Φ(0)")]
    assert assignment.mark(hand_in).score == 4


def test_proof_and_proof_work_version_1(home):
    install("proof-work-v1.json", home / "proofs" / "other" / "my-proof.json")
    proof = sound_proof((HERE / "proof-v1.toml").read_text("utf-8"))
    standings = ProofSession.own(proof, bundled=False).view().standings
    assert [one.done for one in standings] == [True, False, False, True, True]


def test_proof_and_proof_work_version_2(home):
    install("proof-work-v2.json", home / "proofs" / "other" / "my-proof.json")
    proof = sound_proof((HERE / "proof-v2.toml").read_text("utf-8"))
    marks = mark_proof(proof, ProofSession.own(proof, bundled=False).kept.work)
    assert [mark.share for mark in marks] == [0, 0, 0, 1, 0]


def test_assignment_and_hand_in_version_2():
    assignment, _ = open_assignment(HERE / "assignment-v2.toml")
    carried, hand_in = open_assignment(HERE / "hand-in-v2.json")
    for one in (assignment, carried):
        assert [mark.points for mark in one.mark(hand_in).tasks] == [2, 3]


def test_assignment_hand_in_and_deal_work_version_1(home):
    assignment, _ = open_assignment(HERE / "assignment-v1.toml")
    carried, hand_in = open_assignment(HERE / "hand-in-v1.json")
    for one in (assignment, carried):
        assert [mark.points for mark in one.mark(hand_in).tasks] == [2, 6, 10, 3]
    install("deal-work-v1.json", home / "classes/compat/id-007/deals/7.json")
    assert AssignmentSession(assignment, hand_in.student, HERE).open(0).game.moves == "1212"


def test_pack_version_1():
    assignment, _ = open_assignment(HERE / "pack-v1.json")
    lab, proof = assignment.tasks
    assert (lab.lab.sealed, proof.proof.sealed, assignment.points) == (True, True, 8)
    assert AssignmentSession(assignment, Student("1", "A"), HERE).open(0).view().page.text


def test_pack_version_2():
    assignment, _ = open_assignment(HERE / "pack-v2.json")
    assert [step.withheld for step in assignment.tasks[0].lab.steps] == [True] * 3
    assert not assignment.show_solutions


def test_joined_version_1():
    record = JOINED_FORMAT.decode((HERE / "joined-v1.json").read_bytes())
    assert record.members["007"].name == "Ann Lee"


def test_a_version_2_hand_in_keeps_what_it_was_promised():
    """It has one digit for 0.9928, and answers that followed the solutions of a lab and a proof."""
    assignment, earlier = open_assignment(HERE / "hand-in-v2-promised.json")
    session = AssignmentSession(assignment, earlier.student, HERE)
    session.absorb(earlier)
    assert session.view().marked.score == 5
    (lab := session.open(0)).open(1)
    lab.reset_step()
    later = session.view().work
    assert graded(assignment, {"new": later}).book.people[0].score == 4
    both = graded(assignment, {"old": earlier, "new": later})
    assert both.book.people[0].score == 5
    assert both.earlier == ["new", "old"]


def test_a_line_deleted_under_version_1_stays_deleted(home):
    assignment, earlier = open_assignment(HERE / "hand-in-v2-promised.json")
    path = home / "classes/w/id-007/proofs/own.json"
    install("proof-work-v1.json", path)
    stages = {"within": {"entries": ["c^2 - v < 0"]}}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"stages": stages}))
    os.utime(path, (later := earlier.written.timestamp() + 60, later))
    (session := AssignmentSession(assignment, earlier.student, HERE)).absorb(earlier)
    assert session.view().work.proofs["own"]["within"].entries == ["c^2 - v < 0"]


@pytest.mark.parametrize(
    ("index", "lines"),
    [
        (0, ["= Var[xbar] + c^2", "= v + c^2"]),
        (1, ["c^2 < v"]),
        (2, ["f'(c) = 2c", "2c = 0", "c = 0"]),
        (3, ["c is small."]),
    ],
)
def test_a_proof_in_a_pack_of_version_1_is_checked_without_its_goals(index, lines):
    proof = open_assignment(HERE / "pack-v1.json")[0].tasks[1].proof
    standing = proof.standing(index, lines)
    assert all(line.outcome.accepted for line in standing.lines)
    assert standing.done
