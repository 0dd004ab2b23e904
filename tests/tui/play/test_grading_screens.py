import re

import pytest

from regretlab.bandit import Game, Settings, grade
from regretlab.bandit.modes.puzzles.session import PuzzleRequest
from regretlab.bandit.past.saved_game import read_game
from regretlab.bandit.policies import parse_policy
from regretlab.store.games import all_games, finished_games
from regretlab_tui.play.screens.debrief import DebriefScreen
from tests.puzzles import bring_back_forty_cards
from tests.support import RIVALS, played, sampled
from tests.tui.support import flowing, running, saved, shown, tap

pytestmark = pytest.mark.anyio

OPENING = "12121122212222221"


@pytest.mark.exhaustive
async def test_jumping_to_the_costliest_move_and_playing_on_leaves_the_record_alone():
    async with running(played(OPENING, horizon=50, seed=12)) as pilot:
        await tap(pilot, "c 2 enter d")
        assert "ETC played better" in shown(pilot)
        original = finished_games()[0].read_bytes()
        await tap(pilot, "m")
        assert "Blunder, rounds 5–6, total loss 0.622" in flowing(pilot)
        await tap(pilot, "m")
        assert "loss 0.448 Pulling arm 2 was the better move: it should pay" in flowing(pilot)
        await tap(pilot, "p escape")
        assert len(all_games()) == 1
        await tap(pilot, "g enter m m p")
        assert "Round 10 of 50" in shown(pilot)
        await tap(pilot, "c 1")
    assert [path.read_bytes() == original for path in finished_games()] == [False, True]


async def test_a_hint_shows_the_perfect_move_and_is_saved_as_practice():
    game = Game()
    game.pull(1)
    better = 1 if Game.from_json(game.to_json()).hint() > 0 else 2
    async with running(game) as pilot:
        await tap(pilot, "h y")
        assert f"Pull arm {better}" in shown(pilot) or "Either arm" in shown(pilot)
        assert read_game(all_games()[0]).practice
        await tap(pilot, "1")
        assert "Hint" not in shown(pilot).rpartition("\n")[0]


@pytest.mark.parametrize("rival", sampled(RIVALS, "epsilon:0.1", "perfect"))
@pytest.mark.exhaustive
async def test_every_rival_is_set_up_explained_estimated_and_compared(rival):
    async with running("setup") as pilot:
        await tap(pilot, f"down*2 right*{RIVALS.index(rival) + len(RIVALS)}")
        assert all(line in shown(pilot) for line in parse_policy(rival).ABOUT)
        await tap(pilot, "enter 1*3 2*3")
        assert re.search(r"% sure|Too close to call|Tied|leads? by", shown(pilot))
        assert f"▲ {parse_policy(rival).TITLE}" in shown(pilot)
        await tap(pilot, "c 1 enter d 3")
        assert all(parse_policy(other).TITLE in shown(pilot) for other in RIVALS)
    assert read_game(finished_games()[0]).settings.rival == rival


@pytest.mark.exhaustive
async def test_a_long_game_says_that_it_is_not_graded():
    async with running(Game(Settings(horizon=201))) as pilot:
        await tap(pilot, "h")
        assert "have no hints" in flowing(pilot)
        pilot.app.clear_notifications()
        await tap(pilot, "c 1")
        for key in ("enter", "d"):
            await tap(pilot, key)
            assert "Games of more than 200 rounds are not graded" in flowing(pilot)
        assert "All rivals" in shown(pilot)
        assert "Skill and luck" not in shown(pilot)


async def test_a_puzzle_is_explained_only_once_it_is_answered():
    async with running(PuzzleRequest(1)) as pilot:
        assert ("Which arm now?" in shown(pilot), "edge" in shown(pilot)) == (True, False)
        await tap(pilot, "enter 2 1")
        assert "No: arm 1 Another look at arm 1 costs 0.063 now" in flowing(pilot)
        assert ("misses ✗ ○ ○" in shown(pilot), "Arm 1's edge" in shown(pilot)) == (True, True)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("size", "pile"), [((80, 24), "32 more"), ((160, 48), "21 more")])
async def test_an_own_move_with_forty_cards_against_none_is_shown_whole(size, pile):
    bring_back_forty_cards()
    async with running(PuzzleRequest(), size) as pilot:
        await tap(pilot, "1")
        for text in (pile, "40 cards, mean 0.60", "No card yet.", "Arm 1's edge", "the look pays"):
            assert text in flowing(pilot)


async def test_a_run_of_bad_pulls_has_one_total():
    debrief = played("12" + "1" * 28, seed=21).debrief()
    (run,) = (grades := grade([debrief])[0].you).costliest
    assert len(run.rounds) > 20
    async with running(debrief) as pilot:
        await tap(pilot, "m")
        assert f"–30, total loss {grades.mistakes:.3f}" in flowing(pilot)


async def test_progress_names_the_habit_and_leaves_out_practice():
    for seed in range(3):
        game = Game.for_event("", Settings(), seed)
        for arm in (1, 2) * 25:
            game.pull(arm)
        saved(game)
    saved(played("1" * 50, seed=99))
    async with running("progress") as pilot:
        assert "3 games outside practice" in shown(pilot)
        assert "You explore too long" in shown(pilot)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("sigma", "horizon"), [(0.5, 50), (10, 200), (10, 1000)])
async def test_no_figure_is_cut_short_at_80_columns(sigma, horizon):
    game = played("12" + "1" * (horizon - 2), sigma=sigma, seed=38907642)
    last_figure = f" {game.debrief().you.total_pseudo_regret:.2f} "
    async with running(lambda: DebriefScreen(game.debrief())) as pilot:
        for tab in ("2 Regret", "3 All rivals") if horizon <= 200 else ("1 Regret", "2 All rivals"):
            await tap(pilot, tab[0])
            assert tab in shown(pilot)
            assert last_figure in next(line for line in shown(pilot).split("\n") if "● You" in line)


async def test_a_click_on_the_debriefs_chart_replays_that_round():
    async with running(played(OPENING).debrief()) as pilot:
        await pilot.click(offset=(78, 12))
        assert f"Round {len(OPENING)} " in shown(pilot)
