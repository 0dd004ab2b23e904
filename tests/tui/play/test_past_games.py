import pytest

from regretlab_tui.play.screens.debrief import DebriefScreen
from tests.support import edited, played
from tests.tui.support import press, running, saved, shown, tap

pytestmark = pytest.mark.anyio


@pytest.mark.exhaustive
async def test_past_games_open_and_count_only_fair_games():
    fair = saved(played("1122222"))
    saved(played("111", seed=1))
    saved(played("1", horizon=9))
    async with running("past_games") as pilot:
        margin = fair.debrief().margin
        tally = f"won {margin > 0:d}, lost {margin < 0:d}, tied {margin == 0:d}"
        assert f"3 games; outside practice you {tally}" in shown(pilot)
        await press(pilot, "down", "enter", "2")
        assert "--seed 1 --horizon 3" in shown(pilot)
        await press(pilot, "escape", "up", "enter")
        assert "Round 2 of 9" in shown(pilot)


async def test_a_newer_file_is_named_and_left_alone(home):
    saved(played("1", horizon=9))
    newer = home / "games" / "unfinished" / "[bold]x.json"
    newer.write_text(text := edited(played("1", horizon=5), lambda s: s.update(version=99)))
    async with running(size=(200, 24)) as pilot:
        await press(pilot, "g")
        assert "[bold]x.json: saved by a newer regretlab" in shown(pilot)
        await press(pilot, "enter", "escape", "c")
        assert "Round 2 of 9" in shown(pilot)
    assert newer.read_text() == text


@pytest.mark.exhaustive
async def test_one_click_opens_a_past_game():
    for moves in ("121", "1212"):
        saved(played(moves))
    async with running("past_games") as pilot:
        await pilot.click("DataTable", offset=(30, 2))
        await tap(pilot, "1")
        assert isinstance(pilot.app.screen, DebriefScreen)
