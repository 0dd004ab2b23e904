"""No lazy way of answering puzzles does much better than a coin."""

from functools import cache
from itertools import islice, pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from regretlab.bandit.modes.puzzles.dealer import are_twins, puzzles_from
from regretlab.bandit.modes.puzzles.solution import LEAST_LOSS, arms_of, solve

pytestmark = pytest.mark.exhaustive
SEEDS = range(6)
FIGURES = ["gap", "raw_gap", "left", "sigma", "rarer_cards", "favourite_cards", "favourite_mean"]


def read_off(position):
    arms, solution = arms_of(position), solve(position)
    rarer_arm = 1 if arms[0].pulls < arms[1].pulls else 2
    rarer, favourite = arms[rarer_arm - 1], arms[2 - rarer_arm]
    return {
        "best_arm": solution.best_arm,
        "look": solution.best_arm == rarer_arm,
        "loss": solution.loss,
        "gap": favourite.expected - rarer.expected,
        "raw_gap": favourite.mean - rarer.mean,
        "left": position.left,
        "sigma": position.sigma,
        "rarer_cards": rarer.pulls,
        "favourite_cards": favourite.pulls,
        "favourite_mean": favourite.expected,
        "reaches_further": rarer.interval[1] > favourite.interval[1],
    }


@cache
def dealt(seeds, count):
    """The runs, and each figure as an array [run, puzzle]."""
    runs = [list(islice(puzzles_from(seed), count)) for seed in seeds]
    read = [list(map(read_off, run)) for run in runs]
    figures = {name: np.array([[row[name] for row in run] for run in read]) for name in read[0][0]}
    return SimpleNamespace(runs=runs, **figures)


def long_run(seed):
    return dealt((seed,), 200)


def first_tens():
    return dealt(tuple(range(40)), 10)


def look_if_close(puzzles):
    return np.mean(((puzzles.gap <= 0.1) & (puzzles.left > 4)) == puzzles.look)


def best_threshold(puzzles, name):
    """The share that it gets right, when it is chosen with hindsight and may face either way."""
    figure = getattr(puzzles, name)
    shares = [np.mean((figure <= threshold) == puzzles.look) for threshold in np.unique(figure)]
    return max(*shares, 1 - min(shares))


@pytest.mark.parametrize("seed", SEEDS)
class TestALongRun:
    def test_the_rarer_arm_looks_the_worse(self, seed):
        assert long_run(seed).gap.min() > 0
        assert long_run(seed).raw_gap.min() > 0

    def test_the_wrong_arm_loses_enough_to_tell(self, seed):
        assert long_run(seed).loss.min() >= LEAST_LOSS - 1e-6

    def test_look_if_close_is_a_coin(self, seed):
        assert look_if_close(long_run(seed)) == pytest.approx(0.5, abs=0.05)

    def test_the_hill_that_reaches_further_is_no_guide(self, seed):
        puzzles = long_run(seed)
        assert np.mean(puzzles.reaches_further == puzzles.look) <= 0.65

    @pytest.mark.parametrize("name", FIGURES)
    def test_no_single_threshold_scores(self, seed, name):
        assert best_threshold(long_run(seed), name) <= 0.65

    @pytest.mark.parametrize("name", ["look", "best_arm"])
    def test_the_last_answer_is_no_guide(self, seed, name):
        answers = getattr(long_run(seed), name)
        assert np.mean(answers[:, 1:] == answers[:, :-1]) == pytest.approx(0.5, abs=0.1)


class TestTheFirstTen:
    def test_look_if_close_is_a_coin(self):
        assert look_if_close(first_tens()) == pytest.approx(0.5, abs=0.05)

    @pytest.mark.parametrize("name", FIGURES)
    def test_no_single_threshold_scores(self, name):
        # 65%, and one standard error of 400 answers for the hindsight.
        assert best_threshold(first_tens(), name) <= 0.675

    @pytest.mark.parametrize("name", ["look", "best_arm"])
    def test_the_last_answer_is_no_guide(self, name):
        answers = getattr(first_tens(), name)
        assert np.mean(answers[:, 1:] == answers[:, :-1]) == pytest.approx(0.5, abs=0.1)

    def test_many_wide_gaps_repay_a_look(self):
        puzzles = first_tens()
        assert np.mean(puzzles.look[puzzles.gap > 0.1]) > 0.35

    def test_many_narrow_gaps_do_not_though_many_rounds_are_left(self):
        puzzles = first_tens()
        assert np.mean(~puzzles.look[(puzzles.gap <= 0.1) & (puzzles.left > 10)]) > 0.35

    def test_some_twins_change_their_answer(self):
        twins = [pair for run in first_tens().runs for pair in pairwise(run) if are_twins(*pair)]
        changed = [solve(first).best_arm != solve(second).best_arm for first, second in twins]
        assert 0.3 < np.mean(changed) < 0.7


def test_a_run_gets_harder():
    early, late = first_tens().loss, long_run(0).loss[:, 20:]
    assert early[:, :5].mean() > early[:, 5:].mean() > late.mean()
