import pickle
from copy import copy, deepcopy

import numpy as np
import pytest

from regretlab import InputError
from regretlab.bandit import Etc, Game, Settings, grade, simulate
from tests.support import played


def test_everyones_kth_pull_of_an_arm_pays_the_same():
    one, other = (played(moves, seed=4).view() for moves in ("112212", "222111"))
    assert one.arm(1).rewards == other.arm(1).rewards
    assert one.arm(2).rewards == other.arm(2).rewards


def test_pull_returns_the_reward_that_the_view_shows():
    game = Game(Settings(seed=2))
    assert tuple(game.pull(arm) for arm in (2, 1, 2)) == game.view().rewards


def test_commit_plays_out_the_game():
    game = played("12", horizon=9)
    game.commit(2)
    assert game.debrief().you.arms == (1, 2, 2, 2, 2, 2, 2, 2, 2)


def test_regret_follows_its_definitions():
    you = played("1121", means=(0.2, 0.7), seed=1).debrief().you
    assert you.average_regret == pytest.approx(0.7 - sum(you.rewards) / 4)
    assert you.total_pseudo_regret == pytest.approx(1.5)
    assert you.pseudo_regret.values == pytest.approx([0, 0.5, 1, 1, 1.5])
    assert you.pseudo_regret.per_round().values == pytest.approx([0.5, 0.5, 1 / 3, 0.375])


def test_equal_pull_counts_tie_exactly():
    for seed in range(30):
        its_moves = played("1" * 30, seed=seed).debrief().rival.arms
        assert played(its_moves[::-1], seed=seed).debrief().margin == 0


def test_the_view_names_the_arm_that_etc_really_explores():
    game = Game(Settings(horizon=9, rival="etc:3"))
    announced = []
    while not game.finished:
        announced.append(game.view().etc_phase.exploring)
        game.pull(1)
    assert announced == [*game.debrief().rival.arms[:6], None, None, None]


def test_practice_is_a_chosen_seed_fixed_means_or_a_look_before_the_end():
    assert Game(Settings(seed=0)).practice
    assert Game(Settings(means=(0, 0))).practice
    peeked = Game()
    peeked.xray()
    assert Game.from_json(peeked.to_json()).practice
    fair = played("121")
    fair.xray()
    assert not fair.debrief().practice


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: Game().pull(0), "must be 1 or 2, not 0"),
        (lambda: played("111").pull(1), "game is over"),
        (lambda: played("111").commit(1), "game is over"),
        (lambda: played("1", horizon=5).debrief(), "unfinished .1 of 5"),
        (lambda: Settings(horizon=1001), "3 to 1,000, not 1001"),
        (lambda: Settings(horizon=10.5), "whole number"),
        (lambda: Settings(sigma=float("nan")), "0.05 to 10, not nan"),
        (lambda: Settings(seed=-1), "not -1"),
        (lambda: Settings(means=(0.5, 1.5)), "0 to 1, not 1.5"),
        (lambda: Settings(means=(0.5,)), "two means"),
        (lambda: Settings(rival="etc:25"), "1 to 24, not 25"),
        (lambda: Settings(rival="oracle"), "'oracle' is not a policy"),
    ],
)
def test_misuse_is_named(act, message):
    with pytest.raises(InputError, match=message):
        act()


def test_settings_take_numpy_values():
    given = Settings(horizon=np.int64(9), sigma=np.float32(1), means=np.array([0, 1]))
    assert Game.from_json(Game(given).to_json()).settings == given


@pytest.mark.parametrize("copied", [copy, deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_plays_on_by_itself(copied):
    game = played("1212", horizon=9, rival="thompson")
    other = copied(game)
    other.commit(1)
    assert game.played == 4
    game.commit(1)
    assert other.to_json() == game.to_json()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game().view().arm(0), "1 or 2, not 0"),
        (lambda: Settings(rival=print), "must be given by name"),
        (lambda: grade([Game().xray()]), "unfinished"),
        (lambda: Etc(explore=1, horizon=9, sigma=1).exploring_cost(-7), "not -7"),
        (lambda: simulate(["ucb"], means=(0, 1), arms=7, horizon=9, runs=1), "are 2 means"),
        (lambda: simulate("ucb", means=(0, 1), horizon=9, runs=1), "must be a list"),
    ],
)
def test_a_natural_slip_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_whole_float_is_a_whole_number():
    horizons = [Settings(horizon=given).horizon for given in (1e3, np.float64(1e3), np.int8(9))]
    assert [(one, type(one)) for one in horizons] == [(1000, int), (1000, int), (9, int)]
