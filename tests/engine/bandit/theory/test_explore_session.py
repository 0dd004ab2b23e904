import pytest

from regretlab.bandit.theory.etc import best_explore
from regretlab.bandit.theory.explore_game import HORIZONS, ExploreSession, Phase


def pick_each(session, explores):
    for explore in explores:
        assert session.view().phase is Phase.PICKING
        session.go_on(explore)
        assert session.view().phase is Phase.ANSWERED
        session.go_on()


def test_the_minimax_n_scores_in_full():
    session = ExploreSession(1)
    pick_each(session, [best_explore(horizon=horizon, sigma=1).minimax for horizon in HORIZONS])
    assert session.view().game.score == 1


def test_five_picks_are_followed_by_a_guess_and_its_fit():
    session = ExploreSession(1)
    pick_each(session, [9] * 5)
    assert session.view().phase is Phase.GUESSING
    session.go_on(-0.5)
    view = session.view()
    assert (view.phase, view.guess) == (Phase.FITTED, -0.5)
    assert view.game.slope == pytest.approx(-0.02, abs=0.005)


def test_it_is_played_once():
    session = ExploreSession(0.3)
    pick_each(session, [9] * 5)
    session.go_on(-0.5)
    session.go_on()
    assert (session.view().phase, session.view().game.sigma) == (Phase.FITTED, 0.3)
