"""What every step has. Its text may have {formulas} in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, ClassVar

from msgspec import field

from regretlab.errors import InputError
from regretlab.labs.steps.prompts import Prompt
from regretlab.labs.variant import Staging, Variant
from regretlab.labs.work import Attempt, StepWork
from regretlab.store.sealed import only
from regretlab.store.toml_files import Words

WITHHELD = "key withheld"
"""The field that reading a pack adds to a step that came without its key."""
_MOST_ATTEMPTS = 100  # past these only the last is marked, to bound the time that a file can take


class Grasp(Enum):
    """How a step came to be done."""

    OPEN = auto()
    OWN = auto()
    GUESSED = auto()
    REVEALED = auto()

    @property
    def shaky(self) -> bool:
        return self in (Grasp.GUESSED, Grasp.REVEALED)


class Off(Enum):
    """Where a wrong answer is off, when it is no slip that the author has named."""

    DIGITS = auto()
    ROUNDED_CONSTANT = auto()
    SIGN = auto()
    FACTOR = auto()
    POWER = auto()
    ONE_POWER = auto()
    ONE_FACTOR = auto()
    FIRST_LINE = auto()
    SECOND_LINE = auto()
    LATER_LINE = auto()


@dataclass(frozen=True)
class Advice:
    off: Off
    at: str | int = ""
    """The symbol to look at, or how many lines are in place."""


@dataclass(frozen=True)
class Verdict:
    right: bool
    """Text that was read and a prediction that was made are both right."""
    says: str = ""
    """The author's own remark on this answer."""
    slip: str = ""
    """The name of a known error."""
    advice: Advice | None = None
    too_rough: bool = False
    """It is near enough, but its one digit does not show that the student had the value."""


@dataclass(frozen=True)
class StepResult:
    """One step's attempts, up to the first that is right."""

    marked: list[tuple[Attempt, Verdict]]
    hints: int
    misses: int = 0
    unread: tuple[Attempt, ...] = ()
    """They answered an earlier form of the step."""
    worth: float = 1
    """The share of the step's mark that a right answer still earns."""
    saw_solution: bool = False

    @property
    def share(self) -> float:
        return self.worth if self.done else 0

    @property
    def too_rough(self) -> bool:
        return any(verdict.too_rough for _, verdict in self.marked[-1:])

    @property
    def done(self) -> bool:
        return bool(self.marked) and self.marked[-1][1].right

    @property
    def wrong(self) -> int:
        return len(self.marked) - self.done + self.misses

    @property
    def adrift(self) -> bool:
        """Whether it was answered, but no answer fits it any more."""
        return bool(self.unread and not self.marked)

    @property
    def last(self) -> Attempt:
        return self.marked[-1][0] if self.marked else Attempt()


class Step(Staging, frozen=True, kw_only=True, tag_field="kind"):
    SHOWN: ClassVar[tuple[str, ...]] = ()
    """The fields of its own kind that a student needs, and that give nothing away."""

    text: Words
    claims: tuple[str, ...] = ()
    """What the text asserts, as conditions that `lab check` tests."""
    withheld: bool = field(name=WITHHELD, default=False)
    """It is the question alone, so whatever can be read is recorded, and finishes it."""

    def mark(self, variant: Variant, attempt: Attempt) -> Verdict:
        """An attempt that cannot be read is an InputError, and not a wrong answer."""
        raise NotImplementedError

    def solution(self, variant: Variant) -> Attempt:
        raise NotImplementedError

    def prompt(self, variant: Variant, result: StepResult) -> Prompt | None:
        raise NotImplementedError

    @classmethod
    def sealed(cls, table: dict[str, Any]) -> dict[str, Any]:
        """Its table for a pack without answers: the question, and nothing of the key."""
        return only(table, "id", "kind", "text", "show", "sliders", "hints", *cls.SHOWN)

    def check_is_readable(self, variant: Variant, attempt: Attempt) -> None:
        """Raise InputError for what is no answer to the question. It must not need the key."""
        self.mark(variant, attempt)

    def judged(self, variant: Variant, attempt: Attempt) -> Verdict:
        if self.withheld:
            self.check_is_readable(variant, attempt)
            return Verdict(True)
        return self.mark(variant, attempt)

    def worth_after(self, picks: Sequence[Attempt]) -> float:
        """The share of the mark that is left once these options have been tried."""
        return 1

    def recorded(self, attempt: Attempt) -> Attempt:
        """Put an answer to the sealed step in a form that the whole step reads the same way."""
        return attempt

    def carried_over(self, earlier: "Step", attempt: Attempt) -> Attempt:
        """Restate an answer that was given to an earlier form of this step."""
        return attempt

    def in_words(self, variant: Variant, attempt: Attempt) -> str:
        return attempt.text.strip()

    def grasp(self, result: StepResult, *, solutions: bool) -> Grasp:
        return Grasp.OWN if result.done else Grasp.OPEN

    def faults(self, variant: Variant) -> Iterator[str]:
        """Yield its author's mistakes. One that leaves nothing to check may be raised instead."""
        if self.show and self.show.played:
            yield 'kind: a step in which the student plays a game must be a "goal"'

    def texts(self) -> Iterator[tuple[str, str]]:
        """Each field that may have formulas in it, with its text."""
        yield "text", self.text

    def result(self, variant: Variant, work: StepWork | None) -> StepResult:
        work, marked, unread = work or StepWork(), [], []
        attempts = work.attempts[-1:] if self.withheld else work.attempts
        for attempt in attempts[:_MOST_ATTEMPTS] + attempts[_MOST_ATTEMPTS:][-1:]:
            try:
                verdict = self.judged(variant, attempt)
            except InputError:
                unread.append(attempt)
                continue
            if verdict.too_rough and work.earlier:
                verdict = Verdict(True)
            marked.append((attempt, verdict))
            if verdict.right:
                break
        worth = 0 if work.saw_solution else self.worth_after(work.picked)
        return StepResult(marked, work.hints, work.misses, tuple(unread), worth, work.saw_solution)


class Text(Step, frozen=True, kw_only=True, tag="text"):
    def mark(self, variant: Variant, attempt: Attempt) -> Verdict:
        return Verdict(True)

    def solution(self, variant: Variant) -> Attempt:
        return Attempt()

    def prompt(self, variant: Variant, result: StepResult) -> None:
        return None


class Question(Step, frozen=True, kw_only=True):
    """A step that is marked."""

    FAIR_MISSES: ClassVar[int] = 2
    """After more wrong tries than this, a right one counts as a guess."""
    hints: tuple[Words, ...] = ()
    working: str = field(name="solution", default="")
    explain: str = ""

    def grasp(self, result: StepResult, *, solutions: bool) -> Grasp:
        if result.done and solutions and result.hints > len(self.hints) and self.has_solution:
            return Grasp.REVEALED
        if result.done and result.wrong > self.FAIR_MISSES:
            return Grasp.GUESSED
        return super().grasp(result, solutions=solutions)

    @property
    def has_solution(self) -> bool:
        return True

    def advice(self, variant: Variant, attempt: Attempt) -> Advice | None:
        """Say where a wrong attempt is off. It may be slow, because marking never asks."""
        return None

    def worked(self, variant: Variant) -> str:
        """The working and the answer, which are given as the last hint."""
        return f"{variant.scope.text(self.working)} {self.give_away(variant)}".strip()

    def give_away(self, variant: Variant) -> str:
        return f"The answer is: {self.in_words(variant, self.solution(variant))}"

    def texts(self) -> Iterator[tuple[str, str]]:
        yield from (*super().texts(), ("explain", self.explain), ("solution", self.working))
        yield from ((f"hints {i}", hint) for i, hint in enumerate(self.hints, 1))
