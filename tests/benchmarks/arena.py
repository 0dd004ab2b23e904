"""The arena's worst-case view in the real program, against numpy's normal draws."""

import time

import numpy as np

from tests.terminal import Terminal

_DRAWS = 10**8


def seconds_to_draw():
    rng, array, began = np.random.default_rng(0), np.empty(10**5), time.perf_counter()
    for _ in range(_DRAWS // len(array)):
        rng.standard_normal(out=array)
    return time.perf_counter() - began


def main():
    with Terminal("arena") as terminal:
        terminal.expect("20,000 runs")
        began = time.perf_counter()
        terminal.type("4")
        terminal.expect("Worst-case average regret")
        first = time.perf_counter() - began
        terminal.expect("150 to 500 runs")
        settled = terminal.drain(quiet=2) - began
    print(f"Worst case: first picture in {first:.2f} s (under 1)")
    print(f"Settled in {settled:.1f} s (under 10) = {settled / seconds_to_draw():.1f}× 10⁸ draws")
