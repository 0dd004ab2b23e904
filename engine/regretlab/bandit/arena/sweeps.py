"""Regret against the gap, and worst-case regret against the horizon.

In both, the last arm is better than all the others by Δ, and the means are centred on ½.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from regretlab.arrays import Floats
from regretlab.bandit.arena.batch import RunningMean, play_batch, weighted_pulls
from regretlab.bandit.arena.contest import Contest
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.perfect.induction import MOST_ROUNDS, SOLVED_SIGMA
from regretlab.bandit.perfect.tables import par
from regretlab.bandit.theory.rates import fitted_slope
from regretlab.errors import InputError

GAPS = np.array([0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.55, 0.75, 1])
HORIZONS = (25, 50, 100, 200, 500, 1000, 3000, 10_000)
FITTED_FROM = 100

_RUNS_PER_GAP = (30, 120, 350, 500)  # in each pass
_LONG, _RUNS_IF_LONG = 2000, 150


@dataclass(frozen=True, eq=False)
class Sweep:
    """Total pseudo-regret. NaN where a policy cannot play that horizon."""

    contest: Contest
    by_horizon: dict[int, RunningMean]  # (policies, gaps)
    pars: dict[int, float]

    @property
    def horizons(self) -> Floats:
        return np.array(list(self.by_horizon), dtype=float)

    @property
    def worst_average_regret(self) -> Floats:
        """(policies, horizons): the largest mean over the gaps, per round."""
        totals: Floats = np.array([regret.mean.max(axis=1) for regret in self.by_horizon.values()])
        return totals.T / self.horizons

    @property
    def slopes(self) -> list[float]:
        late = self.horizons >= FITTED_FROM
        return [fitted_slope(self.horizons[late], row[late]) for row in self.worst_average_regret]


def sweep_of(contest: Contest, horizons: Sequence[int], progress: Progress) -> Generator[Sweep]:
    """Ever sharper, over several passes. Across several horizons, par is solved where it can be."""
    tasks = [
        (number, max(round(runs * 2 / contest.arms), 2), horizon)
        for number, runs, horizon in _passes(horizons)
    ]
    progress.total = len(GAPS) * sum(runs * horizon for _, runs, horizon in tasks)
    solved = contest.arms == 2 and SOLVED_SIGMA.low <= contest.sigma <= SOLVED_SIGMA.high
    parts: dict[int, RunningMean] = {}
    pars: dict[int, float] = {}
    for number, runs, horizon in tasks:  # on arrays this small, two threads are slower than one
        regret = _run(contest, number, runs, horizon, progress)
        parts[horizon] = parts[horizon] + regret if horizon in parts else regret
        if number == 1 and solved and len(horizons) > 1 and horizon <= MOST_ROUNDS:
            pars[horizon] = par(horizon, contest.sigma)
        yield Sweep(contest, dict(parts), dict(pars))


def _passes(horizons: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Each one's number, runs and horizon. Log axes need fewer runs, and long games fewest."""
    several = len(horizons) > 1
    for number, runs in enumerate(_RUNS_PER_GAP[:3] if several else _RUNS_PER_GAP):
        for horizon in horizons:
            if not (several and horizon > _LONG):
                yield number, runs, horizon
            elif number == 1:
                yield number, _RUNS_IF_LONG, horizon


def _run(contest: Contest, number: int, runs: int, horizon: int, progress: Progress) -> RunningMean:
    gaps = np.zeros((contest.arms, len(GAPS) * runs))
    gaps[:-1] = GAPS.repeat(runs)
    able = {}
    for row, entrant in enumerate(contest.entrants):
        with suppress(InputError):
            entrant.check(horizon, contest.sigma, contest.arms)
            able[row] = entrant
    regrets = np.full((len(contest.entrants), len(GAPS) * runs), np.nan)
    if able:
        means, seed = (1 + gaps[0]) / 2 - gaps, (contest.seed, number, horizon)
        policies = [entrant.player() for entrant in able.values()]
        (ledgers,) = play_batch(policies, means, contest.sigma, [horizon], seed, progress)
        regrets[list(able)] = weighted_pulls(ledgers, gaps)
    return RunningMean.of(regrets.reshape(-1, len(GAPS), runs))
