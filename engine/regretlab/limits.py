"""Named ranges. Flags, form fields, files and Python calls all get their message from here."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import TypeVar

from regretlab.errors import InputError
from regretlab.typed_numbers import parse_number, parse_whole_number

_Number = TypeVar("_Number", int, float)


@dataclass(frozen=True)
class _Range:
    name: str
    low: float
    high: float

    @property
    def span(self) -> str:
        return f"{self.low:,.16g} to {self.high:,.16g}"

    def _refusal(self, kind: str, value: object) -> InputError:
        shown = f"{value:.16g}" if isinstance(value, float) else repr(value)
        return InputError(f"{self.name} must be {kind} from {self.span}, not {shown:.40}")

    def _read(self, text: str, parse: Callable[[str], _Number]) -> _Number:
        try:
            return parse(text)
        except InputError as error:
            raise InputError(f"{self.name} ({self.span}): {error}") from None


class RealRange(_Range):
    def check(self, value: object) -> float:
        if isinstance(value, Real) and not value < self.low and value <= self.high:
            return float(value)
        raise self._refusal("a number", value)

    def parse(self, text: str) -> float:
        return self.check(self._read(text, parse_number))


class WholeRange(_Range):
    def check(self, value: object) -> int:
        if isinstance(value, Integral) and self.low <= int(value) <= self.high:
            return int(value)
        raise self._refusal("a whole number", value)

    def parse(self, text: str) -> int:
        return self.check(self._read(text, parse_whole_number))
