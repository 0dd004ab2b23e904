"""How far some lines have got in a stage."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from regretlab.checker.findings import Verdict
from regretlab.checker.lines import Line
from regretlab.checker.outcomes import Outcome
from regretlab.checker.reasons.facts import Why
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
    THE_EXACT_RATE = auto()
    A_TIGHTER_BOUND = auto()
    A_CHECK = auto()
    """The last bound cannot be compared with the goal."""
    A_WITNESS = auto()
    # The goal is reached, but with no working:
    A_STEP = auto()
    A_DERIVATIVE = auto()
    AN_INEQUALITY = auto()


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

    @property
    def done(self) -> bool:
        return self.need is None

    def excused(self) -> "Standing":
        """Return it as finished, with no leap held against it."""
        lines = (
            replace(x, why=x.why and Why(x.why.facts, miscalled=x.why.miscalled))
            for x in self.lines
        )
        return replace(self, need=None, lines=tuple(lines))

    @property
    def lacks_only_a_step(self) -> bool:
        return self.need in (Need.A_STEP, Need.A_DERIVATIVE, Need.AN_INEQUALITY)

    @property
    def undecided(self) -> bool:
        """Whether it may rest on a line that was not checked, so that a person must judge it."""
        if self.done:
            return False
        rests_on_the_unread = self.lacks_only_a_step and Verdict.UNREAD in self.verdicts
        return (
            rests_on_the_unread or Verdict.UNCHECKED in self.verdicts or self.need is Need.A_CHECK
        )

    @property
    def is_on_its_way(self) -> bool:
        needs = Need.FEWER_SYMBOLS, Need.A_SIMPLER_FORM, Need.ISOLATION, Need.THE_BEST_VALUE
        return self.need in needs

    @property
    def ends_in_a_refusal(self) -> bool:
        return any(not line.outcome.accepted for line in self.lines[-1:])

    @property
    def ends_in_a_leap(self) -> bool:
        return not self.done and any(line.why and line.why.is_leap for line in self.lines[-1:])

    @property
    def verdicts(self) -> set[Verdict]:
        return {line.outcome.verdict for line in self.lines}
