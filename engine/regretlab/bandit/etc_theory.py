"""Exact results for explore-then-commit with N pulls of each arm, T rounds and a gap Δ."""

import math

from regretlab.limits import RealRange, WholeRange

_C = math.sqrt(2 / math.e)

_GAP = RealRange("the gap", 0, 1)
_HORIZON = WholeRange("the horizon", 3, 10**9)
_SIGMA = RealRange("σ", 1e-9, 1e9)


def explore_range(horizon: int, arms: int = 2) -> WholeRange:
    """1 ≤ N < T/arms, which leaves at least one round to commit to."""
    return WholeRange(f"ETC's N in {horizon:,} rounds", 1, (horizon - 1) // arms)


def etc_wrong_probability(*, gap: float, explore: int, sigma: float) -> float:
    """The chance of committing to the worse arm: Φ(−Δ√(N/2σ²))."""
    return math.erfc(gap * math.sqrt(explore) / (2 * sigma)) / 2


def etc_average_regret(*, gap: float, explore: int, horizon: int, sigma: float) -> float:
    """E[R_T] = NΔ/T + ((T − 2N)Δ/T) Φ(−Δ√(N/2σ²)): exploring, plus committing wrongly."""
    gap, horizon, sigma = _GAP.check(gap), _HORIZON.check(horizon), _SIGMA.check(sigma)
    explore = explore_range(horizon).check(explore)
    wrong = etc_wrong_probability(gap=gap, explore=explore, sigma=sigma)
    return gap * (explore + (horizon - 2 * explore) * wrong) / horizon


def etc_uniform_bound(*, explore: int, horizon: int, sigma: float) -> float:
    """N/T + Cσ/√N, with C = √(2/e): at least E[R_T] at every gap in [0, 1]."""
    return explore / horizon + _C * sigma / math.sqrt(explore)


def etc_bound_optimal_explore(*, horizon: int, sigma: float) -> int:
    """N*: the allowed whole N that minimises the uniform bound, next to (CσT/2)^(2/3)."""
    horizon, sigma = _HORIZON.check(horizon), _SIGMA.check(sigma)
    ideal = (_C * sigma * horizon / 2) ** (2 / 3)
    most = int(explore_range(horizon).high)
    neighbours = (min(max(n, 1), most) for n in (math.floor(ideal), math.ceil(ideal)))
    return min(neighbours, key=lambda n: etc_uniform_bound(explore=n, horizon=horizon, sigma=sigma))
