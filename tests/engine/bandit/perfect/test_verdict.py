"""Who played better, and what counts as one mistake."""

import pytest

from regretlab.bandit import Game, Settings, grade
from regretlab.bandit.perfect.grading import Grades, Mark
from regretlab.bandit.perfect.verdict import Skill, verdict_on
from tests.support import perfectly, played


def verdict(*games):
    debriefs = [game.debrief() for game in games]
    return verdict_on(debriefs, grade(debriefs))


def test_holding_one_key_is_never_praised_and_is_easy_only_if_perfect_play_does_it_too():
    skills = set()
    for seed in range(40):
        best = perfectly(Game(Settings(horizon=12, seed=seed))).moves
        held = best[0] * 12
        skills.add(skill := verdict(played(held, seed=seed)).skill)
        assert skill is (Skill.EASY if held == best else Skill.NEVER_LOOKED)
    assert len(skills) == 2


def test_luck_is_named_when_the_money_does_not_follow_the_skill():
    met = set()
    for seed in range(60):
        one = verdict(played("121212222222", seed=seed))
        if one.margin and one.skill is not Skill.AS_WELL:
            met.add(outcome := (one.margin > 0, one.mistakes < one.rival_mistakes))
            assert (one.skill is Skill.BETTER) == outcome[1]
            assert (one.lucky, one.unlucky) == (outcome == (True, False), outcome == (False, True))
    assert len(met) == 4


def test_a_match_is_judged_on_its_totals():
    games = [played(moves, seed=seed) for seed, moves in enumerate(("11111", "12122", "22211"))]
    whole, parts = verdict(*games), [verdict(game) for game in games]
    for figure in ("margin", "mistakes", "rival_mistakes", "regret_saved"):
        assert getattr(whole, figure) == pytest.approx(sum(getattr(one, figure) for one in parts))
    assert whole.skill not in (Skill.NEVER_LOOKED, Skill.EASY)


def test_a_run_of_bad_pulls_is_one_mistake_and_a_switch_or_a_best_move_ends_it():
    losses, arms = (0, 0.1, 0.15, 0.1, 0.06, 0, 0.01), (1, 1, 1, 1, 2, 2, 2)
    found = Grades(losses, total_regret=0, par=0, tolerance=1e-4, arms=arms).costliest
    assert [(one.arm, list(one.rounds), one.worst_round, one.mark) for one in found] == [
        (1, [2, 3, 4], 3, Mark.BLUNDER),
        (2, [5], 5, Mark.ERROR),
        (2, [7], 7, Mark.SLIP),
    ]
    assert found[0].cost == pytest.approx(0.35)
