"""Finished games in brief: which of them count, and what they say about the player."""

from collections.abc import Iterable, Sequence
from datetime import datetime

import msgspec

from regretlab.bandit.game import Game
from regretlab.bandit.perfect.grading import Fault, cost_by_fault, grade
from regretlab.bandit.settings import why_ungraded
from regretlab.store.seats import seat_of

RECENT, _ENOUGH_OPENINGS = 20, 3


class Result(msgspec.Struct, frozen=True):
    started: datetime
    seed: int
    event: str
    graded: bool = False
    """False for practice, whose other fields are not filled in."""
    mistakes: float = 0
    rival_mistakes: float = 0
    faults: dict[Fault, float] = {}


def results_of(games: Sequence[Game]) -> list[Result]:
    debriefs = [game.debrief() for game in games]
    wanted = [not (deal.practice or why_ungraded(deal.settings)) for deal in debriefs]
    gradings = iter(grade([deal for deal, graded in zip(debriefs, wanted, strict=True) if graded]))
    results = []
    for game, debrief, graded in zip(games, debriefs, wanted, strict=True):
        result = Result(game.started, debrief.seed, game.event)
        if graded:
            grading = next(gradings)
            result = msgspec.structs.replace(
                result,
                graded=True,
                mistakes=grading.you.mistakes,
                rival_mistakes=grading.rival.mistakes,
                faults=cost_by_fault(debrief, grading.you),
            )
        results.append(result)
    return results


def that_count(results: Iterable[Result]) -> list[Result]:
    """Oldest first. Only the first game on a deal can count, and a branch of it never hides it."""
    first: dict[int, Result] = {}
    for result in sorted(results, key=lambda result: (result.started, not result.graded)):
        first.setdefault(result.seed, result)
    return [result for result in first.values() if result.graded]


def asked_to_explore(results: Sequence[Result]) -> bool:
    """From an empty table, never looking loses almost nothing, so such games hide that habit."""
    seats = [seat_of(result.event) for result in results[-RECENT:]]
    return sum(seat.deals > 1 for seat in seats if seat) >= _ENOUGH_OPENINGS


def recent_faults(results: Sequence[Result]) -> dict[Fault, float]:
    """The cost per game of each kind of error lately, the costliest first."""
    recent = results[-RECENT:]
    costs = {fault: sum(r.faults.get(fault, 0) for r in recent) / len(recent) for fault in Fault}
    return dict(sorted(costs.items(), key=lambda item: -item[1]))
