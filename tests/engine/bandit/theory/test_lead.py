import math

import numpy as np
import pytest

from regretlab import InputError
from regretlab.bandit import Etc, Game, Ledger, Settings, simulate
from regretlab.bandit.loop import play
from regretlab.bandit.policies import parse_policy
from regretlab.bandit.race import settled_moves
from regretlab.bandit.theory.lead import Lead, best_lead
from tests.support import assert_mean_is


def rule(lead, explore=None, horizon=100, sigma=1):
    return Lead(lead=lead, explore=explore or horizon // 2, horizon=horizon, sigma=sigma)


@pytest.mark.parametrize(
    ("lead", "gap", "at_gap", "at_worst"),
    [
        (rule(5), 0.3, 0.0736243137, 0.075660716),
        (rule(4, 12), 0.5, 0.0864401537, 0.0883306394),
        (rule(18, horizon=1000), 0.1, 0.0233257989, 0.0236842778),
        (rule(1, horizon=21, sigma=0.5), 0.4, 0.086039376, 0.0869500852),
    ],
)
def test_it_agrees_with_an_independent_quadrature(lead, gap, at_gap, at_worst):
    assert lead.average_regret(gap) == pytest.approx(at_gap, rel=1e-8)
    assert lead.worst_average_regret == pytest.approx(at_worst, rel=1e-6)


@pytest.mark.parametrize("lead", [math.inf, 1e9, 40])  # the last is worked out in full
@pytest.mark.parametrize("explore", [3, 9, 10])
def test_with_the_bar_out_of_reach_it_is_etc(lead, explore):
    etc, own = Etc(explore=explore, horizon=100, sigma=1), rule(lead, explore)
    assert own.average_regret(0.3) == pytest.approx(etc.average_regret(0.3), rel=1e-9)
    assert own.worst_average_regret == pytest.approx(etc.worst_average_regret, rel=1e-7)
    assert own.worst_gap == pytest.approx(etc.worst_gap, abs=1e-3)


def test_with_the_lowest_bar_it_is_etc_after_one_pair():
    etc = Etc(explore=1, horizon=100, sigma=1)
    assert rule(1e-9).average_regret(0.3) == pytest.approx(etc.average_regret(0.3), rel=1e-7)


@pytest.mark.parametrize(
    ("name", "lead", "gap"),
    [
        ("lead:5", rule(5), 0.3),
        ("lead:4,12", rule(4, 12), 0.5),
        ("lead:2", rule(2, horizon=21, sigma=3), 1),
        ("lead:0.9", rule(0.9, sigma=0.01), 0.45),
        ("lead:30", rule(30, sigma=0.1), 0.6),
        ("lead", rule(5.5), 0.3),
    ],
)
def test_it_agrees_with_the_simulator(name, lead, gap):
    terms = {"horizon": lead.horizon, "sigma": lead.sigma, "means": (0, gap)}
    (outcome,) = simulate([name], runs=20_000, seed=1, **terms)
    exact = lead.horizon * lead.average_regret(gap)
    assert abs(outcome.total_regret - exact) < 4 * outcome.standard_error


def test_its_pairs_and_wrong_ends_agree_with_plain_random_walks():
    walks = np.random.default_rng(0).normal(0.3, math.sqrt(2), (20_000, 12)).cumsum(axis=1)
    stops = np.column_stack([np.abs(walks[:, :-1]) >= 4, np.ones(len(walks))]).argmax(axis=1)
    costs = rule(4, 12).costs(np.array([0.3]))
    assert_mean_is(stops + 1, costs.pairs.item())
    assert_mean_is(walks[np.arange(len(walks)), stops] < 0, costs.wrong.item())


@pytest.mark.parametrize("sigma", [1e-9, 0.01, 0.1, 1, 30, 1e9])
@pytest.mark.parametrize("lead", [0.3, 0.9, 3.3, 20])
def test_no_gap_is_worse_than_its_worst(sigma, lead):
    own = rule(lead, horizon=60, sigma=sigma)
    everywhere = own.costs(np.linspace(0, 1, 801)).regret
    assert everywhere.max() <= own.worst_average_regret * (1 + 1e-4)


@pytest.mark.parametrize(("horizon", "lead", "total"), [(100, 5.05, 7.565), (400, 11.0, 15.00)])
def test_the_best_bar(horizon, lead, total):
    best = best_lead(horizon=horizon, sigma=1)
    assert best.lead == pytest.approx(lead, rel=5e-3)
    assert horizon * best.worst_average_regret == pytest.approx(total, rel=5e-4)


@pytest.mark.parametrize(("explore", "sigma"), [(9, 1), (2, 1), (50, 10), (50, 0.2)])
def test_no_bar_beats_the_best_at_its_wall(explore, sigma):
    tried = (rule(lead, explore, sigma=sigma) for lead in sigma * np.geomspace(0.1, 30, 25))
    best = best_lead(horizon=100, sigma=sigma, explore=explore).worst_average_regret
    assert best <= min(other.worst_average_regret for other in tried) * (1 + 1e-5)


def moves(name, first, second, horizon=8):
    tape = np.array([first + [-50] * horizon, second + [-50] * horizon], float)

    def pay(ledger, chosen):
        return tape[chosen, ledger.pulls_of(chosen)]

    arms = play(parse_policy(name), Ledger(horizon=horizon, sigma=1), pay, None)
    return "".join(str(arm[0] + 1) for arm in arms)


@pytest.mark.parametrize(
    ("name", "first", "second", "pulled"),
    [
        ("lead:2", [1, 1], [0, 0], "12121111"),  # and no later loss turns it
        ("lead:2", [0, 0], [1, 1], "12122222"),
        ("lead:2", [0, 9, 0], [0, 9, 3], "12121222"),  # half a pair is no lead
        ("lead:9,2", [0, 1], [0, 0], "12121111"),
        ("lead:9,2", [0, 0], [0, 1], "12122222"),
        ("lead:9,1", [0], [0], "12111111"),
    ],
)
def test_the_policy_tests_in_pairs_and_then_commits_for_good(name, first, second, pulled):
    assert moves(name, first, second) == pulled


def test_an_odd_last_round_goes_to_the_leader():
    assert moves("lead:9", [0, 0], [0, 1], horizon=5) == "12122"


@pytest.mark.parametrize("seed", range(12))
def test_its_moves_that_your_cards_settle_are_the_ones_it_made(seed):
    game = Game(Settings(horizon=20, rival="lead:1,6", seed=seed))
    for arm in [1, 2] * 10:
        game.pull(arm)
    assert settled_moves(game.view()) == game.debrief().rival.arms


def test_a_saved_game_resumes_with_the_same_rival():
    settings = Settings(horizon=12, rival="lead:0.5", seed=4)
    whole, resumed = Game(settings), Game(settings)
    whole.commit(1)
    while not resumed.finished:
        resumed.pull(1)
        resumed = Game.from_json(resumed.to_json())
    assert resumed.debrief().rival.arms == whole.debrief().rival.arms


@pytest.mark.parametrize(
    ("typed", "stored"), [("Lead: 5.0", "lead:5"), ("lead:1/2, 7", "lead:0.5,7"), ("lead", "lead")]
)
def test_it_has_one_stored_spelling(typed, stored):
    assert str(parse_policy(typed)) == stored


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("lead:0", "the lead L must be"),
        ("lead:", "write lead"),
        ("lead:5,", "the lead rule's N"),
        ("lead:5,2.5", "the lead rule's N"),
        ("lead:5,26", "from 1 to 25"),
    ],
)
def test_a_bad_name_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        Settings(rival=name)


def test_it_plays_only_two_arms():
    with pytest.raises(InputError, match="two arms"):
        simulate(["lead:5"], horizon=10, runs=2, means=(0, 0.5, 1))
