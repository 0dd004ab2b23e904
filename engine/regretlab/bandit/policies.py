"""The policies, and the names by which they are asked for.

t counts pulls so far; n and x̄ are an arm's. Ties go to the lower arm.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.etc_theory import bound_optimal_explore, explore_range
from regretlab.bandit.induction import MOST_ROUNDS, SOLVED_SIGMA
from regretlab.bandit.loop import Dice, Ledger, Policy
from regretlab.bandit.perfect import Perfect
from regretlab.errors import InputError
from regretlab.limits import RealRange
from regretlab.specs import split

EPSILON = RealRange("ε", 0, 1)
FORMS = {
    "etc": "[N]",
    "random": "",
    "greedy": "",
    "epsilon": "E",
    "ucb": "",
    "thompson": "",
    "moss": "",
    "perfect": "",
}


@dataclass(frozen=True)
class ExploreThenCommit:
    """N pulls of each arm in turn, then for good the arm whose N had the highest mean."""

    explore: int

    def __call__(self, ledger: Ledger, dice: Dice) -> Ints:
        turn = ledger.played // self.explore
        if turn < ledger.arms:
            return np.full(ledger.runs, turn)
        # Once it has committed, its arm is the most pulled; later rewards are never read.
        deciding = ledger.played == ledger.arms * self.explore
        return highest(ledger.totals if deciding else ledger.pulls)


def random(ledger: Ledger, dice: Dice) -> Ints:
    return (dice.uniform(ledger) * ledger.arms).astype(np.intp)


class _EachOnceThenHighest:
    def score(self, ledger: Ledger, dice: Dice) -> Floats:
        raise NotImplementedError

    def __call__(self, ledger: Ledger, dice: Dice) -> Ints:
        if ledger.played < ledger.arms:
            return np.full(ledger.runs, ledger.played)
        return highest(self.score(ledger, dice))


class Greedy(_EachOnceThenHighest):
    def score(self, ledger: Ledger, dice: Dice) -> Floats:
        """x̄"""
        return ledger.totals / ledger.pulls


@dataclass(frozen=True)
class EpsilonGreedy(Greedy):
    """Any arm with chance ε, else the highest x̄."""

    epsilon: float

    def __call__(self, ledger: Ledger, dice: Dice) -> Ints:
        chosen = super().__call__(ledger, dice)
        if ledger.played >= ledger.arms and self.epsilon:
            # Given that a roll is below ε, its share of ε is uniform again.
            roll = dice.uniform(ledger) / self.epsilon
            exploring = np.flatnonzero(roll < 1)
            chosen[exploring] = roll[exploring] * ledger.arms
        return chosen


class UpperConfidenceBound(_EachOnceThenHighest):
    def score(self, ledger: Ledger, dice: Dice) -> Floats:
        """x̄ + σ√(2 ln t / n)"""
        return _mean_plus(ledger, ledger.sigma * math.sqrt(2 * math.log(ledger.played)))


class Thompson(_EachOnceThenHighest):
    def score(self, ledger: Ledger, dice: Dice) -> Floats:
        """A draw from N(x̄, σ²/n)"""
        draws = dice.normal(ledger)
        draws *= ledger.sigma
        return _mean_plus(ledger, draws)


class Moss(_EachOnceThenHighest):
    def score(self, ledger: Ledger, dice: Dice) -> Floats:
        """x̄ + σ√((4/n) max(0, ln(T/(arms × n))))"""
        bonuses = _moss_bonuses(ledger.horizon, ledger.arms, ledger.sigma)
        return _mean_plus(ledger, bonuses.take(ledger.pulls, mode="clip"))


def _mean_plus(ledger: Ledger, width: Floats | float) -> Floats:
    """x̄ + width/√n. Pulls are whole numbers, so 1/√n is looked up."""
    inverse_roots, score = ledger.scratch
    _inverse_roots(ledger.horizon).take(ledger.pulls, mode="clip", out=inverse_roots)
    np.multiply(ledger.totals, inverse_roots, out=score)
    score += width
    score *= inverse_roots
    return np.asarray(score)


@lru_cache(maxsize=4)
def _inverse_roots(horizon: int) -> Floats:
    roots: Floats = np.sqrt(np.arange(horizon + 1.0).clip(min=1))
    return 1 / roots


@lru_cache(maxsize=4)
def _moss_bonuses(horizon: int, arms: int, sigma: float) -> Floats:
    shortfall = np.log(horizon / arms / np.arange(horizon + 1.0).clip(min=1))
    bonuses: Floats = 2 * sigma * np.sqrt(shortfall.clip(min=0))
    return bonuses


def highest(scores: Floats | Ints) -> Ints:
    """The best arm in each run. For two arms, a comparison is many times faster than argmax."""
    chosen = scores[1] > scores[0] if len(scores) == 2 else scores.argmax(axis=0)
    return np.asarray(chosen, dtype=np.intp)


_PLAIN: dict[str, Policy] = {
    "random": random,
    "greedy": Greedy(),
    "ucb": UpperConfidenceBound(),
    "thompson": Thompson(),
    "moss": Moss(),
    "perfect": Perfect(),
}


@lru_cache(maxsize=64)  # asked for several times a move
def parse_policy(text: str, *, horizon: int, sigma: float, arms: int = 2) -> Policy:
    name, rest = split("a policy", text, FORMS)
    if name == "etc":
        if horizon <= arms:
            raise InputError(f"ETC needs more rounds than arms, and {horizon} is not above {arms}")
        if rest:
            return ExploreThenCommit(explore_range(horizon, arms).parse(rest))
        if arms > 2:
            raise InputError(f"with {arms} arms ETC has no N*: give its N, as in etc:10")
        return ExploreThenCommit(bound_optimal_explore(horizon, sigma))
    if name == "epsilon":
        return EpsilonGreedy(EPSILON.parse(rest))
    if name == "perfect" and (arms > 2 or horizon > MOST_ROUNDS):
        raise InputError(f"perfect play is solved for two arms and up to {MOST_ROUNDS} rounds")
    if name == "perfect":
        SOLVED_SIGMA.check(sigma)
    return _PLAIN[name]


def tidy_name(text: str, policy: Policy) -> str:
    """A policy's name in its one stored spelling."""
    name, rest = split("a policy", text, FORMS)
    if isinstance(policy, EpsilonGreedy):
        return f"{name}:{policy.epsilon!r}"
    return f"{name}:{policy.explore}" if rest and isinstance(policy, ExploreThenCommit) else name
