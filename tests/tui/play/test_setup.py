import pytest

from regretlab.bandit import Settings
from regretlab.bandit.past.saved_game import read_game
from regretlab.store.games import all_games
from tests.tui.support import fill, press, running, shown

pytestmark = pytest.mark.anyio


@pytest.mark.exhaustive
async def test_the_form_reads_numbers_as_people_type_them():
    async with running("setup") as pilot:
        await fill(pilot, horizon="1,000", sigma="1", seed=" 007", mean_1="0,25", mean_2="1/2")
        assert "N* = 57" in shown(pilot)
        await press(pilot, "down", "down", "down", "4", "0", "enter")
        assert read_game(all_games()[0]).settings == Settings(
            horizon=1000, sigma=1, rival="etc:40", seed=7, means=(0.25, 0.5)
        )


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"horizon": "2"}, "from 3 to 1,000, not 2"),
        ({"sigma": "1,500"}, "write 1500 or 1.5"),
        ({"explore": "25"}, "from 1 to 24, not 25"),
        ({"seed": "[bold]x"}, "'[bold]x' is not a number"),
        ({"mean_1": "0.5"}, "fix both means, or neither"),
    ],
)
async def test_a_bad_field_says_why_and_starts_nothing(fields, message):
    async with running("setup") as pilot:
        await fill(pilot, **fields)
        await press(pilot, "enter")
        assert message in " ".join(shown(pilot).split())
        assert pilot.app.focused.parent.wrong
        assert all_games() == []
