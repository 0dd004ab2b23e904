"""Each table's idea, and the kinds of deal that ask for it. It needs no numpy.

The ranges keep each kind well to one side: a look either clearly pays or clearly does not.
"""

from dataclasses import dataclass, replace

Span = tuple[float, float]


@dataclass(frozen=True)
class Kind:
    """The favourite is the arm whose free cards are the better."""

    look_pays: bool
    sigma: float
    horizon: int
    favourite: int
    favourite_mean: Span
    other: int = 0
    other_mean: Span = (0, 0)


@dataclass(frozen=True)
class Table:
    id: str
    title: str
    question: str
    idea: str
    """It is told after the table has been played."""
    kinds: tuple[Kind, ...]
    deals: int = 0
    """How many of its kinds are dealt, if not all."""

    @property
    def length(self) -> int:
        return self.deals or len(self.kinds)


_FIRST = Kind(True, 0.2, 16, 4, (0.56, 0.61))
_FIRST_HIGH = Kind(False, 0.2, 16, 4, (0.95, 1.0))
_OLD = Kind(True, 0.25, 24, 12, (0.58, 0.63))
_OLDER = Kind(True, 0.25, 40, 16, (0.63, 0.68))
_TOO_GOOD = Kind(False, 0.25, 20, 12, (0.9, 0.95))
_LAST_ORDERS = Kind(False, 0.25, 3, 12, (0.72, 0.76))
_ALL_NIGHT = Kind(True, 0.25, 50, 12, (0.66, 0.7))
_BAD_CARD = Kind(True, 0.4, 40, 20, (0.57, 0.61), 1, (0.2, 0.3))
_BAD_CARDS = Kind(False, 0.4, 30, 20, (0.64, 0.68), 10, (0.2, 0.28))
_FOG = Kind(True, 0.6, 50, 24, (0.52, 0.56), 3, (0.25, 0.33))
_CLEAR = Kind(False, 0.1, 30, 24, (0.56, 0.6), 3, (0.27, 0.33))
_OPEN_CALL = Kind(True, 0.5, 50, 24, (0.53, 0.56), 3, (0.4, 0.45))
_SETTLED_CALL = Kind(False, 0.05, 30, 16, (0.59, 0.6), 12, (0.5, 0.51))

_LESSONS = (
    Table(
        "first-cards",
        "First cards",
        "One arm has shown a few cards. The other has shown none.",
        "An untried arm could be anything, so try it unless the one you know is near the top.",
        (_FIRST, _FIRST_HIGH, replace(_FIRST, horizon=24)),
    ),
    Table(
        "old-favourite",
        "The old favourite",
        "You know one arm well, and it has been good to you.",
        "A bad look costs you one card, but a good one pays in every round that is left.",
        (_OLD, _OLDER, _TOO_GOOD, _OLD),
    ),
    Table(
        "last-orders",
        "Last orders",
        "The cards look much alike each time. Watch the clock.",
        "What you learn is worth only as much as the rounds that are left to use it.",
        (
            _LAST_ORDERS,
            _ALL_NIGHT,
            replace(_LAST_ORDERS, horizon=4, favourite_mean=(0.76, 0.8)),
            _ALL_NIGHT,
        ),
    ),
    Table(
        "too-good",
        "Too good to leave",
        "The favourite is very good. Is it good enough?",
        "The better your favourite, the more a look costs and the less there is to find.",
        (_TOO_GOOD, _ALL_NIGHT, replace(_TOO_GOOD, horizon=12), _OLDER),
    ),
    Table(
        "bad-card",
        "A bad first card",
        "The other arm has had its chance, and it started badly.",
        "One bad card is bad luck, but ten are a bad arm.",
        (_BAD_CARD, _BAD_CARDS, _BAD_CARD, _BAD_CARDS),
    ),
    Table(
        "fog",
        "Fog",
        "Some cards tell you a lot, and some hardly anything.",
        "The noisier the cards, the less they have ruled out, and the more looks it takes.",
        (_FOG, _CLEAR, _FOG, _CLEAR),
    ),
    Table(
        "close-call",
        "A close call",
        "The two arms are neck and neck.",
        "A look is worth its price when the other arm could well be better, not when it is close.",
        (_OPEN_CALL, _SETTLED_CALL, _OPEN_CALL, _SETTLED_CALL),
    ),
)
_EVERY_KIND = tuple(dict.fromkeys(kind for table in _LESSONS[1:] for kind in table.kinds))
_THE_RULE = "Look when the other arm could well be better, and there is time to profit if it is."
TABLES = (
    *_LESSONS,
    Table("final", "The final", "Anything can come up.", _THE_RULE, _EVERY_KIND, deals=5),
)
DAILY_TABLE = Table("daily", "Daily deal", "Everyone gets these today.", _THE_RULE, _EVERY_KIND, 3)
