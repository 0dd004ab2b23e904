"""Several policies in step through one batch of runs, and means gathered a batch at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.arena import two_armed_ucb
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.loop import FreshDice, Ledger, Policy, play

MEANS, _NOISE, _DICE = range(3)


def stream_for(seed: Sequence[int], purpose: int) -> np.random.Generator:
    """`seed` includes the batch's number, so no result depends on which thread ran it."""
    return np.random.Generator(np.random.SFC64([*seed, purpose]))


def play_batch(
    policies: Sequence[Policy],
    means: Floats,
    sigma: float,
    stops: Sequence[int],
    seed: Sequence[int],
    progress: Progress,
) -> Iterator[list[Ledger]]:
    """The ledgers after each of the rounds in `stops`. `means` is (arms, runs)."""
    arms, runs = means.shape
    stream, noise, flat_means = stream_for(seed, _NOISE), np.empty(runs), means.ravel()
    fixed = means[:, 0].copy() if (means == means[:, :1]).all() else None

    def pay(ledger: Ledger, chosen: Ints) -> Floats:
        # The arms are known to be valid, and "clip" is the cheapest mode.
        source, index = (flat_means, ledger.cells(chosen)) if fixed is None else (fixed, chosen)
        rewards = source.take(index, mode="clip")
        rewards += noise
        return rewards

    ledgers = [Ledger(horizon=stops[-1], sigma=sigma, arms=arms, runs=runs) for _ in policies]
    # Everyone gets the same dice, so a policy's result does not depend on who else is racing.
    games = [
        two_armed_ucb.play_ucb(ledger, fixed, noise, set(stops))
        if fixed is not None and two_armed_ucb.suits(policy, ledger, fixed)
        else play(policy, ledger, pay, FreshDice(stream_for(seed, _DICE)))
        for policy, ledger in zip(policies, ledgers, strict=True)
    ]
    for stop in stops:
        for _ in range(stop - ledgers[0].played):
            stream.standard_normal(out=noise)
            if sigma != 1:
                noise *= sigma
            for game in games:
                next(game)
            progress.advance(runs)
        yield ledgers


def weighted_pulls(ledgers: Sequence[Ledger], weights: Floats) -> Floats:
    """(policies, runs). With the gaps as weights, this is total pseudo-regret.

    `weights` is (arms, runs), or (arms, 1) if every run has the same.
    """
    if len(weights) > 2:
        return np.array([np.einsum("ar,ar->r", weights, ledger.pulls) for ledger in ledgers])
    totals = np.zeros((len(ledgers), ledgers[0].runs))
    for ledger, row in zip(ledgers, totals, strict=True):
        for weight, pulls in zip(weights, ledger.pulls, strict=True):
            if weight.any():
                row += np.multiply(pulls, weight, out=ledger.scratch[0, 0])
    return totals


@dataclass(frozen=True, eq=False)
class RunningMean:
    count: int
    mean: Floats
    squares: Floats
    """Summed squared distances from the mean."""

    @classmethod
    def of(cls, samples: Floats) -> "RunningMean":
        """The runs lie along the last axis."""
        mean = samples.mean(axis=-1)
        distances = samples - mean[..., None]
        return cls(samples.shape[-1], mean, np.square(distances, out=distances).sum(axis=-1))

    @classmethod
    def stacked(cls, parts: list["RunningMean"]) -> "RunningMean":
        """Tallies of the same runs, side by side on a new last axis."""
        means, squares = zip(*((part.mean, part.squares) for part in parts), strict=True)
        return cls(parts[0].count, np.stack(means, axis=-1), np.stack(squares, axis=-1))

    def __add__(self, other: "RunningMean") -> "RunningMean":
        """The pairwise update of Chan, Golub and LeVeque (1979)."""
        count, shift = self.count + other.count, other.mean - self.mean
        between = shift**2 * (self.count * other.count / count)
        mean = self.mean + shift * (other.count / count)
        return RunningMean(count, mean, self.squares + other.squares + between)

    @property
    def error(self) -> Floats:
        """The standard error of the mean. One run gives NaN."""
        return np.sqrt(self.squares / (self.count * (self.count - 1) or np.nan))
