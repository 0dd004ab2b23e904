"""What the ETC workshop shows: its sliders, its curves and its simulated games."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from regretlab.arrays import Floats
from regretlab.bandit.theory.etc import BestExplore, Etc, best_explore, explore_range
from regretlab.bandit.theory.lead import Lead, best_lead
from regretlab.sliders import Family, Slider

GAMES = 20_000
GAPS = np.linspace(0, 1, 201) ** 2  # a large N has its peak close to 0


def explore_slider(horizon: int, start: float, *also: int) -> Slider:
    """Every N up to 120, then steps of about 2%, and any that must be reachable."""
    most = int(explore_range(horizon).high)
    far = np.geomspace(120, 5e5, 420).round()
    stops = sorted({n for n in (*range(1, 121), *far.tolist(), *also, most) if n <= most})
    return Slider("explore N", tuple(map(float, stops)), min(start, most))


@dataclass(frozen=True)
class EtcAtGap:
    """One setting of the sliders."""

    etc: Etc
    gap: float

    @classmethod
    def of(cls, explore: float, gap: float, sigma: float, horizon: float) -> "EtcAtGap":
        """N gives way if the horizon has shrunk past it."""
        allowed = min(explore, explore_range(int(horizon)).high)
        return cls(Etc(explore=int(allowed), horizon=int(horizon), sigma=sigma), gap)

    @cached_property
    def best(self) -> BestExplore:
        return best_explore(horizon=self.etc.horizon, sigma=self.etc.sigma, gap=self.gap)

    @property
    def best_three(self) -> tuple[int, int, int]:
        return self.best.bound, self.best.minimax, self.best.known_gap or 1

    @property
    def family(self) -> "Family[EtcAtGap]":
        """Sliders that start from here."""
        etc = self.etc
        sliders = (
            explore_slider(etc.horizon, etc.explore, etc.explore, *self.best_three),
            Slider.even("gap Δ", 0, 1, 0.01, self.gap),
            Slider.widening("noise σ", 0.05, 10, etc.sigma),
            Slider.widening("rounds T", 10, 10**6, etc.horizon, whole=True),
        )
        return Family(self.of, sliders)

    def across_explores(self) -> list[Etc]:
        """N from 1 to past this one and the best three, in a window that seldom changes."""
        last = 4 * self.best.bound
        while last < 1.1 * max(self.etc.explore, *self.best_three):
            last *= 2
        last = min(last, int(explore_range(self.etc.horizon).high))
        spread = np.unique(np.linspace(1, last**0.5, 90) ** 2 + 0.5).astype(int)
        return [replace(self.etc, explore=n) for n in sorted({*spread.tolist(), *self.best_three})]

    def exploring(self, explore: int) -> "EtcAtGap":
        return replace(self, etc=replace(self.etc, explore=explore))

    def realised_regrets(self) -> tuple[Floats, Floats]:
        """R_T in simulated games that committed rightly, and in those that committed wrongly.

        A game needs only three sums of noise. They are always the same, so sliders move smoothly.
        """
        explore, horizon, sigma = self.etc.explore, self.etc.horizon, self.etc.sigma
        rest = horizon - 2 * explore
        sizes = np.sqrt([[explore], [explore], [rest]])
        better, worse, after = sigma * sizes * np.random.default_rng(0).standard_normal((3, GAMES))
        wrong = worse - better > explore * self.gap
        worse_pulls = np.where(wrong, explore + rest, explore)
        regrets = (self.gap * worse_pulls - better - worse - after) / horizon
        return regrets[~wrong], regrets[wrong]


@dataclass(frozen=True, eq=False)
class LeadRival:
    """The best lead rule, and its average regret at each of `GAPS`."""

    rule: Lead
    regrets: Floats


@lru_cache(maxsize=64)
def lead_rival(horizon: int, sigma: float) -> LeadRival:
    rule = best_lead(horizon=horizon, sigma=sigma)
    return LeadRival(rule, rule.costs(GAPS).regret)


OPENING = EtcAtGap(Etc(explore=20, horizon=1000, sigma=1), gap=0.2)
