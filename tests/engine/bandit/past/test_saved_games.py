from regretlab.bandit import Game, Settings
from regretlab.bandit.past.history import History
from regretlab.bandit.past.saved_game import SavedGame, read_game, resume
from regretlab.store.games import all_games
from tests.support import perfectly, played, saved


def test_two_copies_of_one_game_keep_both_their_work():
    first = SavedGame(played("12", horizon=9))
    first.save()
    second = SavedGame.take_over(all_games()[0])
    for copy, arm in ((first, 1), (second, 2), (first, 1)):
        copy.game.pull(arm)
        copy.save()
    assert {read_game(path).view().arms for path in all_games()} == {(1, 2, 1, 1), (1, 2, 2)}


def test_a_finished_game_is_one_file_and_is_not_offered_to_continue():
    game = SavedGame(played("12", horizon=3))
    game.save()
    game.game.pull(1)
    game.save()
    assert [read_game(path).finished for path in all_games()] == [True]
    assert resume(print) is None


def test_a_damaged_file_is_reported_and_passed_by(home):
    saved(played("1", horizon=9))
    (home / "games" / "unfinished" / "broken.json").write_text("{")
    reports = []
    assert resume(reports.append).game.played == 1
    assert len(reports) == 1
    assert "broken.json: damaged" in reports[0]


def test_history_is_cached_and_a_damaged_cache_is_rebuilt(home):
    saved(perfectly(Game(Settings(horizon=5))))
    steps = []
    for damage in (False, False, True):
        if damage:
            (home / "results-cache.json").write_text("{")
        steps.append(len(list((history := History()).read())))
        assert len(history.counted) == 1
    assert steps == [1, 0, 1]
