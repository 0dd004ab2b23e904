"""Live regret, estimated from the player's own draws so that nothing hidden leaks.

Each of many worlds is a pair of means from the posterior and a tape that starts with the rewards
already seen. The rival plays in every world, and the results are summarised.
"""

from dataclasses import dataclass

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.debrief import Curve
from regretlab.bandit.loop import FreshDice, Ledger, RewardSource, play
from regretlab.bandit.view import TAILS, View
from regretlab.randomness import stable_stream

_WORLDS = 1000
_CURVE_POINTS = 101
# Not the deal's seed: equal views must give equal estimates, and a move must not reshuffle them.
_SEED = 0
_PAIRING, _NOISE, _DICE, _REST = range(100, 104)


@dataclass(frozen=True, eq=False)
class RegretEstimate:
    """Total pseudo-regret so far, and the chances that you have earned more, the same or less."""

    you: Curve
    rival: Curve
    ahead: float
    level: float
    behind: float
    rival_reward: float
    """What the rival is expected to have earned."""


def estimate_regret(view: View) -> RegretEstimate:
    """Posterior means and 90% bands of both players' pseudo-regret, at up to 101 rounds."""
    means = posterior_means(view, _WORLDS)
    rounds = np.unique(np.linspace(0, view.played, _CURVE_POINTS).round().astype(np.intp))
    rival_firsts, rival_totals = _rivals_play(view, means, rounds)
    your_firsts = np.cumsum([0, *(arm == 1 for arm in view.arms)])[rounds, None]

    # Equal pull counts mean the same rewards in another order, whatever rounding says.
    level = rival_firsts[-1] == your_firsts[-1]
    ahead = ~level & (rival_totals < view.total_reward)
    return RegretEstimate(
        you=_pseudo_regret(rounds, your_firsts, means),
        rival=_pseudo_regret(rounds, rival_firsts, means),
        ahead=float(ahead.mean()),
        level=float(level.mean()),
        behind=float((~ahead & ~level).mean()),
        rival_reward=float(rival_totals.mean()),
    )


def _rivals_play(view: View, means: Floats, rounds: Ints) -> tuple[Ints, Floats]:
    """In each world, its pulls of arm 1 by each of these rounds, and all that it has earned."""
    ledger = Ledger(horizon=view.horizon, sigma=view.sigma, runs=_WORLDS)
    dice = FreshDice(stable_stream(_SEED, _DICE))
    rival = play(view.rival, ledger, _tape_beyond(view, means), dice)
    # Once ETC has committed, its later rounds need not be played one by one.
    settled = 2 * view.etc_phase.explore + 1 if view.etc_phase else view.played
    firsts, chosen = [], np.zeros(_WORLDS, dtype=np.intp)
    for stop in rounds:
        while ledger.played < min(stop, settled):
            chosen = next(rival)
        firsts.append(ledger.pulls[0] + np.where(chosen == 0, stop - ledger.played, 0))
    rest = _paid_for_staying(
        view, means, ledger.pulls_of(chosen), chosen, view.played - ledger.played
    )
    return np.array(firsts), ledger.totals.sum(axis=0) + rest


def _paid_for_staying(view: View, means: Floats, held: Ints, chosen: Ints, rounds: int) -> Floats:
    """The next cards of each world's chosen arm: those that the player saw, and then fresh ones."""
    paid, noise = np.zeros(_WORLDS), stable_stream(_SEED, _REST).standard_normal(_WORLDS)
    for row in (0, 1):
        sums = np.cumsum([0, *view.arm(row + 1).taken])
        first, last = (np.minimum(count, len(sums) - 1) for count in (held, held + rounds))
        unseen = rounds - (last - first)
        fresh = unseen * means[row] + view.sigma * np.sqrt(unseen) * noise
        paid = np.where(chosen == row, sums[last] - sums[first] + fresh, paid)
    return paid


def posterior_means(view: View, worlds: int) -> Floats:
    """(arms, worlds): evenly spaced quantiles of each posterior, paired at random."""
    evenly = (np.arange(worlds) + 0.5) / worlds
    shuffled = stable_stream(_SEED, _PAIRING).permutation(evenly)
    return np.array([view.arm(1).quantiles(evenly), view.arm(2).quantiles(shuffled)])


def _tape_beyond(view: View, means: Floats) -> RewardSource:
    """Pays what the player saw as far as that goes, and fresh draws after."""
    seen = np.full((2, view.played), np.nan)
    for row, arm in zip(seen, (view.arm(1), view.arm(2)), strict=True):
        row[: len(arm.taken)] = arm.taken
    noise = stable_stream(_SEED, _NOISE)
    worlds = np.arange(_WORLDS)

    def pay(ledger: Ledger, chosen: Ints) -> Floats:
        known = seen[chosen, ledger.pulls_of(chosen)]
        fresh = means[chosen, worlds] + view.sigma * noise.standard_normal(_WORLDS)
        return np.where(np.isnan(known), fresh, known)

    return pay


def _pseudo_regret(rounds: Ints, first_arm_pulls: Ints, means: Floats) -> Curve:
    first_cost, second_cost = means.max(axis=0) - means
    regret = first_cost * first_arm_pulls + second_cost * (rounds[:, None] - first_arm_pulls)
    low, high = np.quantile(regret, TAILS, axis=1)
    return Curve(rounds, regret.mean(axis=1), low, high)
