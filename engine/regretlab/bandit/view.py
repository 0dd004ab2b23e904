"""What a player has seen. Nothing here depends on the hidden means or the unseen rewards."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from regretlab.arrays import Floats
from regretlab.bandit.policies import ExploreThenCommit, NamedPolicy
from regretlab.bandit.posterior import posterior_mean, posterior_quantiles
from regretlab.errors import InputError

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

    @cached_property
    def expected(self) -> float:
        """The posterior mean: what the next pull is expected to pay."""
        return float(posterior_mean(self.pulls, np.array(self.mean or 0.0), self.sigma))

    @property
    def running_means(self) -> tuple[float, ...]:
        return tuple(total / n for n, total in enumerate(accumulate(self.rewards), 1))

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The central 90% posterior interval for the true mean."""
        low, high = self.quantiles(np.array(TAILS))
        return float(low), float(high)

    def quantiles(self, levels: Floats) -> Floats:
        """The posterior's quantiles of the true mean."""
        return posterior_quantiles(levels, pulls=self.pulls, mean=self.mean or 0, sigma=self.sigma)


@dataclass(frozen=True)
class EtcPhase:
    explore: int
    exploring: int | None
    """The arm that it explores, or None once it has committed."""
    pull: int
    """Which of that arm's N pulls this is."""


@dataclass(frozen=True)
class View:
    """A game as its player knows it. `arms` and `rewards` have one entry per round played."""

    horizon: int
    sigma: float
    rival: NamedPolicy
    arms: tuple[int, ...]
    rewards: tuple[float, ...]

    @property
    def played(self) -> int:
        return len(self.arms)

    @property
    def etc_phase(self) -> EtcPhase | None:
        """What ETC does in the coming round, or None if the rival is not ETC."""
        if not isinstance(self.rival, ExploreThenCommit):
            return None
        explore = self.rival.explores(self.horizon, self.sigma)
        turn, done = divmod(self.played, explore)
        return EtcPhase(explore, turn + 1 if turn < 2 else None, done + 1)

    @property
    def total_reward(self) -> float:
        return math.fsum(self.rewards)

    def arm(self, number: int) -> ArmView:
        """What was seen of arm 1 or arm 2."""
        if number not in (1, 2):
            raise InputError(f"the arm must be 1 or 2, not {number!r}")
        pulled = zip(self.arms, self.rewards, strict=True)
        return ArmView(tuple([reward for arm, reward in pulled if arm == number]), self.sigma)
