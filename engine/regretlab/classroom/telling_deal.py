"""A deal for a class to argue over: its first cards mislead, and only some players recover."""

from itertools import count

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.deal import Deal, deal_from
from regretlab.bandit.loop import Dice, Ledger, Policy, play
from regretlab.bandit.policies import highest
from regretlab.bandit.settings import Settings

_BOLDNESS = np.linspace(0, 2, 30)
"""Model students, from one who always takes the higher mean to one who explores far too much."""
_LEAST_GAP = 0.2


def telling_seed(settings: Settings, start: int) -> int:
    """The first seed from `start` on which between a third and two thirds of them beat ETC."""
    return next(seed for seed in count(start) if _is_telling(deal_from(seed, settings), settings))


def _is_telling(deal: Deal, settings: Settings) -> bool:
    worse, better = np.argsort(deal.means)
    if np.ptp(deal.means) < _LEAST_GAP or deal.tape[worse, 0] <= deal.tape[better, 0]:
        return False
    students = _winnings(_model_students, len(_BOLDNESS), deal, settings)
    beat_etc = students > _winnings(settings.policy, 1, deal, settings) + 1e-9
    return bool(not beat_etc[0] and 1 / 3 <= beat_etc.mean() <= 2 / 3)


def _model_students(ledger: Ledger, dice: Dice) -> Ints:
    if ledger.played < 2:
        return np.full(ledger.runs, ledger.played)
    hope = _BOLDNESS * ledger.sigma * (1 - ledger.played / ledger.horizon)
    return highest(ledger.means + hope / np.sqrt(ledger.pulls))


def _winnings(policy: Policy, runs: int, deal: Deal, settings: Settings) -> Floats:
    ledger = Ledger(horizon=settings.horizon, sigma=settings.sigma, runs=runs)
    list(play(policy, ledger, deal.pay, deal))
    winnings: Floats = ledger.totals.sum(axis=0)
    return winnings
