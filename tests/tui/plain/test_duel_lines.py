"""The campaign's opening, its chips, its bots and its ending, in line mode."""

import pytest

from regretlab.duel.estimation_levels import BY_HAND
from regretlab.duel.level import DuelProgress


def test_five_guesses_become_a_rule(plain):
    out = plain("duel", [1, 7, 2, 5, 10, 0, ""])
    assert "Handle 4: at x̄ = 8.9 you guess 7." in out
    assert DuelProgress().best_entry(BY_HAND).choice == "drawn:-2.8@0,1.1@2,5@5,8.9@7,12.8@10"


@pytest.mark.parametrize(
    "typed",
    [
        "3 on 0, 4 on 0.5, 3 on 1",
        "0 0 0 4@1/2 1 1 1",
        "3 AT 0; 4 at 0,5; 3 at 1",
        "3 on 0,4 on .5,3 on 1",
        "1,1,1,.5,.5,.5,.5,0,0,0",
    ],
)
def test_chips_can_be_typed_singly_or_in_stacks(plain, typed):
    assert "every rule misses by 0.05687 or more" in plain("duel", [6, typed])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("4 on 0", "all 10 chips, not 4"), ("10 on 0.25", "one of 0, 0.1"), ("99 on 0", "0 to 10")],
)
def test_chips_that_cannot_be_placed_cost_no_turn(plain, typed, cause):
    out = plain("duel", [6, typed])
    assert cause in out
    assert "Turn 2" not in out


def test_a_bout_resumes_with_its_last_strike(plain):
    plain("duel", [12, "4", ""])
    out = plain("duel", [12])
    assert "The wall, under way." in out
    assert "your bot loses 13.3" in out
    assert "Turn 2 of 6" in out


def test_enter_goes_on_from_the_wall_to_the_ending(plain):
    longer = [line for value in (17, 41, 101, 8.5, 18, 36) for line in (value, "")]
    out = plain("duel", [12, 9, "", "", "wall = 30; bar = 5", "", "", *longer, ""])
    assert out.count("Gold. Score") == 3
    assert "Your wall: 10.44. With a bar: 7.6" in out


def test_again_replays_a_level(plain):
    assert plain("duel", [12, 9, "", "again", ""]).count("Gold. Score") == 2
