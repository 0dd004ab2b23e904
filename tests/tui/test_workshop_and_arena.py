import threading

import pytest

from tests.tui.support import flowing, press, queue_keys, running, settle, shown, tap

pytestmark = pytest.mark.anyio


async def test_the_workshop_names_the_three_best_n_and_steps_through_them():
    async with running("workshop") as pilot:
        assert "57 minimises the bound △ 41 is minimax ◆ 99 is best at this Δ" in flowing(pilot)
        await tap(pilot, "3 b")
        assert "The worst gap for this N is 0.19" in flowing(pilot)
        await tap(pilot, "right")
        assert "The worst gap for this N is 1:" in flowing(pilot)
        await tap(pilot, "b b 1")
        assert "0.0326 = 0.0198 for exploring + 0.0128 for the wrong arm" in flowing(pilot)


async def test_every_view_survives_the_ends_of_every_slider():
    async with running("workshop", (160, 48)) as pilot:
        await tap(pilot, "end down*3 home")
        assert "▸ 4 " in shown(pilot)  # N gave way to T = 10
        for keys in ("up home up home", "down*2 end up*3 end", "down end down end"):
            await tap(pilot, keys)
            for view in "1234":
                await tap(pilot, view)
                assert "nan" not in shown(pilot)
                assert "└" in shown(pilot)


async def test_the_game_of_choosing_n_hides_the_answer_then_scores_and_fits():
    async with running("workshop") as pilot:
        await tap(pilot, "5 left*16")
        assert "minimax" not in shown(pilot)
        await tap(pilot, "enter")
        assert "No N does better. You score 100%" in flowing(pilot)
        await tap(pilot, "enter enter")
        assert "too narrow for your N to detect" in flowing(pilot)
        await tap(pilot, "enter*7 right*20")
        assert "fit " not in shown(pilot)
        await tap(pilot, "enter")
        assert "You guessed −0.50, and the fit is −0.02" in flowing(pilot)
        await tap(pilot, "enter")
        assert "100 rounds at σ = 0.5" in flowing(pilot)


async def fill(pilot, **fields):
    for name, text in fields.items():
        pilot.app.screen.query_one(f"#{name}").box.value = text
    await settle(pilot)


async def test_the_arena_runs_is_edited_and_exports_without_overwriting(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running("arena") as pilot:
        assert "After 20,000 runs, thompson is clearly ahead of ucb" in flowing(pilot)
        await tap(pilot, "e space")
        await fill(pilot, means="0.1, 0.2, 0.9", horizon="40", runs="300", sigma="")
        await tap(pilot, "enter")
        assert "✗ fill this in" in shown(pilot)
        await fill(pilot, sigma="0,5", policies="etc, ucb")
        assert "give its N" in flowing(pilot)
        await fill(pilot, policies="etc: 2, epsilon:0,5 ucb")
        await press(pilot, "enter")
        assert all(text in flowing(pilot) for text in ("▲ etc:2", "epsilon:0,5", "After 300 runs"))
        await tap(pilot, "x 3 x")
        assert "worst gap tried" in shown(pilot)
    headers = {path.name: path.read_text("utf-8")[:12] for path in tmp_path.glob("*.csv")}
    assert headers == {"arena.csv": "policy,round", "arena-2.csv": "policy,horiz"}


async def test_a_long_run_shows_progress_stops_and_ends_with_its_screen():
    async with running("arena") as pilot:
        await tap(pilot, "e")
        await fill(pilot, runs="1e7")
        queue_keys(pilot.app, ["enter"])
        while "% ─" not in shown(pilot) or "After" not in shown(pilot):
            await pilot.pause(0.05)
        await tap(pilot, "s")
        assert "stopped" in shown(pilot)
        assert "paired excess" in shown(pilot)
        queue_keys(pilot.app, ["r", "4"])
        await pilot.pause(0.3)
        await tap(pilot, "escape")
    for thread in threading.enumerate():
        if thread.name.startswith("regretlab"):
            thread.join(10)
            assert not thread.is_alive()
