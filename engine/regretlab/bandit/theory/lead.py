"""Exact results for the lead rule, which tests two arms in pairs and then commits to the leader.

It commits once the arms' totals differ by L, the bar, or at pair N, the wall. The lead is a random
walk with steps N(Δ, 2σ²), and is measured below in units of σ√2. Regret is per round, as for ETC.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from regretlab.arrays import Floats
from regretlab.bandit.theory.etc import ANY_SIGMA, GAP
from regretlab.limits import RealRange, WholeRange
from regretlab.normal import normal_cdf, normal_density

LEAD = RealRange("the lead L", 1e-9, math.inf)
LEAD_HORIZON = WholeRange("the horizon of a lead rule", 3, 10_000)

_REACH = 8.0  # standard deviations, beyond which a walk is never found
_ZOOMS, _PEAKS = 4, 2
_legendre = lru_cache(maxsize=64)(np.polynomial.legendre.leggauss)


def wall_range(horizon: int) -> WholeRange:
    return WholeRange(f"the lead rule's N in {horizon:,} rounds", 1, horizon // 2)


def usual_lead(horizon: int, sigma: float) -> float:
    """0.55σ√T, which is close to the best bar unless the noise hides even a gap of 1."""
    return 0.55 * sigma * math.sqrt(horizon)


@dataclass(frozen=True)
class Costs:
    """What a rule expects at each of some gaps."""

    pairs: Floats
    """How many it tests."""
    wrong: Floats
    """Its chance of committing to the worse arm."""
    exploring: Floats
    committing: Floats

    @property
    def regret(self) -> Floats:
        return self.exploring + self.committing


@dataclass(frozen=True, kw_only=True)
class Lead:
    """The lead rule with the bar `lead` and the wall `explore`. With an endless bar it is ETC."""

    lead: float
    explore: int
    horizon: int
    sigma: float

    def __post_init__(self) -> None:
        store = super().__setattr__
        store("horizon", LEAD_HORIZON.check(self.horizon))
        store("sigma", ANY_SIGMA.check(self.sigma))
        store("lead", LEAD.check(self.lead))
        store("explore", wall_range(self.horizon).check(self.explore))

    def average_regret(self, gap: float) -> float:
        return float(self.costs(np.array([GAP.check(gap)])).regret[0])

    @property
    def worst_gap(self) -> float:
        """The Δ in [0, 1] with the most regret."""
        return _worst(self)[0]

    @property
    def worst_average_regret(self) -> float:
        return _worst(self)[1]

    def costs(self, gaps: Floats) -> Costs:
        drifts, wall, horizon = gaps / self._unit, self.explore, self.horizon
        wrong, wrong_at_wall = np.zeros((wall, len(gaps))), normal_cdf(-math.sqrt(wall) * drifts)
        pairs = np.full(len(gaps), float(wall))
        if self._walks:
            pairs, wrong, wrong_at_wall = self._walks.ends(drifts)
        wrong[-1] += wrong_at_wall
        wrong = wrong.clip(min=0)
        rounds_left = horizon - 2 * np.arange(1, wall + 1)
        exploring, committing = gaps * pairs / horizon, gaps * (rounds_left @ wrong) / horizon
        return Costs(pairs, wrong.sum(axis=0), exploring, committing)

    @property
    def _unit(self) -> float:
        return self.sigma * math.sqrt(2)

    @cached_property
    def _walks(self) -> "_Walks | None":
        """None if no gap brings the bar within reach."""
        bar, wall = self.lead / self._unit, self.explore
        return _Walks(bar, wall) if bar < wall / self._unit + _REACH * math.sqrt(wall) else None


class _Walks:
    """Walks with no drift, which give those of any drift θ through the ratio exp(θx − nθ²/2).

    A walk is let run on after it reaches ±bar, and the density of those that have is carried on
    Gauss–Legendre nodes at x > 0. As a multiple of the free walk's density at the bar, it lies in
    [0, 1] and vanishes far from the bar, so no σ or bar overflows it or needs many nodes.
    """

    def __init__(self, bar: float, wall: int) -> None:
        self._bar, self._pairs = bar, np.arange(1, wall + 1)[:, None]
        depth = min(bar, _REACH + 12 * wall / bar)
        self._within, self._inner = _nodes(depth)
        self._beyond, self._outer = _nodes(2 * _REACH)
        offsets = np.append(-self._within, self._beyond)
        step = normal_density(offsets[:, None] - offsets)
        step += normal_density(2 * bar + offsets[:, None] + offsets)
        step *= np.append(self._inner, self._outer)
        n, count = self._pairs, len(self._within)
        free = np.exp(-self._beyond * (2 * bar + self._beyond) / (2 * n))
        rescaling = np.sqrt((n + 1) / n) * np.exp(-(bar**2) / (2 * n * (n + 1)))
        stopped, earlier = np.zeros((wall, len(offsets))), np.empty(len(offsets))
        for index in range(wall - 1):
            earlier[:count], earlier[count:] = stopped[index, :count], free[index]
            stopped[index + 1] = rescaling[index] * (step @ earlier)
        self._returned = stopped[:, :count]
        # No walk stops further out than one step's reach; the nodes there only feed the others.
        self._stopping = (free - stopped[:, count:]) * (self._beyond < _REACH)

    def ends(self, drifts: Floats) -> tuple[Floats, Floats, Floats]:
        """The mean number of pairs, and the chance of a wrong end at each pair and at the wall."""
        from scipy.special import ndtr  # too slow to import with the policies

        bar, n, root = self._bar, self._pairs, np.sqrt(self._pairs)
        at_bar = normal_density((bar - n * drifts) / root) / root

        def mass(density: Floats, weights: Floats, below_bar: Floats) -> Floats:
            return at_bar * ((density * weights) @ np.exp(-np.outer(below_bar, drifts)))

        ahead = mass(self._returned, self._inner, self._within)
        behind = mass(self._returned, self._inner, 2 * bar - self._within)
        under = ndtr((-bar - n * drifts) / root)
        testing = ndtr((bar - n * drifts) / root) - under - ahead - behind
        at_wall = ndtr(-root[-1] * drifts) - under[-1] - behind[-1]
        wrong = mass(self._stopping, self._outer, 2 * bar + self._beyond)
        return 1 + testing[:-1].sum(axis=0), wrong, at_wall


def _nodes(length: float) -> tuple[Floats, Floats]:
    places, weights = _legendre(16 + 2 * math.ceil(length))
    return (places + 1) * length / 2, weights * length / 2


@lru_cache(maxsize=256)
def _worst(rule: Lead) -> tuple[float, float]:
    """A grid finds the highest peaks, and finer grids close in on each."""
    narrowest = min(0.3 * rule.sigma / math.sqrt(rule.explore), 0.5)
    gaps = np.geomspace(narrowest, 1, 28)
    if rule.sigma**2 * min(rule.lead, rule.explore) < 0.5:
        # With so little noise, regret has a tooth wherever the bar takes one more pair to reach.
        lead = min(rule.lead, rule.explore)
        gaps = np.union1d(gaps, lead / np.linspace(lead, lead + 2, 80))
    regret = rule.costs(gaps).regret
    padded = np.pad(regret, 1)
    peaks = np.flatnonzero((regret >= padded[:-2]) & (regret >= padded[2:]))
    highest = peaks[np.argsort(-regret[peaks])[:_PEAKS]]
    return max((_close_in(rule, gaps, index) for index in highest), key=lambda peak: peak[1])


def _close_in(rule: Lead, gaps: Floats, index: int) -> tuple[float, float]:
    for _ in range(_ZOOMS):
        gaps = np.linspace(gaps[max(index - 1, 0)], gaps[min(index + 1, len(gaps) - 1)], 13)
        regret = rule.costs(gaps).regret
        index = int(regret.argmax())
    return float(gaps[index]), float(regret[index])


@lru_cache(maxsize=64)
def best_lead(*, horizon: int, sigma: float, explore: int | None = None) -> Lead:
    """The rule whose bar has the least worst regret, at this wall or else at the furthest."""
    from scipy.optimize import minimize_scalar

    wall, usual = explore or LEAD_HORIZON.check(horizon) // 2, usual_lead(horizon, sigma)

    def rule(multiple: float) -> Lead:
        return Lead(lead=multiple * usual, explore=wall, horizon=horizon, sigma=sigma)

    # A bar far above the wall's reach changes nothing, and would leave the search on a plateau.
    highest = min(2, 10 * math.sqrt(wall / horizon))
    least = minimize_scalar(
        lambda multiple: rule(multiple).worst_average_regret,
        bounds=(0.02 * highest, highest),
        options={"xatol": 1e-3 * highest},
    )
    return rule(float(least.x))
