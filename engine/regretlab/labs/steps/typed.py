"""What typed answers share, and the step that asks for a number."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import combinations
from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta

from regretlab.errors import InputError, located
from regretlab.labs.scope import Expression, Scope
from regretlab.labs.steps.base import Advice, Off, Question, StepResult, Verdict
from regretlab.labs.steps.prompts import Blank
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt
from regretlab.notation.formula import NUMBERS, RESERVED, Formula
from regretlab.notation.numbers import form_of, parse_number, parse_whole_number, whole_number
from regretlab.notation.printing import figure
from regretlab.notation.reader import right_hand_side
from regretlab.notation.scanner import in_ascii
from regretlab.store.toml_files import Strict, Words

_Value = TypeVar("_Value")
_TINY = 1e-13
_DEFINITION = re.compile(r"(?<![^\s(])([^\W\d]+) = \{([^{}]+)}")


class Slip(Strict, frozen=True, kw_only=True):
    answer: Expression
    name: Words
    says: str = ""
    accept: bool = False
    """It earns the mark after all."""


class Typed(Question, frozen=True, kw_only=True):
    answer: Expression = ""
    slips: tuple[Slip, ...] = ()

    def __post_init__(self) -> None:
        if self.answer == "" and not self.withheld:
            raise ValueError("it needs the field `answer`")

    def texts(self) -> Iterator[tuple[str, str]]:
        yield from super().texts()
        yield from ((f"slips {i}", slip.name + slip.says) for i, slip in enumerate(self.slips, 1))

    def _verdict(self, scope: Scope, matches: Callable[[Expression], bool]) -> Verdict:
        if matches(self.answer):
            return Verdict(True)
        for slip in self.slips:
            if matches(slip.answer):
                says = scope.text(f"{slip.name}. {slip.says}").strip()
                return Verdict(slip.accept, says, "" if slip.accept else slip.name)
        return Verdict(False)

    def _key_faults(
        self, value: Callable[[Expression], _Value], clash: Callable[[_Value, _Value], bool]
    ) -> Iterator[str]:
        """The answer and each slip must have a value, and no typed answer may match two."""
        slips = {f"slips {i}": slip.answer for i, slip in enumerate(self.slips, 1)}
        values = {}
        for field, expression in {"answer": self.answer, **slips}.items():
            try:
                values[field] = value(expression)
            except InputError as error:
                yield f"{field}: {error}"
        for first, second in combinations(values, 2):
            if clash(values[first], values[second]):
                yield f"{second}: it cannot be told from {first}"


class Number(Typed, frozen=True, kw_only=True, tag="number"):
    SHOWN: ClassVar[tuple[str, ...]] = "tolerance", "whole"
    tolerance: Annotated[float, Meta(gt=0, le=0.5)] = 0.01
    whole: bool = False

    def mark(self, variant: Variant, attempt: Attempt) -> Verdict:
        typed, form = self._read(variant, attempt.text)

        def agrees(expression: Expression) -> bool:
            answer = variant.scope.value(expression)
            if self.whole or math.isinf(answer):
                return math.isclose(typed, answer, rel_tol=1e-12)
            if typed == 0:
                return abs(answer) < _TINY and variant.is_zero(expression)
            return abs(typed - answer) <= self.tolerance * abs(answer) * (1 + 1e-9)

        verdict = self._verdict(variant.scope, agrees)
        if verdict.right and not form and _digits_in(attempt.text) == 1:
            keys = [self.answer, *(slip.answer for slip in self.slips if slip.accept)]
            if not any(math.isclose(typed, variant.scope.value(key)) for key in keys):
                return Verdict(False, advice=Advice(Off.DIGITS), too_rough=True)
        return verdict

    def check_is_readable(self, variant: Variant, attempt: Attempt) -> None:
        self._read(variant, attempt.text)

    def advice(self, variant: Variant, attempt: Attempt) -> Advice | None:
        typed, _ = self._read(variant, attempt.text)
        answer = variant.scope.value(self.answer)
        close = abs(typed - answer) <= 2 * self.tolerance * abs(answer) < math.inf
        return Advice(Off.DIGITS) if close and not self.whole else None

    def solution(self, variant: Variant) -> Attempt:
        with located("answer"):
            return Attempt(text=f"{variant.scope.value(self.answer):.15g}")

    def prompt(self, variant: Variant, result: StepResult) -> Blank:
        guide = "A whole number." if self.whole else f"To within {figure(100 * self.tolerance)}%."
        if self.withheld and not self.whole:
            guide += " Give two digits or more, unless it is exact."
        return Blank(result.last.text, guide, partial(self.echo, variant))

    def echo(self, variant: Variant, text: str) -> str:
        value, form = self._read(variant, text)
        numeral = figure(value, 9 if self.whole else 6)
        return f"{form} = {numeral}" if form else numeral

    def give_away(self, variant: Variant) -> str:
        if "{" in self.working:  # the working already ends on the figure
            return ""
        return f"The answer is {variant.scope.text(f'{{{self.answer}}}')}."

    def faults(self, variant: Variant) -> Iterator[str]:
        def clash(first: float, second: float) -> bool:
            slack = 0 if self.whole else self.tolerance * (abs(first) + abs(second))
            return first == second or abs(first - second) <= slack < math.inf

        yield from super().faults(variant)
        scope = variant.scope
        yield from self._key_faults(scope.whole if self.whole else scope.value, clash)

    def _read(self, variant: Variant, text: str) -> tuple[float, str]:
        """Its value and, unless it is a numeral, its form. It may use what the step defines."""
        try:
            return _constant(text, self.whole)
        except InputError:
            defined = self._defined(variant)
            with suppress(InputError):
                formula = Formula(right_hand_side(text, NUMBERS), defined)
                if formula.variables and math.isfinite(value := float(formula(defined))):
                    return whole_number(value, text) if self.whole else value, str(formula)
            raise

    def _defined(self, variant: Variant) -> dict[str, float]:
        """Each name that its text gives a value, as in `v = {v}`."""
        pairs = _DEFINITION.findall(self.text)
        named = {in_ascii(word).strip(): value for word, value in pairs if "φ" not in word}
        usable = (word for word in named if word.isalpha() and word.lower() not in RESERVED)
        return {word: variant.scope.value(named[word]) for word in usable}


@lru_cache(maxsize=8192)  # a class gives few different answers
def _constant(text: str, whole: bool) -> tuple[float, str]:
    return parse_whole_number(text) if whole else parse_number(text), form_of(text)


def _digits_in(numeral: str) -> int:
    """Count its digits from the first that is not 0, leaving out any exponent."""
    mantissa = re.split(r"(?<=[\d.])[eE]", right_hand_side(numeral, NUMBERS))[0]
    return len(re.sub(r"\D", "", mantissa).lstrip("0"))
