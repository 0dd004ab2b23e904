import numpy as np
import pytest

from regretlab import InputError
from regretlab.duel.by_hand import GUESSES
from regretlab.duel.estimation_levels import BY_HAND
from regretlab.duel.level import DuelProgress, Medal
from regretlab.duel.session import open_level
from tests.bouts import guessed, leaning
from tests.support import assert_mean_is


def opened():
    return open_level(BY_HAND, DuelProgress())


def test_the_cards_average_what_the_hand_says():
    for hand in map(opened().hand, range(GUESSES)):
        assert np.mean(hand.draws) == pytest.approx(hand.average)


def test_the_truth_is_told_only_after_the_guess():
    session = opened()
    assert session.hand(0).truth is None
    session.guess(7)
    assert 0 <= session.hand(0).truth <= 10


def test_the_truth_is_as_a_uniform_mean_would_be_given_the_cards(monkeypatch):
    session, truths = guessed(opened()), []
    for seed in range(300):
        monkeypatch.setattr(session, "_seed", seed)
        truths.append(session.hand(4).truth)
    means = np.linspace(0, 10, 1001)
    weights = np.exp(-((means - session.hand(4).average) ** 2) / (2 * BY_HAND.problem.v))
    assert_mean_is(truths, np.average(means, weights=weights))


def test_each_guess_becomes_the_handle_at_its_average():
    session = opened()
    for guess in (7, 3, 4.5, 9, 2):
        session.guess(guess)
    made = {hand.average: hand.guess for hand in map(session.hand, range(GUESSES))}
    assert made == dict(zip(session.handles.places, session.handles.heights, strict=True))


def test_the_adversary_waits_for_all_five():
    session = opened()
    with pytest.raises(InputError, match="5 guesses first"):
        session.lock_in(session.handles.selection)


def test_guessing_the_average_wins_bronze_at_most():
    session = guessed(opened())
    session.lock_in(session.handles.selection)
    assert session.bout.score.medal is Medal.BRONZE


def test_leaning_towards_each_strike_wins_gold():
    (session := guessed(opened())).toggle_mirror()
    assert leaning(session).bout.score.medal is Medal.GOLD


def test_guesses_are_kept_if_the_player_leaves():
    (session := opened()).guess(7)
    assert (opened().guesses, opened().handles) == ((7,), session.handles)
