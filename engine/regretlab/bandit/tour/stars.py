"""Stars come from mistakes, and never from money."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from regretlab.bandit.past.results import Result
from regretlab.store.seats import Seat, seat_of

MOST_STARS = 3
_MOST_A_DEAL = {3: 0.08, 2: 0.2, 1: 0.35}


@dataclass(frozen=True)
class Score:
    deals: int
    mistakes: float

    def bar(self, stars: int) -> float:
        """The most that the table's mistakes may cost, for this many stars."""
        return round(self.deals * _MOST_A_DEAL[stars], 2)

    @property
    def stars(self) -> int:
        """Judged to two decimals, as the figures are shown."""
        return sum(round(self.mistakes, 2) <= self.bar(stars) for stars in _MOST_A_DEAL)


def best_scores(counted: Iterable[Result]) -> dict[str, Score]:
    """By table, of the sittings in which every deal counts."""
    sittings: dict[Seat, dict[int, float]] = defaultdict(dict)
    for result in counted:
        if seat := seat_of(result.event):
            sittings[seat.at(1)][seat.number] = result.mistakes
    whole = [
        (seat.table, Score(seat.deals, math.fsum(mistakes.values())))
        for seat, mistakes in sittings.items()
        if len(mistakes) == seat.deals
    ]
    return dict(sorted(whole, key=lambda pair: -pair[1].mistakes))
