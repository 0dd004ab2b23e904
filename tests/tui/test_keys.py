import pytest

from tests.support import sampled
from tests.tui.screens import SCREENS
from tests.tui.support import flowing, press, running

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
        assert "Your mistakes over time" in flowing(pilot)
