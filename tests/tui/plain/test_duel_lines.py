"""The campaign's opening, its chips, its bots and its ending, in line mode."""

import re

import pytest

from regretlab.duel.bot_levels import WALL
from regretlab.duel.estimation_levels import BY_HAND
from regretlab.duel.level import DuelProgress
from regretlab_tui.ui.phrases import share
from tests.bouts import open_in_another_copy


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


def test_each_score_in_longer_games_follows_from_the_two_losses_beside_it(plain):
    values = 9, 30, 5, 43, 91, 103, 8, 17, 37
    out = " ".join(plain("duel", [14, *(line for value in values for line in (value, ""))]).split())
    said = re.findall(r"loses ([\d.]+)\. The least possible, ([\d.]+), is ([\d.]+%)", out)
    assert len(said) == len(values)
    assert [score for *_, score in said] == [
        share(float(least) / float(yours)) for yours, least, _ in said
    ]
    assert "Your earlier 80% counts." in out


def test_the_ending_compares_what_was_played_and_names_what_was_not(plain):
    plain("duel", [1, 7, 2, 5, 10, 0, ""])
    longer = [line for value in (17, 41, 101, 8.5, 18, 36) for line in (value, "")]
    out = plain("duel", [14, *longer, ""])
    assert "Plain average: 12. Your rule: " in out
    assert "Play “Ten chips” to see this" in out


def test_a_floor_with_no_rule_of_yours_stands_beside_the_best_rule(plain):
    plain("duel", [6, "3 on 0, 4 on 0.5, 3 on 1"])
    longer = [line for value in (17, 41, 101, 8.5, 18, 36) for line in (value, "")]
    assert "The best rule: 0.0573. Your floor: 0.05687." in plain("duel", [14, *longer, ""])


@pytest.mark.exhaustive
def test_a_bout_that_is_open_elsewhere_is_refused(plain):
    with open_in_another_copy(WALL):
        out = plain("duel", [12])
    assert "This bout is open in another running regretlab" in out
    assert "Turn 1" not in out
