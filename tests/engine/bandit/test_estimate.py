import numpy as np
import pytest
from scipy import stats

from regretlab.bandit import Game, Settings, estimate_regret
from regretlab.bandit.posterior import posterior_quantiles
from tests.support import assert_mean_is, edited, played


@pytest.mark.parametrize(
    ("pulls", "mean", "sigma"),
    [(1, 0.3, 0.5), (1, -30, 10), (1000, 0.5, 0.05), (900, 1.01, 0.05), (4, 9, 0.05), (9, -1, 1)],
)
def test_the_posterior_is_the_truncated_normal(pulls, mean, sigma):
    levels = np.array([0.0005, 0.05, 0.5, 0.95, 0.9995])
    sd = sigma / np.sqrt(pulls)
    exact = stats.truncnorm(-mean / sd, (1 - mean) / sd, mean, sd)
    found = posterior_quantiles(levels, pulls=pulls, mean=mean, sigma=sigma)
    assert exact.cdf(found) == pytest.approx(levels, abs=1e-4)


def test_equal_visible_histories_give_equal_views_and_estimates():
    game = played("1211212222211", horizon=30)
    seen = game.view()

    def change_all_that_is_hidden(stored):
        deal = stored["deal"]
        deal["seed"] += 1
        deal["means"] = [1 - mean for mean in deal["means"]]
        for arm, tape in enumerate(deal["tape"], 1):
            pulls = seen.arm(arm).pulls
            tape[pulls:] = [reward + arm for reward in tape[pulls:]]
        stored["rival_arms"][-1] = 3 - stored["rival_arms"][-1]

    twin = Game.from_json(edited(game, change_all_that_is_hidden))
    assert twin.view() == seen
    np.testing.assert_equal(*(numbers(estimate_regret(g.view())) for g in (game, twin)))
    assert twin.xray().means != game.xray().means


def numbers(estimate):
    return vars(estimate) | {"you": vars(estimate.you), "rival": vars(estimate.rival)}


@pytest.fixture(scope="module")
def forecasts():
    """(estimate, view, truth) part-way through games by a player who reacts to rewards."""
    choices = np.random.RandomState(0)
    found = []
    for seed in range(700):
        game = Game(Settings(horizon=24, sigma=0.7, rival="etc:3", seed=seed))
        arm = 1
        for _ in range(choices.randint(4, 20)):
            arm = arm if game.pull(arm) > 0.1 else 3 - arm
        found.append((estimate_regret(game.view()), game.view(), game.xray()))
    return found


@pytest.mark.exhaustive
@pytest.mark.parametrize(("chance", "sign"), [("ahead", 1), ("level", 0), ("behind", -1)])
def test_the_chances_are_calibrated(forecasts, chance, sign):
    said = np.array([getattr(estimate, chance) for estimate, _, _ in forecasts])
    happened = np.array([np.sign(truth.margin) == sign for _, _, truth in forecasts])
    for low, high in [(0, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 1), (0, 1)]:
        within = (low <= said) & (said <= high)
        spread = np.sqrt(np.sum(said[within] * (1 - said[within])))
        assert abs(np.sum(happened[within] - said[within])) <= 4 * spread + 0.5
    # Calibration alone would pass a forecast that always said the base rate.
    assert np.mean((said - happened) ** 2) < 0.85 * happened.var()


@pytest.mark.parametrize("player", ["you", "rival"])
def test_curves_are_unbiased_and_their_bands_hold_nine_in_ten(forecasts, player):
    curves = [getattr(estimate, player) for estimate, _, _ in forecasts]
    truths = np.array([getattr(truth, player).total_pseudo_regret for _, _, truth in forecasts])
    assert_mean_is([curve.values[-1] for curve in curves] - truths, 0)
    assert_mean_is([curve.high[-1] for curve in curves] < truths, 0.05)


def test_an_arms_interval_holds_its_mean_nine_times_in_ten(forecasts):
    low, high = np.array([view.arm(1).interval for _, view, _ in forecasts]).T
    means = np.array([truth.means[0] for _, _, truth in forecasts])
    assert_mean_is((low < means) & (means < high), 0.9)


@pytest.mark.parametrize("moves", ["", "111", "2121212121"])
def test_matching_etcs_exploration_is_certainly_level(moves):
    assert estimate_regret(played(moves, horizon=50).view()).level == 1


def test_a_long_game_is_summarised_up_to_its_latest_round():
    rounds = estimate_regret(played("12" * 120, horizon=1000).view()).you.rounds
    assert (len(rounds), rounds[0], rounds[-1]) == (101, 0, 240)


@pytest.mark.parametrize("moves", ["1" * 30, "12" * 15, "111" + "2" * 27])
def test_etcs_later_rounds_in_one_step_agree_with_playing_them_out(moves, monkeypatch):
    seen = played(moves, horizon=40, seed=3).view()
    quick = estimate_regret(seen)
    monkeypatch.setattr(type(seen), "etc_phase", None)
    slow = estimate_regret(seen)
    np.testing.assert_allclose(quick.rival.values, slow.rival.values)
    assert quick.rival_reward == pytest.approx(slow.rival_reward, abs=0.4)
    assert quick.ahead == pytest.approx(slow.ahead, abs=0.06)
