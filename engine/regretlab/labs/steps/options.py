"""Steps that are answered by picking an option, or by putting lines in order."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from msgspec import Meta, field
from msgspec.structs import replace

from regretlab.errors import InputError
from regretlab.labs.steps.base import Advice, Off, Question, Step, StepResult, Verdict
from regretlab.labs.steps.prompts import Lines, OptionMark, Options
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt
from regretlab.notation.rewording import rewordings
from regretlab.store.toml_files import Strict, Words


class Option(Strict, frozen=True, kw_only=True):
    text: Words
    says: str = ""
    answer: bool = False
    """The right choice, the faulty line, or the prediction that comes true."""
    accept: bool = False
    """It earns the mark too, though it is not the one that a solution shows."""


_Options = Annotated[tuple[Option, ...], Meta(min_length=2, max_length=9)]
_Marks = dict[int, OptionMark]


class _Picked(Step, frozen=True, kw_only=True):
    """What the three kinds with options share."""

    FIELD: ClassVar[str] = "options"
    if TYPE_CHECKING:
        options: _Options

    @classmethod
    def sealed(cls, table: dict[str, Any]) -> dict[str, Any]:
        texts = [option["text"] for option in table[cls.FIELD]]
        if cls is Choice:  # authors tend to write the right choice first
            texts.sort()
        return super().sealed(table) | {cls.FIELD: [{"text": text} for text in texts]}

    def picking(self, index: int) -> Attempt:
        return Attempt(text=self.options[index].text, picks=(index,))

    def picked(self, attempt: Attempt) -> int:
        """Find the option by its text or, if that has been edited, by its place."""
        texts = [option.text for option in self.options]
        if attempt.text in texts:
            return texts.index(attempt.text)
        if len(attempt.picks) != 1 or attempt.picks[0] >= len(texts):
            raise InputError("choose one")
        return attempt.picks[0]

    def mark(self, variant: Variant, attempt: Attempt) -> Verdict:
        option = self.options[self.picked(attempt)]
        right = option.answer or option.accept
        return Verdict(right, variant.scope.text(option.says), "" if right else option.text)

    def worth_after(self, picks: Sequence[Attempt]) -> float:
        """Each wrong pick costs an equal share, so that trying every one earns nothing."""
        wrong = {i for i, option in enumerate(self.options) if not (option.answer or option.accept)}
        tried = set()
        for pick in picks:
            with suppress(InputError):  # the option has since been removed
                tried.add(self.picked(pick))
        return 1 - len(tried & wrong) / max(len(wrong), 1)

    def solution(self, variant: Variant) -> Attempt:
        answers = (i for i, option in enumerate(self.options) if option.answer)
        return self.picking(next(answers, 0))

    def in_words(self, variant: Variant, attempt: Attempt) -> str:
        return variant.scope.text(self.options[self.picked(attempt)].text)

    def faults(self, variant: Variant) -> Iterator[str]:
        yield from super().faults(variant)
        answers = sum(option.answer for option in self.options)
        wanted = f"{self.FIELD}: one must have answer = true, not {answers}"
        if answers > 1:
            yield f"{wanted}. For another to earn the mark too, give it accept = true"
        elif not answers and isinstance(self, Question):
            yield wanted
        if len({option.text for option in self.options}) < len(self.options):
            yield f"{self.FIELD}: two have the same text"

    def texts(self) -> Iterator[tuple[str, str]]:
        yield from super().texts()
        for i, option in enumerate(self.options, 1):
            yield f"{self.FIELD} {i}.text", option.text
            yield f"{self.FIELD} {i}.says", option.says

    def recorded(self, attempt: Attempt) -> Attempt:
        return replace(attempt, picks=())

    def carried_over(self, earlier: Step, attempt: Attempt) -> Attempt:
        if not isinstance(earlier, _Picked):
            return attempt
        before, now = ([option.text for option in step.options] for step in (earlier, self))
        return replace(attempt, text=rewordings(before, now).get(attempt.text, attempt.text))

    def _offer(self, variant: Variant, order: Iterable[int], marks: _Marks) -> Options:
        marks = dict.fromkeys(marks, OptionMark.PREDICTED) if self.withheld else marks
        texts = tuple(variant.scope.text(option.text) for option in self.options)
        return Options(texts, tuple(map(self.picking, range(len(texts)))), tuple(order), marks)

    def _tried(self, result: StepResult, right: OptionMark, wrong: OptionMark) -> _Marks:
        return {self.picked(pick): right if said.right else wrong for pick, said in result.marked}


class Prediction(_Picked, frozen=True, kw_only=True, tag="prediction"):
    options: _Options
    explain: str = ""

    def mark(self, variant: Variant, attempt: Attempt) -> Verdict:
        return Verdict(True, super().mark(variant, attempt).says)

    def surprises(self, attempt: Attempt) -> bool:
        """Whether some other option came true."""
        picked = self.picked(attempt)
        return any(option.answer for i, option in enumerate(self.options) if i != picked)

    def prompt(self, variant: Variant, result: StepResult) -> Options:
        marks = self._tried(result, OptionMark.PREDICTED, OptionMark.PREDICTED)
        for index, option in enumerate(self.options):
            if result.done and option.answer:
                marks.setdefault(index, OptionMark.HAPPENED)
        # Once the scene is shown, the options that no longer matter make room for it.
        kept = marks if marks and self.show else range(len(self.options))
        return self._offer(variant, kept, marks)

    def texts(self) -> Iterator[tuple[str, str]]:
        yield from (*super().texts(), ("explain", self.explain))


class Choice(_Picked, Question, frozen=True, kw_only=True, tag="choice"):
    FAIR_MISSES: ClassVar[int] = 0
    options: _Options

    def prompt(self, variant: Variant, result: StepResult) -> Options:
        order = variant.shuffled(self, len(self.options))
        kept = [self.picked(result.last)] if result.done and self.show else order
        return self._offer(variant, kept, self._tried(result, OptionMark.RIGHT, OptionMark.WRONG))


class WrongLine(_Picked, Question, frozen=True, kw_only=True, tag="wrong-line"):
    FIELD: ClassVar[str] = "lines"
    FAIR_MISSES: ClassVar[int] = 0
    options: _Options = field(name="lines")

    def prompt(self, variant: Variant, result: StepResult) -> Options:
        marks = self._tried(result, OptionMark.FAULTY, OptionMark.SOUND)
        return self._offer(variant, range(len(self.options)), marks)

    def in_words(self, variant: Variant, attempt: Attempt) -> str:
        return f"line {self.picked(attempt) + 1}"

    def give_away(self, variant: Variant) -> str:
        return f"The wrong line is {self.in_words(variant, self.solution(variant))}."


class Order(Question, frozen=True, kw_only=True, tag="order"):
    FAIR_MISSES: ClassVar[int] = 1
    lines: Annotated[tuple[Words, ...], Meta(min_length=3, max_length=9)]

    @classmethod
    def sealed(cls, table: dict[str, Any]) -> dict[str, Any]:
        return super().sealed(table) | {"lines": sorted(table["lines"])}

    def mark(self, variant: Variant, attempt: Attempt) -> Verdict:
        if len(order := self.order_in(attempt)) != len(self.lines):
            raise InputError("place every line first")
        if (sound := _in_place(order)) == len(self.lines):
            return Verdict(True)
        off = {0: Off.FIRST_LINE, 1: Off.SECOND_LINE}.get(sound, Off.LATER_LINE)
        return Verdict(False, advice=Advice(off, sound))

    def recorded(self, attempt: Attempt) -> Attempt:
        return _by_text(self.lines[line] for line in attempt.picks)

    def carried_over(self, earlier: Step, attempt: Attempt) -> Attempt:
        if attempt.picks or not isinstance(earlier, Order):
            return attempt
        reworded = rewordings(earlier.lines, self.lines)
        placed = (earlier.lines[line] for line in earlier.order_in(attempt))
        return _by_text(reworded.get(line, line) for line in placed)

    def order_in(self, attempt: Attempt) -> tuple[int, ...]:
        places = {_quoted(line): place for place, line in enumerate(self.lines)}
        named = (places[line] for line in attempt.text.split("\n") if line in places)
        return attempt.picks or tuple(named)

    def solution(self, variant: Variant) -> Attempt:
        return Attempt(picks=tuple(range(len(self.lines))))

    def prompt(self, variant: Variant, result: StepResult) -> Lines:
        texts, last = tuple(map(variant.scope.text, self.lines)), self.order_in(result.last)
        if sorted(last) == list(range(len(texts))):
            return Lines(texts, last, len(last) if result.done else _in_place(last))
        return Lines(texts, tuple(variant.shuffled(self, len(texts))), 0)

    def in_words(self, variant: Variant, attempt: Attempt) -> str:
        return "the order " + ", ".join(str(line + 1) for line in self.order_in(attempt))

    def give_away(self, variant: Variant) -> str:
        return "The lines are now in order."

    def faults(self, variant: Variant) -> Iterator[str]:
        yield from super().faults(variant)
        if len(set(self.lines)) < len(self.lines):
            yield "lines: two have the same text"

    def texts(self) -> Iterator[tuple[str, str]]:
        yield from super().texts()
        yield from ((f"lines {i}", line) for i, line in enumerate(self.lines, 1))


def _quoted(line: str) -> str:
    return json.dumps(line, ensure_ascii=False)


def _by_text(lines: Iterable[str]) -> Attempt:
    return Attempt(text="\n".join(map(_quoted, lines)))


def _in_place(picks: tuple[int, ...]) -> int:
    """How many lines at the start of a proof are where they belong."""
    return next((place for place, line in enumerate(picks) if line != place), len(picks))
