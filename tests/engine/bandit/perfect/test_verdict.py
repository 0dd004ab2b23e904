"""Who played better, and what counts as one mistake."""

import pytest

from regretlab.bandit import Game, Settings, grade
from regretlab.bandit.perfect.grading import Grades, Mark
from regretlab.bandit.perfect.verdict import Deserts, Skill, verdict_on
from regretlab.bandit.warm_up import first_game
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


def test_a_result_is_deserved_only_if_skill_accounts_for_half_of_it():
    met = set()
    for seed in range(60):
        judged = verdict(played("121212222222", seed=seed))
        met.add(judged.deserts)
        if judged.deserts is Deserts.SKILL:
            assert (judged.rival_mistakes - judged.mistakes) / judged.margin >= 0.5
        if judged.deserts is Deserts.MOSTLY_LUCK:
            assert judged.luck / judged.margin > 0.5
    assert met >= set(Deserts)


def test_the_warm_up_won_by_far_is_put_down_mostly_to_luck():
    game = first_game()
    for move in "121211":
        game.pull(int(move))
    game.commit(2)
    assert verdict(game).margin == pytest.approx(6.47, abs=0.005)
    assert verdict(game).deserts is Deserts.MOSTLY_LUCK


def test_a_win_by_holding_one_key_is_never_called_deserved():
    wins = [verdict(played("1" * 12, seed=seed)) for seed in range(40)]
    unearned = [x for x in wins if x.margin > 0 and x.skill is Skill.NEVER_LOOKED]
    assert unearned
    assert Deserts.SKILL not in {judged.deserts for judged in unearned}


def test_a_slip_is_not_worth_naming():
    grades = Grades((0.01, 0, 0.06), total_regret=0, par=0, tolerance=1e-4, arms=(1, 1, 2))
    assert [mistake.cost for mistake in grades.worth_naming] == [0.06]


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
