"""A deal's place at a table of the tour or in a daily deal. Its game's event spells it out."""

import re
from dataclasses import dataclass, replace
from datetime import date

DAILY = "daily"
_TOUR = re.compile(r"tour-(?P<table>[a-z-]+)-(?P<seed>\d+)-(?P<number>[1-9])of(?P<deals>[1-9])")
_DAILY = re.compile(r"daily-(?P<day>\d{4}-\d\d-\d\d)(?:-(?P<number>[1-9])of(?P<deals>[1-9]))?")


@dataclass(frozen=True)
class Seat:
    table: str
    seed: int
    number: int
    deals: int

    @classmethod
    def of_the_day(cls, day: date, deals: int) -> "Seat":
        return cls(DAILY, int(f"{day:%Y%m%d}"), 1, deals)

    @property
    def day(self) -> date | None:
        return date.fromisoformat(f"{self.seed:08}") if self.table == DAILY else None

    @property
    def event(self) -> str:
        sitting = f"{DAILY}-{self.day}" if self.day else f"tour-{self.table}-{self.seed}"
        return sitting if self.deals == 1 else f"{sitting}-{self.number}of{self.deals}"

    @property
    def is_last(self) -> bool:
        return self.number == self.deals

    def at(self, number: int) -> "Seat":
        return replace(self, number=number)


def seat_of(event: str) -> Seat | None:
    """A daily deal with no number was a single deal."""
    if not (named := _TOUR.fullmatch(event) or _DAILY.fullmatch(event)):
        return None
    number, deals = int(named["number"] or 1), int(named["deals"] or 1)
    if named.re is _TOUR:
        seat = Seat(named["table"], int(named["seed"]), number, deals)
        return seat if number <= deals and seat.table != DAILY else None
    try:
        seat = Seat.of_the_day(date.fromisoformat(named["day"]), deals).at(number)
    except ValueError:
        return None
    return seat if number <= deals else None
