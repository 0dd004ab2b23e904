import math
import tracemalloc
from collections import deque
from concurrent.futures import CancelledError

import numpy as np
import pytest

from regretlab import InputError
from regretlab.bandit import Etc, Game, Ledger, Settings, simulate
from regretlab.bandit.arena.batch import RunningMean
from regretlab.bandit.arena.contest import Contest, entrants
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.arena.simulation import stream_results
from regretlab.bandit.arena.sweeps import GAPS, sweep_of
from regretlab.bandit.deal import deal_from
from regretlab.bandit.loop import play
from regretlab.bandit.policies import UpperConfidenceBound
from tests.support import RIVALS, reference

LEARNERS = ["etc:3", "greedy", "epsilon:0.2", "ucb", "thompson", "moss"]


def agrees(outcome, expected, slack=0.0):
    return outcome.total_regret == pytest.approx(expected, abs=4 * outcome.standard_error + slack)


def test_the_known_regrets_on_uniform_means():
    known = {"random": 8.33, "etc": 3.02, "epsilon:0.1": 2.72, "greedy": 2.65, "thompson": 2.39}
    known |= {"ucb": 2.23, "perfect": 1.594, "moss": 2.95}
    terms = {"prior": "uniform:0,1", "sigma": 0.5, "horizon": 50, "runs": 40_000, "seed": 1}
    for outcome in simulate(list(known), **terms):
        assert agrees(outcome, known[outcome.policy], slack=0.03), outcome.policy


def test_the_known_regrets_on_fixed_means():
    known = {"etc:50": 38.558, "ucb": 27.0, "thompson": 24.6}
    for outcome in simulate(list(known), means=(0.5, 0.7), horizon=1000, runs=10_000, seed=1):
        assert agrees(outcome, known[outcome.policy], slack=0.05), outcome.policy


@reference("etc_bayes_total_regret")
def test_etc_on_normal_means(args, expected):
    terms = {"prior": f"normal:0,{args['prior_sd']}", "sigma": args["sigma"], "horizon": args["T"]}
    (outcome,) = simulate([f"etc:{args['N']}"], runs=100_000, seed=2, **terms)
    assert agrees(outcome, expected.expected)


@pytest.mark.exhaustive
def test_the_known_worst_cases_their_slopes_and_par_beneath_them():
    policies = ["etc", "ucb", "thompson", "greedy", "epsilon:0.2"]
    contest = Contest(entrants=entrants(policies), means=(0, 1), horizon=100, runs=1, seed=3)
    (sweep,) = deque(sweep_of(contest, [100, 1000], Progress()), maxlen=1)
    totals = sweep.worst_average_regret * sweep.horizons
    assert totals[:3] == pytest.approx(np.array([[12.5, 57], [7.9, 28], [8.5, 26]]), rel=0.07)
    assert sweep.slopes[:4] == pytest.approx([-1 / 3, -0.47, -0.5, -0.05], abs=0.06)
    assert sweep.slopes[4] > -0.2
    assert list(sweep.pars) == [100]
    assert sweep.pars[100] < totals[:, 0].min()


def test_regret_by_gap_is_exact_for_etc_and_blank_where_a_policy_cannot_play():
    contest = Contest(
        entrants=entrants(["etc:20"]), means=(0, 1), sigma=2, horizon=100, runs=1, seed=4
    )
    (sweep,) = deque(sweep_of(contest, [25, 100], Progress()), maxlen=1)
    exact = [100 * Etc(explore=20, horizon=100, sigma=2).average_regret(gap) for gap in GAPS]
    assert (abs(sweep.by_horizon[100].mean - exact) <= 4 * sweep.by_horizon[100].error).all()
    assert np.isnan(sweep.by_horizon[25].mean).all()


@pytest.mark.parametrize("rival", RIVALS)
def test_each_run_of_a_batch_is_the_live_rival_on_the_same_rewards(rival):
    terms = [Settings(horizon=30, sigma=0.7, rival=rival, seed=seed) for seed in range(6)]
    deals, live = [deal_from(one.seed, one) for one in terms], []
    for one in terms:
        game = Game(one)
        game.commit(1)
        live.append(list(game.debrief().rival.arms))

    class Dice:
        def uniform(self, ledger):
            return np.hstack([deal.uniform(ledger) for deal in deals])

        def normal(self, ledger):
            return np.hstack([deal.normal(ledger) for deal in deals])

    def pay(ledger, chosen):
        return np.array([deal.tape for deal in deals])[range(6), chosen, ledger.pulls_of(chosen)]

    batch = play(terms[0].policy, Ledger(horizon=30, sigma=0.7, runs=6), pay, Dice())
    assert (np.array(list(batch)).T + 1).tolist() == live


@pytest.mark.parametrize("policy", [*LEARNERS, "random"])
def test_regret_does_not_depend_on_where_the_best_arm_is(policy):
    first, last = (
        simulate([policy], means=means, sigma=0.4, horizon=60, runs=4000, seed=5)[0]
        for means in ((0.9, 0.2, 0.4), (0.2, 0.4, 0.9))
    )
    assert agrees(last, first.total_regret, slack=2 * first.standard_error)
    assert last.best_arm_share[-1] > (0.3 if policy == "random" else 0.6)


def test_regret_scales_with_the_rewards_and_ignores_a_shift():
    """So no constant ignores σ, no variance stands for it, and no reward is clipped."""
    terms = {"horizon": 80, "runs": 500, "seed": 6}
    plain = simulate(LEARNERS, means=(0.25, 0.5), sigma=0.5, **terms)
    moved = simulate(LEARNERS, means=(-98, -96), sigma=4, **terms)
    for one, other in zip(plain, moved, strict=True):
        assert other.regret == pytest.approx(8 * one.regret), one.policy


def test_pseudo_regret_never_falls_and_is_zero_without_a_gap():
    for outcome in simulate(LEARNERS, prior="normal:0,1", arms=5, horizon=100, runs=3, seed=7):
        assert (np.diff(outcome.regret, prepend=0) >= 0).all()
    (level,) = simulate(["ucb"], means=(1, 1), horizon=10, runs=5)
    assert (level.total_regret, level.best_arm_share[-1]) == (0, pytest.approx(1))


def test_the_result_depends_on_the_seed_and_not_on_jobs_or_company():
    def thompson(company=(), **terms):
        terms = {"prior": "beta:2,2", "horizon": 10, "runs": 90_000, "seed": 8} | terms
        return simulate([*company, "thompson"], **terms)[-1].regret.tolist()

    assert thompson(jobs=1) == thompson(jobs=2) == thompson(jobs=5) != thompson(seed=9)
    assert thompson(["random"]) == pytest.approx(thompson(), rel=1e-12)


def test_no_two_batches_share_a_random_stream():
    seen = []

    def spy(ledger, dice):
        if ledger.played == 1:
            seen.extend([ledger.totals[0].copy(), dice.uniform(ledger)])
        return 0

    simulate([spy], means=(0, 1), horizon=3, runs=80_000, seed=1, jobs=2)
    assert len(seen) == 8
    assert len(np.unique(np.concatenate(seen))) == 160_000


@pytest.mark.exhaustive
def test_memory_is_flat_in_the_number_of_runs():
    def peak(runs):
        tracemalloc.start()
        simulate(["ucb"], means=(0, 1), horizon=4, runs=runs, jobs=1)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2_000_000) < 1.2 * peak(40_000)


@pytest.mark.exhaustive
def test_stated_errors_match_the_spread_over_seeds():
    terms = {"prior": "uniform:0,1", "horizon": 20, "runs": 200}
    results = [simulate(["ucb", "random"], seed=seed, **terms)[1] for seed in range(150)]
    for value, error in (("total_regret", "standard_error"), ("excess", "excess_error")):
        spread = np.std([getattr(one, value) for one in results], ddof=1)
        assert np.mean([getattr(one, error) for one in results]) == pytest.approx(spread, rel=0.2)


def test_policies_share_their_noise():
    _, twin = simulate(["thompson", "thompson"], prior="uniform:0,1", horizon=30, runs=100)
    assert (twin.excess, twin.excess_error, twin.standard_error > 0) == (0, 0, True)


def test_tallies_add_up_to_the_whole_far_from_zero():
    samples = 1e9 + np.random.default_rng(0).standard_normal(100)
    whole = RunningMean.of(samples[:30]) + RunningMean.of(samples[30:])
    assert whole.error == pytest.approx(samples.std(ddof=1) / 10, rel=1e-6)
    assert math.isnan(RunningMean.of(samples[:1]).error)


def test_results_stream_in_and_can_be_cancelled():
    contest, progress = (
        Contest(entrants=entrants(["ucb"]), means=(0, 1), horizon=50, runs=10**7),
        Progress(),
    )
    stream = stream_results(contest, progress, gradual=True)
    assert [next(stream).runs for _ in range(3)] == [50, 200, 650]
    progress.cancelled = True
    with pytest.raises(CancelledError):
        deque(stream)
    assert 0 < progress.share < 0.1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"policies": ["ubc"]}, "'ubc' is not a policy"),
        ({"policies": []}, "number of policies"),
        ({"policies": ["etc:50"]}, "from 1 to 49, not 50"),
        ({"policies": ["etc"], "means": (0, 1, 2)}, "give its N"),
        ({"policies": ["etc:34"], "means": (0, 1, 2)}, "from 1 to 33, not 34"),
        ({"policies": ["perfect"], "horizon": 201}, "up to 200 rounds"),
        ({"policies": ["perfect"], "means": (0, 1, 2)}, "two arms"),
        ({"policies": [lambda ledger, dice: 2]}, "rows from 0 to 1"),
        ({"policies": [lambda ledger, dice: ledger.means[0]]}, "one whole number for each run"),
        ({"sigma": 0}, "σ must be"),
        ({"means": [0] * 101}, "from 2 to 100, not 101"),
        ({"means": (0, math.nan)}, "a mean must be"),
        ({"horizon": 10**6 + 1}, "to 1e6"),
        ({"runs": 10**7 + 1}, "to 1e7"),
        ({"prior": "uniform:0,1"}, "not both"),
        ({"jobs": 0}, "number of jobs"),
    ],
)
def test_refusals(change, cause):
    with pytest.raises(InputError, match=cause):
        simulate(**{"policies": ["ucb"], "means": (0, 1), "horizon": 100, "runs": 10} | change)


def test_a_policy_cannot_falsify_its_ledger():
    def meddling(ledger, dice):
        ledger.pulls[ledger.pulls == 0] = 1
        return 0

    with pytest.raises(ValueError, match="read-only"):
        simulate([meddling], means=(0, 1), horizon=9, runs=2)


@pytest.mark.parametrize(
    "problem",
    [
        {"means": (0.5, 0.7)},
        {"means": (-3, -3.2), "sigma": 0.3},
        {"means": (1e12, 1e12 - 0.001), "sigma": 1e-9},
        {"means": (0, 0), "sigma": 2},
    ],
)
def test_ucbs_own_loop_for_two_arms_agrees_with_the_usual_one_run_by_run(problem):
    def usual(ledger, dice):
        return UpperConfidenceBound()(ledger, dice)

    fast, slow = simulate(["ucb", usual], horizon=120, runs=500, seed=3, **problem)
    assert (fast.regret.tolist(), fast.excess_error) == (slow.regret.tolist(), 0)
