"""The stars that model players earn on the tour, and how fast a table opens and answers."""

import statistics
import time
from collections import defaultdict
from itertools import product

from regretlab.bandit.tour.tables import TABLES
from tests import tour
from tests.terminal import Terminal

SITTINGS = 25
PLAYERS = [
    tour.perfect,
    tour.higher_about,
    tour.look_if_close,
    tour.one_look,
    tour.ucb,
    tour.etc,
    tour.one_key,
]


def seconds_until(terminal, keys, shown):
    began = time.perf_counter()
    terminal.type(keys)
    terminal.expect(shown)
    return time.perf_counter() - began


def speed(size):
    with Terminal(size=size) as terminal:
        terminal.expect("tour")
        terminal.drain(quiet=0.5)
        opening = seconds_until(terminal, "\r", "Round 1 of")
        pulls = []
        for round_ in range(2, 15):
            terminal.drain(quiet=0.4)
            pulls.append(seconds_until(terminal, "12"[round_ % 2], f"Round {round_} of"))
    print(
        f"{size[0]}×{size[1]}: the first deal opens in {opening:.2f} s (within 1), "
        f"and a key shows in {statistics.median(pulls) * 1e3:.0f} ms (about 15)"
    )


def main():
    speed((80, 24))
    stars = defaultdict(list)
    for table, seed, player in product(TABLES, range(SITTINGS), PLAYERS):  # they share each solve
        stars[player.__name__].append(tour.sit_unsaved(table, seed, player).score.stars)
    for name, earned in stars.items():
        print(f"{name:14} {statistics.mean(earned):.2f} stars a table")
