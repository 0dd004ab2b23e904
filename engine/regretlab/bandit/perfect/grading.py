"""Each move against perfect play: total regret = par + mistakes − luck."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cached_property
from itertools import groupby
from operator import itemgetter

import numpy as np

from regretlab.bandit.debrief import Debrief, Side
from regretlab.bandit.perfect.tables import Solved, solve_deal, solve_deals, solver_error
from regretlab.bandit.settings import why_ungraded
from regretlab.bandit.view import View
from regretlab.errors import InputError

_MOST_CELLS = 4_000_000  # in the tables of one batch, to bound its memory


class Mark(IntEnum):
    BEST = 0
    SLIP = 1
    ERROR = 2
    BLUNDER = 3


_LEAST_LOSS = {Mark.ERROR: 0.05, Mark.BLUNDER: 0.2}


class Fault(Enum):
    EXPLORED_TOO_LONG = "explored too long"
    GAVE_UP_TOO_SOON = "gave up too soon"
    IGNORED_THE_EVIDENCE = "ignored the evidence"


@dataclass(frozen=True)
class Mistake:
    """A run of pulls of one arm, none of them the best move. Rounds count from 1."""

    arm: int
    rounds: range
    cost: float
    worst_round: int

    @property
    def mark(self) -> Mark:
        return Mark(1 + sum(self.cost > bar for bar in _LEAST_LOSS.values()))


@dataclass(frozen=True)
class Grades:
    """One player's moves. A loss is the expected reward given up against the perfect move."""

    losses: tuple[float, ...]
    total_regret: float
    par: float
    tolerance: float
    """A loss this small may be the solver's own error."""
    arms: tuple[int, ...]

    @property
    def mistakes(self) -> float:
        return math.fsum(self.losses)

    @property
    def luck(self) -> float:
        """Its mean over deals is 0 for every policy."""
        return self.par + self.mistakes - self.total_regret

    @property
    def marks(self) -> tuple[Mark, ...]:
        bars = (self.tolerance, *_LEAST_LOSS.values())
        return tuple(Mark(sum(loss > bar for bar in bars)) for loss in self.losses)

    @cached_property
    def costliest(self) -> list[Mistake]:
        """Every mistake, the worst first."""
        mistakes = []
        moves = enumerate(zip(self.arms, map(bool, self.marks), strict=True), 1)
        for (arm, erred), run in groupby(moves, key=itemgetter(1)):
            if erred:
                losses = {round_: self.losses[round_ - 1] for round_, _ in run}
                rounds = range(min(losses), max(losses) + 1)
                worst = max(losses, key=losses.__getitem__)
                mistakes.append(Mistake(arm, rounds, math.fsum(losses.values()), worst))
        return sorted(mistakes, key=lambda mistake: -mistake.cost)

    @property
    def worth_naming(self) -> list[Mistake]:
        """Those that are more than a slip, the worst first."""
        return [mistake for mistake in self.costliest if mistake.mark > Mark.SLIP]

    def mistake_in(self, round_: int) -> Mistake | None:
        return next((mistake for mistake in self.costliest if round_ in mistake.rounds), None)


@dataclass(frozen=True)
class Grading:
    par: float
    """Perfect play's expected total regret."""
    you: Grades
    rival: Grades


def grade(debriefs: Sequence[Debrief]) -> list[Grading]:
    """Games with the same horizon, σ and opening share one solve."""
    alike = defaultdict(list)
    for index, debrief in enumerate(debriefs):
        if why := why_ungraded(debrief.settings):
            raise InputError(why)
        if len(debrief.you.arms) < debrief.settings.horizon:
            raise InputError("an unfinished game is not graded")
        alike[debrief.settings.horizon, debrief.settings.sigma, debrief.deal.opening].append(index)
    gradings = {}
    for (horizon, sigma, opening), indices in alike.items():
        for batch in np.array_split(indices, len(indices) * horizon**2 // _MOST_CELLS + 1):
            tapes = [debriefs[index].deal.tape for index in batch]
            tables = (
                solve_deals(sigma, tapes, opening)
                if tapes[1:]
                else [solve_deal(sigma, tapes[0], opening)]
            )
            for index, solved in zip(batch, tables, strict=True):
                you = grades_of(debriefs[index].you, solved, sigma)
                rival = grades_of(debriefs[index].rival, solved, sigma)
                gradings[index] = Grading(solved.par, you, rival)
    return [gradings[index] for index in range(len(debriefs))]


def grade_if_possible(debriefs: Sequence[Debrief]) -> list[Grading]:
    """The deals share their settings, so either all of them are graded or none is."""
    return [] if why_ungraded(debriefs[0].settings) else grade(debriefs)


def grades_of(side: Side, solved: Solved, sigma: float) -> Grades:
    first = np.equal(side.arms, 1)
    first_before = first.cumsum() - first
    advantage = solved.advantages[first_before, np.arange(len(first)) - first_before]
    losses = np.maximum(np.where(first, -advantage, advantage), 0) + 0.0
    tolerance = solver_error(len(solved.advantages), sigma)
    return Grades(tuple(losses.tolist()), side.total_regret, solved.par, tolerance, side.arms)


def fault_in(view: View, arm: int) -> Fault:
    """What kind of error it was to pull this arm, given that the other was better."""
    pulled, better = view.arm(arm), view.arm(3 - arm)
    if pulled.expected >= better.expected:
        return Fault.GAVE_UP_TOO_SOON
    return Fault.EXPLORED_TOO_LONG if pulled.pulls <= better.pulls else Fault.IGNORED_THE_EVIDENCE


def cost_by_fault(debrief: Debrief, grades: Grades) -> dict[Fault, float]:
    costs = dict.fromkeys(Fault, 0.0)
    for round_ in (round_ for mistake in grades.costliest for round_ in mistake.rounds):
        fault = fault_in(debrief.view_after(round_ - 1), debrief.you.arms[round_ - 1])
        costs[fault] += grades.losses[round_ - 1]
    return costs
