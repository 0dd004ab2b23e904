import numpy as np
import pytest
from scipy import stats

from regretlab.bandit import Settings
from regretlab.bandit.deal import deal_from
from regretlab.bandit.loop import Ledger, play


def test_a_seed_is_the_same_deal_for_good():
    deal = deal_from(7, Settings(horizon=3))
    assert deal.means == (0.7978591868433563, 0.05309388325640407)
    assert deal.tape.ravel().tolist() == pytest.approx(
        [
            0.89261414953357,
            2.1037441892783,
            0.46224513709433,
            0.15316799308508,
            0.049355946048733,
            0.038624282294731,
        ],
        rel=1e-12,
    )
    assert deal.uniforms[0] == 0.6320442355695731
    assert deal.normals[0].tolist() == pytest.approx(
        [0.012065824659822, -0.30252153021974], rel=1e-12
    )


def test_a_longer_horizon_only_extends_the_deal():
    short, long = (deal_from(3, Settings(horizon=horizon)) for horizon in (11, 400))
    assert short.means == long.means
    assert np.array_equal(short.tape, long.tape[:, :11])
    assert np.array_equal(short.uniforms, long.uniforms[:11])
    assert np.array_equal(short.normals, long.normals[:11])


def test_means_are_uniform_and_unrelated():
    first, second = np.array([deal_from(seed, Settings(horizon=3)).means for seed in range(800)]).T
    assert stats.kstest(np.concatenate([first, second]), "uniform").pvalue > 0.001
    assert stats.pearsonr(first, second).pvalue > 0.001


def test_rewards_are_normal_with_sd_sigma_and_never_clipped():
    tape = deal_from(1, Settings(horizon=1000, sigma=3, means=(0.1, 0.9))).tape
    for rewards, mean in zip(tape, (0.1, 0.9), strict=True):
        assert stats.kstest(rewards, stats.norm(mean, 3).cdf).pvalue > 0.001
    assert stats.pearsonr(*tape).pvalue > 0.001


def test_a_policy_gets_the_deals_dice_for_each_round():
    def gambler(ledger, dice):
        return np.where(dice.uniform(ledger) < 0.5, 0, dice.normal(ledger).argmax(axis=0))

    deal = deal_from(5, Settings())
    moves = np.concatenate(list(play(gambler, Ledger(horizon=50, sigma=1), deal.pay, deal)))
    assert np.array_equal(moves, (deal.uniforms >= 0.5) * deal.normals.argmax(axis=1))
