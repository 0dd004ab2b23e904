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
        assert ("it paid" in text) == (better and debrief.margin > 0)
        assert ("against you" in text) == (better and debrief.margin < 0)
        assert ("your way" in text) == (not better and debrief.margin > 0)
        endings.add(text.rpartition(", ")[2])
    assert len(endings) == 4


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
