"""What a game is played for. A stored game holds this as text, which is its `event`."""

from enum import Enum, auto

FIRST, MATCH = "first", "match"


class Occasion(Enum):
    FREE_PLAY = auto()
    WARM_UP = auto()
    MATCH = auto()
    DAILY = auto()
    TOUR = auto()
    LADDER = auto()
    """No such game is dealt, but they are among the past games."""


_BY_PREFIX = {
    FIRST: Occasion.WARM_UP,
    MATCH: Occasion.MATCH,
    "daily": Occasion.DAILY,
    "tour": Occasion.TOUR,
    "rung": Occasion.LADDER,
    "ladder": Occasion.LADDER,
}


def occasion_of(event: str) -> Occasion:
    return _BY_PREFIX.get(event.partition("-")[0], Occasion.FREE_PLAY)
