"""What the table says of the rival, against what the rival really does."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regretlab.bandit import Game, Settings
from regretlab.bandit.race import Holder, Race, settled_moves
from regretlab.bandit.session import GameSession
from regretlab.bandit.tour.tables import TABLES
from tests.support import RIVALS, assert_mean_is, exhaustive, played, pull, twin
from tests.tour import first_deal

WORLDS = 400_000


def race_after(moves, **terms):
    return pull(GameSession(Game(Settings(**terms)), lambda: None), moves).race


@pytest.mark.parametrize("rival", RIVALS)
@pytest.mark.parametrize("deals", [8, exhaustive(300)])
def test_settled_moves_are_the_rivals_true_moves(rival, deals):
    rng, settled = np.random.RandomState(0), 0
    for seed in range(deals):
        moves = 1 + (rng.random(16) < rng.random())
        terms = {"rival": rival, "seed": seed, "sigma": (0.1, 0.5, 3)[seed % 3]}
        truth, known = played(moves, **terms).debrief(), ()
        for round_ in range(len(moves) + 1):
            seen = truth.view_after(round_)
            known = settled_moves(seen, known)
            assert known == settled_moves(seen) == truth.rival.arms[: len(known)]
            assert len(known) <= round_ + 1
        settled += len(known)
    assert settled or rival in ("random", "thompson", "epsilon:0.1")  # these throw dice


@pytest.mark.parametrize("rival", RIVALS)
@settings(max_examples=12)
@given(st.integers(0, 10**9), st.integers(0, 10**9), st.text("12", max_size=15))
def test_a_view_follows_from_the_visible_history_alone(rival, seed, other, moves):
    game = played(moves, horizon=16, rival=rival, seed=seed)
    one, two = (GameSession(each, lambda: None).view() for each in (game, twin(game, other)))
    assert one == two


@settings(max_examples=24)
@given(st.sampled_from(TABLES), st.integers(0, 10**9), st.text("12", max_size=15))
def test_with_an_opening_too_a_view_follows_from_the_visible_cards_alone(table, seed, moves):
    game = first_deal(table, seed)
    for move in moves[: game.settings.horizon - 1]:
        game.pull(int(move))
    own, twins = (GameSession(each, lambda: None).view() for each in (game, twin(game, seed)))
    assert replace(own, occasion=twins.occasion, practice=twins.practice) == twins


def test_etcs_choice_is_known_just_when_you_have_seen_its_trial_cards():
    terms = {"horizon": 20, "rival": "etc:3", "seed": 1}
    assert race_after("111122222", **terms).unknown_moves == 0
    hidden = race_after("111111122", **terms)
    assert (hidden.rival_arms, hidden.unknown_moves, hidden.lead) == ((1, 1, 1, 2, 2, 2), 3, None)


@pytest.mark.parametrize("rival", RIVALS)
def test_once_shared_cards_cancel_the_rest_make_the_margin(rival):
    for seed in range(10):
        debrief = played("1211222212211111", rival=rival, seed=seed).debrief()
        race = Race.revealed(debrief)
        assert race.lead == pytest.approx(debrief.margin)
        for holder in (Holder.YOU, Holder.RIVAL):
            held = [one for row in race.rows for one in row if one.holder in (holder, Holder.BOTH)]
            assert sum(one.count for one in held) == 16


def posterior_draws(arm, rng):
    """By rejection from the uniform prior, so that it shares nothing with the engine's method."""
    means = rng.random(WORLDS)
    misfit = arm.pulls * (means - (arm.mean or 0)) ** 2 / (2 * arm.sigma**2)
    return rng.choice(means[rng.random(WORLDS) < np.exp(misfit.min() - misfit)], 40_000)


def unseen_total(arm, count, rng):
    return rng.normal(count * posterior_draws(arm, rng), arm.sigma * math.sqrt(count))


@pytest.mark.parametrize(("seed", "sigma"), [(1, 0.5), (2, 0.5), (3, 0.5), (4, 2), (5, 2)])
def test_the_chance_of_being_ahead_against_simulation(seed, sigma):
    race = race_after("111222121212", horizon=20, rival="etc:3", seed=seed, sigma=sigma)
    kept = race.rival_arms[-1]
    yours = sum(race.seen.arm(3 - kept).rewards[3:])
    its = unseen_total(race.seen.arm(kept), 3, np.random.RandomState(seed))
    assert 0.001 < race.chance_ahead < 0.999
    assert_mean_is(yours > its, race.chance_ahead)


@pytest.mark.parametrize("moves", ["111111111", "111111122", "222222221", "1222222222222"])
@pytest.mark.parametrize("sigma", [0.5, 2])
def test_the_chance_that_etc_keeps_arm_1_against_simulation(moves, sigma):
    race = race_after(moves, horizon=20, rival="etc:4", seed=2, sigma=sigma)
    rng = np.random.RandomState(0)
    first, second = (
        sum(arm.rewards[:4]) + unseen_total(arm, max(4 - arm.pulls, 0), rng) for arm in race.arms
    )
    assert race.chance_etc_keeps_arm_1 == pytest.approx(np.mean(first > second), abs=0.01)
