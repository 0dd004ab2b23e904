"""The deal that everyone gets on a date, and its result."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from regretlab.bandit.debrief import Debrief
from regretlab.bandit.game import Game
from regretlab.bandit.past.saved_game import Report, SavedGame, enter, read_game
from regretlab.bandit.perfect.grading import Grades, grade
from regretlab.bandit.settings import Settings
from regretlab.store import games
from regretlab.store.streak import DAILY, Streak, streak


def daily_game(day: date) -> Game:
    """Its seed is above any that a fresh game is given."""
    return Game.for_event(f"{DAILY}{day.isoformat()}", Settings(), seed=int(f"10{day:%Y%m%d}"))


@dataclass(frozen=True)
class DailyResult:
    debrief: Debrief
    streak: Streak

    @classmethod
    def of(cls, game: Game) -> "DailyResult":
        return cls(game.debrief(), streak())

    @property
    def day(self) -> str:
        return self.debrief.event.removeprefix(DAILY)

    @cached_property
    def grades(self) -> Grades:
        """It is slow, and safe in another thread."""
        return grade([self.debrief])[0].you


def daily(day: date, report: Report) -> SavedGame | DailyResult:
    """There is one try. After it, only its result."""
    game = daily_game(day)
    finished = games.finished_games(game.event)
    return DailyResult.of(read_game(finished[-1])) if finished else enter(game, report)
