"""Many graded games at once: every policy plays the same deals."""

import numpy as np

from regretlab.bandit.loop import FreshDice, Ledger, play
from regretlab.bandit.perfect.tables import solve_deals
from regretlab.bandit.policies import parse_policy


class Deals:
    def __init__(self, horizon, sigma, count, seed=0):
        self.horizon, self.sigma, self._rng = horizon, sigma, np.random.RandomState(seed)
        self.means = self._rng.random((count, 2))
        self.tapes = self.means[..., None] + sigma * self._rng.standard_normal((count, 2, horizon))
        solved = solve_deals(sigma, self.tapes)
        self.par, self._advantages = solved[0].par, np.array([one.advantages for one in solved])

    def play(self, policy):
        """Each game's losses, and its total pseudo-regret."""
        if isinstance(policy, str):
            policy = parse_policy(policy)
        games, losses = np.arange(len(self.tapes)), []

        def pay(ledger, chosen):
            advantage = self._advantages[games, *ledger.pulls]
            losses.append(np.maximum(np.where(chosen, advantage, -advantage), 0))
            return self.tapes[games, chosen, ledger.pulls_of(chosen)]

        ledger = Ledger(horizon=self.horizon, sigma=self.sigma, runs=len(games))
        for _ in play(policy, ledger, pay, FreshDice(self._rng)):
            pass
        gaps = self.means.max(axis=1) - self.means.T
        return np.array(losses).T, (gaps * ledger.pulls).sum(axis=0)
