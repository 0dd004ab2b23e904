from datetime import UTC, datetime, timedelta
from itertools import pairwise

import numpy as np
import pytest

from regretlab.bandit import Game, Settings
from regretlab.bandit.arena.portrait import portrait_of
from regretlab.bandit.modes.climb import climb_around
from regretlab.bandit.modes.ladder import EVENTS, RUNGS, Attempt, Ladder
from regretlab.bandit.past.history import History
from regretlab.bandit.settings import etc_for
from tests.matches import MODEL_PLAYERS, one_key, win_rates
from tests.support import RIVALS, perfectly, saved


def dealt(event, settings, number):
    started = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=number)
    return Game.for_event(event, settings, number, started)


def ladder():
    return Ladder(History(EVENTS).read_all())


def test_the_whole_ladder_is_short():
    assert sum(rung.games * rung.settings.horizon for rung in RUNGS) <= 600


@pytest.mark.exhaustive
def test_each_rung_is_harder_than_the_last_and_one_key_rarely_wins_past_the_second():
    rates = np.array([win_rates(rung, [*MODEL_PLAYERS, one_key], 2000) for rung in RUNGS])
    assert all(lower > upper for lower, upper in pairwise(rates[:, :-1].mean(axis=1)))
    assert rates[2:, -1].max() < 0.15


@pytest.mark.parametrize("games", [2, 3])
def test_a_rung_won_on_the_released_terms_stays_won(games):
    for number in range(games):
        saved(perfectly(dealt("ladder-etc", Settings(rival="etc", horizon=30), number)))
    assert ladder().won == [rung.settings.rival == "etc" and games == 3 for rung in RUNGS]


def test_the_score_follows_each_deal_and_the_last_one_wins_the_rung():
    rung, totals = RUNGS[1], []
    for number in range(rung.games):
        game = dealt(rung.event, rung.settings, number)
        before = climb_around(game, finished=False)
        assert (before.deal, len(before.attempt.results)) == (number + 1, number)
        after = climb_around(saved(perfectly(game)), finished=True)
        assert (after.deal, len(after.attempt.results)) == (number + 1, number + 1)
        assert isinstance(after.onward, Attempt if number == rung.games - 1 else Game)
        totals.append(after.attempt.target)
    assert (after.attempt.won, totals == sorted(set(totals)), ladder().won[1]) == (True, True, True)


def test_a_deal_with_a_hint_is_played_again():
    game = RUNGS[1].new_game()
    game.hint()
    game.commit(1)
    climb = climb_around(saved(game), finished=True)
    assert (climb.attempt.results, climb.onward.event) == ((), RUNGS[1].event)


def test_the_latest_games_are_graded_first():
    for number in range(30):
        game = dealt("", Settings(horizon=5), number)
        game.commit(1)
        saved(game)
    history = History()
    next(steps := history.read())
    first = [result.seed for result in history.counted]
    list(steps)
    assert (first, len(history.counted)) == (list(range(5, 30)), 30)


@pytest.mark.parametrize("rival", RIVALS)
def test_every_rival_has_a_portrait_that_starts_at_a_coin_toss(rival):
    portrait = portrait_of(Settings(horizon=12, rival=rival))
    assert portrait.worse_arm[0] == pytest.approx(0.5, abs=0.03)
    assert (portrait.worse_arm[-1] < 0.4) == (rival != "random")


def test_a_portrait_agrees_with_the_exact_regret_of_etc():
    portrait, etc = portrait_of(Settings()), etc_for(Settings())
    exact = [50 * etc.average_regret(gap) for gap in portrait.gaps]
    assert portrait.total_regret == pytest.approx(exact, abs=0.7)
