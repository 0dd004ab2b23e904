"""Pictures of each screen. After a deliberate change: pytest --snapshot-update, and look."""

import asyncio

import pytest

from regretlab.bandit.past.saved_game import SavedGame
from regretlab_tui.app import RegretLab
from tests.support import played, sampled
from tests.tui.screens import SCREENS, contest_form, match_result, short_match
from tests.tui.support import driving, press

OPENING = "12121122212222221"

# Each starts at home, at a screen, or in a game after these moves. Then its keys are pressed.
SCENES = {
    "home": (None, ""),
    "setup": (None, "s"),
    "no_past_games": (None, "g"),
    "first_round": ("", ""),
    "total_regret": (OPENING, ""),
    "average_regret": (OPENING, "v"),
    "rewards": (OPENING, "v v"),
    "xray": (OPENING, "x"),
    "committing": (OPENING, "c"),
    "reveal": (OPENING, "c 2"),
    "verdicts": (OPENING, "c 2 enter"),
    "first_deal": (None, "m 1"),
    "match": (short_match, "1 2 1 1 1 enter enter 2 2 2"),
    "match_result": (match_result, ""),
    "help": (OPENING, "question_mark"),
    "debrief": (OPENING, "c 2 enter d"),
    "replay": (OPENING, "c 2 enter d m"),
    "true_regret": (OPENING, "c 2 enter d 2"),
    "all_rivals": (OPENING, "c 2 enter d 3"),
    "hint": (OPENING, "h"),
    "lab_game": (None, "b 1 enter 1 2 1 1 2 2 2 1"),
    "tour": (None, "l"),
    "opening": (SCREENS["sitting"], ""),
    "both_ways": (SCREENS["sitting"], "c 1 enter"),
    "daily_result": (SCREENS["daily"], ""),
    "more_games": (SCREENS["more"], ""),
    "course_map": (None, "k"),
    "puzzle": (SCREENS["puzzles"], ""),
    "puzzle_answer": (SCREENS["puzzles"], "2"),
    "campaign": (None, "e"),
    "split_risk": (None, "e 2 enter comma b v"),
    "rule_and_graph": (None, "e s up right right right right right v"),
    "refused_formula": (None, "e 9 enter up end down plus"),
    "shapes": (SCREENS["level-any-distribution"], "enter space"),
    "strike": (
        None,
        "u enter space comma comma comma comma comma comma comma comma comma enter space",
    ),
    "proofs": (None, "f"),
    "false_line": (None, "f 9 enter = v enter"),
    "atoms": (None, "e 7 enter home down end"),
    "two_costs": (None, "w"),
    "many_games": (None, "w 4"),
    "lead_rival": (None, "w 2"),
    "by_hand": (None, "e enter 8 enter"),
    "chips": (
        None,
        "e 6 enter up up up up left left up up up right right right up up up enter enter",
    ),
    "bot": (None, "e 1 3 enter full_stop full_stop full_stop full_stop enter enter"),
    "arena": (None, "a"),
    "contest_form": (contest_form, ""),
    "sandbox": (None, "e s k up right right right right"),
    "labs": (None, "b"),
    "prediction": (None, "b 6 enter"),
    "lab_formula": (None, "b 6 enter pagedown"),
    "lab_goal": (None, "b 6 enter pagedown pagedown right right"),
    "glossary": (None, "b g r i s k"),
}
BY_DEFAULT = ("home", "total_regret", "verdicts", "strike", "bot", "false_line")


@pytest.fixture(autouse=True)
def one_student_on_one_day(monkeypatch, calendar):
    calendar.set("2027-01-05T12:00+00:00")
    monkeypatch.setattr("regretlab.labs.progress.fresh_seed", lambda: 1)
    monkeypatch.setattr("regretlab.duel.rule_bout.fresh_seed", lambda: 1)
    for module in ("bot_bout", "by_hand", "chips"):
        monkeypatch.setattr(f"regretlab.duel.{module}.fresh_seed", lambda: 1)


@pytest.fixture(autouse=True)
def quick_camera(monkeypatch):
    """In place of the plugin's, which spends most of its time in pauses."""

    async def picture(app, terminal_size, run_before, press):
        async with driving(app, terminal_size) as pilot:
            await run_before(pilot)
            await pilot.pause()
            return app.export_screenshot(simplify=True)

    monkeypatch.setattr(
        "textual._doc.take_svg_screenshot", lambda **how: asyncio.run(picture(**how))
    )


def compare(snap_compare, scene, size=(80, 24), theme="dark"):
    start, keys = SCENES[scene]
    if isinstance(start, str):
        start = SavedGame(played(start, horizon=50, seed=12))
    app = RegretLab(start)
    app.theme = theme

    async def set_scene(pilot):
        await press(pilot, *keys.split())
        for box in app.screen.query("Input"):
            box.cursor_blink = False

    return snap_compare(app, terminal_size=size, run_before=set_scene)


@pytest.mark.parametrize("scene", sampled(SCENES, *BY_DEFAULT))
def test_at_80_by_24(snap_compare, scene):
    assert compare(snap_compare, scene)


def test_large_and_light(snap_compare):
    assert compare(snap_compare, "total_regret", size=(160, 48), theme="light")


def test_without_colour(snap_compare, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert compare(snap_compare, "total_regret")
