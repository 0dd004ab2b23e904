import numpy as np
import pytest

from regretlab import InputError
from regretlab.bandit import Etc, Game, Settings, best_explore
from regretlab.bandit.loop import Ledger, play
from regretlab.bandit.policies import ExploreThenCommit
from regretlab.bandit.theory.etc import ideal_explore
from tests.support import assert_mean_is, exhaustive, reference


def etc(args):
    return Etc(explore=args["N"], horizon=args.get("T", 10**6), sigma=args["sigma"])


@reference("etc_wrong_probability")
def test_wrong_probability(args, expected):
    assert etc(args).wrong_probability(args["gap"]) == expected


@reference("etc_average_regret")
def test_average_regret(args, expected):
    assert etc(args).average_regret(args["gap"]) == expected


@reference("etc_realised_regret_sd")
def test_regret_sd(args, expected):
    assert etc(args).regret_sd(args["gap"]) == expected


@reference("etc_gap_bound")
def test_gap_bound(args, expected):
    assert etc(args).gap_bound(args["gap"]) == expected


@reference("etc_uniform_bound")
def test_uniform_bound(args, expected):
    assert etc(args).uniform_bound == expected


@reference("etc_worst_gap")
def test_worst_gap(args, expected):
    assert etc(args).worst_gap == expected


@reference("etc_worst_average_regret")
def test_worst_average_regret(args, expected):
    assert etc(args).worst_average_regret == expected


@reference("etc_bound_optimal_N")
def test_ideal_explore(args, expected):
    assert ideal_explore(args["T"], args["sigma"]) == expected


@reference("etc_minimax_N")
def test_minimax_explore(args, expected):
    assert best_explore(horizon=args["T"], sigma=args["sigma"]).minimax == expected


@reference("etc_gap_aware_N")
def test_explore_for_a_known_gap(args, expected):
    best = best_explore(horizon=args["T"], sigma=args["sigma"], gap=args["gap"])
    assert best.known_gap == expected


@pytest.mark.parametrize("sigma", [0.05, 0.5, 1, 10])
def test_each_best_n_is_the_least_over_every_allowed_n(sigma):
    for horizon in [*range(3, 60), 1000]:
        allowed = range(1, (horizon - 1) // 2 + 1)
        rules = [Etc(explore=n, horizon=horizon, sigma=sigma) for n in allowed]
        best = best_explore(horizon=horizon, sigma=sigma, gap=0.15)
        assert best.bound == min(rules, key=lambda rule: rule.uniform_bound).explore
        assert best.minimax == min(rules, key=lambda rule: rule.worst_average_regret).explore
        assert best.known_gap == min(rules, key=lambda rule: rule.average_regret(0.15)).explore


def test_the_worst_gap_is_the_peak_of_a_fine_grid_and_both_bounds_hold():
    rng, gaps = np.random.default_rng(0), np.linspace(0, 1, 1001) ** 2
    for _ in range(60):
        horizon = int(10 ** rng.uniform(0.6, 5))
        explore = int((horizon / 2 - 1) ** rng.random())
        rule = Etc(explore=explore, horizon=horizon, sigma=10 ** rng.uniform(-1, 1))
        exact, bound = np.array([(rule.average_regret(g), rule.gap_bound(g)) for g in gaps]).T
        assert exact.max() <= rule.worst_average_regret * (1 + 1e-12) < exact.max() * 1.001
        assert (exact <= bound).all()
        assert bound.max() <= rule.uniform_bound * (1 + 1e-12)


def test_the_three_best_n_differ_and_the_worst_gap_jumps():
    best = best_explore(horizon=1000, sigma=1, gap=0.2)
    assert (best.bound, best.minimax, best.known_gap) == (57, 41, 99)
    worst = [Etc(explore=n, horizon=1000, sigma=1).worst_gap for n in (41, 42)]
    assert worst == [pytest.approx(0.19, abs=0.005), 1]


def test_n_must_leave_a_round_to_commit_to():
    with pytest.raises(InputError, match="from 1 to 24, not 25"):
        Etc(explore=25, horizon=50, sigma=1)


@pytest.mark.parametrize(
    ("means", "sigma"), [((0.3, 0.7), 0.5), exhaustive((0.7, 0.3), 0.5), exhaustive((0, 1), 2)]
)
def test_etc_in_real_games_has_the_exact_expected_regret(means, sigma):
    rivals = []
    for seed in range(1200):
        game = Game(Settings(horizon=16, sigma=sigma, rival="etc:3", seed=seed, means=means))
        game.commit(1)
        rivals.append(game.debrief().rival)
    exact = Etc(explore=3, horizon=16, sigma=sigma).average_regret(abs(means[0] - means[1]))
    assert_mean_is([rival.average_regret for rival in rivals], exact)
    assert_mean_is([rival.total_pseudo_regret / 16 for rival in rivals], exact)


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
