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
    is_introduction: bool = False
    """Its first deal repays a look, so that a newcomer's curiosity is not punished."""

    @property
    def length(self) -> int:
        return self.deals or len(self.kinds)


_FIRST = Kind(True, 0.2, 16, 4, (0.56, 0.61))
_FIRST_HIGH = Kind(False, 0.2, 16, 4, (0.95, 1.0))
_OLD = Kind(True, 0.25, 24, 12, (0.58, 0.63))
_OLDER = Kind(True, 0.25, 40, 16, (0.63, 0.68))
_TOO_GOOD = Kind(False, 0.25, 20, 12, (0.9, 0.95))
_LONG_SHOT = Kind(True, 0.1, 100, 12, (0.825, 0.845))
_SHORT_SHOT = replace(_LONG_SHOT, look_pays=False, horizon=7)
_LAST_ORDERS = Kind(False, 0.25, 3, 12, (0.72, 0.76))
_ALL_NIGHT = Kind(True, 0.25, 50, 12, (0.66, 0.7))
_BAD_CARD = Kind(True, 0.4, 40, 20, (0.57, 0.61), 1, (0.2, 0.3))
_BAD_CARDS = Kind(False, 0.4, 30, 20, (0.64, 0.68), 10, (0.2, 0.28))
_FOG = Kind(True, 0.6, 50, 24, (0.52, 0.56), 3, (0.25, 0.33))
_THICK_FOG = Kind(False, 1.0, 20, 50, (0.74, 0.78))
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
        is_introduction=True,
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
        "The better your favourite, the longer the shot, and the more rounds a look needs to pay.",
        (_TOO_GOOD, _LONG_SHOT, _SHORT_SHOT, _LONG_SHOT),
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
        "Noisy cards rule little out, but in thick fog a few more would teach too little to pay.",
        (_FOG, _CLEAR, _FOG, _THICK_FOG),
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
_HARDEST = (_LONG_SHOT, _FOG, _BAD_CARD, _OPEN_CALL, _THICK_FOG, _LAST_ORDERS, _SHORT_SHOT)
_THE_RULE = "Look when the other arm may be better, a look can tell, and there is time to profit."
TABLES = (
    *_LESSONS,
    Table("final", "The final", "Anything can come up.", _THE_RULE, _HARDEST, deals=5),
)
DAILY_TABLE = Table("daily", "Daily deal", "Everyone gets these today.", _THE_RULE, _EVERY_KIND, 3)
