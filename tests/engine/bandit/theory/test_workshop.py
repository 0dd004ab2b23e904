import numpy as np
import pytest

from regretlab.bandit import Etc, Game, Settings
from regretlab.bandit.theory.explore_game import HORIZONS, ExploreGame
from regretlab.bandit.theory.rates import fitted_slope, line_through
from regretlab.bandit.theory.workshop import GAMES, EtcAtGap
from tests.support import assert_mean_is


@pytest.mark.parametrize(("gap", "sigma"), [(0.2, 1), (0.6, 2.5), (0, 0.5)])
def test_simulated_games_have_the_exact_mean_spread_and_share_of_errors(gap, sigma):
    etc = Etc(explore=20, horizon=1000, sigma=sigma)
    right, wrong = EtcAtGap(etc, gap).realised_regrets()
    both = np.concatenate([right, wrong])
    assert_mean_is(both, etc.average_regret(gap))
    assert_mean_is((both - etc.average_regret(gap)) ** 2, etc.regret_sd(gap) ** 2)
    assert_mean_is(np.arange(GAMES) < len(wrong), etc.wrong_probability(gap))


@pytest.mark.exhaustive
def test_simulated_games_are_spread_like_real_ones():
    real = []
    for seed in range(1000):
        game = Game(Settings(horizon=20, sigma=1, rival="etc:2", seed=seed, means=(0.1, 0.9)))
        game.commit(1)
        real.append(game.debrief().rival.average_regret)
    drawn = np.concatenate(EtcAtGap(Etc(explore=2, horizon=20, sigma=1), 0.8).realised_regrets())
    for level in (0.1, 0.5, 0.9):
        assert_mean_is(np.array(real) < np.quantile(drawn, level), level)


def test_sliders_start_at_the_bench_and_reach_the_best_n():
    long = EtcAtGap(Etc(explore=333, horizon=10**6, sigma=2), 0.01)
    assert long.family.start.made == long
    assert set(long.best_three) <= set(long.family.sliders[0].stops)


def test_n_gives_way_to_a_shorter_horizon():
    assert EtcAtGap.of(400, 0.2, 1, 100).etc.explore == 49


@pytest.mark.parametrize("sigma", [1, 0.5, 0.25, 0.75])
def test_the_best_stop_of_each_slider_scores_in_full_and_a_fixed_n_does_not(sigma):
    best = idle = ExploreGame(sigma)
    for _ in HORIZONS:
        tried = (best.picking(int(stop)) for stop in best.slider.stops)
        best = min(tried, key=lambda game: game.picks[-1].yours.worst_average_regret)
        idle = idle.picking(int(idle.slider.start))
    assert (best.score, best.slope) == (1, pytest.approx(-1 / 3, abs=0.03))
    assert idle.score < 0.6


def test_a_power_law_gives_back_its_slope_and_its_line():
    regrets = 3 * np.array(HORIZONS) ** -0.4
    assert fitted_slope(HORIZONS, regrets) == pytest.approx(-0.4)
    assert line_through(HORIZONS, regrets, -0.4) == pytest.approx(regrets)
