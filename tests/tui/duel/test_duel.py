"""The duel, played through its screens."""

import pytest

from regretlab.duel.adversary import GUESS
from regretlab.duel.campaign import LEVELS
from regretlab.duel.level import DuelProgress, Medal
from regretlab.duel.session import open_level
from regretlab_tui.duel.widgets.board import BoardView
from regretlab_tui.ui.control_panel import ControlPanel
from tests.bouts import last_bout
from tests.tui.screens import SCREENS
from tests.tui.support import (
    flowing,
    press,
    queue_keys,
    running,
    settle,
    shown,
    tap,
    type_text,
    until_shown,
)

pytestmark = pytest.mark.anyio

LEVEL = {level.id: level for level in LEVELS}
WINNING_KEYS = {
    "friendly-mean": "left*13",
    "real-line": "right*20",
    "one-knob": "left*9",
    "any-rule": "f*4 left*48 down right*12",
    "raise-the-floor": "up end down 9*2",
    "any-distribution": "right down right*10 down left*20",
    "coins": "right*20 down right*20",
    "close-the-gap": "home down end down tab right*72",
}


def at_level(name):
    return running(open_level(LEVEL[name], DuelProgress()))


def medal_of(name):
    return DuelProgress().best(LEVEL[name]).medal


@pytest.mark.parametrize("name", WINNING_KEYS)
@pytest.mark.exhaustive
async def test_the_controls_win_gold_and_the_opening_choice_wins_nothing(name):
    async with at_level(name) as pilot:
        await tap(pilot, "enter")
        assert medal_of(name) is Medal.NONE
        if "Locked in" in shown(pilot):
            await tap(pilot, "r")
        await tap(pilot, f"{WINNING_KEYS[name]} enter space")
        if "Reveal" in shown(pilot):
            await tap(pilot, "enter")
        assert "★★★ Gold" in shown(pilot)
        assert LEVEL[name].lesson in flowing(pilot)
    assert medal_of(name) is Medal.GOLD


@pytest.mark.exhaustive
async def test_the_adversary_wins_gold_and_is_then_outguessed():
    async with running("duel") as pilot:
        await tap(pilot, "5 enter")
        for target in pilot.app.screen.session.attack.targets:
            assert "its risk" not in shown(pilot).split("Risk by μ")[1].splitlines()[0]
            best = GUESS.stops.index(max(GUESS.stops, key=target.curve.at))
            await tap(pilot, f"home right*{best} enter enter enter")
            assert target.weakness in flowing(pilot)
            await tap(pilot, "enter")
        await tap(pilot, "home right*7 enter")
        assert "Ignore the data, and say −1.65" in shown(pilot)
        assert "★★★ Gold" in shown(pilot)
        await tap(pilot, "enter")
        assert "Ten chips" in shown(pilot)
    assert medal_of("adversary") is Medal.GOLD


@pytest.mark.exhaustive
async def test_a_strike_runs_by_itself_and_off_the_chart(seconds_a_frame):
    seconds_a_frame(0.03)
    async with at_level("real-line") as pilot:
        queue_keys(pilot.app, ["enter"])
        await until_shown(pilot, "»", "The adversary runs on")
        await until_shown(pilot, "your worst miss is infinite", "too low", "Turn 2 of 6")


@pytest.mark.exhaustive
async def test_the_sandboxs_walk_leaves_the_chart(seconds_a_frame):
    seconds_a_frame(0.002)
    async with running("sandbox") as pilot:
        await tap(pilot, "3 up right 1 enter")
        await until_shown(pilot, "Maximum risk ∞", "2,000 estimates")
        assert "has left the chart" in flowing(pilot)


@pytest.mark.exhaustive
async def test_a_typed_formula_is_scored_and_a_bad_one_says_why():
    async with at_level("any-rule") as pilot:
        await tap(pilot, "f*5 down ctrl+u")
        await press(pilot, *"1/x", "enter")
        assert all(text in shown(pilot) for text in ("✗ the formula blows up", "Turn 1 of 6"))
        await tap(pilot, "ctrl+u")
        await type_text(pilot, "clip(x,0,1)")
        await tap(pilot, "enter enter")
        assert "It strikes at μ = 0.5: your worst miss is 0.08093" in shown(pilot)
    assert medal_of("any-rule") is Medal.BRONZE


@pytest.mark.exhaustive
async def test_a_quick_bout_by_keys_and_mouse_hides_its_curve_until_the_end():
    async with running("duel") as pilot:
        await tap(pilot, "u enter enter enter")
        session, board = pilot.app.screen.session, pilot.app.screen.query_one(BoardView)
        assert (len(session.bout.strikes), "Change your rule first" in shown(pilot)) == (1, True)
        await pilot.mouse_down(board, offset=(12, 10))
        await pilot.hover(board, offset=(12, 9))
        await pilot.mouse_up(board, offset=(12, 9))
        heights = session.handles.heights
        assert 0.1 < heights[0] == pytest.approx(1 - heights[-1])
        assert "would now miss" in shown(pilot)
        for _ in range(5):
            assert "risk" not in shown(pilot).lower()
            await tap(pilot, "down enter space")
        await tap(pilot, "enter")
        assert all(text in shown(pilot) for text in ("Risk by μ", "best of any shape", "Score"))
        await tap(pilot, "enter")
        assert pilot.app.screen.level != session.level
        assert "Turn 1 of 6" in shown(pilot)
        await tap(pilot, "escape")
        assert "of 45 stars" in shown(pilot)


@pytest.mark.exhaustive
async def test_the_last_bout_goes_on_to_a_floor_and_back():
    async with running(last_bout()) as pilot:
        await tap(pilot, "enter enter")
        assert "These atoms are the strikes" in shown(pilot)
        await tap(pilot, "enter r")
        assert "Turn 1 of 6" in shown(pilot)
    assert medal_of("last-bout") >= Medal.SILVER


async def test_a_prior_outside_the_domain_is_told_why_it_gives_no_floor():
    async with at_level("close-the-gap") as pilot:
        await tap(pilot, "up end")
        assert "No floor: this prior has mass outside [−2, 2]" in shown(pilot)
        assert "Floor none" in shown(pilot)


async def test_the_mouse_picks_a_family_drags_a_slider_and_steps_it():
    async with at_level("real-line") as pilot:
        panel = pilot.app.screen.query_one(ControlPanel)
        await pilot.click(panel, offset=(18, 0))
        assert (panel.family.name, panel.values) == ("Hard", [0.5])
        await pilot.mouse_down(panel, offset=(30, 2))
        await pilot.hover(panel, offset=(77, 3))
        await pilot.mouse_up(panel, offset=(77, 3))
        assert panel.values == [3]
        await pilot.click(panel, offset=(14, 2))
        await settle(pilot)
        assert panel.values == [2.95]


@pytest.mark.exhaustive
async def test_the_sandbox_compares_rules_and_joins_your_floor_to_your_ceiling():
    async with running("sandbox") as pilot:
        await tap(pilot, "k up right*11 k 3 home 2")
        assert "n = 1 " in shown(pilot)
        assert "100% proved" in shown(pilot)
        await tap(pilot, "3 up end 1")
        assert "Shrink 0.8  max ∞" in shown(pilot)
        await tap(pilot, "left")
        assert "✗ beta-bayes does not suit the bounded-variance model" in shown(pilot)


@pytest.mark.exhaustive
async def test_the_solver_can_be_stepped_and_ends_when_floor_meets_ceiling():
    async with running("solver") as pilot:
        await tap(pilot, "home s")
        turns = len(pilot.app.screen.turns)
        await tap(pilot, "s*3")
        assert f"Turn {turns + 3}." in shown(pilot)
        await tap(pilot, "s*100")
        assert "They meet" in shown(pilot)
        assert "99.9% proved" in shown(pilot)


@pytest.mark.exhaustive
async def test_damaged_progress_is_named_and_left_alone(home):
    path = home / "duel" / "friendly-mean.json"
    path.parent.mkdir(parents=True)
    path.write_text("{")
    async with running("duel") as pilot:
        await tap(pilot, "2")
        assert "not being saved" in flowing(pilot)
        await tap(pilot, "enter left*13 enter space")
        assert "Not saved" in shown(pilot)
    assert path.read_text() == "{"


@pytest.mark.exhaustive
async def test_a_bout_that_is_left_says_so_and_reopens_where_it_stood():
    async with running("duel") as pilot:
        await tap(pilot, "4 enter f*3 left*18 down right*10 enter escape")
        assert "under way" in shown(pilot)
        await tap(pilot, "enter")
        panel = pilot.app.screen.query_one(ControlPanel)
        assert (panel.family.name, panel.values) == ("Towards c", [0.72, 0.5])
        assert "Turn 2 of 6" in shown(pilot)


@pytest.mark.exhaustive
async def test_one_enter_takes_a_typed_value_and_plays_it():
    async with at_level("one-knob") as pilot:
        await type_text(pilot, "0.95")
        await press(pilot, "enter", "space")
        assert "your worst miss is 0.09275" in flowing(pilot)


async def test_a_crowded_chart_keeps_its_title_and_its_legend():
    async with at_level("friendly-mean") as pilot:
        await tap(pilot, "b v")
        heading = next(line for line in shown(pilot).splitlines() if "■ variance" in line)
        assert heading.startswith(" Risk ")
        assert "μ = 0.3" in heading


async def test_the_median_is_shown_as_a_draw_and_not_called_a_line():
    async with at_level("any-distribution") as pilot:
        assert "● your guess" in shown(pilot)
        assert "bright line" not in shown(pilot)


@pytest.mark.exhaustive
async def test_a_typed_value_may_start_with_its_point_and_says_where_it_landed():
    async with running(SCREENS["level-friendly-mean"]) as pilot:
        await type_text(pilot, ".5004")
        await press(pilot, "enter")
        assert "The nearest stop to .5004 is 0.52." in flowing(pilot)
