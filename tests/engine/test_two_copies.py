"""Two running copies on one data folder, each acting on what it read before the other wrote."""

from regretlab.bandit.modes.match_session import MATCH_FORMAT, MatchSession, resume_match
from regretlab.bandit.modes.puzzles.session import RUNS_FORMAT, PuzzleSession
from regretlab.duel.estimation_levels import ONE_KNOB
from regretlab.duel.level import DuelProgress
from regretlab.duel.session import open_level
from regretlab.labs.files import bundled
from regretlab.labs.progress import LabProgress
from regretlab.labs.session import LabSession
from regretlab.store.games import unfinished_matches
from tests.support import pull, solve_step


def test_a_match_becomes_two():
    pull((first := MatchSession()).deal, "12")
    second = resume_match(print)
    pull(first.deal, "11")
    pull(second.deal, "22")
    kept = (MATCH_FORMAT.decode(path.read_bytes()) for path in unfinished_matches())
    assert sorted(one.played[0].moves for one in kept) == ["1211", "1222"]


def test_both_runs_of_puzzles_are_kept(home):
    for session in PuzzleSession(), PuzzleSession():
        session.answer(1)
    assert len(RUNS_FORMAT.decode((home / "puzzles.json").read_bytes()).under_way) == 2


def test_a_worse_strike_does_not_replace_a_better_one():
    level = ONE_KNOB
    first, second = (open_level(level, DuelProgress()) for _ in range(2))
    first.lock_in(level.families[0].at(0.91))
    second.lock_in(level.families[0].at(0.5))
    assert DuelProgress().best(level).medal.name == "GOLD"


def test_steps_of_a_lab_from_both_are_kept():
    lab = bundled("shrinkage")
    solve_step(LabSession(LabProgress.own(lab)).step)
    for index, session in enumerate([LabSession(LabProgress.own(lab)) for _ in range(2)], 1):
        session.open(index)
        solve_step(session.step)
    assert LabSession(LabProgress.own(lab)).view().done[:4] == (True, True, True, False)
