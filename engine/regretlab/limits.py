"""Named ranges. Flags, form fields, files and Python calls all get their message from here."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import ClassVar, TypeVar

from regretlab.errors import InputError
from regretlab.notation.numbers import parse_number, parse_whole_number

_Number = TypeVar("_Number", int, float)


@dataclass(frozen=True)
class _Range:
    KIND: ClassVar[str]

    name: str
    low: float
    high: float

    @property
    def span(self) -> str:
        return " to ".join(map(self._limit, (self.low, self.high)))

    def _limit(self, value: float) -> str:
        """Long powers of ten are written as 1e9. Whatever it gives can be typed back."""
        mantissa, _, power = f"{value:.15e}".partition("e")
        if abs(float(mantissa)) == 1 and abs(int(power)) > 4:
            return f"{float(mantissa):.0f}e{int(power)}"
        return f"{value:,.16g}" if isinstance(self, WholeRange) else f"{value:.16g}"

    @property
    def _rule(self) -> str:
        return f"{self.name} must be {self.KIND} from {self.span}"

    def _read(self, text: str, parse: Callable[[str], _Number]) -> _Number:
        try:
            return parse(text)
        except InputError as error:
            raise InputError(f"{self._rule}; {error}") from None

    def _inside(self, value: object, *, whole: bool = False) -> float:
        inside = isinstance(value, Real) and not value < self.low and value <= self.high
        if isinstance(value, Real) and inside and not (whole and value % 1):
            return float(value)
        shown = f"{value:.16g}" if isinstance(value, float) else repr(value)
        raise InputError(f"{self._rule}, not {shown:.40}")


class RealRange(_Range):
    KIND = "a number"

    def check(self, value: object) -> float:
        return self._inside(value)

    def parse(self, text: str) -> float:
        return self.check(self._read(text, parse_number))


class WholeRange(_Range):
    KIND = "a whole number"

    def check(self, value: object) -> int:
        return round(self._inside(value, whole=True))

    def parse(self, text: str) -> int:
        return self.check(self._read(text, parse_whole_number))


LARGEST = 1e12
MEAN = RealRange("a mean", -LARGEST, LARGEST)
