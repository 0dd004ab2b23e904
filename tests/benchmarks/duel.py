"""A slider step against a bandit move, both on a pseudo-terminal; and the minimax solver."""

import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from regretlab.duel.bot_bout import BotBout
from regretlab.duel.bot_levels import LONGER_GAMES
from regretlab.duel.level import DuelProgress
from regretlab.estimation import Problem, minimax
from regretlab.estimation.least_favourable import solve
from tests.terminal import Terminal

SAMPLES = 20
RIGHT, LEFT, UP, DOWN = "\x1b[C", "\x1b[D", "\x1b[A", "\x1b[B"
SLIDERS = {
    "handle": "u \r",
    "wall": "1 3 \r \r \r",
    "bar": "1 3 \r . . . . \r \r",
    "shrinkage": "9 \r \r",
    "S-curve (quadrature)": "4 \r f f f f \r",
    "atom (quadrature)": "7 \r",
}


def until_drawn(terminal, key):
    began = time.perf_counter()
    terminal.type(key)
    return terminal.drain(quiet=0.25) - began


def slider_against_move(name):
    with Terminal("play", "--horizon", "100") as game, Terminal("duel") as duel:
        game.expect("Round 1 of")
        duel.expect("stars")
        for key in SLIDERS[name].split(" "):
            until_drawn(duel, key)
        duel.drain(quiet=0.5)
        game.drain(quiet=0.5)
        keys = (DOWN, UP) if name in ("handle", "bar") else (LEFT, RIGHT)
        times = [
            (until_drawn(duel, keys[i % 2]), until_drawn(game, "12"[i % 2])) for i in range(SAMPLES)
        ]
    step, move = map(statistics.median, zip(*times, strict=True))
    print(f"{name:21} step {step * 1e3:3.0f} ms = {step / move:.2f}× a move ({move * 1e3:.0f} ms)")


def strike():
    """The work between Enter and the first frame, for a bar at 1,000 rounds."""
    level = replace(LONGER_GAMES, legs=LONGER_GAMES.legs[4:])
    times = []
    for bar in range(10, 20):
        with tempfile.TemporaryDirectory() as folder:
            session = BotBout(level, DuelProgress(Path(folder)))
            began = time.process_time()
            session.lock_in(session.leg.bot(bar=bar))
            times.append(time.process_time() - began)
    first, median = times[0] * 1e3, statistics.median(times) * 1e3
    print(f"A strike at T = 1,000: {median:.0f} ms; the first, {first:.0f} ms (200 at most)")


def solver():
    times = []
    for _ in range(5):
        solve.cache_clear()
        began = time.perf_counter()
        bounds = minimax(Problem(n=1, domain=(-50, 50)))
        times.append(time.perf_counter() - began)
    gap = bounds.ceiling / bounds.floor - 1
    print(f"Solver at half-width 50: {statistics.median(times):.2f} s (0.3 at most), gap {gap:.1e}")


def main():
    for name in SLIDERS:
        slider_against_move(name)
    strike()
    solver()
