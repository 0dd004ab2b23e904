"""The facts that a step may need. Algebra is none of them, so padding changes nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto


class Kind(Enum):
    GIVEN = auto()
    """What a name stands for, where the author has made that a fact."""
    LEMMA = auto()
    CHOICE = auto()
    """A value that the student has taken for a symbol."""
    FIXED = auto()
    """A value that the stage has given to a symbol."""
    DRAWS = auto()
    """x̄ is the mean of the draws."""
    TOWER = auto()
    BIAS_VARIANCE = auto()
    LINEARITY = auto()
    MOMENTS = auto()
    """What mean and variance are, whatever their values."""
    INDICATOR = auto()
    CHANCES = auto()
    SYMMETRY = auto()
    STANDARDISING = auto()
    NORMAL = auto()
    INDEPENDENCE = auto()
    """Of the draws."""
    NO_COVARIANCE = auto()
    """Two random symbols are independent."""
    SPREAD_RULES = auto()
    """How a variance shifts and scales, where that goes with a known mean."""
    MEAN = auto()
    VARIANCE = auto()
    VARIANCE_OF_THE_MEAN = auto()
    """It is taken as known, and not worked out from the draws."""
    POWERS = auto()
    DERIVATIVE = auto()
    MARKOV = auto()
    TAIL_BOUND = auto()
    SHARPER_TAIL = auto()
    """More than Φ(−z) ≤ exp(−z²/2) can give."""
    ASSUMPTION = auto()
    RANGE = auto()
    SLACK = auto()
    """What is given away is never negative."""
    EXTREME = auto()
    """No value lies beyond the supremum or the infimum."""
    CONSTANT = auto()
    """A supremum or an infimum is of what has been shown not to vary."""
    MAXIMUM = auto()
    MINIMUM = auto()
    LIMIT = auto()
    RATE = auto()
    RIVAL_TERMS = auto()
    """The limit is of the form ∞/∞ or ∞ − ∞."""
    # From one inequality to the next:
    MOVING = auto()
    SCALING = auto()
    CANCELLING = auto()
    LOGARITHM = auto()
    ROOT = auto()
    FACTORS = auto()
    # On the way to a best value:
    LEVEL = auto()
    SQUARE = auto()


@dataclass(frozen=True)
class Fact:
    kind: Kind
    about: str = ""
    """A symbol, a range or an assumption as it is written, or an author's name for the fact."""
    shown_as: str = field(default="", compare=False)
    is_named: bool = field(default=True, compare=False)
    """It counts either way, but has no name where a reader would not see it in the step."""


Facts = frozenset[Fact]
LAWS = frozenset({Kind.MEAN, Kind.VARIANCE, Kind.INDEPENDENCE})
"""What is known of a distribution. Together they count as one fact."""
ASIDES = frozenset({Kind.DRAWS, Kind.BIAS_VARIANCE, Kind.VARIANCE_OF_THE_MEAN})
ASIDES |= {Kind.INDICATOR, Kind.STANDARDISING, Kind.EXTREME, Kind.CHOICE}
ASIDES |= {Kind.NO_COVARIANCE, Kind.SPREAD_RULES, Kind.FIXED}
"""These only say how other facts are used, and are not counted."""
MOST_IN_A_STEP = 2
_ONE_AT_A_TIME = Kind.LEMMA, Kind.POWERS


def facts(*kinds: Kind) -> Facts:
    return frozenset(map(Fact, kinds))


def unnamed(used: Facts) -> Facts:
    return frozenset(replace(fact, is_named=False) for fact in used)


def kinds_in(used: Iterable[Fact]) -> set[Kind]:
    return {fact.kind for fact in used}


def count(used: Facts) -> int:
    """Count the facts as a reader would, to whom all ranges are one fact, and so are all laws."""
    kinds = kinds_in(used) - ASIDES - {Kind.SLACK}
    named = [fact for fact in used if fact.kind in (Kind.GIVEN, Kind.LEMMA)]
    return len(kinds - LAWS - kinds_in(named)) + bool(kinds & LAWS) + len(named)


@dataclass(frozen=True)
class Stride:
    """How much one step of a stage may do."""

    whole: Facts = frozenset()
    """All that the stage needs."""
    withheld: frozenset[Kind] = frozenset()

    def is_leap(self, used: Facts | None) -> bool:
        if used is None or kinds_in(used) & self.withheld or count(used) > MOST_IN_A_STEP:
            return True
        if any(sum(fact.kind is kind for fact in used) > 1 for kind in _ONE_AT_A_TIME):
            return True
        if Kind.CHOICE in kinds_in(used) and kinds_in(used) & {Kind.RANGE, Kind.SLACK}:
            return True
        whole = {fact for fact in self.whole if fact.kind not in ASIDES}
        is_several = len({Kind.MEAN if x.kind in LAWS else x for x in whole}) > 1
        return is_several and whole <= used


@dataclass(frozen=True)
class Why:
    """Why a true line holds."""

    facts: Facts | None
    """With none it is algebra. It is None if they could not be told."""
    is_leap: bool = False
    """It does too much at once for its stage."""
    withheld: frozenset[Kind] = frozenset()
    """What it uses that its stage has yet to prove."""
    miscalled: str = ""
    """The words in the student's own reason that name a fact which the step does not use."""
