"""The policies. Each class below is all that there is to say about one: every list is made of them.

t counts pulls so far; n and x̄ are an arm's. Ties go to the lower arm.
"""

import math
import re
from dataclasses import astuple, dataclass
from functools import lru_cache
from typing import ClassVar, Self

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.loop import Dice, Ledger
from regretlab.bandit.perfect.induction import MOST_ROUNDS, SOLVED_SIGMA
from regretlab.bandit.perfect.tables import perfect_move
from regretlab.bandit.theory.etc import bound_optimal_explore, explore_range
from regretlab.bandit.theory.lead import LEAD, usual_lead, wall_range
from regretlab.errors import InputError, located, quoted
from regretlab.limits import RealRange
from regretlab.notation.numbers import parse_whole_number
from regretlab.specs import split

EPSILON = RealRange("ε", 0, 1)
KINDS: dict[str, type["NamedPolicy"]] = {}


@dataclass(frozen=True)
class NamedPolicy:
    """Unless it says otherwise, it pulls each arm once and then the one with the highest score."""

    NAME: ClassVar[str]
    FORM: ClassVar[str] = ""
    """What follows the colon in its name. Square brackets make that optional."""
    TITLE: ClassVar[str]
    SYMBOL: ClassVar[str] = ""
    ABOUT: ClassVar[tuple[str, str]]
    """What it does and what comes of that, in a line each."""
    READS_FREE_CARDS: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        KINDS[cls.NAME] = cls

    @classmethod
    def parse(cls, argument: str) -> Self:
        return cls()

    def __str__(self) -> str:
        """Its one stored spelling."""
        arguments = ",".join(repr(x) for x in astuple(self) if x is not None)
        return f"{self.NAME}:{arguments}" if arguments else self.NAME

    def check(self, horizon: int, sigma: float, arms: int = 2) -> None:
        """Refuse a game that it cannot play."""

    def score(self, ledger: Ledger, dice: Dice) -> Floats:
        raise NotImplementedError

    def __call__(self, ledger: Ledger, dice: Dice) -> Ints:
        if ledger.played in ledger.first_pulls:
            return np.full(ledger.runs, ledger.first_pulls[ledger.played])
        return highest(self.score(ledger, dice))


@dataclass(frozen=True)
class ExploreThenCommit(NamedPolicy):
    """Lattimore and Szepesvári (2020), chapter 6. With no N given, it takes N*."""

    NAME, FORM, TITLE, SYMBOL = "etc", "[N]", "ETC", "N"
    ABOUT = (
        "Explore-then-commit tries each arm N times, then keeps the one that paid more.",
        "It explores just as long when the answer is plain as when it is not.",
    )
    READS_FREE_CARDS = False
    explore: int | None = None

    @classmethod
    def parse(cls, argument: str) -> Self:
        with located("ETC's N"):
            return cls(parse_whole_number(argument) if argument else None)

    def check(self, horizon: int, sigma: float, arms: int = 2) -> None:
        if horizon <= arms:
            raise InputError(f"ETC needs more rounds than arms, and {horizon} is not above {arms}")
        if self.explore is not None:
            explore_range(horizon, arms).check(self.explore)
        elif arms > 2:
            raise InputError(f"with {arms} arms ETC has no N*: give its N, as in etc:10")

    def explores(self, horizon: int, sigma: float) -> int:
        return self.explore or bound_optimal_explore(horizon, sigma)

    def __call__(self, ledger: Ledger, dice: Dice) -> Ints:
        turn, done = divmod(ledger.played, self.explores(ledger.horizon, ledger.sigma))
        if turn < ledger.arms:
            return np.full(ledger.runs, turn)
        # Once it has committed, its arm is the most pulled; later rewards are never read.
        return highest(ledger.totals if (turn, done) == (ledger.arms, 0) else ledger.pulls)


@dataclass(frozen=True)
class LeadRule(NamedPolicy):
    """A sequential test (Wald 1945), cut off at pair N. With no L given, it takes 0.55σ√T."""

    NAME, FORM, TITLE, SYMBOL = "lead", "[L[,N]]", "Lead", "L,N"
    ABOUT = (
        "It tests in pairs until an arm leads by L, or to pair N, and keeps the leader.",
        "So it stops soon when the answer is plain, and tests on when it is not.",
    )
    READS_FREE_CARDS = False
    lead: float | None = None
    explore: int | None = None

    @classmethod
    def parse(cls, argument: str) -> Self:
        if not argument:
            return cls()
        bar, comma, wall = argument.partition(",")
        lead = LEAD.parse(bar)
        with located("the lead rule's N"):
            explore = parse_whole_number(wall) if comma else None
        return cls(int(lead) if lead < 1e15 and lead.is_integer() else lead, explore)

    def check(self, horizon: int, sigma: float, arms: int = 2) -> None:
        if arms > 2:
            raise InputError(f"the lead rule plays two arms, not {arms}")
        if self.explore is not None:
            wall_range(horizon).check(self.explore)

    def __call__(self, ledger: Ledger, dice: Dice) -> Ints:
        first, second = ledger.pulls
        # Arm 1 is one pull ahead both in the middle of a pair and just after it has been chosen.
        one_ahead = first == second + 1
        lead = ledger.totals[0] - one_ahead * ledger.latest - ledger.totals[1]
        bar = self.lead or usual_lead(ledger.horizon, ledger.sigma)
        stops = (np.abs(lead) >= bar) | (second >= (self.explore or ledger.horizon // 2))
        testing = np.where(stops & (second > 0), lead < 0, one_ahead)
        return np.asarray(np.where(one_ahead | (first == second), testing, second > first), np.intp)


class Random(NamedPolicy):
    NAME, TITLE = "random", "Random"
    ABOUT = (
        "It tosses a coin in every round.",
        "It learns nothing, so half of its pulls go to the worse arm.",
    )

    def __call__(self, ledger: Ledger, dice: Dice) -> Ints:
        return (dice.uniform(ledger) * ledger.arms).astype(np.intp)


class Greedy(NamedPolicy):
    NAME, TITLE = "greedy", "Greedy"
    ABOUT = (
        "It tries each arm once, then always pulls the one with the higher mean so far.",
        "Usually fine. But one unlucky draw can put it off the better arm for good.",
    )

    def score(self, ledger: Ledger, dice: Dice) -> Floats:
        return ledger.totals / ledger.pulls


@dataclass(frozen=True)
class EpsilonGreedy(Greedy):
    """As in Sutton and Barto (1998)."""

    NAME, FORM, TITLE, SYMBOL = "epsilon", "E", "ε-greedy", "ε"
    ABOUT = (
        "It is greedy, except that with chance ε it pulls an arm at random.",
        "So it never gets stuck, and never stops paying to explore.",
    )
    epsilon: float = 0.1

    @classmethod
    def parse(cls, argument: str) -> Self:
        return cls(EPSILON.parse(argument))

    def __call__(self, ledger: Ledger, dice: Dice) -> Ints:
        chosen = super().__call__(ledger, dice)
        if ledger.played not in ledger.first_pulls and self.epsilon:
            # Given that a roll is below ε, its share of ε is uniform again.
            roll = dice.uniform(ledger) / self.epsilon
            exploring = np.flatnonzero(roll < 1)
            chosen[exploring] = roll[exploring] * ledger.arms
        return chosen


class UpperConfidenceBound(NamedPolicy):
    """UCB1 of Auer, Cesa-Bianchi and Fischer (2002), scaled by σ."""

    NAME, TITLE = "ucb", "UCB"
    ABOUT = (
        "It pulls the arm with the higher upper confidence bound, x̄ + σ√((2 ln t)/n).",
        "An arm that has been tried less gets more benefit of the doubt.",
    )

    def score(self, ledger: Ledger, dice: Dice) -> Floats:
        return _mean_plus(ledger, ledger.sigma * math.sqrt(2 * math.log(ledger.played)))


class Thompson(NamedPolicy):
    """Thompson (1933), with normal draws as in Agrawal and Goyal (2013)."""

    NAME, TITLE = "thompson", "Thompson"
    ABOUT = (
        "It draws a plausible mean for each arm from N(x̄, σ²/n), and pulls the higher.",
        "So it pulls each arm about as often as that arm is likely to be the best.",
    )

    def score(self, ledger: Ledger, dice: Dice) -> Floats:
        draws = dice.normal(ledger)
        draws *= ledger.sigma
        return _mean_plus(ledger, draws)


class Moss(NamedPolicy):
    """Audibert and Bubeck (2009), in the form of Lattimore and Szepesvári (2020), chapter 9."""

    NAME, TITLE = "moss", "MOSS"
    ABOUT = (
        "It gives an arm the benefit of the doubt, until it has had its share.",
        "It is built for the worst case, and explores too much on a typical deal.",
    )

    def score(self, ledger: Ledger, dice: Dice) -> Floats:
        """x̄ + σ√((4/n) max(0, ln(T/(arms × n))))"""
        bonuses = _moss_bonuses(ledger.horizon, ledger.arms, ledger.sigma)
        return _mean_plus(ledger, bonuses.take(ledger.pulls, mode="clip"))


class Perfect(NamedPolicy):
    NAME, TITLE = "perfect", "Perfect"
    ABOUT = (
        "It has solved the game, and makes the move that earns most on average.",
        "It sees only its own draws, so luck can still beat it.",
    )

    def check(self, horizon: int, sigma: float, arms: int = 2) -> None:
        if arms > 2 or horizon > MOST_ROUNDS:
            raise InputError(f"perfect play is solved for two arms and up to {MOST_ROUNDS} rounds")
        SOLVED_SIGMA.check(sigma)

    def __call__(self, ledger: Ledger, dice: Dice) -> Ints:
        return perfect_move(ledger)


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


def forms() -> dict[str, str]:
    return {name: kind.FORM for name, kind in KINDS.items()}


def rivals() -> list[NamedPolicy]:
    """One of each kind."""
    return [kind() for kind in KINDS.values()]


def parse_policy(text: str) -> NamedPolicy:
    if re.search(r"\.py\s*(:|$)", str(text), re.IGNORECASE):
        raise InputError(
            f"{quoted(text)} names a Python file, which runs only if it is given to the --policy "
            "of simulate or arena"
        )
    name, argument = split("a policy", text, forms())
    return KINDS[name].parse(argument)
