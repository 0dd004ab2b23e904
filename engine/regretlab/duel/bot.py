"""A bot for the bandit: its two handles, the levels that ask for one, and its games at a gap."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.policies import LeadRule, parse_policy
from regretlab.bandit.theory.lead import Lead
from regretlab.duel.level import Entry, Level, Score
from regretlab.errors import InputError, quoted
from regretlab.randomness import stable_stream
from regretlab.sliders import Slider

SIGMA = 1
WALKS = 8
_CANDIDATES = 12  # games simulated for each one that is shown
_NUDGE = 1.2


def worst_loss(bot: Lead) -> float:
    """Its expected total regret at its worst gap."""
    return bot.horizon * bot.worst_average_regret


def name_of(bot: Lead) -> str:
    """The policy that plays as it does."""
    return f"lead:{bot.lead:g},{bot.explore}"


@dataclass(frozen=True, kw_only=True)
class Leg:
    """One bot to build. A handle that it lacks is out of reach."""

    horizon: int
    wall: Slider | None = None
    bar: Slider | None = None
    best: float
    """The wall with the least worst loss, or the bar if there is one."""

    @property
    def sliders(self) -> list[Slider]:
        return [slider for slider in (self.wall, self.bar) if slider]

    def bot(self, *, wall: float | None = None, bar: float | None = None) -> Lead:
        """Each handle goes to its nearest stop, or with no value to its start."""
        explore = int(_stop(self.wall, wall)) if self.wall else self.horizon // 2
        lead = _stop(self.bar, bar) if self.bar else math.inf
        return Lead(lead=lead, explore=explore, horizon=self.horizon, sigma=SIGMA)

    def read(self, choice: str) -> Lead:
        policy = parse_policy(choice)
        if isinstance(policy, LeadRule):
            bot = self.bot(wall=policy.explore, bar=policy.lead)
            if name_of(bot) == choice:
                return bot
        raise InputError(f"the handles cannot make {quoted(choice)}")

    @property
    def best_bot(self) -> Lead:
        if self.bar:
            return replace(self.bot(wall=self.horizon), lead=self.best)
        return self.bot(wall=self.best)

    def share(self, bot: Lead) -> float:
        """The least worst loss that these handles allow, as a share of this bot's."""
        return min(worst_loss(self.best_bot) / worst_loss(bot), 1)


def _stop(slider: Slider, value: float | None) -> float:
    return slider.start if value is None else slider.stops[slider.nearest(value)]


@dataclass(frozen=True, kw_only=True)
class BotLevel(Level):
    """Its entry names a bot for each leg so far. With several legs, it scores their mean share."""

    legs: tuple[Leg, ...]

    @property
    def scores_a_share(self) -> bool:
        return len(self.legs) > 1

    def bots_in(self, entry: Entry) -> list[Lead]:
        choices = entry.choice.split()
        if not 1 <= len(choices) <= len(self.legs):
            raise InputError(f"the level {self.id} does not offer {quoted(entry.choice)}")
        return list(map(Leg.read, self.legs, choices))

    def score(self, entry: Entry) -> Score:
        bots = self.bots_in(entry)
        if self.scores_a_share:
            return self.scored(sum(map(Leg.share, self.legs, bots)) / len(self.legs))
        return self.scored(worst_loss(bots[0]))


@dataclass(frozen=True, eq=False)
class Games:
    """A bot playing at one gap, where arm 1 is the better. Every bot meets the same walks."""

    bot: Lead
    gap: float
    walks: Floats
    """Arm 1's lead after 0, 1, 2, … pairs, in a few games that are never stopped."""

    @classmethod
    def typical(cls, bot: Lead, gap: float, seed: int) -> "Games":
        """Of many games it keeps an even spread, so about the right share of them end wrongly."""
        stream, shape = stable_stream(seed), (WALKS * _CANDIDATES, bot.horizon // 2)
        steps = stream.normal(gap, bot.sigma * math.sqrt(2), shape)
        many = cls(bot, gap, np.pad(steps.cumsum(axis=1), ((0, 0), (1, 0))))
        spread = np.argsort(many.final_leads / many.stops)[_CANDIDATES // 2 :: _CANDIDATES]
        return cls(bot, gap, many.walks[stream.permutation(spread)])

    @cached_property
    def stops(self) -> Ints:
        """The pair at which each game commits."""
        stopping = np.abs(self.walks) >= self.bot.lead
        stopping[:, self.bot.explore] = True
        pairs: Ints = stopping.argmax(axis=1)
        return pairs

    @property
    def final_leads(self) -> Floats:
        return self.walks[np.arange(len(self.walks)), self.stops]


@dataclass(frozen=True)
class Loss:
    """What a bot expects over a whole game at one gap. It is exact."""

    pairs: float
    wrong: float
    """Its chance of keeping the worse arm."""
    testing: float
    keeping: float
    """What keeping the worse arm costs."""

    @classmethod
    def of(cls, bot: Lead, gap: float) -> "Loss":
        costs = bot.costs(np.array([gap]))
        testing, keeping = (
            bot.horizon * cost.item() for cost in (costs.exploring, costs.committing)
        )
        return cls(costs.pairs.item(), costs.wrong.item(), float(testing), float(keeping))

    @property
    def total(self) -> float:
        return self.testing + self.keeping


class Fault(Enum):
    EARLY_WALL = auto()
    LATE_WALL = auto()
    LOW_BAR = auto()
    HIGH_BAR = auto()


def fault_of(bot: Lead, gap: float, leg: Leg) -> Fault:
    """Which nudge of a handle would help most at this gap. Given a bar, no wall is too late."""
    nudged = {}
    if leg.wall:
        later = min(math.ceil(bot.explore * _NUDGE), bot.horizon // 2)
        nudged[Fault.EARLY_WALL] = replace(bot, explore=later)
    if leg.bar:
        nudged[Fault.LOW_BAR] = replace(bot, lead=bot.lead * _NUDGE)
        nudged[Fault.HIGH_BAR] = replace(bot, lead=bot.lead / _NUDGE)
    else:
        nudged[Fault.LATE_WALL] = replace(bot, explore=max(int(bot.explore / _NUDGE), 1))
    return min(nudged, key=lambda fault: nudged[fault].average_regret(gap))
