"""UCB on two fixed arms, the commonest long simulation, in half the passes over the runs.

After t rounds, n₁ and n₂ are the arms' pulls, Z is all the noise drawn, and Z₂ is the second arm's.
Multiplied by n₁n₂, "the second arm's index is the higher" becomes

    t Z₂ − n₂ Z > √(n₁n₂) (σ √(2 ln t) (√n₂ − √n₁) − (μ₂ − μ₁) √(n₁n₂)),

whose right side is looked up by n₂. Only a tie to within rounding could fall the other way.
"""

import math
from collections.abc import Iterator

import numpy as np

from regretlab.arrays import Floats
from regretlab.bandit.loop import Ledger, Policy
from regretlab.bandit.policies import UpperConfidenceBound

_LARGEST_MEAN = 1000  # in σ: beyond it, rounding starts to decide the usual loop's moves


def suits(policy: Policy, ledger: Ledger, means: Floats) -> bool:
    """The table is made anew each round, which pays only if it is short beside the runs."""
    fits = len(means) == 2 and abs(means).max() <= _LARGEST_MEAN * ledger.sigma
    return type(policy) is UpperConfidenceBound and fits and ledger.horizon <= ledger.runs


def play_ucb(ledger: Ledger, means: Floats, noise: Floats, stops: set[int]) -> Iterator[None]:
    """A round at a time, on the `noise` of the moment. It keeps only the pulls, at the `stops`."""
    all_noise, second_noise = np.zeros((2, ledger.runs))
    shortfall, term = ledger.scratch[0, 0], ledger.scratch[0, 1]
    second_pulls, bars = ledger.pulls[1], _bars(ledger, means[1] - means[0])
    chosen = shortfall.view(np.int64)
    for played in range(ledger.horizon):
        if played < 2:
            chosen[:] = -played
        else:
            next(bars).take(second_pulls, mode="clip", out=shortfall)
            term[:] = second_pulls
            term *= all_noise
            shortfall += term
            shortfall -= np.multiply(second_noise, played, out=term)
            chosen >>= 63  # its sign, as a mask: all ones where the second arm is pulled
        second_pulls -= chosen
        chosen &= noise.view(np.int64)
        second_noise += chosen.view(float)
        all_noise += noise
        ledger.played += 1
        if ledger.played in stops:
            np.subtract(ledger.played, second_pulls, out=ledger.pulls[0])
        yield


def _bars(ledger: Ledger, gap: float) -> Iterator[Floats]:
    """The right side by n₂, for each t from 2."""
    roots = np.sqrt(np.arange(ledger.horizon))
    for played in range(2, ledger.horizon):
        second, first = roots[: played + 1], roots[played::-1]
        width, both = ledger.sigma * math.sqrt(2 * math.log(played)), first * second
        yield both * (width * (second - first) - gap * both)
