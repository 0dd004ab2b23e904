"""The deal that everyone gets on a date, and what may be said of it to someone yet to play."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from regretlab.bandit.debrief import Debrief
from regretlab.bandit.game import Game
from regretlab.bandit.past.saved_game import Report, SavedGame, enter, read_game
from regretlab.bandit.perfect.grading import Mark, grade
from regretlab.bandit.settings import Settings
from regretlab.notation.printing import fixed
from regretlab.store import games
from regretlab.store.streak import DAILY, Streak, streak

_GLYPHS = {Mark.BEST: "●", Mark.SLIP: "·", Mark.ERROR: "○", Mark.BLUNDER: "✗"}
_MOVES_A_GROUP = 10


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

    @cached_property
    def share(self) -> tuple[str, str, str]:
        """Only how good each move was. Arms, money and the rival's score would tell of the deal.

        It is slow, and safe in another thread.
        """
        you = grade([self.debrief])[0].you
        marks = "".join(_GLYPHS[mark] for mark in you.marks)
        groups = (marks[i : i + _MOVES_A_GROUP] for i in range(0, len(marks), _MOVES_A_GROUP))
        run = f", {self.streak.length} days in a row" * (self.streak.length > 1)
        helped = ", with help" * self.debrief.practice
        return (
            f"regretlab daily {self.debrief.event.removeprefix(DAILY)}{run}",
            " ".join(groups),
            f"{you.marks.count(Mark.BEST)} best moves of {len(marks)}; "
            f"mistakes cost {fixed(you.mistakes)}{helped}",
        )


def daily(day: date, report: Report) -> SavedGame | DailyResult:
    """There is one try. After it, only its result."""
    game = daily_game(day)
    finished = games.finished_games(game.event)
    return DailyResult.of(read_game(finished[-1])) if finished else enter(game, report)
