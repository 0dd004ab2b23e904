"""What the checker concludes about a claim."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from regretlab.errors import InputError
from regretlab.notation.tree import Tree

Point = dict[str, float]


class Verdict(StrEnum):
    START = auto()
    HOLDS = auto()
    """No counterexample was found."""
    FAILS = auto()
    UNDEFINED = auto()
    UNCHECKED = auto()
    UNREAD = auto()


class Cause(Enum):
    """Why a claim does not hold."""

    SIDES_DIFFER = auto()
    SIDES_TIE = auto()
    ATTAINED_ELSEWHERE = auto()
    ROUNDED_CONSTANT = auto()
    ONLY_SAME_DISTRIBUTION = auto()
    ONLY_FIRST_TRUE = auto()
    ONLY_SECOND_TRUE = auto()
    EDGES_DIFFER = auto()
    """Two inequalities differ only where their sides are equal."""
    OTHER_LIMIT = auto()
    GROWS_FASTER = auto()
    GROWS_SLOWER = auto()
    NEGATIVE_ROOT = auto()
    ZERO_DIVISOR = auto()
    TOO_WILD = auto()
    TOO_CLOSE = auto()
    TOO_SLOW = auto()


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    cause: Cause | None = None
    point: Point | None = None
    values: tuple[str, str] = ("", "")
    """Of the two sides at the point, with enough digits to tell them apart."""
    beyond: tuple[str, Tree] | None = None
    """A symbol of the counterexample whose value no float can hold, and that value."""
    rounded: bool = False
    """The fault lies at an irrational point, close to the one given."""
    near_miss: bool = False
    """The sides differ by under 1%."""

    @property
    def sound(self) -> bool:
        return self.verdict in (Verdict.START, Verdict.HOLDS)


HOLDS, STARTS = Finding(Verdict.HOLDS), Finding(Verdict.START)


class OutOfReach(InputError):
    """A line means something, but in notation that the checker does not take up."""


class Unchecked(Exception):
    """A claim is beyond the checker. The message says what it would need."""
