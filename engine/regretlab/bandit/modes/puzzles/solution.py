"""What each arm is worth in a position, and why."""

import threading
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

import msgspec
import numpy as np

from regretlab.bandit.perfect.induction import Grid, Round, rounds_backwards
from regretlab.bandit.view import ArmView
from regretlab.store.revision import Position

HORIZONS, SIGMAS, CARDS_SEEN = (16, 24, 36, 50), (0.25, 0.5, 0.8), (7, 10, 13, 16, 19, 22)
"""These are the terms of dealt puzzles, whose tables are kept."""
LEAST_LOSS = 0.025
"""The wrong arm must lose 0.02, with room for the solver's error."""
_CHARTED = (1, 2, 4, 7, 12, 20, 30)
_solving = threading.Lock()


@dataclass(frozen=True)
class Solution:
    now: tuple[float, float]
    """What each arm's next card is expected to pay."""
    in_all: tuple[float, float]
    """The same, with perfect play in the rounds after it."""

    @property
    def later(self) -> tuple[float, float]:
        return self.in_all[0] - self.now[0], self.in_all[1] - self.now[1]

    @property
    def best_arm(self) -> int:
        return 1 if self.in_all[0] >= self.in_all[1] else 2

    @property
    def loss(self) -> float:
        return abs(self.in_all[0] - self.in_all[1])


def arms_of(position: Position) -> tuple[ArmView, ArmView]:
    cards = list(zip(position.arms, position.rewards, strict=True))
    first, second = (tuple(card for arm, card in cards if arm == number) for number in (1, 2))
    return ArmView(first, position.sigma), ArmView(second, position.sigma)


@lru_cache(maxsize=512)
def solve(position: Position) -> Solution:
    first, second = arms_of(position)
    means = (np.array([arm.mean or 0.0]) for arm in (first, second))
    round_ = round_after(len(position.arms), position.horizon, position.sigma)
    worths = round_.worths(position.left, np.array([first.pulls]), *means)[:, 0].tolist()
    return Solution((first.expected, second.expected), (worths[0], worths[1]))


def by_rounds_left(position: Position) -> dict[int, float]:
    """How much more arm 1 would be worth than arm 2, with the same cards and other rounds left."""
    edges = {}
    for left in sorted({*_CHARTED, position.left}):
        other = solve(msgspec.structs.replace(position, horizon=len(position.arms) + left))
        edges[left] = other.in_all[0] - other.in_all[1]
    return edges


def prepare_tables() -> None:
    """Solve the dealt terms before they are needed. It is slow, and safe in another thread."""
    for horizon, sigma in product(HORIZONS, SIGMAS):
        round_after(CARDS_SEEN[0], horizon, sigma)


def round_after(played: int, horizon: int, sigma: float) -> Round:
    if horizon in HORIZONS and sigma in SIGMAS and played in CARDS_SEEN:
        with _solving:
            return _dealt_rounds(horizon, sigma)[played]
    rounds = rounds_backwards(horizon, Grid(sigma))
    return next(round_ for round_ in rounds if round_.played == played)


@lru_cache(maxsize=len(HORIZONS) * len(SIGMAS))
def _dealt_rounds(horizon: int, sigma: float) -> dict[int, Round]:
    return {
        round_.played: replace(round_, first_arm=round_.first_arm.copy())
        for round_ in rounds_backwards(horizon, Grid(sigma))
        if round_.played in CARDS_SEEN
    }
