import math

import numpy as np
import pytest

from regretlab import InputError
from regretlab.duel import sandbox
from regretlab.duel.adversary import GUESS, RULES, TRIES, Attack, second_move
from regretlab.duel.campaign import LEVELS
from regretlab.duel.estimation_level import Seat
from regretlab.duel.level import Entry, Medal
from regretlab.duel.self_play import self_play
from regretlab.duel.strike import Volley, show_down
from regretlab.estimation import Problem, minimax
from regretlab.estimation.bounds import Gauge
from regretlab.estimation.curves import bayes_reply, risk_curve
from regretlab.estimation.estimators import parse_estimator
from regretlab.estimation.worst_case import MaxRisk
from regretlab.priors import parse_prior
from tests.support import assert_mean_is, sampled

LEVEL = {level.id: level for level in LEVELS}
LINE, UNIT = Problem(n=10), Problem(n=10, domain=(0, 1))


@pytest.mark.parametrize("level", LEVELS, ids=LEVEL)
def test_no_family_starts_at_gold_and_no_medal_asks_for_more_than_par(level):
    assert all(level.score(Entry(f.start.stored)).medal < Medal.GOLD for f in level.families)
    merits = [-bar if level.lowest_wins else bar for bar in (*level.bars, level.par)]
    assert all(np.diff(merits) >= -1e-12)
    assert all(slider.start in slider.stops for f in level.families for slider in f.sliders)


def test_each_rung_of_the_ladder_earns_the_next_medal():
    rungs = ["shrink:0.91", "clip:0,1", "affine:0.72,0.14", "formula:clip(0.8*x + 0.1, 0, 1)"]
    assert [LEVEL["any-rule"].score(Entry(rung)).medal for rung in rungs] == list(Medal)


def test_a_searched_maximum_on_the_real_line_earns_no_medal():
    score = LEVEL["real-line"].score(Entry("formula:x + 0 tanh(x)"))
    assert (score.value, score.at_least, score.medal) == (pytest.approx(0.1), True, Medal.NONE)


@pytest.mark.parametrize(("level", "choice"), [("any-rule", "minimax"), ("one-knob", "clip:0,1")])
def test_an_entry_that_the_controls_cannot_make_is_refused(level, choice):
    with pytest.raises(InputError, match="does not offer"):
        LEVEL[level].score(Entry(choice))


def test_the_gauge_rounds_down_and_never_fills_on_the_real_line():
    assert Gauge(UNIT, 0.09999, MaxRisk(0.1, None)).share == 0.999
    assert Gauge(UNIT, 0.1 + 0.2, MaxRisk(0.3, None)).share == 1
    assert Gauge(LINE, 0.1, MaxRisk(math.inf, None)).share == 0
    assert Gauge(LINE, 0.1, MaxRisk(0.1, None, "tried", is_ceiling=False)).share is None
    assert bayes_reply(parse_prior("normal:0,1e12"), LINE).gauge.share == 0.999


def test_a_prior_with_mass_outside_the_domain_gives_no_floor():
    assert bayes_reply(parse_prior("points:0@1,1.01@1"), UNIT).gauge.floor is None
    assert bayes_reply(parse_prior("normal:0.5,0.01"), UNIT).gauge.share is None
    assert bayes_reply(parse_prior("points:0@1,1@1,1.01@0"), UNIT).gauge.floor > 0


@pytest.mark.parametrize(
    ("estimator", "problem", "in_view"),
    [
        ("shrink:0.9", LINE, False),
        ("soft:0.5", LINE, False),
        ("clip:-inf,3", LINE, False),
        ("hard:0.5", LINE, True),
        ("mean", LINE, True),
        ("shrink:0.9", UNIT, True),
    ],
)
def test_the_adversary_leaves_the_chart_only_if_that_pays(estimator, problem, in_view):
    showdown = show_down(parse_estimator(estimator), problem)
    assert showdown.in_view == in_view
    assert showdown.risk >= showdown.curve.risk.max() * (1 - 1e-9)


@pytest.mark.parametrize(
    ("estimator", "problem", "shape"),
    [
        ("hard:0.5", LINE, "normal"),
        ("beta-bayes:1,2", Problem(n=7, model="bernoulli"), "normal"),
        ("median", Problem(n=10**9, sigma=2), "normal"),
        ("median", Problem(n=6, sigma=2, model="bounded-variance"), "skewed two-point"),
        ("median", Problem(n=7, sigma=2, model="bounded-variance"), "uniform"),
    ],
)
def test_sampled_errors_settle_on_the_exact_risk(estimator, problem, shape):
    curve = risk_curve(parse_estimator(estimator), problem)
    estimates = Volley(problem, curve.rule, 0.4, shape, seed=1).through(curve.rule, 100_000)
    assert_mean_is((estimates - 0.4) ** 2 / curve.at(0.4, shape), 1)


@pytest.mark.parametrize("seed", sampled(range(8), 0, 1))
def test_every_hunt_can_be_won_from_the_sliders_stops_and_not_by_standing_still(seed):
    best = [max(GUESS.stops, key=target.curve.at) for target in Attack(seed).targets]
    won = LEVEL["adversary"].score(Entry(seed=seed, tries=tuple(np.repeat(best, TRIES))))
    idle = LEVEL["adversary"].score(Entry(seed=seed, tries=(0.0,) * RULES * TRIES))
    assert (won.medal, idle.medal) == (Medal.GOLD, Medal.NONE)


@pytest.mark.parametrize("tries", [(0.0,) * 10, (2.5,), (math.nan,)])
def test_a_hunt_keeps_to_its_tries_and_its_domain(tries):
    with pytest.raises(InputError):
        Attack(1, tries)


def test_moving_second_the_computer_has_no_risk_at_your_mean():
    assert second_move(-0.35).at(-0.35) == 0


@pytest.mark.parametrize("half_width", [0.5, 1.5, 3, 8])
def test_the_watched_solver_closes_in_on_the_minimax_risk(half_width):
    turns = list(self_play(half_width))
    exact = minimax(turns[0].gauge.problem)
    assert all(
        t.gauge.floor <= exact.ceiling and exact.floor <= t.gauge.ceiling.value for t in turns
    )
    assert (turns[0].final, turns[-1].final, len(turns) < 1000) == (False, True, True)


@pytest.mark.parametrize("family", sandbox.PROBLEMS, ids=lambda family: family.name)
def test_each_sandbox_problem_has_a_best_rule_and_rules_that_suit_it(family):
    curve = sandbox.solve_problem(family.start.made)
    assert curve.best.worst.value == pytest.approx(curve.bounds.ceiling, rel=1e-4)
    kept = sandbox.kept_curves([rule.start.made for rule in sandbox.RULES], curve.problem)
    assert 6 <= sum(map(bool, kept.values())) < len(kept)


@pytest.mark.parametrize("family", sandbox.RULES + sandbox.PRIORS, ids=lambda family: family.name)
def test_a_choice_can_be_read_back_into_its_controls(family):
    assert family.restored(family.start.stored) == family.start
    assert family.restored("uniform:0,1") is None


@pytest.mark.parametrize("level", [one for one in LEVELS if one.families], ids=lambda one: one.id)
def test_what_is_stored_scores_as_what_was_on_screen(level):
    rng = np.random.default_rng(0)
    for family in level.families:
        # Each slider in its own part of its range, so that a clip's ends are in order.
        shares = (np.arange(len(family.sliders)) + rng.random()) / max(len(family.sliders), 1)
        values = [
            s.stops[int(u * len(s.stops))] for s, u in zip(family.sliders, shares, strict=True)
        ]
        chosen = family.at(*values) if values else family.start
        assert family.restored(chosen.stored) == chosen
        if level.seat is Seat.PRIOR:
            assert str(parse_prior(chosen.stored)) == str(chosen.made)
        else:
            both = (parse_estimator(chosen.stored), chosen.made)
            stored, shown = (risk_curve(one, level.problem).risk for one in both)
            assert stored.tolist() == shown.tolist()
