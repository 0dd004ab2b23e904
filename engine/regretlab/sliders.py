"""Controls as data: sliders with a fixed set of stops, and families of choices tuned by them."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, TypeVar

from regretlab.errors import InputError
from regretlab.notation.numbers import parse_number
from regretlab.notation.printing import figure

_Made = TypeVar("_Made", covariant=True)
_ROUND_DIGITS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


@dataclass(frozen=True)
class Slider:
    name: str
    stops: tuple[float, ...]
    start: float
    link: str = ""
    """What leads from its name to its value on a screen, as in `atom 1 at`."""

    @classmethod
    @lru_cache(maxsize=256)
    def even(cls, name: str, low: float, high: float, step: float, start: float) -> "Slider":
        count = math.floor((high - low) / step + 1e-9)
        return cls(name, tuple(_tidy(low + step * i) for i in range(count + 1)), start)

    @classmethod
    @lru_cache(maxsize=256)
    def widening(
        cls, name: str, low: float, high: float, start: float, *, whole: bool = False
    ) -> "Slider":
        """Ten round stops to each power of ten."""
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        stops = (_tidy(digit * 10.0**power) for power in powers for digit in _ROUND_DIGITS)
        kept = (stop for stop in stops if low <= stop <= high and not (whole and stop % 1))
        return cls(name, tuple(kept), start)

    def typed(self, text: str) -> int:
        """The index of the stop for a typed value. One beyond the ends is refused."""
        value, (low, *_, high) = parse_number(text), sorted(self.stops)
        if not low - 1e-9 <= value <= high + 1e-9:
            raise InputError(f"{self.name} runs from {figure(low, 6)} to {figure(high, 6)}")
        return self.nearest(value)

    def stepped(self, value: float, steps: int) -> float:
        """The stop that lies so many on from a value, or else the one at that end."""
        return self.stops[min(max(self.nearest(value) + steps, 0), len(self.stops) - 1)]

    def nearest(self, value: float) -> int:
        """The index of the stop closest to a value."""
        distances = [abs(stop - value) for stop in self.stops]
        return distances.index(min(distances))


@dataclass(frozen=True, eq=False)
class Family(Generic[_Made]):
    """One kind of thing to choose, made from the values of its sliders or from typed text."""

    make: Callable[..., _Made]
    sliders: tuple[Slider, ...] = ()
    name: str = ""
    about: str = ""
    stored_as: str = ""
    """A template for the text that a saved file holds."""
    example: str | None = None
    """If there is one, the choice is typed, and this is the text that it starts with."""
    echo: Callable[[str], str] = str

    def at(self, *values: float | str) -> "Selection[_Made]":
        return Selection(self, values)

    @property
    def start(self) -> "Selection[_Made]":
        starts = (slider.start for slider in self.sliders)
        return self.at(self.example) if self.example else self.at(*starts)

    def starting_at(self, *starts: float) -> "Family[_Made]":
        moved = zip(self.sliders, starts, strict=True)
        return replace(self, sliders=tuple(replace(slider, start=x) for slider, x in moved))

    def restored(self, stored: str) -> "Selection[_Made] | None":
        """The selection that is stored as this text, if any is."""
        typed, count = self.example is not None, len(self.start.values)
        pattern = re.escape(self.stored_as.format(*(f"<{i}>" for i in range(count))))
        for i in range(count):
            part = ".+" if typed else r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?"
            pattern = pattern.replace(f"<{i}>", f"(?P<p{i}>{part})", 1)
            pattern = pattern.replace(f"<{i}>", f"(?P=p{i})")
        if not (matched := re.fullmatch(pattern, stored)):
            return None
        parts = [matched[f"p{i}"] for i in range(count)]
        return self.at(*(parts if typed else map(float, parts)))


@dataclass(frozen=True)
class Selection(Generic[_Made]):
    family: Family[_Made]
    values: tuple[float | str, ...]

    @property
    def made(self) -> _Made:
        return self.family.make(*self.values)

    @property
    def is_in_range(self) -> bool:
        turned = zip(self.family.sliders, self.values, strict=False)
        return all(min(dial.stops) <= float(value) <= max(dial.stops) for dial, value in turned)

    @property
    def stored(self) -> str:
        texts = (x if isinstance(x, str) else f"{x:.12g}" for x in self.values)
        return self.family.stored_as.format(*texts)


def _tidy(value: float) -> float:
    return round(value, 10) + 0.0
