"""The campaign as a whole: its order, what a lazy player wins, and coming back to it."""

import json
from contextlib import suppress

import pytest

from regretlab import InputError
from regretlab.duel import bot_levels, estimation_levels
from regretlab.duel.campaign import LEVELS, STAGES, Campaign, level_after
from regretlab.duel.level import DuelProgress, Entry, Medal
from regretlab.duel.quick import PROBLEMS, quick_bout
from regretlab.duel.session import open_level
from tests.bouts import best_on_the_steps, built, last_bout
from tests.support import full_disk

LEVEL = {level.id: level for level in LEVELS}
RELEASED = {
    *("friendly-mean", "real-line", "adversary", "one-knob", "any-rule", "raise-the-floor"),
    *("any-distribution", "coins", "close-the-gap", "last-bout"),
}


def opened(name):
    return open_level(LEVEL[name], DuelProgress())


def store(home, name, choice):
    record = {"format": "regretlab.duel", "version": 2, "level": name, "entry": {"choice": choice}}
    (home / "duel").mkdir(parents=True, exist_ok=True)
    (home / "duel" / f"{name}.json").write_text(json.dumps(record))


def test_it_runs_from_guessing_by_hand_to_the_bandit():
    played = [LEVELS[0]]
    while level := level_after(played[-1]):
        played.append(level)
    assert [level.id for level in (played[0], *played[-3:])] == [
        *("by-hand", "the-wall", "the-bar", "longer-games")
    ]
    assert {level.id for level in played} > RELEASED


@pytest.mark.parametrize(
    ("term", "met_in"),
    [("minimax", "any-rule"), ("prior", "chips"), ("floor", "chips"), ("lead rule", "the-bar")],
)
def test_a_term_is_first_used_in_the_lesson_that_names_it(term, met_in):
    texts = [
        (level.id, part, getattr(level, part))
        for level in LEVELS
        for part in ("brief", "hint", "lesson")
    ]
    assert next((name, part) for name, part, text in texts if term in text) == (met_in, "lesson")


def test_the_two_levels_whose_answer_is_the_mean_are_one_stage():
    assert (estimation_levels.REAL_LINE, estimation_levels.ANY_DISTRIBUTION) in STAGES


@pytest.mark.parametrize(
    ("name", "choice"),
    [
        ("friendly-mean", "shrink:0.47"),
        ("real-line", "soft:0"),
        ("raise-the-floor", "normal:0.5,100"),
        ("coins", "beta-bayes:2,2"),
    ],
)
def test_a_gold_stands_though_the_controls_have_other_stops_now(home, name, choice):
    store(home, name, choice)
    assert opened(name).view().best.medal is Medal.GOLD


def test_a_medal_from_the_quick_bout_that_was_a_level_counts_for_that_level(home):
    store(home, "any-rule", "clip:0,1")
    store(
        home, "bout-n10-sd1-0-to-1", best_on_the_steps(opened("any-rule").handles).selection.stored
    )
    assert Campaign(DuelProgress())[LEVEL["any-rule"]].medal is Medal.GOLD


def test_no_quick_bout_is_a_levels_bout_over_again():
    bouts = (LEVEL[name].problem for name in ("by-hand", "any-rule", "coins"))
    assert not set(bouts) & set(PROBLEMS.values())


@pytest.mark.parametrize(
    "level", [level for level in LEVELS if level.families], ids=lambda level: level.id
)
def test_no_slider_wins_gold_at_either_end(level):
    medals = []
    for family in level.families:
        for index, slider in enumerate(family.sliders):
            for end in min(slider.stops), max(slider.stops):
                values = [*family.start.values]
                values[index] = end
                with suppress(InputError):  # such as a clip whose limits have met
                    medals.append(level.score(Entry(family.at(*values).stored)).medal)
    assert max(medals) < Medal.GOLD


def test_a_bout_over_a_rule_resumes_with_its_turns_and_handles():
    session = opened("any-rule")
    session.lock_in(session.handles.selection)
    session.move_handle(0, 20)
    session.lock_in(session.handles.selection)
    resumed = opened("any-rule")
    assert (resumed.turn, resumed.handles) == ((2, 6), session.handles)
    assert resumed.bout.score == session.bout.score


def test_a_bout_resumes_with_the_family_of_its_last_turn():
    session = opened("real-line")
    session.lock_in(session.families[3].at(0.5))
    session.lock_in(worse := session.families[0].at(0.5))
    assert opened("real-line").start == worse


def test_a_finished_bout_starts_afresh():
    built(opened("the-wall"), wall=9)
    assert opened("the-wall").turn == (0, 6)


def test_the_last_bout_is_kept_until_its_floor_wins_gold():
    ceiling = last_bout().bout.score
    resumed = opened("last-bout")
    assert resumed.bout.score == ceiling
    resumed.prove(resumed.prior_from_strikes().start)
    assert opened("last-bout").bout.reveal
    resumed.prove(resumed.prior_from_strikes().at(0, 0.12, 0.34, 0.5, 45, 0, 55, 0))
    assert opened("last-bout").turn == (0, 6)


def test_a_quick_bout_that_was_left_comes_back():
    (session := quick_bout()).lock_in(session.handles.selection)
    assert quick_bout().level is session.level


def test_the_campaign_points_to_a_bout_that_is_under_way():
    built(opened("the-bar"), bar=3)
    assert Campaign(DuelProgress()).next_of() is bot_levels.BAR


@pytest.mark.parametrize("turns", [["lead:inf,5", "ucb"], ["lead:inf,5"] * 2])
def test_a_stored_bout_stands_at_its_last_turn_that_could_be_played(home, turns):
    path = home / "duel" / "bouts" / "the-wall.json"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps({"format": "regretlab.bout", "version": 1, "turns": turns}))
    assert opened("the-wall").turn == (1, 6)


def test_a_damaged_bout_is_named_and_left_alone(home):
    path = home / "duel" / "bouts" / "the-wall.json"
    path.parent.mkdir(parents=True)
    path.write_text("{")
    built(session := opened("the-wall"), wall=5)
    assert "the-wall.json: damaged" in session.view().not_saved
    assert path.read_text() == "{"


def test_a_bout_plays_on_with_a_full_disk():
    with full_disk():
        built(session := opened("the-wall"), wall=5)
    assert "No space" in session.view().not_saved
    assert session.turn == (1, 6)
