import pytest

from regretlab_tui.play.words.commentary import by_chance
from regretlab_tui.play.words.scoresheet import story
from regretlab_tui.play.words.verdicts import why
from tests.support import played


def test_the_story_agrees_with_the_numbers():
    endings = set()
    for seed in range(300):
        debrief = played("1122221211", seed=seed).debrief()
        text = story(debrief)
        better = debrief.you.total_pseudo_regret < debrief.rival.total_pseudo_regret
        assert ("misled" in text) <= (debrief.rival.arms[-1] != debrief.better_arm)
        by_choice = debrief.rival.total_pseudo_regret - debrief.you.total_pseudo_regret
        is_mostly_choice = by_choice * debrief.margin >= debrief.margin**2 / 2 > 0
        assert ("it paid" in text or "cost you" in text) == is_mostly_choice
        assert ("against you" in text) == (better and debrief.margin < 0)
        assert ("your way" in text) == (not better and debrief.margin > 0)
        endings.add(text.rpartition(", ")[2])
    assert len(endings) == 5


def test_the_story_of_a_tie_and_of_equal_arms():
    assert "same rewards" in story(played("121", means=(1, 0), sigma=0.05).debrief())
    assert "luck alone" in story(played("111", means=(0.5, 0.5)).debrief())


def test_a_mistakes_reason_never_contradicts_the_means_that_are_shown():
    surprises = 0
    for seed in range(40):
        debrief = played("2" + "1" * 9 + "22", seed=seed).debrief()
        for round_ in range(3, 13):
            view, arm = debrief.view_after(round_ - 1), debrief.you.arms[round_ - 1]
            said = why(debrief, round_)
            if "looked" in said:
                assert view.arm(arm).mean < view.arm(3 - arm).mean
            surprises += "should pay" in said
    assert surprises


@pytest.mark.parametrize(
    ("ahead", "level", "behind", "words"),
    [
        (0.51, 0.48, 0.01, "You lead or tie: 99% sure"),
        (0.01, 0.48, 0.51, "ETC leads or ties: 99% sure"),
        (0.1, 0.8, 0.1, "Tied: 80% sure"),
        (0.53, 0, 0.47, "Too close to call"),
        (0.7, 0, 0.3, "You lead: 70% sure"),
    ],
)
def test_a_race_is_too_close_to_call_only_if_either_player_may_lead(ahead, level, behind, words):
    assert by_chance(ahead, level, behind, "ETC")[0] == words
