"""Sliders, set by typing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from regretlab import InputError
from regretlab.errors import quoted
from regretlab.notation.printing import figure
from regretlab.notation.scanner import in_ascii
from regretlab.sliders import Slider


class Dials:
    def __init__(self, sliders: Sequence[Slider], values: Sequence[float] | None = None) -> None:
        names = [one.name for one in sliders]
        self.sliders = [
            replace(one, name=f"{one.name} {names[: i + 1].count(one.name)}")
            if names.count(one.name) > 1
            else replace(one, name=one.name.removesuffix(" at"))
            for i, one in enumerate(sliders)
        ]
        starts = values or [one.start for one in sliders]
        self.values = [one.stops[one.nearest(x)] for one, x in zip(sliders, starts, strict=True)]

    @property
    def how(self) -> str:
        if len(self.sliders) < 2:
            return "".join(f"Type a value for {one.name}" for one in self.sliders)
        return f"Type a control's number and a value, as in 1 = {figure(self.values[0], 6)}"

    def __str__(self) -> str:
        pairs = zip(self.sliders, self.values, strict=True)
        return ", ".join(f"{one.name} = {figure(value, 6)}" for one, value in pairs)

    def listed(self) -> list[str]:
        return [
            f"{f'Control {number}: ' * (len(self.sliders) > 1)}{one.name} is {figure(value, 6)}, "
            f"and runs from {figure(min(one.stops), 6)} to {figure(max(one.stops), 6)}."
            for number, (one, value) in enumerate(zip(self.sliders, self.values, strict=True), 1)
        ]

    def take(self, line: str) -> None:
        """`NAME = VALUE`, several with semicolons, or a value for each. A fault changes nothing."""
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

    def _named(self, name: str) -> int:
        if re.fullmatch(r"\d\d?", name) and 1 <= int(name) <= len(self.sliders):
            return int(name) - 1
        found = [i for i, one in enumerate(self.sliders) if _spelt(name) in _spellings(one.name)]
        if len(found) != 1:
            raise InputError(f"{quoted(name)} does not name one control. {self.how}")
        return found[0]


def _spelt(name: str) -> str:
    return " ".join(in_ascii(name).lower().split())


def _spellings(name: str) -> set[str]:
    return {_spelt(one) for one in (name, *name.split())}
