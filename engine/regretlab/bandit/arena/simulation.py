"""Monte Carlo regret curves, with the statistics streamed."""

import math
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.arena.batch import MEANS, RunningMean, play_batch, stream_for, weighted_pulls
from regretlab.bandit.arena.contest import JOBS, Contest, entrants
from regretlab.bandit.arena.parallel import Progress, in_parallel
from regretlab.bandit.loop import Policy
from regretlab.errors import InputError
from regretlab.priors import parse_prior

_Result = TypeVar("_Result")
_CURVE_POINTS = 50
_BATCH_CELLS = 40_000  # arms × runs: large enough to hide Python, small enough for the cache


@dataclass(frozen=True, eq=False)
class Outcome:
    """One policy's means over the runs. Each array has an entry for each of `rounds`."""

    policy: str
    rounds: Ints
    regret: Floats
    """Total pseudo-regret so far."""
    regret_error: Floats
    best_arm_share: Floats
    """The share of the pulls so far that went to the best arm."""
    best_arm_share_error: Floats
    excess: float
    """Total regret minus that of the policy with the least, run by run."""
    excess_error: float

    @property
    def total_regret(self) -> float:
        return float(self.regret[-1])

    @property
    def standard_error(self) -> float:
        return float(self.regret_error[-1])


@dataclass(frozen=True, eq=False)
class Results:
    """The runs so far."""

    contest: Contest
    regret: RunningMean  # (policies, rounds)
    share: RunningMean  # (policies, rounds)
    differences: RunningMean  # (policies, policies)

    def __add__(self, other: "Results") -> "Results":
        regret, share = self.regret + other.regret, self.share + other.share
        return Results(self.contest, regret, share, self.differences + other.differences)

    @property
    def runs(self) -> int:
        return self.regret.count

    @property
    def outcomes(self) -> list[Outcome]:
        regret, share, differences = self.regret, self.share, self.differences
        rounds, best = _stops(self.contest.horizon), regret.mean[:, -1].argmin()
        outcomes = []
        for row, name in enumerate(self.contest.names):
            curves = regret.mean[row], regret.error[row], share.mean[row], share.error[row]
            excess = float(differences.mean[row, best]), float(differences.error[row, best])
            outcomes.append(Outcome(name, rounds, *curves, *excess))
        return outcomes


def simulate(
    policies: Sequence[str | Policy | type],
    *,
    horizon: int,
    runs: int,
    means: Sequence[float] | None = None,
    prior: str | None = None,
    arms: int | None = None,
    sigma: float = 1,
    seed: int | None = None,
    jobs: int | None = None,
) -> list[Outcome]:
    """Play each policy on the same noise, with fixed `means` or with `arms` drawn from a `prior`.

    A policy is a name such as "ucb", or a function of (ledger, dice) that returns the row of the
    arm to pull in each run. The same seed gives the same result for any number of jobs: a function
    runs in one thread, and a class runs in all of them, with a new object for each batch of runs.
    """
    if isinstance(policies, str) or callable(policies):
        raise InputError("policies must be a list, even of one")
    named, drawn = entrants(policies), None if prior is None else parse_prior(prior)
    count = 2 if arms is None else arms
    contest = Contest(named, horizon, runs, sigma, means, drawn, count).seeded(seed)
    if arms not in (None, contest.arms):
        raise InputError(f"arms is {arms}, but there are {contest.arms} means")
    threads = None if jobs is None else JOBS.check(jobs)
    return last(stream_results(contest, Progress(), jobs=threads)).outcomes


def stream_results(
    contest: Contest, progress: Progress, *, jobs: int | None = None, gradual: bool = False
) -> Generator[Results]:
    """Yield the totals after each batch. If `gradual`, the first batches are small."""
    progress.total = contest.runs * contest.horizon
    total, jobs = None, 1 if any(entrant.is_shared for entrant in contest.entrants) else jobs
    batches = enumerate(_batch_sizes(contest, gradual))
    for part in in_parallel(lambda batch: _run(contest, *batch, progress), batches, jobs, progress):
        total = part if total is None else total + part
        yield total


def last(results: Iterable[_Result]) -> _Result:
    return deque(results, maxlen=1)[0]


def _batch_sizes(contest: Contest, gradual: bool) -> Iterator[int]:
    """Fixed by the contest alone. They are of equal size and even in number, to suit two cores."""
    left, largest, size = contest.runs, _BATCH_CELLS // contest.arms, 50
    while gradual and size < min(largest, left):
        yield size
        left, size = left - size, 3 * size
    count = 2 * math.ceil(left / (2 * largest)) if left > largest / 2 else 1
    yield from (len(range(index, left, count)) for index in range(count))


def _stops(horizon: int) -> Ints:
    evenly = np.arange(1, _CURVE_POINTS + 1) * horizon / _CURVE_POINTS
    return np.unique(np.ceil(evenly).astype(np.intp))


def _run(contest: Contest, number: int, runs: int, progress: Progress) -> Results:
    seed, stops = (contest.seed, number), _stops(contest.horizon).tolist()
    means = contest.draw_means(stream_for(seed, MEANS), runs)
    distinct = means if contest.prior else means[:, :1]
    gaps = distinct.max(axis=0) - distinct
    best = (gaps == 0).astype(float)
    players = [entrant.player() for entrant in contest.entrants]
    regret, share = [], []
    for ledgers in play_batch(players, means, contest.sigma, stops, seed, progress):
        regrets = weighted_pulls(ledgers, gaps)
        regret.append(RunningMean.of(regrets))
        share.append(RunningMean.of(weighted_pulls(ledgers, best / ledgers[0].played)))
    differences = RunningMean.stacked([RunningMean.of(regrets - other) for other in regrets])
    return Results(contest, RunningMean.stacked(regret), RunningMean.stacked(share), differences)
