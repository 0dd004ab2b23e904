import pytest

from regretlab.bandit import Game, Settings
from regretlab.bandit.past.saved_game import read_game
from regretlab.store.games import all_games
from regretlab_tui.ui.phrases import signed
from tests.support import full_disk, on_disk, played
from tests.tui.support import press, queue_keys, running, saved, settle, shown, tap

pytestmark = pytest.mark.anyio


async def test_a_single_deal_from_the_home_screen_to_the_next_game():
    async with running() as pilot:
        assert "Continue" not in shown(pilot)
        await press(pilot, "p")
        assert "Round 1 of 50" in shown(pilot)
        assert "In 50 rounds, win more money than" in shown(pilot)
        moves = [1, 2] * 5 + [2] * 15 + [1] * 25
        await press(pilot, "1", "2", "left", "right")
        await tap(pilot, "1 2 1 2 1 2 2*15 1*25")

        debrief = on_disk().debrief()
        assert debrief.you.arms == tuple(moves)
        assert not debrief.practice
        await press(pilot, "enter", "d", "2")
        for figure in (f"{debrief.means[0]:.3f}", f"{debrief.rival.total_pseudo_regret:.2f}"):
            assert figure in shown(pilot)
        assert f"regretlab play --seed {debrief.seed}" in shown(pilot)

        await press(pilot, "n")
        assert "All 50 rounds played" in shown(pilot)
        await press(pilot, "n")
        assert "Round 1 of 50" in shown(pilot)
        assert read_game(all_games()[0]).view().played == 0


@pytest.mark.exhaustive
async def test_a_game_by_mouse_alone():
    async def click_key(key):
        await pilot.click(next(k for k in pilot.app.screen.query("FooterKey") if k.key == key))

    async with running(Game(Settings(horizon=5))) as pilot:
        await pilot.click("#arm-2")
        for _ in range(4):
            await pilot.click("#arm-1")
        await settle(pilot)
        assert on_disk().view().arms == (2, 1, 1, 1, 1)
        await click_key("enter")
        await click_key("d")
        await pilot.click("Timeline", offset=(8, 0))
        await settle(pilot)
        assert "Round 1  ● You pulled arm 2" in shown(pilot)


async def test_committing_can_be_called_off():
    async with running(Game()) as pilot:
        await press(pilot, "c")
        assert "Commit the last 50 rounds" in shown(pilot)
        await press(pilot, "escape", "1")
        assert "Round 2 of 50" in shown(pilot)


async def test_queued_keys_are_all_played_in_order():
    moves = "1121222" * 70
    async with running(Game(Settings(horizon=1000))) as pilot:
        queue_keys(pilot.app, moves)
        await settle(pilot)
        assert "Round 491 of 1000" in shown(pilot)
        assert on_disk().view().arms == tuple(map(int, moves))


@pytest.mark.exhaustive
async def test_keys_past_the_last_round_are_harmless():
    async with running(Game(Settings(horizon=5))) as pilot:
        queue_keys(pilot.app, "12121212xy1")
        await settle(pilot)
        assert "All 5 rounds played" in shown(pilot)
        assert len(pilot.app.screen_stack) == 2
        assert not on_disk().practice


@pytest.mark.exhaustive
@pytest.mark.parametrize("key", ["escape", "ctrl+q"])
async def test_a_move_made_just_before_leaving_is_saved(key):
    async with running(Game()) as pilot:
        await press(pilot, "1")
        await pilot.app.screen.query_one("GameTable").run_action("pull(2)")
        await press(pilot, key)
    assert on_disk().view().arms == (1, 2)


async def test_an_untouched_game_leaves_nothing_behind():
    async with running(Game()) as pilot:
        assert on_disk().played == 0
        await press(pilot, "escape")
        assert "Continue" not in shown(pilot)
    assert all_games() == []


async def test_only_xray_shows_the_truth_and_its_mark_is_for_good():
    game = played("1212", horizon=50)
    async with running(game) as pilot:
        for _ in range(3):
            await press(pilot, "v")
            assert not any(word in shown(pilot) for word in ("◆", "practice"))
        await press(pilot, "x", "y")
        assert f"◆ truly {game.xray().means[0]:.2f}" in shown(pilot)
        assert "True pseudo-regret" in shown(pilot)
        await press(pilot, "x")
        assert "◆" not in shown(pilot)
        assert "Estimated pseudo-regret" in shown(pilot)
        assert "practice" in shown(pilot)
        assert on_disk().practice


async def test_a_losing_card_shows_its_sign():
    game = Game(Settings(seed=1, means=(0, 0), sigma=10))
    while (reward := game.pull(1)) >= 0:
        pass
    async with running(game) as pilot:
        assert f"{signed(reward)}┃" in shown(pilot)


async def test_continue_returns_to_the_same_round():
    saved(played("121", horizon=20))
    async with running() as pilot:
        assert "Round 4 of 20" in shown(pilot)
        await press(pilot, "enter", "2", "escape")
        assert "Round 5 of 20" in shown(pilot)
        assert on_disk().view().arms == (1, 2, 1, 2)


@pytest.mark.exhaustive
async def test_a_full_disk_is_shown_until_saving_works_again():
    async with running(Game()) as pilot:
        await press(pilot, "1")
        with full_disk():
            await press(pilot, "2", "2")
        assert all(text in shown(pilot) for text in ("NOT SAVED", "Round 4 of 50", "No space"))
        await press(pilot, "1")
        assert "NOT SAVED" not in shown(pilot)


@pytest.mark.exhaustive
async def test_a_folder_that_cannot_be_written_still_lets_a_game_finish(home):
    home.write_text("a file where the folder should be")
    async with running() as pilot:
        await press(pilot, "t", "enter", "1")
        assert "NOT SAVED" in shown(pilot)
        await press(pilot, "c", "2", "enter", "d")
        assert "True means" in shown(pilot)


@pytest.mark.exhaustive
async def test_the_replay_steps_and_stops_at_both_ends():
    async with running(played("12221", seed=1)) as pilot:
        await press(pilot, "enter", "d", "right", "left", "left")
        assert "Round 1  ● You pulled arm 1" in shown(pilot)
        assert "arm 1 untried; arm 2 untried" in shown(pilot)
        await press(pilot, "full_stop")
        assert "Round 5  ● You pulled arm 1" in shown(pilot)
        assert "in 3 cards" in shown(pilot)


@pytest.mark.exhaustive
async def test_a_game_of_a_table_that_does_not_exist_plays_as_a_single_deal():
    async with running(Game.for_event("tour-nowhere-1-1of3", Settings(horizon=5))) as pilot:
        await tap(pilot, "1*5 enter enter")
        assert "Round 1 of 5" in shown(pilot)
