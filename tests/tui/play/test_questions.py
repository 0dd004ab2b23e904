from datetime import date

import pytest

from regretlab import InputError
from regretlab.bandit import Game, Settings
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.bandit.session import GameSession
from regretlab.bandit.tour.sitting import daily
from regretlab_tui.play.questions import Asker, Question
from tests.support import on_disk


def test_committing_plays_every_round_left_unless_it_is_called_off():
    asker = Asker(session := SavedGame(Game(Settings(horizon=5))))
    asker.toggle_commit()
    assert asker.question is Question.COMMIT
    asker.toggle_commit()
    asker.pull(2)
    assert session.game.moves == "2"
    asker.toggle_commit()
    asker.pull(1)
    assert session.game.moves == "21111"


@pytest.mark.parametrize("aid", [Question.HINT, Question.XRAY])
@pytest.mark.parametrize("refuse", [Asker.cancel, lambda asker: asker.pull(1)])
def test_an_aid_that_is_not_agreed_to_shows_nothing_and_costs_nothing(aid, refuse):
    asker = Asker(session := daily(date(2027, 1, 5), pytest.fail).deal)
    asker.ask_for(aid)
    assert asker.question is aid
    asked = session.view()
    refuse(asker)
    asker.confirm()
    assert asker.question is None
    for view in (asked, session.view()):
        assert view.hint is None
        assert view.truth is None
        assert not view.practice
    assert not on_disk().practice


def test_a_practice_game_gives_its_aids_without_asking():
    asker = Asker(session := SavedGame(Game(Settings(seed=1))))
    asker.ask_for(Question.XRAY)
    assert asker.question is None
    assert session.view().truth.seed == 1


def test_a_game_without_aids_asks_nothing():
    asker = Asker(GameSession(Game(), lambda: None))
    asker.ask_for(Question.XRAY)
    assert asker.question is None


def test_a_hint_that_cannot_be_given_is_refused_before_it_is_agreed_to():
    asker = Asker(SavedGame(Game(Settings(horizon=1000))))
    with pytest.raises(InputError, match="have no hints"):
        asker.ask_for(Question.HINT)
    assert asker.question is None
