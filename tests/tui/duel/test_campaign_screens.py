"""The campaign's opening, its chips, its bots and its ending, played through their screens."""

import pytest

from regretlab.duel.campaign import LEVELS, Campaign
from regretlab.duel.level import DuelProgress, Medal
from regretlab.duel.session import open_level
from regretlab_tui.duel.screens.level import LevelScreen
from regretlab_tui.duel.screens.showdown import ShowdownScreen
from tests.bouts import BEST_LONGER_BOTS, built, guessed, open_in_another_copy
from tests.support import sampled
from tests.tui.support import flowing, queue_keys, running, settle, shown, tap, until_shown

pytestmark = pytest.mark.anyio

LEVEL = {level.id: level for level in LEVELS}
KEYS = (
    *("left", "right", "up", "down", "home", "end", "comma", "full_stop", "pageup", "pagedown"),
    *("enter", "space", "tab", "f", "m", "r", "0", "1", "9"),
)


def opened(name):
    return open_level(LEVEL[name], DuelProgress())


@pytest.mark.exhaustive
@pytest.mark.parametrize("held", [f"{name} {key}" for name in LEVEL for key in KEYS])
async def test_holding_any_one_key_wins_no_gold(held):
    """The key is held, and then Enter is, through every turn that this leads to."""
    name, key = held.split()
    async with running(opened(name)) as pilot:
        for keys in [f"{key}*{1 if key == 'enter' else 200}", "enter"] * 12:
            if isinstance(pilot.app.screen, LevelScreen | ShowdownScreen):
                await tap(pilot, keys)
    assert Campaign(DuelProgress())[LEVEL[name]].medal < Medal.GOLD


@pytest.mark.exhaustive
async def test_five_guesses_become_a_rule_that_the_adversary_strikes():
    async with running("duel") as pilot:
        await tap(pilot, "enter")
        assert "rule" not in shown(pilot)
        await tap(pilot, "right*4 enter")
        assert "8.9 → 7" in shown(pilot)
        await tap(pilot, "enter 2 enter enter 5 enter enter 1 0 enter enter 0 enter enter")
        assert "This is what you do" in shown(pilot)
        assert pilot.app.screen.session.handles.heights == (0, 2, 5, 7, 10)
        await tap(pilot, "enter enter")
        assert "It strikes at μ = 10" in shown(pilot)


async def test_a_click_on_the_line_moves_the_guess():
    async with running(opened("by-hand")) as pilot:
        await pilot.click("HandView", offset=(39 + 9, 9))
        assert "your guess 8" in shown(pilot)


async def test_chips_are_called_a_prior_and_a_floor_only_at_the_end():
    async with running(opened("chips")) as pilot:
        await tap(pilot, "up*4 left*5 up*3 right*10 up*3 enter enter")
        assert "still misses by 0.05687" in flowing(pilot)
        assert "prior" not in shown(pilot)
        assert "floor" not in shown(pilot)
        await tap(pilot, "enter")
        assert "are called a prior" in flowing(pilot)
        assert "every rule misses by 0.05687 or more" in flowing(pilot)


async def test_a_click_adds_a_chip_and_a_click_on_the_stack_takes_it_back():
    async with running(session := opened("chips")) as pilot:
        board = pilot.app.screen.board
        column, foot = board.cell_of(0.2, 0)
        await pilot.click(board, offset=(column, foot - 5))
        await pilot.click(board, offset=(column, foot - 5))
        assert session.stacks.counts[2] == 2
        await pilot.click(board, offset=(column, foot))
        assert session.stacks.counts[2] == 1


@pytest.mark.exhaustive
async def test_enter_goes_on_from_the_wall_to_the_bar_and_r_plays_again():
    async with running("bot") as pilot:
        await tap(pilot, "enter enter enter")
        assert "the widest gap, 1: your bot loses 20" in flowing(pilot)
        await tap(pilot, "left*11 enter enter enter r")
        assert "The wall   Turn 1 of 6" in shown(pilot)
        await tap(pilot, "enter enter enter")
        assert "★★★ Gold" in shown(pilot)
        await tap(pilot, "enter")
        assert "The bar   Turn 1 of 6" in shown(pilot)


async def test_the_mouse_drags_the_wall_and_either_bar():
    async with running(session := opened("the-bar")) as pilot:
        board = pilot.app.screen.board
        for start, end in ((9, 0), (30, 0)), ((5, -10), (5, -4)):
            await pilot.mouse_down(board, offset=board.cell_of(*start))
            await pilot.hover(board, offset=board.cell_of(*end))
            await pilot.mouse_up(board, offset=board.cell_of(*end))
        await settle(pilot)
        assert session.bot.explore == pytest.approx(30, abs=1)
        assert session.bot.lead == pytest.approx(4, abs=1)


async def test_a_changed_bot_is_tried_at_the_last_gap_even_in_a_long_game():
    session = opened("longer-games")
    for handle in [*BEST_LONGER_BOTS[:4], {"bar": 8}]:
        session.next_leg()
        built(session, **handle)
    async with running(session) as pilot:
        await tap(pilot, "up*5")
        assert "your bot would now lose" in flowing(pilot)


@pytest.mark.exhaustive
async def test_the_games_run_across_the_board_and_pile_up(seconds_a_frame):
    seconds_a_frame(0.03)
    async with running(opened("the-wall")) as pilot:
        queue_keys(pilot.app, ["enter"])
        await until_shown(pilot, "The adversary tries each gap")
        await until_shown(pilot, "●", "kept the better arm")
        await until_shown(pilot, "100 kept the better arm", "Turn 2 of 6")


@pytest.mark.exhaustive
async def test_the_last_level_leads_to_the_ending_and_a_game_against_your_own_bot():
    built(opened("the-bar"), wall=30, bar=5)
    session = opened("longer-games")
    for handle in BEST_LONGER_BOTS[:-1]:
        built(session, **handle)
        session.next_leg()
    async with running("duel") as pilot:
        await tap(pilot, "enter enter up*18 enter enter enter")
        assert "and by 0.50 for your bars" in flowing(pilot)
        assert shown(pilot).count("┤") >= 4
        await tap(pilot, "enter")
        assert "The duel is over" in shown(pilot)
        assert "your own bot from “The bar”: wall 30, bar 5." in shown(pilot)
        await tap(pilot, "p")
        assert "Round 1 of 100" in shown(pilot)
        await tap(pilot, "escape")
        await tap(pilot, "enter")
        assert "The ending" in shown(pilot)


async def test_a_result_comes_before_the_instruction_and_its_costs_are_not_counts():
    async with running(opened("the-wall")) as pilot:
        await tap(pilot, "enter enter")
        assert "testing −20.0" in " ".join(shown(pilot).split())
        await tap(pilot, "left*11 enter enter")
        assert "your bot loses 10.44. Enter shows" in flowing(pilot)


@pytest.mark.exhaustive
async def test_a_replay_lights_its_own_stars_and_keeps_the_best_in_the_list():
    built(opened("the-wall"), wall=9)
    async with running("duel") as pilot:
        await tap(pilot, "1 2 enter enter enter")
        assert "☆ bronze ≤ 13  ☆ silver ≤ 11.1  ☆ gold ≤ 10.5   your best 10.44" in shown(pilot)
        await tap(pilot, "escape")
        assert "best 10.44, under way" in shown(pilot)


@pytest.mark.exhaustive
async def test_playing_again_puts_the_stars_out():
    async with running(opened("the-wall")) as pilot:
        await tap(pilot, "left*11 enter enter enter")
        assert "★ gold" in shown(pilot)
        await tap(pilot, "r")
        assert "★" not in shown(pilot)


async def test_longer_games_list_scores_alone_and_average_those_played():
    session = opened("longer-games")
    for handle in BEST_LONGER_BOTS[:2]:
        built(session, **handle)
        session.next_leg()
    async with running(session) as pilot:
        assert "walls 100%  100%  ·   bars ·  ·  ·   average 100%" in shown(pilot)


async def test_the_widest_average_keeps_its_number():
    session = opened("by-hand")
    for _ in range(3):
        session.guess(5)
    async with running(session) as pilot:
        await until_shown(pilot, "average draw x̄ = 12.8 ↓")


async def test_the_diagonal_is_named():
    async with running(guessed(opened("by-hand"))) as pilot:
        assert "guess = x̄" in shown(pilot)


@pytest.mark.exhaustive
async def test_the_mark_on_the_chips_chart_stands_at_the_weakest_spot():
    async with running(opened("chips")) as pilot:
        await tap(pilot, "left*5 up*5 right*10 up*5 enter enter")
        assert "It is weakest at μ = 0.5" in flowing(pilot)
        column, _ = pilot.app.screen.board.cell_of(0.5, 0)
        chart = [row[1:] for row in shown(pilot).splitlines() if row[6] in "│┤"]
        assert [row.index("▲") for row in chart if "▲" in row] == [column]


@pytest.mark.parametrize("name", sampled(LEVEL, "close-the-gap"))
async def test_the_footer_has_room_for_its_keys(name):
    async with running(opened(name)) as pilot:
        assert "esc Back " in shown(pilot).splitlines()[-1] + " "


@pytest.mark.exhaustive
async def test_a_bout_is_held_until_its_screen_is_left():
    async with running("bot") as pilot:
        await tap(pilot, "enter")
        with open_in_another_copy(LEVEL["the-wall"]) as is_open:
            assert not is_open
        await tap(pilot, "escape")
        with open_in_another_copy(LEVEL["the-wall"]) as is_open:
            assert is_open


@pytest.mark.exhaustive
async def test_a_bout_that_is_open_elsewhere_is_refused_from_the_list_and_the_level_before():
    with open_in_another_copy(LEVEL["the-bar"]):
        async with running("duel") as pilot:
            await tap(pilot, "1 3 enter")
            refusals = [note.message for note in pilot.app._notifications]
            await tap(pilot, "up enter left*11 enter enter enter enter")
            assert "The wall   Bout over" in shown(pilot)
            refusals += [note.message for note in pilot.app._notifications]
    assert refusals == ["This bout is open in another running regretlab. Leave it there first."] * 2
