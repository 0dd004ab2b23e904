"""The policies, and the names by which they are asked for."""

from dataclasses import dataclass

import numpy as np

from regretlab.arrays import Ints
from regretlab.bandit.etc_theory import etc_bound_optimal_explore, explore_range
from regretlab.bandit.loop import Dice, Ledger
from regretlab.errors import InputError, quoted


@dataclass(frozen=True)
class ExploreThenCommit:
    """N pulls of each arm in turn, then for good the arm whose N had the highest mean."""

    explore: int

    def choose(self, ledger: Ledger, dice: Dice) -> Ints:
        turn = ledger.played // self.explore
        if turn < ledger.arms:
            return np.full(ledger.runs, turn)
        # Once it has committed, its arm is the most pulled; later rewards are never read.
        deciding = ledger.played == ledger.arms * self.explore
        chosen: Ints = (ledger.totals if deciding else ledger.pulls).argmax(axis=0)
        return chosen


def parse_policy(text: str, *, horizon: int, sigma: float) -> ExploreThenCommit:
    """`etc`, which explores N* times, or `etc:N`."""
    name, colon, argument = text.partition(":")
    if name.strip().lower() != "etc":
        raise InputError(f"the rival must be etc or etc:N, not {quoted(text)}")
    if colon:
        return ExploreThenCommit(explore_range(horizon).parse(argument))
    return ExploreThenCommit(etc_bound_optimal_explore(horizon=horizon, sigma=sigma))
