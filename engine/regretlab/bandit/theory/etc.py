"""Exact results for explore-then-commit with N pulls of each arm, T rounds and a gap Δ.

Regret here is average regret, per round. See Lattimore and Szepesvári (2020), chapter 6.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from regretlab.limits import RealRange, WholeRange

_C = math.sqrt(2 / math.e)

GAP = RealRange("the gap", 0, 1)
ANY_HORIZON = WholeRange("the horizon", 3, 10**9)
ANY_SIGMA = RealRange("σ", 1e-9, 1e9)


def explore_range(horizon: int, arms: int = 2) -> WholeRange:
    """1 ≤ N < T/arms, which leaves at least one round to commit to."""
    among = f" on {arms} arms" if arms > 2 else ""
    return WholeRange(f"ETC's N in {horizon:,} rounds{among}", 1, (horizon - 1) // arms)


@dataclass(frozen=True, kw_only=True)
class Etc:
    """Explore-then-commit on two arms. Each method takes the gap Δ between their means."""

    explore: int
    horizon: int
    sigma: float

    def __post_init__(self) -> None:
        store = super().__setattr__
        store("horizon", ANY_HORIZON.check(self.horizon))
        store("sigma", ANY_SIGMA.check(self.sigma))
        store("explore", explore_range(self.horizon).check(self.explore))

    def wrong_probability(self, gap: float) -> float:
        """The chance of committing to the worse arm: Φ(−Δ√(N/(2σ²)))."""
        return math.erfc(GAP.check(gap) * math.sqrt(self.explore) / (2 * self.sigma)) / 2

    def exploring_cost(self, gap: float) -> float:
        """NΔ/T"""
        return self.explore * GAP.check(gap) / self.horizon

    def committing_cost(self, gap: float) -> float:
        """((T − 2N)Δ/T) Φ(−Δ√(N/(2σ²)))"""
        return self._committed * GAP.check(gap) * self.wrong_probability(gap)

    def average_regret(self, gap: float) -> float:
        """E[R_T]: the cost of exploring, plus the cost of committing wrongly."""
        return self.exploring_cost(gap) + self.committing_cost(gap)

    def regret_sd(self, gap: float) -> float:
        """The standard deviation of R_T. The rewards' noise is uncorrelated with the choice."""
        wrong = self.wrong_probability(gap)
        choice = (self._committed * gap) ** 2 * wrong * (1 - wrong)
        return math.sqrt(self.sigma**2 / self.horizon + choice)

    def gap_bound(self, gap: float) -> float:
        """N/T + Δ exp(−NΔ²/(4σ²)), which is at least E[R_T]."""
        decay = math.exp(-self.explore * (GAP.check(gap) / (2 * self.sigma)) ** 2)
        return self.explore / self.horizon + gap * decay

    @property
    def uniform_bound(self) -> float:
        """N/T + Cσ/√N, with C = √(2/e): at least E[R_T] at every gap."""
        return self.explore / self.horizon + _C * self.sigma / math.sqrt(self.explore)

    @property
    def worst_gap(self) -> float:
        """The Δ in [0, 1] with the most regret: an interior peak, or the edge."""
        ratio = self.explore / (self.horizon - 2 * self.explore)

        def falling(z: float) -> bool:
            """Regret is a multiple of z(ratio + Φ(−z)). Its slope is least at z = √2."""
            density = math.exp(-z * z / 2) / math.sqrt(2 * math.pi)
            return ratio + math.erfc(z / math.sqrt(2)) / 2 < z * density

        peak = _first_where(falling, 0, math.sqrt(2)) * self.sigma * math.sqrt(2 / self.explore)
        return max(1.0, min(peak, 1), key=self.average_regret)

    @property
    def worst_average_regret(self) -> float:
        return self.average_regret(self.worst_gap)

    @property
    def _committed(self) -> float:
        return 1 - 2 * self.explore / self.horizon


@dataclass(frozen=True)
class BestExplore:
    """Three different best N."""

    bound: int
    """N*, which minimises the uniform bound."""
    minimax: int
    """It minimises the true worst case over Δ in [0, 1]."""
    known_gap: int | None
    """It minimises regret at the given Δ, if one was given."""


def best_explore(*, horizon: int, sigma: float, gap: float | None = None) -> BestExplore:
    bound = bound_optimal_explore(horizon, sigma)
    known_gap = None if gap is None else _gap_aware(GAP.check(gap), horizon, sigma)
    return BestExplore(bound, _minimax_explore(horizon, sigma), known_gap)


@lru_cache(maxsize=1024)  # a class asks about the same few settings
def _minimax_explore(horizon: int, sigma: float) -> int:
    def worst(explore: int) -> float:
        return Etc(explore=explore, horizon=horizon, sigma=sigma).worst_average_regret

    # Regret is convex in N at every gap, and so is its maximum over the gaps.
    allowed = range(1, int(explore_range(horizon).high))
    return 1 + bisect_left(allowed, True, key=lambda n: worst(n + 1) >= worst(n))


def ideal_explore(horizon: int, sigma: float) -> float:
    """(CσT/2)^(2/3), before it is rounded."""
    return math.pow(_C * ANY_SIGMA.check(sigma) * ANY_HORIZON.check(horizon) / 2, 2 / 3)


@lru_cache(maxsize=64)  # ETC asks in every round
def bound_optimal_explore(horizon: int, sigma: float) -> int:
    def bound(explore: int) -> float:
        return Etc(explore=explore, horizon=horizon, sigma=sigma).uniform_bound

    return _best_beside(ideal_explore(horizon, sigma), horizon, bound)


def _gap_aware(gap: float, horizon: int, sigma: float) -> int:
    """It maximises (T/2 − N) erf(c√N): regret itself is too flat in N when the gap is tiny."""
    c = gap / (2 * sigma)

    def past_best(n: float) -> bool:
        slope = c * math.exp(-c * c * n) / math.sqrt(math.pi * n)
        return math.erf(c * math.sqrt(n)) >= (horizon / 2 - n) * slope

    ideal = _first_where(past_best, 0.5, horizon / 2)
    return _best_beside(ideal, horizon, lambda n: (n - horizon / 2) * math.erf(c * math.sqrt(n)))


def _best_beside(ideal: float, horizon: int, cost: Callable[[int], float]) -> int:
    """The better of the allowed whole numbers on each side, or if they tie the nearer."""
    most = int(explore_range(horizon).high)
    neighbours = (round(ideal), math.floor(ideal), math.ceil(ideal))
    return min((min(max(n, 1), most) for n in neighbours), key=cost)


def _first_where(holds: Callable[[float], bool], low: float, high: float) -> float:
    """It is found by bisection, and is `high` if the condition never holds."""
    for _ in range(64):
        middle = (low + high) / 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
