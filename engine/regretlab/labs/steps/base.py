"""What every step has. Its text may have {formulas} in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, ClassVar

from msgspec import Meta, field

from regretlab.errors import InputError
from regretlab.labs.scenes import Scene
from regretlab.labs.steps.prompts import Prompt
from regretlab.labs.variant import SliderRange, Variant
from regretlab.labs.work import Attempt, StepWork
from regretlab.store.toml_files import Id, Strict, Words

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


@dataclass(frozen=True)
class Verdict:
    right: bool
    """Text that was read and a prediction that was made are both right."""
    says: str = ""
    slip: str = ""
    """The name of a known error."""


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
    def last(self) -> Attempt:
        return self.marked[-1][0] if self.marked else Attempt()


class Step(Strict, frozen=True, kw_only=True, tag_field="kind"):
    id: Id
    text: Words
    show: Scene | None = None
    sliders: Annotated[dict[str, SliderRange], Meta(max_length=4)] = {}
    claims: tuple[str, ...] = ()
    """What the text asserts, as conditions that `lab check` tests."""

    def mark(self, variant: Variant, attempt: Attempt) -> Verdict:
        """An attempt that cannot be read is an InputError, and not a wrong answer."""
        raise NotImplementedError

    def solution(self, variant: Variant) -> Attempt:
        raise NotImplementedError

    def prompt(self, variant: Variant, result: StepResult) -> Prompt | None:
        raise NotImplementedError

    def judged(self, variant: Variant, attempt: Attempt) -> Verdict:
        """In a sealed lab, whatever can be read finishes the step."""
        verdict = self.mark(variant, attempt)
        return Verdict(True) if variant.lab.SEALED else verdict

    def recorded(self, attempt: Attempt) -> Attempt:
        """An answer to the sealed step, in a form that the whole step reads the same way."""
        return attempt

    def carried_over(self, earlier: "Step", attempt: Attempt) -> Attempt:
        """An answer to an earlier form of this step."""
        return attempt

    def in_words(self, variant: Variant, attempt: Attempt) -> str:
        return attempt.text.strip()

    def grasp(self, result: StepResult, *, solutions: bool) -> Grasp:
        return Grasp.OWN if result.done else Grasp.OPEN

    def check(self, variant: Variant) -> None:
        """Refuse an author's mistake."""
        if self.show and self.show.played:
            raise InputError('kind: a step in which the student plays a game must be a "goal"')

    def texts(self) -> Iterator[tuple[str, str]]:
        """Each field that may have formulas in it, with its text."""
        yield "text", self.text

    def result(self, variant: Variant, work: StepWork | None) -> StepResult:
        marked, unread, attempts = [], [], work.attempts if work else []
        attempts = attempts[-1:] if variant.lab.SEALED else attempts
        for attempt in attempts[:_MOST_ATTEMPTS] + attempts[_MOST_ATTEMPTS:][-1:]:
            try:
                marked.append((attempt, self.judged(variant, attempt)))
            except InputError:
                unread.append(attempt)
            if marked and marked[-1][1].right:
                break
        if not work:
            return StepResult(marked, 0)
        return StepResult(
            marked, work.hints, 0 if variant.lab.SEALED else work.misses, tuple(unread)
        )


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

    def advice(self, variant: Variant, attempt: Attempt) -> str:
        """On a wrong attempt that is no known slip. Marking never waits for it."""
        return ""

    def worked(self, variant: Variant) -> str:
        """The last hint."""
        return f"{variant.scope.text(self.working)} {self.give_away(variant)}".strip()

    def give_away(self, variant: Variant) -> str:
        return f"The answer is: {self.in_words(variant, self.solution(variant))}"

    def texts(self) -> Iterator[tuple[str, str]]:
        yield from (*super().texts(), ("explain", self.explain), ("solution", self.working))
        yield from ((f"hints {i}", hint) for i, hint in enumerate(self.hints, 1))
