"""The truth about a game: its means, and what each player earned and gave up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from regretlab.arrays import Floats, Ints
from regretlab.bandit.deal import Deal
from regretlab.bandit.settings import Settings, etc_for
from regretlab.bandit.view import View


@dataclass(frozen=True, eq=False)
class Curve:
    """`values` after each of `rounds`. An estimate has a band from `low` to `high`."""

    rounds: Ints
    values: Floats
    low: Floats | None = None
    high: Floats | None = None

    def per_round(self) -> "Curve":
        """Total regret turned into average regret, which starts at round 1."""
        played = self.rounds > 0
        rounds = self.rounds[played]
        low, high = (None if y is None else y[played] / rounds for y in (self.low, self.high))
        return Curve(rounds, self.values[played] / rounds, low, high)


@dataclass(frozen=True)
class Side:
    """One player's game. `arms` and `rewards` have one entry per round."""

    arms: tuple[int, ...]
    rewards: tuple[float, ...]
    means: tuple[float, float]

    @property
    def total_reward(self) -> float:
        # fsum ignores order, so equal pull counts tie exactly.
        return math.fsum(self.rewards)

    @property
    def average_regret(self) -> float:
        """R_T = max μ − (total reward)/T. It is random, and often negative."""
        return max(self.means) - self.total_reward / len(self.arms) if self.arms else 0.0

    @property
    def total_regret(self) -> float:
        return len(self.arms) * max(self.means) - self.total_reward

    @property
    def worse_pulls(self) -> int:
        return int(self._worse().sum())

    @property
    def total_pseudo_regret(self) -> float:
        """Δ × pulls of the worse arm. It is never negative."""
        return abs(self.means[0] - self.means[1]) * self.worse_pulls

    @property
    def pseudo_regret(self) -> Curve:
        """Total pseudo-regret after each round, from round 0."""
        gap = abs(self.means[0] - self.means[1])
        return Curve(np.arange(len(self.arms) + 1), gap * np.append(0.0, self._worse().cumsum()))

    def _worse(self) -> NDArray[np.bool_]:
        is_worse = np.less(self.means, max(self.means))
        return is_worse[np.array(self.arms, dtype=np.intp) - 1]


@dataclass(frozen=True)
class Debrief:
    """A finished game or, under x-ray, the game so far."""

    settings: Settings
    practice: bool
    you: Side
    rival: Side
    deal: Deal = field(compare=False, repr=False)
    event: str = ""

    @property
    def seed(self) -> int:
        return self.deal.seed

    @property
    def means(self) -> tuple[float, float]:
        return self.deal.means

    @property
    def gap(self) -> float:
        return abs(self.means[0] - self.means[1])

    @property
    def better_arm(self) -> int | None:
        """None if the means are equal."""
        return self.means.index(max(self.means)) + 1 if self.gap else None

    @property
    def margin(self) -> float:
        """How much more you earned than the rival."""
        return self.you.total_reward - self.rival.total_reward

    @property
    def etc_expected_average_regret(self) -> float:
        """E[R_T] for ETC over all deals with this gap."""
        return etc_for(self.settings).average_regret(self.gap)

    @property
    def etc_expected_total_regret(self) -> float:
        return self.settings.horizon * self.etc_expected_average_regret

    def view_after(self, rounds: int) -> View:
        """What you had seen after that many rounds."""
        arms, rewards = self.you.arms[:rounds], self.you.rewards[:rounds]
        settings = self.settings
        return View(
            settings.horizon, settings.sigma, settings.policy, arms, rewards, self.deal.opening
        )


def margin_of(debriefs: Sequence[Debrief]) -> float:
    """Your winnings less the rival's."""
    return math.fsum(debrief.margin for debrief in debriefs)
