"""A deal of the ladder in play: the score around it, and what follows it."""

from dataclasses import dataclass

from regretlab.bandit.game import Game
from regretlab.bandit.modes.ladder import EVENTS, RUNGS, Attempt, Ladder
from regretlab.bandit.past.history import History
from regretlab.bandit.past.results import results_of, that_count


@dataclass(frozen=True)
class Climb:
    attempt: Attempt
    has_deal: bool
    """Whether the deal is in the attempt's score, as it is once it ends, unless it is practice."""

    @property
    def deal(self) -> int:
        scored = len(self.attempt.results)
        return scored if self.has_deal else scored + 1

    @property
    def onward(self) -> Game | Attempt:
        """The next deal, or the attempt that is over."""
        attempt = self.attempt
        return attempt if attempt.finished or attempt.rung not in RUNGS else attempt.rung.new_game()


def climb_around(game: Game, finished: bool) -> Climb:
    """It is slow, and safe in another thread."""
    counted, seed = History(EVENTS).read_all(), -1
    if finished:  # even if it could not be saved
        counted, seed = that_count([*counted, *results_of([game])]), game.debrief().seed
    attempt = Ladder(counted).holding(EVENTS[game.event], seed)
    return Climb(attempt, attempt.has_deal(seed))
