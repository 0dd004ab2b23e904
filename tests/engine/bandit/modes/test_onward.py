"""What follows a deal, in either front end."""

import pytest

from regretlab.bandit import Game, Settings
from regretlab.bandit.modes.match import Match
from regretlab.bandit.modes.match_session import MatchSession
from regretlab.bandit.modes.onward import after_deal, after_review, seated
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.bandit.tour.sitting import Sitting
from regretlab.bandit.tour.tables import TABLES
from regretlab.bandit.warm_up import first_game
from tests.support import commit


def finished(game):
    commit(session := SavedGame(game), 1)
    return session


def test_the_warm_up_leads_to_a_match():
    assert isinstance(after_deal(finished(first_game())), MatchSession)


def test_a_seeded_deal_leads_to_a_fresh_one_on_the_same_terms():
    onward = after_deal(finished(Game(Settings(horizon=7, rival="ucb", seed=3))))
    assert onward.game.settings == Settings(horizon=7, rival="ucb")


def test_a_match_gives_its_next_deal_and_then_its_result():
    session = MatchSession(Match(7, Settings(horizon=3), deals=2))
    first = session.deal
    assert session.go_on() is first
    first.commit(1)
    second = session.go_on()
    assert second.game.played == 0
    second.commit(1)
    assert session.go_on().over


def test_a_game_of_the_ladder_leads_to_the_tour():
    debrief = finished(Game.for_event("ladder-etc", Settings(horizon=5))).game.debrief()
    assert after_review(debrief) == TABLES[0]


def test_a_resumed_deal_of_the_tour_takes_its_seat_at_its_table():
    sitting = Sitting.begin(TABLES[2])
    assert seated(sitting.deal, pytest.fail).seat == sitting.seat
