"""What a player has seen. Nothing here depends on the hidden means or the unseen rewards."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from regretlab.bandit.posterior import posterior_quantiles

COVERAGE = 0.9
"""The probability inside every interval and band."""

TAILS = ((1 - COVERAGE) / 2, (1 + COVERAGE) / 2)


@dataclass(frozen=True)
class ArmView:
    """One arm's rewards, in order."""

    rewards: tuple[float, ...]
    sigma: float

    @property
    def pulls(self) -> int:
        return len(self.rewards)

    @cached_property
    def mean(self) -> float | None:
        """x̄, or None before the first pull."""
        return math.fsum(self.rewards) / self.pulls if self.rewards else None

    @property
    def running_means(self) -> tuple[float, ...]:
        return tuple(total / n for n, total in enumerate(accumulate(self.rewards), 1))

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The central 90% posterior interval for the true mean."""
        low, high = posterior_quantiles(
            np.array(TAILS), pulls=self.pulls, mean=self.mean or 0, sigma=self.sigma
        )
        return float(low), float(high)


@dataclass(frozen=True)
class View:
    """A game as its player knows it. `arms` and `rewards` have one entry per round played."""

    horizon: int
    sigma: float
    explore: int
    """ETC's N."""
    arms: tuple[int, ...]
    rewards: tuple[float, ...]

    @property
    def played(self) -> int:
        return len(self.arms)

    @property
    def total_reward(self) -> float:
        return math.fsum(self.rewards)

    @property
    def rival_exploring(self) -> int | None:
        """The arm that ETC explores in the coming round, or None once it has committed."""
        return self.played // self.explore + 1 if self.played < 2 * self.explore else None

    def arm(self, number: int) -> ArmView:
        """What was seen of arm 1 or arm 2."""
        pulled = zip(self.arms, self.rewards, strict=True)
        return ArmView(tuple([reward for arm, reward in pulled if arm == number]), self.sigma)
