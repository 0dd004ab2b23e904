"""How far some lines have got in a stage."""

from dataclasses import dataclass
from enum import Enum, auto

from regretlab.checker.findings import Verdict
from regretlab.checker.lines import Line
from regretlab.checker.outcomes import Outcome
from regretlab.checker.settings import Setting


class Need(Enum):
    """What a stage that is not finished lacks."""

    A_START = auto()
    ANOTHER_REASON = auto()
    # On the way to the goal:
    FEWER_SYMBOLS = auto()
    A_SIMPLER_FORM = auto()
    ISOLATION = auto()
    THE_BEST_VALUE = auto()
    A_LIMIT = auto()
    THE_LIMIT_ITSELF = auto()
    A_TIGHTER_BOUND = auto()
    A_CHECK = auto()
    """The last bound cannot be compared with the goal."""
    A_WITNESS = auto()
    # The goal is reached, but with no working:
    A_STEP = auto()
    A_DERIVATIVE = auto()
    AN_INEQUALITY = auto()
    # In a proof that is checked after it is handed in:
    THE_MAIN_CHAIN = auto()
    WORKING = auto()
    A_TRUE_LAST_LINE = auto()


@dataclass(frozen=True)
class Standing:
    need: Need | None
    symbols: tuple[str, ...] = ()
    """Those that the need is about."""
    author_says: str = ""
    against: Outcome | None = None
    """The comparison with the goal, where that is what falls short."""
    lines: tuple[Line, ...] = ()
    setting: Setting | None = None
    """The one that a further line is read in."""
    thin: bool = False
    """It is done, but its steps may do no more than restate the start."""

    @property
    def done(self) -> bool:
        return self.need is None

    @property
    def lacks_only_a_step(self) -> bool:
        return self.need in (Need.A_STEP, Need.A_DERIVATIVE, Need.AN_INEQUALITY)

    @property
    def is_on_its_way(self) -> bool:
        needs = Need.FEWER_SYMBOLS, Need.A_SIMPLER_FORM, Need.ISOLATION, Need.THE_BEST_VALUE
        return self.need in needs

    @property
    def ends_in_a_refusal(self) -> bool:
        return any(not line.outcome.accepted for line in self.lines[-1:])

    @property
    def verdicts(self) -> set[Verdict]:
        return {line.outcome.verdict for line in self.lines}
