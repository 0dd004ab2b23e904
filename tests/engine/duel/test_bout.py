import math

import numpy as np
import pytest

from regretlab import InputError
from regretlab.duel.bout import TURNS
from regretlab.duel.campaign import LEVELS
from regretlab.duel.level import DuelProgress, Entry, Medal
from regretlab.duel.quick import PROBLEMS, quick_bout, quick_level
from regretlab.duel.rule_bout import RuleBout
from regretlab.duel.session import open_level
from regretlab.estimation import Problem, max_risk, minimax, risk
from regretlab.estimation.bounds import half_width, minimax_rule
from tests.bouts import best_on_the_steps, last_bout, leaning
from tests.support import assert_mean_is

LEVEL = {level.id: level for level in LEVELS}
UNIT = Problem(n=10, domain=(0, 1))


def opened(name):
    return open_level(LEVEL[name], DuelProgress())


def struck(name, family, *values):
    session = opened(name)
    session.lock_in(next(one for one in session.families if one.name == family).at(*values))
    return session.bout.strikes[-1]


def test_a_drawn_rule_is_exact():
    assert max_risk("drawn:1@1, 0@0", UNIT) == max_risk("clip:0,1", UNIT)
    assert risk("drawn:7@0.5", UNIT, 0.2).risk == pytest.approx(0.09)
    drawn = risk("drawn:-0.2@0,0.3@0.4,1@0.9", UNIT, 0.7).risk
    typed = "formula:clip(0.8(x + 0.2), 0, 0.4) + clip((x - 0.3)*5/7, 0, 0.5)"
    assert drawn == pytest.approx(risk(typed, UNIT, 0.7).risk, rel=1e-9)


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ("0@0,0@1", "two points have x̄ = 0"),
        ("0,5@1", "write each point as X@Y"),
        ("0@0,1e-9@1", "too close"),
        ("0@inf", "a mean must be"),
        (",".join(f"{i}@0" for i in range(51)), "50 points"),
    ],
)
def test_bad_points_are_refused(points, cause):
    with pytest.raises(InputError, match=cause):
        risk(f"drawn:{points}", UNIT, 0)


def test_the_problems_differ_in_more_than_scale():
    kinds = {(problem.model, round(half_width(problem), 3)) for problem in PROBLEMS.values()}
    assert len(kinds) == len(PROBLEMS) >= 30


@pytest.mark.parametrize("name", [*PROBLEMS, "any-rule", "coins"])
def test_gold_lies_on_the_handles_steps_and_the_start_earns_nothing(name):
    level = LEVEL.get(name) or quick_level(name)
    start = RuleBout(level, DuelProgress()).handles
    scores = [level.score(Entry(one.selection.stored)) for one in (start, best_on_the_steps(start))]
    assert [score.medal for score in scores] == [Medal.NONE, Medal.GOLD]
    assert level.par * (1 - 1e-9) <= scores[1].value <= level.par * 1.02


def test_leaning_towards_each_strike_finds_the_s_curve():
    session = leaning(opened("any-rule"))
    places = np.array(session.handles.places)
    assert {one.volley.mean for one in session.bout.strikes} == {0, 0.5, 1}
    assert session.handles.heights == pytest.approx(minimax_rule(UNIT)(places), abs=0.06)
    assert session.bout.score.medal is Medal.GOLD


def test_a_bout_has_six_turns_hides_its_curve_and_scores_its_lowest_strike():
    session = opened("one-knob")
    for alpha in (1, 0.5, 0.95, 0.6, 0.7, 0.8):
        assert session.bout.reveal is None
        session.lock_in(rule := session.families[0].at(alpha))
        with pytest.raises(InputError, match=r"Change your rule|is over"):
            session.lock_in(rule)
    view = session.bout
    assert (len(view.strikes), view.best, view.reveal.yours.rule.slope) == (TURNS, 2, 0.95)
    assert view.score.value == DuelProgress().best(session.level).value == pytest.approx(0.09275)
    session.again()
    assert (session.bout.strikes, session.view().best) == ((), view.score)


def test_a_strikes_draws_agree_with_its_exact_bias_and_risk(monkeypatch):
    monkeypatch.setattr("regretlab.duel.rule_bout.fresh_seed", lambda: 1)
    strikes = [struck("one-knob", "Shrink", 0.7), struck("any-distribution", "Median")]
    for strike in [*strikes, struck("coins", "Pseudo-counts", 1, 4)]:
        errors, (bias, _, exact) = strike.volley.estimates - strike.volley.mean, strike.volley.exact
        assert exact == pytest.approx(strike.worst.value)
        assert_mean_is(errors, bias)
        assert_mean_is(errors**2, exact)
    assert strikes[1].volley.shape == "skewed two-point"


def test_with_no_worst_mean_the_adversary_runs_off_as_the_risk_grows():
    endless, bounded = struck("real-line", "Shrink", 0.8), struck("real-line", "Soft", 0.5)
    for strike, last in (endless, 0.04 * 1000**2), (bounded, 0.35):
        means, risks = np.array(strike.flight).T
        assert (np.diff(risks) > -1e-12).all()
        assert (abs(means[-1]), risks[-1]) == pytest.approx((1000, last), rel=1e-5)
    assert endless.worst.value == math.inf


def test_handles_mirror_until_told_not_to_and_stop_at_their_ends():
    session = opened("any-rule")
    session.move_handle(0, 35)
    session.move_handle(2, 9)
    assert session.handles.heights == (0.1, 0.12, 0.5, 0.88, 0.9)
    session.toggle_mirror()
    session.put_handle(4, 99)
    session.move_handle(2, 9)
    assert session.handles.heights == (0.1, 0.12, 0.59, 0.88, 1.25)
    session.toggle_mirror()
    assert session.handles.heights == (-0.07, 0.12, 0.5, 0.88, 1.07)


def test_quick_bouts_offer_every_problem_before_any_again():
    seen = []
    for _ in PROBLEMS:
        session = quick_bout()
        session.lock_in(session.handles.selection)
        session.again()
        seen.append(session.level.id)
    assert sorted(seen) == sorted(PROBLEMS)
    assert quick_bout(seen[0]).level.id != seen[0]


def test_the_strikes_become_a_prior_whose_floor_can_reach_the_ceiling():
    session = last_bout()
    assert DuelProgress().best(session.level) is None
    places = {round(one.volley.mean, 2) for one in session.bout.strikes}
    family = session.prior_from_strikes()
    atoms = family.start.made.places
    assert all(
        min(abs(atom - x) for one in places for x in (one, 1 - one)) < 0.011 for atom in atoms
    )
    assert atoms == pytest.approx(1 - atoms[::-1])
    assert session.gold_is_in_reach
    session.prove(family.start)
    assert DuelProgress().best(session.level).medal is Medal.SILVER
    session.prove(family.at(0, 0.12, 0.34, 0.5, 45, 0, 55, 0))
    best = DuelProgress().best(session.level)
    assert best.medal is Medal.GOLD
    assert best.value <= minimax(session.level.problem).floor / session.bout.score.value
