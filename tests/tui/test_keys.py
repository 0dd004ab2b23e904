from string import ascii_lowercase

import pytest
from textual import events
from textual.widgets import Input

from tests.support import sampled
from tests.tui.screens import SCREENS
from tests.tui.support import flowing, press, running, tap, type_text

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("key", sampled(["f2", "ctrl+t"], "f2"))
@pytest.mark.parametrize(
    ("screen", "said"),
    [("level-any-rule", "Hint:"), ("workbench", "Hint 1 of"), ("play", "practice")],
)
async def test_the_same_keys_give_a_hint_everywhere(screen, said, key):
    async with running(SCREENS[screen]) as pilot:
        assert said not in flowing(pilot)
        await press(pilot, key)
        assert said in flowing(pilot)


@pytest.mark.exhaustive
async def test_h_gives_a_hint_in_a_lab_unless_it_is_being_typed():
    async with running() as pilot:
        await press(pilot, "b", "6", "enter", "pagedown", "h")
        assert ("f2 Hint" in flowing(pilot), "Hint 1 of" in flowing(pilot)) == (True, False)
        await press(pilot, "pagedown", "h")
        assert ("h Hint" in flowing(pilot), "Hint 1 of" in flowing(pilot)) == (True, True)


@pytest.mark.parametrize("key", sampled(["f4", "ctrl+p"], "f4"))
async def test_either_key_finds_any_screen(key):
    async with running(SCREENS["workbench"]) as pilot:
        await press(pilot, key)
        assert "Go to type to search" in flowing(pilot)


@pytest.mark.exhaustive
@pytest.mark.parametrize("screen", SCREENS)
async def test_with_caps_lock_every_letter_asks_for_the_same_actions(screen, monkeypatch):
    async with running(SCREENS[screen]) as pilot:
        asked = []

        async def note_down(action, *_):
            asked.append(action)
            return True

        monkeypatch.setattr(pilot.app, "run_action", note_down)
        await type_text(pilot, ascii_lowercase)
        by_small_letters = asked.copy()
        asked.clear()
        await type_text(pilot, ascii_lowercase.upper())
        assert asked == by_small_letters


@pytest.mark.exhaustive
@pytest.mark.parametrize("screen", SCREENS)
async def test_no_screen_binds_a_capital_which_could_never_be_pressed(screen):
    async with running(SCREENS[screen]) as pilot:
        assert [key for key in pilot.app.screen.active_bindings if key != key.lower()] == []


async def test_a_capital_opens_what_its_small_letter_does():
    async with running("duel") as pilot:
        await tap(pilot, "U")
        assert "Turn 1 of 6" in flowing(pilot)


@pytest.mark.exhaustive
@pytest.mark.parametrize("screen", ["go-to", "workbench"])
async def test_capitals_are_typed_as_capitals(screen):
    async with running(SCREENS[screen]) as pilot:
        await tap(pilot, "ctrl+u")
        await type_text(pilot, "MSE of Xh")
        assert pilot.app.screen.query_one(Input).value == "MSE of Xh"


async def test_a_paste_that_starts_with_a_blank_line_fills_the_field():
    async with running("setup") as pilot:
        pilot.app.post_message(events.Paste("\r\n\n25\n"))
        await pilot.pause()
        assert pilot.app.focused.value.endswith("25")
