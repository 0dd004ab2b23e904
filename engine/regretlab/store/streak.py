"""Days in a row on which the daily deal was finished. It needs no numpy."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path

from regretlab import clock
from regretlab.store import games
from regretlab.store.seats import seat_of

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Streak:
    length: int
    """It stands until a whole day has gone by unplayed."""
    today: date
    played: frozenset[date]

    @property
    def played_today(self) -> bool:
        return self.today in self.played


def streak(events: Mapping[str, Path] | None = None) -> Streak:
    """`events` saves listing the finished games again."""
    days = {}
    for event, path in (games.finished_events() if events is None else events).items():
        if (seat := seat_of(event)) and seat.day and seat.is_last:
            days[seat.day] = path
    now, length = clock.now(), 0
    later_day, later_path = now.date(), None
    # A flight west can put today before a day that has been played.
    for day in sorted((day for day in days if day <= now.date() + _DAY), reverse=True):
        if later_day - day > _DAY:
            later = games.started(later_path) if later_path else now
            if not _lost_in_flight(games.started(days[day]), later):
                break
        length, later_day, later_path = length + 1, day, days[day]
    return Streak(length, now.date(), frozenset(days))


def _lost_in_flight(earlier: datetime | None, later: datetime | None) -> bool:
    """Whether the date between them was skipped by a change of time zone, not by the player."""
    if not (earlier and later) or earlier.utcoffset() == later.utcoffset():
        return False
    zones = earlier.tzinfo, later.tzinfo
    return any(later.astimezone(z).date() - earlier.astimezone(z).date() <= _DAY for z in zones)
