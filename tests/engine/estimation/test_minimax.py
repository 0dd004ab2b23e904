"""The adversary's maximum, and the floors and ceilings that it gives."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regretlab import InputError
from regretlab.estimation import Problem, average_risk, bayes_risk, max_risk, minimax, risk

LINE, UNIT = Problem(n=10), Problem(n=10, domain=(0, 1))
HALF_LINE = Problem(n=10, domain=(0, math.inf))


def test_the_ladder_on_the_unit_interval():
    rules = ["mean", "shrink:1/1.1", "clip:0,1", "affine:5/7,1/7", "minimax"]
    ladder = [round(max_risk(rule, UNIT).value, 4) for rule in rules]
    assert ladder == [0.1, 0.0909, 0.0809, 0.0714, 0.0573]


@pytest.mark.parametrize(
    "estimator", ["shrink:0.999999", "normal-bayes:0,1e9", "clip:-5,5", "formula:0.9x + 1"]
)
def test_an_infinite_maximum_is_told_from_the_form(estimator):
    worst = max_risk(estimator, LINE)
    assert (worst.value, worst.worst_mean, worst.exact) == (math.inf, None, True)


@pytest.mark.parametrize(
    ("estimator", "problem", "value", "mean"),
    [
        ("mean", UNIT, 0.1, None),
        ("soft:0.5", LINE, 0.35, None),
        ("clip:0,inf", HALF_LINE, 0.1, None),
        ("shrink:0.5", Problem(n=10, domain=(-1, 1)), 0.275, 1),
        ("shrink:0.5", Problem(n=10, domain=(-2, 1)), 1.025, -2),
        ("mean", Problem(n=25, model="bernoulli"), 0.01, 0.5),
        ("minimax", Problem(n=16, model="bernoulli"), 0.01, None),
        ("mean", Problem(n=10, sigma=2, model="bounded-variance"), 0.4, None),
        ("clip:0,1", UNIT, 0.0809, 0.5),
        ("formula:clip(x, 0, 1)", UNIT, 0.0809, 0.5),
        ("formula:x²/2", UNIT, 0.3075, 1),
    ],
)
def test_the_worst_mean_is_the_largest_maximiser_if_there_is_one(estimator, problem, value, mean):
    worst = max_risk(estimator, problem)
    assert (worst.value, worst.worst_mean) == (pytest.approx(value, rel=1e-3), mean)


@pytest.mark.parametrize("n", [1, 100, 10**6, 10**9])
def test_hodges_peak_is_found_however_narrow(n):
    problem = Problem(n=n)
    near = n**-0.25 + np.linspace(-8, 8, 40_001) * problem.sd
    scanned = risk("hodges", problem, near).risk.max()
    assert max_risk("hodges", problem).value == pytest.approx(scanned, rel=1e-7)
    typed = max_risk("formula:x * (abs(x) > n^-0.25)", Problem(n=n, domain=(-3, 3)))
    assert typed.value == pytest.approx(scanned, rel=1e-6)


def test_a_search_says_what_it_covered_and_whether_that_was_everything():
    bounded, unbounded = (max_risk("formula:tanh(x)", problem) for problem in (UNIT, LINE))
    assert (bounded.searched, bounded.is_ceiling) == ("μ from 0 to 1", True)
    assert (unbounded.searched, unbounded.is_ceiling) == ("μ from -31.6228 to 31.6228", False)


def test_any_distribution_punishes_the_median_and_only_bounds_it_from_below():
    worst = max_risk("median", Problem(n=101, model="bounded-variance"))
    assert worst.value == pytest.approx(1 / 3, rel=1e-5)
    assert (worst.worst_shape, worst.is_ceiling) == ("skewed two-point", False)
    assert "normal, uniform, heavy-tailed, skewed two-point" in worst.searched


def test_x_bar_beats_the_minimax_rule_on_most_coins():
    problem, chances = Problem(n=100, model="bernoulli"), np.linspace(0, 1, 2001)
    better = risk("mean", problem, chances).risk < risk("minimax", problem, chances).risk
    assert round(better.mean(), 2) == 0.58


@pytest.mark.parametrize("m", [*np.geomspace(0.05, 50, 25).round(3), 1.05, 1.06, 1.1])
def test_the_solvers_floor_and_ceiling_meet(m):
    found = minimax(Problem(n=1, domain=(-m, m)))
    assert 0 <= found.ceiling / found.floor - 1 < 1e-4


@pytest.mark.parametrize("half_width", [0.3, 1.6, 7])
def test_the_solvers_ceiling_is_its_rules_maximum_risk(half_width):
    problem = Problem(n=4, sigma=2, domain=(3 - half_width, 3 + half_width))
    found, worst = minimax(problem), max_risk("minimax", problem).value
    assert found.floor * (1 - 1e-9) <= worst <= found.ceiling * (1 + 1e-9)


def test_past_the_solvers_limit_the_bounds_still_hold():
    solved, beyond = (minimax(Problem(n=1, domain=(-m, m))) for m in (50, 50.001))
    assert beyond.floor <= solved.floor <= solved.ceiling <= beyond.ceiling < 1
    assert beyond.floor / beyond.ceiling > 0.996
    with pytest.raises(InputError, match="half-width of 50"):
        max_risk("minimax", Problem(n=10**9, domain=(0, 1)))


unit = st.floats(0, 1).map(lambda value: round(value, 3))
positive = st.floats(0.2, 8).map(lambda value: round(value, 2))
priors_on_unit = st.one_of(
    st.builds("beta:{},{}".format, positive, positive),
    st.builds("points:{}@{},{}@{},{}@1".format, unit, positive, unit, positive, unit),
)
rules = st.one_of(
    st.builds("affine:{},{}".format, unit, unit),
    st.builds("{}:{}".format, st.sampled_from(["hard", "soft"]), unit),
    st.builds("formula:clip({}x + {}, 0, 1)".format, unit, unit),
    st.just("minimax"),
)


@given(priors_on_unit, rules, st.integers(1, 40), st.sampled_from(["normal", "bernoulli"]))
@settings(max_examples=40)
def test_every_floor_is_below_every_ceiling(prior, estimator, n, model):
    problem = Problem(n=n, model=model, domain=(0, 1))
    bayes, ceiling = bayes_risk(problem, prior), max_risk(estimator, problem).value
    best, slack = minimax(problem), 1 + 1e-8
    assert bayes <= average_risk(estimator, problem, prior) * slack + 1e-20
    assert average_risk(estimator, problem, prior) <= ceiling * slack
    assert bayes <= best.ceiling * slack
    assert best.floor <= ceiling * slack


def test_risk_that_levels_off_on_both_sides_is_worst_at_the_upper_end():
    assert max_risk("soft:0.5", Problem(n=1000, domain=(-1, 1))).worst_mean == 1


def test_a_search_reaches_past_a_formulas_own_jump():
    worst = max_risk("formula:x if x < 100 else 0", LINE)
    assert (worst.value > 100**2, worst.still_rising, worst.is_ceiling) == (True, True, False)


def test_on_coins_a_formula_may_count_heads():
    coins, chances = Problem(n=49, model="bernoulli"), [0.02, 0.3]
    assert max_risk("formula:(k + 3.5)/(n + 7)", coins).value == pytest.approx(1 / 256)
    by_heads, by_mean = (risk(f"formula:{f}", coins, chances).risk for f in ("k >= 1", "x > 0"))
    assert by_heads.tolist() == by_mean.tolist()
