"""A sitting at a table. Each deal is a saved game, whose event says where it belongs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise

from regretlab.bandit.debrief import Debrief
from regretlab.bandit.game import Game
from regretlab.bandit.past.saved_game import Report, SavedGame, first_readable, read_game
from regretlab.bandit.perfect.grading import Grading, grade
from regretlab.bandit.tour.dealer import game_at
from regretlab.bandit.tour.stars import Score
from regretlab.bandit.tour.tables import DAILY_TABLE, TABLES, Table
from regretlab.randomness import fresh_seed
from regretlab.store import games
from regretlab.store.seats import Seat, seat_of

_TABLES = {table.id: table for table in (*TABLES, DAILY_TABLE)}


@dataclass(frozen=True)
class SittingView:
    """The deals at a table that are finished. Once they all are, it is the result."""

    table: Table
    seat: Seat
    finished: tuple[Debrief, ...]

    @property
    def practice(self) -> bool:
        return len(self.finished) < self.seat.number or any(x.practice for x in self.finished)

    @cached_property
    def gradings(self) -> list[Grading]:
        """It is slow, and safe in another thread."""
        return grade(self.finished)

    @property
    def score(self) -> Score:
        return Score(self.seat.deals, math.fsum(x.you.mistakes for x in self.gradings))

    @property
    def next_table(self) -> Table | None:
        return dict(pairwise(TABLES)).get(self.table)


class Sitting:
    """`deal` takes the actions within a deal. Only `go_on` leaves a finished one."""

    def __init__(self, deal: SavedGame) -> None:
        seat = seat_of(deal.game.event)
        assert seat
        self.deal, self.seat, self.table = deal, seat, _TABLES[seat.table]
        self._earlier = _finished_before(seat)

    @classmethod
    def begin(cls, table: Table, seed: int | None = None) -> "Sitting":
        """A chosen seed makes it practice."""
        seat = Seat(table.id, fresh_seed() if seed is None else seed, 1, table.length)
        return cls(SavedGame(game_at(table, seat, practice=seed is not None)))

    def view(self, *, with_this_deal: bool = False) -> SittingView:
        latest = [self.deal.game.debrief()] if with_this_deal else []
        return SittingView(self.table, self.seat, (*self._earlier, *latest))

    def go_on(self) -> SavedGame | SittingView:
        """Leave a deal that is finished, and give what follows: the next deal, or the result."""
        if not self.deal.view().finished:
            return self.deal
        if self.seat.is_last:
            return self.view(with_this_deal=True)
        self._earlier.append((game := self.deal.game).debrief())
        self.seat = self.seat.at(self.seat.number + 1)
        following = SavedGame(game_at(self.table, self.seat, practice=game.settings.practice))
        self.deal.leave()
        self.deal = following
        return self.deal

    def leave(self) -> None:
        """A deal that is finished hands on to the next, so that there is one to continue."""
        self.go_on()
        self.deal.leave()


def is_at_a_table(game: Game) -> bool:
    seat = seat_of(game.event)
    return bool(seat and seat.table in _TABLES and seat.deals in (1, _TABLES[seat.table].length))


def enter_table(table: Table, report: Report) -> Sitting:
    """A sitting that was left unfinished comes first."""
    return _resumed(lambda seat: seat.table == table.id, report) or Sitting.begin(table)


def next_table() -> Table:
    """The first that has not been played through, or else the last."""
    played = games.tables_played(games.finished_events())
    return next((table for table in TABLES if table.id not in played), TABLES[-1])


def table_named(table_id: str) -> Table:
    return _TABLES[table_id]


def daily(day: date, report: Report) -> Sitting | SittingView:
    """There is one try. After it, only its result."""
    for seat in _finished_seats():
        if seat.day == day and seat.is_last:
            last = read_game(games.finished_games(seat.event)[-1]).debrief()
            return SittingView(DAILY_TABLE, seat, (*_finished_before(seat), last))
    first = Seat.of_the_day(day, DAILY_TABLE.length)
    resumed = _resumed(lambda seat: seat.day == day, report)
    return resumed or Sitting(SavedGame(game_at(DAILY_TABLE, first)))


def _resumed(is_wanted: Callable[[Seat], bool], report: Report) -> Sitting | None:
    seats = ((path, seat_of(games.event_of(path.name))) for path in games.unfinished_games())
    paths = (path for path, seat in seats if seat and is_wanted(seat))
    if (saved := first_readable(paths, SavedGame.take_over, report)) and is_at_a_table(saved.game):
        return Sitting(saved)
    played = _finished_seats()
    for seat in filter(is_wanted, played):  # the program was ended between two deals
        following, table = seat.at(seat.number + 1), _TABLES[seat.table]
        if not seat.is_last and following not in played and seat.deals == table.length:
            practice = any(deal.settings.practice for deal in _finished_before(following))
            return Sitting(SavedGame(game_at(table, following, practice=practice)))
    return None


def _finished_seats() -> list[Seat]:
    return list(filter(None, map(seat_of, games.finished_events())))


def _finished_before(seat: Seat) -> list[Debrief]:
    """A deal whose file is lost is left out, which makes the sitting practice."""
    paths = (games.finished_games(seat.at(number).event) for number in range(1, seat.number))
    debriefs = (first_readable(x, lambda path: read_game(path).debrief(), str) for x in paths)
    return list(filter(None, debriefs))
