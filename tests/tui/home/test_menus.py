import re

import pytest

from tests.support import played
from tests.tui.support import press, running, saved, settle, shown, tap

pytestmark = pytest.mark.anyio


async def test_the_theme_is_remembered():
    async with running() as pilot:
        await press(pilot, "t")
    async with running() as pilot:
        assert pilot.app.theme == "light"


async def test_damaged_preferences_are_named_and_left_alone(home):
    home.mkdir()
    (home / "preferences.json").write_text("{")
    async with running() as pilot:
        await press(pilot, "t")
        assert "preferences.json: damaged" in next(iter(pilot.app._notifications)).message
    assert (home / "preferences.json").read_text() == "{"


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("keys", "heading"),
    [
        ("", "is one suggestion"),
        ("p", "Playing the bandit"),
        ("s", "Setting up a game"),
        ("g", "Earnings compares"),
        (["p", "c", "1", "enter", "d"], "The debrief"),
    ],
)
async def test_every_screen_has_help_and_survives_a_tiny_terminal(keys, heading):
    async with running() as pilot:
        await press(pilot, *keys)
        screen = pilot.app.screen
        await press(pilot, "question_mark")
        assert heading in shown(pilot)
        await press(pilot, "escape")
        await pilot.resize_terminal(20, 5)
        await settle(pilot)
        assert pilot.app.screen is screen
        assert screen.max_scroll_y > 0


@pytest.mark.exhaustive
async def test_ctrl_p_finds_a_screen():
    async with running(played("12", horizon=9)) as pilot:
        await press(pilot, "ctrl+p", *"past")
        await press(pilot, "enter")
        assert "at round 3" in shown(pilot)


async def test_home_has_the_next_step_and_six_doors():
    async with running() as pilot:
        assert "Play your first table" in shown(pilot)
        assert len(re.findall(r"^ +[a-z]  [A-Z]", shown(pilot), re.MULTILINE)) == 6


async def test_a_door_opens_by_a_click():
    async with running() as pilot:
        row = next(n for n, line in enumerate(shown(pilot).splitlines()) if "Progress" in line)
        await pilot.click(offset=(20, row))
        assert "Progress" in shown(pilot).splitlines()[0]


@pytest.mark.exhaustive
async def test_progress_leads_to_past_games_and_to_the_map():
    saved(played("121"))
    async with running() as pilot:
        await tap(pilot, "r enter")
        assert "Past games" in shown(pilot).splitlines()[0]
        await tap(pilot, "escape k right right enter")
        assert "Regret is the gap times" in shown(pilot).splitlines()[0]


@pytest.mark.parametrize(
    ("keys", "opened"),
    [("b 4", "ETC's two costs"), ("b 1 0", "Coins"), ("b 1 2", "Bias and"), ("l 6", "Fog")],
)
@pytest.mark.exhaustive
async def test_typing_a_number_goes_to_that_row(keys, opened):
    async with running() as pilot:
        await tap(pilot, f"{keys} enter")
        assert opened.lower() in shown(pilot).splitlines()[0].lower()
