"""What is kept of a backward pass: the policy itself, or each move's worth on given deals."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from regretlab.arrays import Floats, Ints
from regretlab.bandit.loop import Ledger
from regretlab.bandit.opening import NO_OPENING, Opening
from regretlab.bandit.perfect.induction import Grid, Round, rounds_backwards
from regretlab.bandit.posterior import posterior_density

_STEPS = 4000

# A second caller waits for a solve that is under way, and then finds it cached.
_solving_policy, _solving_deal = threading.Lock(), threading.Lock()


def perfect_move(ledger: Ledger) -> Ints:
    """The move that earns the most on average when both means are uniform on [0, 1]."""
    if not ledger.played:
        return np.zeros(ledger.runs, dtype=np.intp)
    grid, runs = Grid(ledger.sigma), np.arange(ledger.runs)
    curves = switching_curves(ledger.horizon, ledger.sigma)[ledger.played]
    rarer = (ledger.pulls[1] < ledger.pulls[0]).astype(np.intp)
    pulls, means = ledger.pulls_of(rarer), ledger.means
    place = grid.place(pulls, means[rarer, runs])
    below = place.astype(np.intp).clip(max=grid.points - 2)
    low, high = curves[pulls, below], curves[pulls, below + 1]
    bar = low + (place - below) * (high - low)
    switch = grid.place(ledger.played - pulls, means[1 - rarer, runs]) > bar
    return np.asarray(rarer ^ switch, dtype=np.intp)


def switching_curves(horizon: int, sigma: float) -> list[Floats]:
    """[round][pulls of the rarer arm, its x̄]: the other's x̄ at which the best arm switches.

    Both x̄ are in grid steps.
    """
    with _solving_policy:
        return _switching_curves(horizon, sigma)


@lru_cache(maxsize=4)
def _switching_curves(horizon: int, sigma: float) -> list[Floats]:
    return [_crossings(round_) for round_ in rounds_backwards(horizon, Grid(sigma))][::-1]


def _crossings(round_: Round) -> Floats:
    worth, points = round_.first_arm, round_.grid.points
    splits = round_.played // 2 + 1
    ahead = worth[:splits] - worth[::-1][:splits].transpose(0, 2, 1)
    count = np.count_nonzero(ahead >= 0, axis=2)
    after = count.clip(1, points - 1)[..., None]
    high, low = (np.take_along_axis(ahead, index, axis=2)[..., 0] for index in (after - 1, after))
    between = after[..., 0] - 1 + (high / np.maximum(high - low, 1e-12)).clip(0, 1)
    return np.select([count == 0, count == points], [-1, points], between)


@dataclass(frozen=True, eq=False)
class Solved:
    par: float
    advantages: NDArray[np.float32]
    """[n₁, n₂]: how much more arm 1 is worth than arm 2, after those pulls of this deal."""


def solve_deals(
    sigma: float, tapes: Sequence[Floats], opening: Opening = NO_OPENING
) -> list[Solved]:
    """One pass for any number of deals with the same horizon and opening."""
    stacked = np.array(tapes)
    horizon, hands = stacked.shape[-1], (opening.of(1), opening.of(2))
    free, free_totals = (np.array([[measure(hand)] for hand in hands]) for measure in (len, sum))
    totals = free_totals + stacked.cumsum(axis=-1) - stacked
    means = totals / np.maximum(free + np.arange(horizon), 1)
    advantages = np.zeros((len(tapes), horizon, horizon), dtype=np.float32)
    for round_ in islice(rounds_backwards(len(opening) + horizon, Grid(sigma)), horizon):
        first = np.arange(round_.played - len(opening) + 1)
        second = first[::-1]
        advantage = round_.advantage(free[0] + first, means[:, 0, first], means[:, 1, second])
        advantages[:, first, second] = advantage
    if not opening:
        return [Solved(round_.par, table) for table in advantages]
    best = round_.worths(horizon, free[0], *means[0, :, :1]).max()
    return [Solved(horizon * _best_mean(hands, sigma) - float(best), x) for x in advantages]


def _best_mean(hands: Sequence[Sequence[float]], sigma: float) -> float:
    """E max(μ₁, μ₂) given these cards, which is ∫(1 − F₁F₂) over [0, 1]."""
    means, below = (np.arange(_STEPS) + 0.5) / _STEPS, np.ones(_STEPS)
    for hand in hands:
        mean = sum(hand) / max(len(hand), 1)
        density = posterior_density(means, pulls=len(hand), mean=mean, sigma=sigma)
        below *= (density.cumsum() - density / 2) / _STEPS
    return float(1 - below.mean())


def solve_deal(sigma: float, tape: Floats, opening: Opening = NO_OPENING) -> Solved:
    """Kept, so that a solve begun with the game serves its hints and its debrief."""
    with _solving_deal:
        return _solve_deal(sigma, tape.tobytes(), opening)


@lru_cache(maxsize=64)
def _solve_deal(sigma: float, packed_tape: bytes, opening: Opening) -> Solved:
    return solve_deals(sigma, [np.frombuffer(packed_tape).reshape(2, -1)], opening)[0]


@lru_cache(maxsize=32)
def par(horizon: int, sigma: float) -> float:
    *_, opening = rounds_backwards(horizon, Grid(sigma))
    return opening.par


def solver_error(horizon: int, sigma: float) -> float:
    """A bound on the error in one move's loss, fitted to a grid twice as fine."""
    return 0.001 + 1.5e-4 * horizon / (1 + 2 * sigma)
