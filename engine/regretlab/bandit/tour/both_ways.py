"""One opening played a thousand times, by looking at the other arm and by never looking."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.estimate import posterior_means
from regretlab.bandit.loop import Dice, FreshDice, Ledger, Policy, play
from regretlab.bandit.perfect.tables import perfect_move
from regretlab.bandit.posterior import posterior_mean
from regretlab.bandit.view import View
from regretlab.randomness import stable_stream

PLAYS = 1000
_CARDS = 402


@dataclass(frozen=True, eq=False)
class BothWays:
    other: int
    """The arm that looks the worse at the opening."""
    looking: Floats
    """What each play earned by trying that arm first, and then playing perfectly."""
    staying: Floats
    """What the same cards paid for always pulling the arm that looks the better."""

    @property
    def gains(self) -> Floats:
        """What the look was worth in each play, from the worst to the best."""
        return np.sort(self.looking - self.staying)

    @property
    def worth(self) -> float:
        return float(self.gains.mean())


def higher_about(ledger: Ledger, dice: Dice) -> Ints:
    """The arm that is expected to pay more now."""
    first, second = posterior_mean(ledger.pulls, ledger.means, ledger.sigma)
    return np.asarray(second > first, dtype=np.intp)


@lru_cache(maxsize=16)
def both_ways(opening: View) -> BothWays:
    """From the view before the first round, so it follows from the free cards alone.

    It is slow, and safe in another thread.
    """
    means, other = posterior_means(opening, PLAYS), 3 - opening.leader
    stream = stable_stream(0, _CARDS)
    noise = stream.standard_normal((2, opening.horizon, PLAYS))
    cards, plays = means[:, None] + opening.sigma * noise, np.arange(PLAYS)

    def look(ledger: Ledger, dice: Dice) -> Ints:
        is_first = ledger.played == len(opening.opening)
        return np.full(PLAYS, other - 1) if is_first else perfect_move(ledger)

    def earned(policy: Policy) -> Floats:
        ledger = opening.opening.ledger(opening.horizon, opening.sigma, PLAYS)
        free, free_total = ledger.pulls[:, 0].copy(), ledger.totals.sum(axis=0)

        def pay(ledger: Ledger, chosen: Ints) -> Floats:
            paid: Floats = cards[chosen, ledger.pulls_of(chosen) - free[chosen], plays]
            return paid

        list(play(policy, ledger, pay, FreshDice(stream)))
        total: Floats = ledger.totals.sum(axis=0) - free_total
        return total

    return BothWays(other, earned(look), earned(higher_about))
