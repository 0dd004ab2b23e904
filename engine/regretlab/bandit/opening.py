"""An opening: free cards, face up before the first round, that pay nobody."""

from dataclasses import dataclass

import numpy as np

from regretlab.bandit.loop import Ledger

MOST_FREE_CARDS = 60


@dataclass(frozen=True)
class Opening:
    arms: tuple[int, ...] = ()
    rewards: tuple[float, ...] = ()

    def __len__(self) -> int:
        return len(self.arms)

    def of(self, number: int) -> tuple[float, ...]:
        cards = zip(self.arms, self.rewards, strict=True)
        return tuple(reward for arm, reward in cards if arm == number)

    def ledger(self, horizon: int, sigma: float, runs: int = 1) -> Ledger:
        """For a policy that has seen these cards, and has `horizon` rounds still to play."""
        ledger = Ledger(horizon=len(self) + horizon, sigma=sigma, runs=runs)
        for arm, reward in zip(self.arms, self.rewards, strict=True):
            ledger.record(np.full(runs, arm - 1), np.full(runs, reward))
        ledger.first_pulls = dict(enumerate((x - 1 for x in (1, 2) if not self.of(x)), len(self)))
        return ledger


NO_OPENING = Opening()
