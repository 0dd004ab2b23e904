import json
from functools import cache

import numpy as np
import pytest

from regretlab import InputError
from regretlab.bandit import Game, Settings, grade
from regretlab.bandit.past.results import results_of, that_count
from regretlab.bandit.perfect.comparison import compare_rivals
from regretlab.bandit.perfect.grading import Fault, Mark, fault_in
from regretlab.bandit.perfect.induction import Grid, rounds_backwards
from regretlab.bandit.perfect.tables import solver_error
from regretlab.bandit.view import View
from tests.matches import Deals
from tests.support import RIVALS, assert_mean_is, edited, exhaustive, played, reference

MOVES = "12121122212222221" + "2" * 13


@reference("par", is_long=lambda args: args["T"] > 50)
def test_par(args, expected):
    debrief = played("1" * args["T"], sigma=args["sigma"]).debrief()
    assert grade([debrief])[0].par == expected


@reference("advantage")
def test_advantage(args, expected):
    state = [np.array([args[key]]) for key in ("n1", "xbar1", "xbar2")]
    rounds = rounds_backwards(args["T"], Grid(args["sigma"]))
    round_ = next(one for one in rounds if one.played == args["n1"] + args["n2"])
    assert round_.advantage(*state)[0] == expected


@pytest.mark.parametrize(
    ("horizon", "sigma"), [exhaustive(50, 0.5), exhaustive(40, 0.05), (30, 10)]
)
def test_the_stated_error_covers_the_distance_to_a_finer_grid(horizon, sigma):
    rng = np.random.default_rng(0)
    draws = rng.random((2, 100, 1)) + sigma * rng.standard_normal((2, 100, horizon))
    means = np.insert(draws.cumsum(axis=2) / np.arange(1, horizon + 1), 0, 0, axis=2)
    both = (rounds_backwards(horizon, Grid(sigma, points)) for points in (96, 192))
    for coarse, fine in zip(*both, strict=True):
        first = np.arange(coarse.played + 1)
        state = first, means[0][:, first], means[1][:, first[::-1]]
        error = np.abs(coarse.advantage(*state) - fine.advantage(*state)).max()
        assert error < solver_error(horizon, sigma)


@cache
def deals():
    return Deals(30, 0.7, 6000)


@pytest.mark.parametrize("policy", RIVALS)
def test_regret_is_par_plus_mistakes_on_average(policy):
    losses, regret = deals().play(policy)
    assert_mean_is(regret - losses.sum(axis=1), deals().par)


def test_perfect_play_makes_no_mistakes():
    losses, _ = deals().play("perfect")
    assert losses.max() < solver_error(30, 0.7)
    assert losses.sum(axis=1).mean() < 1e-4
    rival = grade([played(MOVES, seed=3, rival="perfect").debrief()])[0].rival
    assert set(rival.marks) == {Mark.BEST}


def test_swapping_the_arms_changes_no_grade():
    def swap(stored):
        stored["deal"]["tape"].reverse()
        stored["deal"]["means"].reverse()
        for moves in ("your_arms", "rival_arms"):
            stored[moves] = [3 - arm for arm in stored[moves]]

    game = played(MOVES, seed=12)
    one, other = grade([game.debrief(), Game.from_json(edited(game, swap)).debrief()])
    assert one.you.mistakes > 1
    for side in ("you", "rival"):
        assert getattr(one, side).losses == pytest.approx(getattr(other, side).losses, abs=1e-7)
        assert getattr(one, side).marks == getattr(other, side).marks


def test_a_batch_grades_each_game_as_it_would_alone():
    debriefs = [
        played(MOVES[:t], seed=s, sigma=sd).debrief()
        for t, s, sd in [(9, 1, 1), (9, 2, 2), (9, 3, 1), (12, 1, 1)]
    ]
    assert grade(debriefs) == [grade([debrief])[0] for debrief in debriefs]


def test_a_hint_is_the_loss_of_the_other_move_and_makes_the_game_practice():
    game = Game(Settings(horizon=10))
    game.pull(1)
    advantage = game.hint()
    game.commit(2 if advantage > 0 else 1)
    assert game.practice
    assert grade([game.debrief()])[0].you.losses[1] == abs(advantage)


@pytest.mark.parametrize(
    ("moves", "settings", "cause"),
    [("1" * 201, {}, "more than 200 rounds"), ("121", {"means": (0.2, 0.4)}, "fixed means")],
)
def test_some_games_are_not_graded(moves, settings, cause):
    debrief = played(moves, **settings).debrief()
    with pytest.raises(InputError, match=cause):
        grade([debrief])
    assert all(placing.grades is None for placing in compare_rivals(debrief))


def test_each_kind_of_error_is_named():
    view = View(50, 0.5, "etc", (1, 1, 1, 2), (0.6, 0.6, 0.6, 0.2))
    assert (fault_in(view, 1), fault_in(view, 2)) == (
        Fault.GAVE_UP_TOO_SOON,
        Fault.EXPLORED_TOO_LONG,
    )
    fading = View(50, 0.5, "etc", (1, 1, 1, 2), (0.1, 0.1, 0.1, 0.9))
    assert fault_in(fading, 1) is Fault.IGNORED_THE_EVIDENCE


@pytest.mark.parametrize("rival", RIVALS)
def test_the_field_replays_each_rival_as_it_plays_live_and_after_a_resume(rival):
    game = Game.from_json(played(MOVES[:11], horizon=30, seed=4, rival=rival).to_json())
    game.commit(1)
    field = compare_rivals(played(MOVES, seed=4, rival="etc:2").debrief())
    assert next(one.side for one in field if str(one.policy) == rival) == game.debrief().rival


def test_playing_on_is_practice_and_leaves_the_original_alone():
    game = Game(Settings(horizon=12, rival="thompson"))
    game.commit(1)
    before = game.to_json()
    branch = Game.branching_from(game.debrief(), 5)
    branch.commit(2)
    assert (branch.practice, game.practice, game.to_json()) == (True, False, before)
    assert branch.debrief().rival == game.debrief().rival
    assert branch.debrief().you.rewards[:5] == game.debrief().you.rewards[:5]
    assert len(that_count(results_of([branch, game]))) == 1


def finished(game):
    game.commit(1)
    return game


def test_a_shared_deal_counts_once():
    games = [finished(Game.for_event("match", Settings(), seed)) for seed in (5, 5, 6)]
    assert len(that_count(results_of(games))) == 2


def test_a_deal_seen_in_practice_never_counts():
    seen = json.loads(played("1" * 50, seed=5).to_json()) | {"started": "2020-01-01T00:00:00Z"}
    dealt = finished(Game.for_event("match", Settings(), 5))
    assert that_count(results_of([dealt, Game.from_json(json.dumps(seen))])) == []
