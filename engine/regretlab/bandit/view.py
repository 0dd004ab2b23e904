"""What a player has seen. Nothing here depends on the hidden means or the unseen rewards."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from regretlab.arrays import Floats
from regretlab.bandit.opening import NO_OPENING, Opening
from regretlab.bandit.policies import ExploreThenCommit, NamedPolicy
from regretlab.bandit.posterior import posterior_mean, posterior_quantiles
from regretlab.errors import InputError

COVERAGE = 0.9
"""The probability inside every interval and band."""

TAILS = ((1 - COVERAGE) / 2, (1 + COVERAGE) / 2)
_LEVELS = 400


@dataclass(frozen=True)
class ArmView:
    """One arm's rewards, in order."""

    rewards: tuple[float, ...]
    sigma: float
    free: int = 0
    """How many of the first were an opening's free cards."""

    @property
    def pulls(self) -> int:
        return len(self.rewards)

    @property
    def taken(self) -> tuple[float, ...]:
        """Those that were pulled in a round, and so were won."""
        return self.rewards[self.free :]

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
    opening: Opening = NO_OPENING

    @property
    def played(self) -> int:
        return len(self.arms)

    @property
    def leader(self) -> int:
        """The arm that is expected to pay more. In a tie it is the one pulled last."""
        lead = self.arm(1).expected - self.arm(2).expected
        return (1 if lead > 0 else 2) if lead else (*self.arms[-1:], 1)[0]

    @cached_property
    def chance_the_other_is_better(self) -> float:
        """That the arm which does not lead has the higher true mean."""
        levels = (np.arange(_LEVELS) + 0.5) / _LEVELS
        leading, other = (self.arm(x).quantiles(levels) for x in (self.leader, 3 - self.leader))
        return float(np.searchsorted(leading, other).mean() / _LEVELS)

    def after(self, rounds: int) -> "View":
        return replace(self, arms=self.arms[:rounds], rewards=self.rewards[:rounds])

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
        return self._both_arms[int(number) - 1]

    @cached_property
    def _both_arms(self) -> tuple[ArmView, ArmView]:
        return self._gather(1), self._gather(2)

    def _gather(self, number: int) -> ArmView:
        pulled = zip(self.arms, self.rewards, strict=True)
        free, taken = self.opening.of(number), [reward for arm, reward in pulled if arm == number]
        return ArmView((*free, *taken), self.sigma, len(free))
