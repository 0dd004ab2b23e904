"""The one loop in which every policy plays, for one run or for many at once.

Arrays are shaped (arms, runs), and an arm is a row number, counted from 0.
"""

from collections.abc import Callable, Iterator
from typing import Protocol

import numpy as np

from regretlab.arrays import Floats, Ints


class Ledger:
    """All that a policy may know. The loop keeps it; a policy only reads it."""

    def __init__(self, *, horizon: int, sigma: float, arms: int = 2, runs: int = 1) -> None:
        self.horizon, self.sigma, self.arms, self.runs = horizon, sigma, arms, runs
        self.played = 0
        self.pulls: Ints = np.zeros((arms, runs), dtype=np.intp)
        self.totals: Floats = np.zeros((arms, runs))
        self.latest: Floats = np.zeros(runs)
        """What the last pull paid."""
        self.scratch: Floats = np.empty((2, arms, runs))
        """Room for a round's working, since fresh arrays of this size cost page faults."""
        self.first_pulls = {arm: arm for arm in range(arms)}
        """By the number played: the untried arm that most policies then pull."""
        self._columns = np.arange(runs)

    @property
    def means(self) -> Floats:
        """Each arm's x̄, or 0 before its first pull."""
        return self.totals / np.maximum(self.pulls, 1)

    def cells(self, chosen: Ints) -> Ints:
        """Where each run's chosen arm lies in a flattened (arms, runs) array."""
        return chosen * self.runs + self._columns

    def pulls_of(self, chosen: Ints) -> Ints:
        return self.pulls.take(self.cells(chosen))

    def record(self, chosen: Ints, rewards: Floats) -> None:
        self.played += 1
        self.latest = rewards
        if self.arms > 2:
            cells = self.cells(chosen)
            self.pulls.ravel()[cells] += 1
            self.totals.ravel()[cells] += rewards
            return
        # With two arms, arithmetic on whole rows is faster than picking out cells.
        self.pulls[1] += chosen
        np.subtract(self.played, self.pulls[1], out=self.pulls[0])
        second = self.scratch[0, 0]
        second[:] = chosen
        second *= rewards
        self.totals[1] += second
        self.totals[0] += np.subtract(rewards, second, out=second)


class Dice(Protocol):
    """A policy's randomness for the coming round."""

    def uniform(self, ledger: Ledger) -> Floats:
        """A draw from [0, 1) for each run."""

    def normal(self, ledger: Ledger) -> Floats:
        """A draw from N(0, 1) for each arm and run, in a new array."""


class FreshDice:
    """Dice rolled as they are asked for."""

    def __init__(self, stream: "np.random.RandomState | np.random.Generator") -> None:
        self._stream = stream

    def uniform(self, ledger: Ledger) -> Floats:
        return self._stream.random(ledger.runs)

    def normal(self, ledger: Ledger) -> Floats:
        return self._stream.standard_normal((ledger.arms, ledger.runs))


Policy = Callable[[Ledger, Dice], Ints]
"""The arm to pull next in each run. Ours keep no state."""

RewardSource = Callable[[Ledger, Ints], Floats]
"""What the chosen arm pays in each run."""


def play(policy: Policy, ledger: Ledger, pay: RewardSource, dice: Dice) -> Iterator[Ints]:
    """Play on from the ledger to the horizon, yielding each round's choices once recorded."""
    while ledger.played < ledger.horizon:
        chosen = policy(ledger, dice)
        ledger.record(chosen, pay(ledger, chosen))
        yield chosen
