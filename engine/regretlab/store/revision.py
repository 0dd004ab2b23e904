"""What comes back on later days: costly moves, and lab steps that were guessed or revealed.

The home screen reads it, so it needs no numpy.
"""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from regretlab import clock
from regretlab.store import files
from regretlab.store.kept import Kept
from regretlab.store.records import Format

MOST_A_DAY = 5


class Position(Struct, frozen=True):
    """A game under way, as its player sees it."""

    horizon: Annotated[int, Meta(ge=1, le=200)]
    sigma: Annotated[float, Meta(ge=0.05, le=10)]
    arms: tuple[Literal[1, 2], ...]
    rewards: tuple[Annotated[float, Meta(ge=-1000, le=1000)], ...]

    def __post_init__(self) -> None:
        if not len(self.arms) == len(self.rewards) < self.horizon:
            raise ValueError("a position's moves, rewards and rounds disagree")

    @property
    def left(self) -> int:
        """Rounds, with the one to be played now."""
        return self.horizon - len(self.arms)

    def mirrored(self) -> "Position":
        arms: list[Literal[1, 2]] = [1 if arm == 2 else 2 for arm in self.arms]
        return Position(self.horizon, self.sigma, tuple(arms), self.rewards)


class Try(Struct, frozen=True):
    day: date
    right: bool


class Returning(Struct):
    tries: Annotated[list[Try], Meta(min_length=1)]
    """The first is the failure that put it here."""

    @property
    def learnt(self) -> bool:
        raise NotImplementedError


class CostlyMove(Returning):
    position: Position
    loss: float

    @property
    def rights(self) -> int:
        return sum(attempt.right for attempt in self.tries)

    @property
    def learnt(self) -> bool:
        return self.rights >= 2


class ShakyStep(Returning):
    lab: str
    step: str
    seeds: list[int]
    """Of the numbers with which it was guessed or revealed."""
    solutions: bool = True

    @property
    def learnt(self) -> bool:
        return self.tries[-1].right


class Revision(Struct):
    moves: dict[str, CostlyMove] = {}
    """By the game's file name."""
    searched: list[str] = []
    """The latest games that have been searched for such a move."""
    steps: dict[str, ShakyStep] = {}
    """By LAB/STEP."""
    labs: dict[str, str] = {}
    """The text of each of those labs that came from a file."""


REVISION_FORMAT = Format("revision", 1, Revision)
_Item = TypeVar("_Item", bound=Returning)


def kept_revision() -> Kept[Revision]:
    return Kept(files.data_folder() / "revision.json", REVISION_FORMAT, Revision())


def due(items: Mapping[str, _Item]) -> dict[str, _Item]:
    """Those last met before today, up to the day's share. Any that are under way come first."""
    today = clock.today()
    done = sum(len(item.tries) > 1 and item.tries[-1].day >= today for item in items.values())
    waiting = [key for key, item in items.items() if item.tries[-1].day < today and not item.learnt]
    waiting.sort(key=lambda key: len(items[key].tries) == 1)
    return {key: items[key] for key in waiting[: max(MOST_A_DAY - done, 0)]}
