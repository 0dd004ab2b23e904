"""The rules of a game in play."""

import pytest

from regretlab.bandit import Game, Settings
from regretlab.bandit.past.saved_game import SavedGame, resume
from regretlab.bandit.session import GameSession
from regretlab.store.games import all_games, finished_games
from tests.support import commit, full_disk, on_disk, played, pull, saved


def test_what_a_view_shows_is_saved_and_only_its_end_shows_the_truth():
    session = SavedGame(Game(Settings(horizon=5)))
    assert (pull(session, "121").truth, on_disk().moves) == (None, "121")
    view = pull(session, "22")
    assert (view.finished, view.practice, view.not_saved) == (True, False, "")
    assert view.truth.you.arms == on_disk().debrief().you.arms == (1, 2, 1, 2, 2)


def test_a_burst_of_moves_costs_one_save():
    game, saves = Game(), []
    session = GameSession(game, lambda: saves.append(game.moves))
    pull(session, "1121222")
    session.view()
    session.leave()
    assert saves == ["1121222"]


def test_committing_plays_every_round_left():
    session = SavedGame(Game(Settings(horizon=5)))
    session.pull(2)
    assert commit(session, 1).seen.arms == (2, 1, 1, 1, 1)


def test_actions_past_the_last_round_are_harmless():
    session = SavedGame(Game(Settings(horizon=5)))
    pull(session, "12121212")
    session.toggle_xray()
    session.ask_hint()
    assert pull(session, "1").hint is None
    assert (on_disk().moves, on_disk().practice) == ("12121", False)


def test_only_xray_shows_the_truth_and_its_mark_is_for_good():
    session = SavedGame(game := played("1212", horizon=50))
    assert (session.view().truth, session.view().practice) == (None, False)
    session.toggle_xray()
    assert session.view().truth.means == game.xray().means
    session.toggle_xray()
    assert (session.view().truth, session.view().practice, on_disk().practice) == (None, True, True)


def test_a_hint_is_the_perfect_move_lasts_a_round_and_is_saved_as_practice():
    session = SavedGame(game := played("1", horizon=10))
    advantage = Game.from_json(game.to_json()).hint()
    session.view()
    session.ask_hint()
    assert (session.view().hint, on_disk().practice) == (advantage, True)
    assert pull(session, "1").hint is None


def test_without_aids_there_is_no_hint_and_no_xray():
    session = GameSession(Game(), lambda: None)
    session.toggle_xray()
    session.ask_hint()
    view = session.view()
    assert (view.truth, view.hint, view.practice) == (None, None, False)


def test_a_move_made_just_before_leaving_is_saved_and_resumed():
    session = SavedGame(Game())
    pull(session, "1")
    session.pull(2)
    session.leave()
    assert on_disk().moves == "12"
    pull(resume(pytest.fail), "2")
    assert on_disk().moves == "122"


def test_an_untouched_game_leaves_nothing_behind():
    session = SavedGame(Game())
    session.view()
    assert on_disk().played == 0
    session.leave()
    assert (all_games(), resume(pytest.fail)) == ([], None)


def test_playing_on_is_kept_once_a_move_is_made_and_leaves_the_record_alone():
    debrief = saved(played("121211")).debrief()
    original = finished_games()[0].read_bytes()
    untouched, touched = (SavedGame(Game.branching_from(debrief, 3), branch=True) for _ in "ab")
    untouched.view()
    untouched.leave()
    assert len(all_games()) == 1
    commit(touched, 2)
    touched.leave()
    assert sorted(path.read_bytes() == original for path in finished_games()) == [False, True]


def test_a_full_disk_warns_keeps_the_last_save_and_recovers(home):
    session = SavedGame(Game())
    pull(session, "1")
    with full_disk():
        view = pull(session, "22")
    assert ("No space" in view.not_saved, view.seen.played, on_disk().played) == (True, 3, 1)
    assert not list(home.rglob("*.tmp"))
    assert (pull(session, "1").not_saved, on_disk().played) == ("", 4)


def test_a_folder_that_cannot_be_written_still_lets_a_game_finish(home):
    home.write_text("a file where the folder should be")
    session = SavedGame(Game())
    assert pull(session, "1").not_saved
    assert commit(session, 2).finished


@pytest.mark.parametrize("seed", range(6))
def test_staying_pulls_the_leader_until_it_no_longer_leads_or_the_deal_ends(seed):
    session = SavedGame(played("12", horizon=12, seed=seed))
    leader = session.view().seen.leader
    session.stay()
    seen = session.view().seen
    assert set(seen.arms[2:]) == {leader}
    assert {seen.after(rounds).leader for rounds in range(2, seen.played)} == {leader}
    assert seen.leader != leader or seen.played == 12
