"""How a policy plays, over many deals with a game's rounds and noise."""

from dataclasses import dataclass

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.loop import FreshDice, Ledger, play
from regretlab.bandit.settings import Settings
from regretlab.randomness import stable_stream

_GAPS, _RUNS_A_GAP, _DEALS = np.linspace(0, 1, 16), 1000, 6000


@dataclass(frozen=True, eq=False)
class Portrait:
    worse_arm: Floats
    """In each round, the chance that it pulls the worse arm, when the means are uniform."""
    gaps: Floats
    total_regret: Floats
    """At each gap, between means that lie either side of ½."""


def portrait_of(settings: Settings) -> Portrait:
    stream = stable_stream(0)
    lead = np.repeat(_GAPS, _RUNS_A_GAP) * np.resize([0.5, -0.5], len(_GAPS) * _RUNS_A_GAP)
    means = np.hstack([stream.random((2, _DEALS)), [0.5 + lead, 0.5 - lead]])
    ledger = Ledger(horizon=settings.horizon, sigma=settings.sigma, runs=means.shape[1])

    def pay(ledger: Ledger, chosen: Ints) -> Floats:
        noise = stream.normal(0, ledger.sigma, _DEALS)
        # Every gap meets the same noise, so that the curve is smooth.
        shared = np.append(noise, np.tile(noise[:_RUNS_A_GAP], len(_GAPS)))
        rewards: Floats = means.take(ledger.cells(chosen)) + shared
        return rewards

    worse, rounds = means.argmin(axis=0), play(settings.policy, ledger, pay, FreshDice(stream))
    by_round = np.array([np.mean(chosen[:_DEALS] == worse[:_DEALS]) for chosen in rounds])
    pulls = ledger.pulls_of(worse)[_DEALS:].reshape(len(_GAPS), -1).mean(axis=1)
    return Portrait(by_round, _GAPS, _GAPS * pulls)
