"""Perfect play by backward induction (Bellman 1956), when both means are uniform on [0, 1].

An arm's state is its pulls n and its mean x̄, kept on a grid. One matrix for each n takes a
function of the next state to its expectation, so a round costs one product for each split of pulls.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from regretlab.arrays import Floats, Ints
from regretlab.bandit.posterior import evidence, posterior_mean
from regretlab.limits import RealRange

MOST_ROUNDS = 200
SOLVED_SIGMA = RealRange("σ for perfect play", 0.05, 10)
POINTS = 96

_REACH = 4.5  # of the grid beyond [0, 1], in standard deviations of x̄
_REWARDS = np.linspace(-6, 6, 49)  # nodes for the next reward, in its standard deviations
_BEST_MEAN = 2 / 3  # E max μ. Rewards are counted from it, which keeps the tables small.

_Table = NDArray[np.float32]  # twice as fast, and its rounding is far below the grid's error


@dataclass(frozen=True)
class Grid:
    sigma: float
    points: int = POINTS

    def margin(self, pulls: Ints | int) -> Floats:
        margin: Floats = _REACH * self.sigma / np.sqrt(np.maximum(pulls, 1))
        return margin

    def means(self, pulls: int) -> Floats:
        return np.linspace(-self.margin(pulls), 1 + self.margin(pulls), self.points)

    def place(self, pulls: Ints | int, mean: Floats) -> Floats:
        """Where x̄ falls, in grid steps. Beyond the grid, it counts as the nearest end."""
        margin = self.margin(pulls)
        place: Floats = ((mean + margin) / (1 + 2 * margin)).clip(0, 1) * (self.points - 1)
        return place

    def stencil(self, pulls: Ints | int, mean: Floats) -> tuple[Ints, Floats]:
        """The first of four points around x̄, and (4, …) weights that interpolate by a cubic."""
        place = self.place(pulls, mean)
        first = (place.astype(np.intp) - 1).clip(0, self.points - 4)
        a, b, c, d = (place - first - k for k in range(4))
        return first, np.array([-b * c * d / 6, a * c * d / 2, -a * b * d / 2, a * b * c / 6])


@lru_cache(maxsize=MOST_ROUNDS)
def transition(grid: Grid, pulls: int) -> _Table:
    """Row i takes a function on the grid for pulls + 1 to its expectation from point i."""
    sigma, points = grid.sigma, grid.points
    means = grid.means(pulls)[: points // 2, None]  # the other half is its mirror image
    if pulls:
        variance = sigma**2 * (1 + 1 / pulls)
        rewards = posterior_mean(pulls, means, sigma) + np.sqrt(variance) * _REWARDS
        following = (pulls * means + rewards) / (pulls + 1)
        chances = np.exp(-((rewards - means) ** 2) / (2 * variance))
    else:  # every row is the same
        following = np.linspace(-6 * sigma, 1 + 6 * sigma, 8 * points)[None]
        chances = np.ones_like(means)
    chances = chances * evidence(pulls + 1, following, sigma)
    first, weights = grid.stencil(pulls + 1, following)
    cells = first + points * np.arange(len(means))[:, None] + np.arange(4)[:, None, None]
    weights = weights * (chances / chances.sum(axis=1, keepdims=True))
    half = np.bincount(cells.ravel(), weights.ravel(), len(means) * points).reshape(-1, points)
    return np.concatenate([half, half[::-1, ::-1]]).round(12).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Round:
    """Every state after `played` pulls."""

    played: int
    grid: Grid
    first_arm: _Table
    """[n₁, x̄₁, x̄₂]: the reward to come if arm 1 is pulled now and play is perfect after."""

    def advantage(self, first_pulls: Ints, first_mean: Floats, second_mean: Floats) -> Floats:
        """How much more arm 1 is worth than arm 2."""
        weights, first, second = self._around(first_pulls, first_mean, second_mean)
        total: Floats = (weights * (first - second)).sum(axis=(0, 1))
        return total

    def worths(self, left: int, first_pulls: Ints, *means: Floats) -> Floats:
        """[arm, …]: the reward to come in the rounds left, if that arm is pulled now."""
        weights, *near = self._around(first_pulls, *means)
        total: Floats = (weights * np.array(near)).sum(axis=(1, 2)) + left * _BEST_MEAN
        return total

    def _around(
        self, first_pulls: Ints, first_mean: Floats, second_mean: Floats
    ) -> tuple[Floats, _Table, _Table]:
        """Weights for the nearest states, and each arm's worth there. Arm 2's is a mirror image."""
        second_pulls = self.played - first_pulls
        i, across = self.grid.stencil(first_pulls, first_mean)
        j, down = self.grid.stencil(second_pulls, second_mean)
        four = np.arange(4).reshape(4, *[1] * i.ndim)
        rows, columns, worth = (i + four)[:, None], j + four, self.first_arm
        first, second = worth[first_pulls, rows, columns], worth[second_pulls, columns, rows]
        return across[:, None] * down, first, second

    @property
    def par(self) -> float:
        """In the opening round, this is perfect play's expected total regret."""
        return -float(self.first_arm[0, 0, 0])


def rounds_backwards(horizon: int, grid: Grid) -> Iterator[Round]:
    """Yield the rounds, the last first. Their tables are reused, so read each as it comes."""
    transitions = [transition(grid, pulls) for pulls in range(horizon - 1)]
    expected = [posterior_mean(pulls, grid.means(pulls), grid.sigma) for pulls in range(horizon)]
    rewards = (np.array(expected)[:, :, None] - _BEST_MEAN).astype(np.float32)
    later = rewards.repeat(grid.points, axis=2)
    now, best = np.empty_like(later), np.empty_like(later[0])
    for played in reversed(range(horizon)):
        yield Round(played, grid, later[: played + 1])
        # One state and its mirror image at a time, so that the table stays in the cache.
        for low in range(played // 2 + 1):
            high = played - low
            np.maximum(later[high], later[low].T, out=best)
            for pulls, table in {low: best.T, high: best}.items():
                if pulls:
                    np.matmul(transitions[pulls - 1], table, out=now[pulls - 1])
                    now[pulls - 1] += rewards[pulls - 1]
        now, later = later, now
