import numpy as np
import pytest

from regretlab import InputError
from regretlab.bandit import Game, Settings, etc_average_regret, etc_bound_optimal_explore
from regretlab.bandit.etc_theory import etc_uniform_bound, etc_wrong_probability
from regretlab.bandit.loop import Ledger, play
from regretlab.bandit.policies import ExploreThenCommit
from tests.support import assert_mean_is, reference


def named(args):
    return {{"N": "explore", "T": "horizon"}.get(key, key): value for key, value in args.items()}


@reference("etc_wrong_probability")
def test_wrong_probability(args, expected):
    assert etc_wrong_probability(**named(args)) == expected


@reference("etc_average_regret")
def test_average_regret(args, expected):
    assert etc_average_regret(**named(args)) == expected


@reference("etc_uniform_bound")
def test_uniform_bound(args, expected):
    assert etc_uniform_bound(**named(args)) == expected


@pytest.mark.parametrize("sigma", [0.05, 0.5, 1, 10])
def test_n_star_is_the_least_of_the_bound_over_every_allowed_n(sigma):
    for horizon in [*range(3, 120), 1000]:
        terms = {"horizon": horizon, "sigma": sigma}
        allowed = range(1, (horizon - 1) // 2 + 1)
        best = min(allowed, key=lambda n: etc_uniform_bound(explore=n, **terms))
        assert etc_bound_optimal_explore(**terms) == best


def test_known_n_stars():
    assert etc_bound_optimal_explore(horizon=50, sigma=0.5) == 5
    assert etc_bound_optimal_explore(horizon=1000, sigma=1) == 57


def test_n_must_leave_a_round_to_commit_to():
    with pytest.raises(InputError, match="from 1 to 24, not 25"):
        etc_average_regret(gap=0.1, explore=25, horizon=50, sigma=1)


@pytest.mark.parametrize(("means", "sigma"), [((0.3, 0.7), 0.5), ((0.7, 0.3), 0.5), ((0, 1), 2)])
def test_etc_in_real_games_has_the_exact_expected_regret(means, sigma):
    rivals = []
    for seed in range(1200):
        game = Game(Settings(horizon=16, sigma=sigma, rival="etc:3", seed=seed, means=means))
        game.commit(1)
        rivals.append(game.debrief().rival)
    exact = etc_average_regret(gap=abs(means[0] - means[1]), explore=3, horizon=16, sigma=sigma)
    assert_mean_is([rival.average_regret for rival in rivals], exact)
    assert_mean_is([rival.average_pseudo_regret for rival in rivals], exact)


def moves_on(tape, explore):
    tape = np.array(tape, dtype=float)
    ledger = Ledger(horizon=tape.shape[1], sigma=1, arms=len(tape))

    def pay(ledger, chosen):
        return tape[chosen, ledger.pulls_of(chosen)]

    return [int(arm[0]) + 1 for arm in play(ExploreThenCommit(explore), ledger, pay, dice=None)]


def test_etc_explores_in_blocks_and_learns_nothing_after():
    tape = [[0, 0, 9, 9, 9, 9, 9], [1, 1, -50, -50, -50, -50, -50]]
    assert moves_on(tape, explore=2) == [1, 1, 2, 2, 2, 2, 2]


def test_etc_takes_arm_1_on_a_tie():
    assert moves_on([[1, 0, 0, 0, 0], [0, 1, 5, 5, 5]], explore=2) == [1, 1, 2, 2, 1]


def test_etc_reaches_the_last_arm():
    assert moves_on([[0] * 5, [1] * 5, [2] * 5], explore=1) == [1, 2, 3, 3, 3]
