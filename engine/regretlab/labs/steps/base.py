"""What every step has. Its text may have {formulas} in it."""

from collections.abc import Iterator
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

_MOST_ATTEMPTS = 100  # past these only the last is marked, to bound the time that a file can take


class Grasp(Enum):
    """How a step came to be done. It changes no mark."""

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


@dataclass(frozen=True)
class StepResult:
    """One step's attempts, up to the first that is right."""

    marked: list[tuple[Attempt, Verdict]]
    hints: int
    misses: int = 0
    unread: tuple[Attempt, ...] = ()
    """They answered an earlier form of the step."""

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

    def mark(self, variant: Variant, attempt: Attempt) -> Verdict:
        """An attempt that cannot be read is an InputError, and not a wrong answer."""
        raise NotImplementedError

    def solution(self, variant: Variant) -> Attempt:
        raise NotImplementedError

    def prompt(self, variant: Variant, result: StepResult) -> Prompt | None:
        raise NotImplementedError

    @classmethod
    def sealed(cls, table: dict[str, Any]) -> dict[str, Any]:
        """Its table for a pack without answers, where a stand-in takes the place of `answer`."""
        kept = only(table, "id", "kind", "text", "show", "sliders", "hints", *cls.SHOWN)
        return kept | {"answer": "0"} if "answer" in table else kept

    def judged(self, variant: Variant, attempt: Attempt) -> Verdict:
        """In a sealed lab, whatever can be read finishes the step."""
        verdict = self.mark(variant, attempt)
        return Verdict(True) if variant.lab.SEALED else verdict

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
        work, sealed, marked, unread = work or StepWork(), variant.lab.SEALED, [], []
        attempts = work.attempts[-1:] if sealed else work.attempts
        for attempt in attempts[:_MOST_ATTEMPTS] + attempts[_MOST_ATTEMPTS:][-1:]:
            try:
                marked.append((attempt, self.judged(variant, attempt)))
            except InputError:
                unread.append(attempt)
            if marked and marked[-1][1].right:
                break
        return StepResult(marked, work.hints, 0 if sealed else work.misses, tuple(unread))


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
