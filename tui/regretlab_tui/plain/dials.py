"""Sliders, set by typing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from regretlab.errors import InputError, quoted
from regretlab.notation.printing import figure
from regretlab.notation.scanner import in_ascii
from regretlab.sliders import Slider


class Dials:
    def __init__(self, sliders: Sequence[Slider], values: Sequence[float] | None = None) -> None:
        names = [dial.name for dial in sliders]
        self.sliders = list(sliders)
        for index, name in enumerate(names):
            if names.count(name) > 1:
                number = names[: index + 1].count(name)
                self.sliders[index] = replace(sliders[index], name=f"{name} {number}")
        starts = values or [dial.start for dial in sliders]
        self.values = [dial.stops[dial.nearest(x)] for dial, x in zip(sliders, starts, strict=True)]

    @property
    def how(self) -> str:
        if len(self.sliders) < 2:
            return "".join(f"Type a value for {dial.name}" for dial in self.sliders)
        return f"Type a control's number and a value, as in 1 = {figure(self.values[0], 6)}"

    def __str__(self) -> str:
        pairs = zip(self.sliders, self.values, strict=True)
        return ", ".join(f"{dial.name} = {figure(value, 6)}" for dial, value in pairs)

    def listed(self) -> list[str]:
        lines = [
            f"{dial.name} is {figure(value, 6)}, "
            f"and runs from {figure(min(dial.stops), 6)} to {figure(max(dial.stops), 6)}."
            for dial, value in zip(self.sliders, self.values, strict=True)
        ]
        if len(lines) == 1:
            return lines
        return [f"Control {number}: {line}" for number, line in enumerate(lines, 1)]

    def take(self, line: str) -> list[float]:
        """Read `NAME = VALUE; …`, or a value for each slider. A fault changes nothing."""
        values, words = list(self.values), line.replace(", ", " ").split()
        if "=" in line:
            pairs = (part.partition("=") for part in line.split(";") if part.strip())
            given = {self._named(name.strip()): value for name, _, value in pairs}
        elif len(values) == 1 or len(words) == len(values):
            given = dict(enumerate([line] if len(values) == 1 else words))
        else:
            raise InputError(f"{self.how}, or help" if values else "there is nothing to set here")
        for index, text in given.items():
            values[index] = self.sliders[index].stops[self.sliders[index].typed(text)]
        self.values = values
        return values

    def _named(self, name: str) -> int:
        if re.fullmatch(r"\d\d?", name) and 1 <= int(name) <= len(self.sliders):
            return int(name) - 1
        fits = [i for i, dial in enumerate(self.sliders) if _spelt(name) in _spellings(dial.name)]
        if len(fits) != 1:
            raise InputError(f"{quoted(name)} does not name one control. {self.how}")
        return fits[0]


def _spelt(name: str) -> str:
    return " ".join(in_ascii(name).lower().split())


def _spellings(name: str) -> set[str]:
    return {_spelt(word) for word in (name, *name.split())}
