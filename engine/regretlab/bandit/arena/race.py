"""Several policies in step through one batch of runs, on the same noise."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.loop import FreshDice, Ledger, Policy, play

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

MEANS, _NOISE, _DICE = range(3)


class Progress:
    """Shared between a simulation and whoever waits for it."""

    def __init__(self) -> None:
        self.done, self.total = 0, 1
        self.cancelled = False

    @property
    def share(self) -> float:
        return min(self.done / self.total, 1)

    def advance(self, pulls: int) -> None:
        if self.cancelled:
            raise CancelledError
        self.done += pulls


def stream_for(seed: Sequence[int], purpose: int) -> np.random.Generator:
    """`seed` includes the batch's number, so no result depends on which thread ran it."""
    return np.random.Generator(np.random.SFC64([*seed, purpose]))


def race(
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
        play(policy, ledger, pay, FreshDice(stream_for(seed, _DICE)))
        for policy, ledger in zip(policies, ledgers, strict=True)
    ]
    for stop in stops:
        for _ in range(stop - ledgers[0].played):
            stream.standard_normal(out=noise)
            noise *= sigma
            for game in games:
                next(game)
            progress.advance(runs)
        yield ledgers


def weighted_pulls(ledgers: Sequence[Ledger], weights: Floats) -> Floats:
    """(policies, runs). With the gaps as weights, this is total pseudo-regret."""
    return np.array([np.einsum("ar,ar->r", weights, ledger.pulls) for ledger in ledgers])


def in_parallel(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int | None, progress: Progress
) -> Generator[_Result]:
    """Results in the order of the tasks, with few in hand at once. Leaving early stops the work.

    Threads suffice, since numpy lets go of the interpreter, and they can run any policy.
    """
    jobs = jobs or min(os.cpu_count() or 1, 4)
    pending: deque[Future[_Result]] = deque()
    with ThreadPoolExecutor(jobs, "regretlab") as pool:
        try:
            for task in tasks:
                pending.append(pool.submit(work, task))
                if len(pending) > jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BaseException:
            progress.cancelled = True
            raise
