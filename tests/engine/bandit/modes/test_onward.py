"""What follows a deal, in either front end."""

from datetime import date

import pytest
from regretlab.bandit.modes.daily import DailyResult, daily_game
from regretlab.bandit.modes.ladder import RETIRED, RUNGS

from regretlab.bandit import Game, Settings
from regretlab.bandit.modes.match import Match
from regretlab.bandit.modes.match_session import MatchSession
from regretlab.bandit.modes.onward import after_deal, after_review
from regretlab.bandit.occasion import Occasion, occasion_of
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.bandit.warm_up import first_game
from tests.support import commit, perfectly


def finished(game):
    commit(session := SavedGame(game), 1)
    return session


def test_the_warm_up_leads_to_a_match():
    assert isinstance(after_deal(finished(first_game())), MatchSession)


def test_the_daily_deal_leads_to_its_result():
    assert isinstance(after_deal(finished(daily_game(date(2027, 1, 5)))), DailyResult)


def test_a_seeded_deal_leads_to_a_fresh_one_on_the_same_terms():
    onward = after_deal(finished(Game(Settings(horizon=7, rival="ucb", seed=3))))
    assert onward.game.settings == Settings(horizon=7, rival="ucb")


def test_a_rung_leads_to_its_next_deal_until_its_last():
    session = SavedGame(RUNGS[1].new_game())
    for _ in range(RUNGS[1].games):
        assert session.game.event == RUNGS[1].event
        commit(session, 1)
        session = after_deal(session)
    assert session.finished


@pytest.mark.parametrize(("place", "above"), [(0, RUNGS[1]), (-1, None)])
def test_a_rung_that_is_won_leads_to_the_one_above(place, above):
    rung = RUNGS[place]
    for seed in range(rung.games):
        attempt = after_deal(finished(perfectly(Game.for_event(rung.event, rung.settings, seed))))
    assert attempt.next_rung == above


def test_a_match_gives_its_next_deal_and_then_its_result():
    session = MatchSession(Match(7, Settings(horizon=3), deals=2))
    first = session.deal
    assert session.go_on() is first
    first.commit(1)
    second = session.go_on()
    assert second.game.played == 0
    second.commit(1)
    assert session.go_on().over


def test_a_game_of_the_retired_ladder_leads_to_the_same_rival_on_todays():
    debrief = finished(RETIRED[1].new_game()).game.debrief()
    assert after_review(debrief) == RUNGS[2]


@pytest.mark.parametrize("rung", [RUNGS[0], RETIRED[0]])
def test_both_ladders_are_one_occasion(rung):
    assert occasion_of(rung.event) is Occasion.LADDER
