"""Choosing a rule or a prior: its kind, and then its controls."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from regretlab import InputError, parse_number
from regretlab.duel.families import DRAW, Handles
from regretlab.duel.rule_bout import RuleBout
from regretlab.notation.printing import figure
from regretlab.sliders import Family, Selection
from regretlab_tui.plain import talk
from regretlab_tui.plain.dials import Dials
from regretlab_tui.plain.talk import say

_Made = TypeVar("_Made")


class Chooser(Generic[_Made]):
    def __init__(
        self,
        families: Sequence[Family[_Made]],
        start: Selection[_Made] | None = None,
        bout: RuleBout | None = None,
    ) -> None:
        """`bout` holds the handles, if a rule may be drawn."""
        self._families, self._bout = families, bout
        self._begin(start or families[0].start)

    def _begin(self, start: Selection[_Made]) -> None:
        self._family = family = start.family
        self._text = str(start.values[0]) if family.example else ""
        values = [] if family.example else list(map(float, start.values))
        self._dials = Dials(family.sliders, values)

    @property
    def commands(self) -> dict[str, str]:
        kinds = {"kinds, kind 2": "list the other kinds, and pick one"}
        mirror = {"mirror": "lets the handles move alone, or in pairs again"}
        return (kinds if self._families[1:] else {}) | (mirror if self._handles else {})

    @property
    def _handles(self) -> Handles | None:
        return self._bout.handles if self._bout and self._family is DRAW else None

    @property
    def selection(self) -> Selection[_Made]:
        if self._handles:
            return self._family.at(*self._handles.selection.values)
        return self._family.at(*([self._text] if self._text else self._dials.values))

    @property
    def how(self) -> str:
        if self._handles:
            how = "Type a handle's number and its guess, as in 1 = 0.2"
        else:
            how = "Type a formula in x" if self._text else self._dials.how
        if len(self._families) == 1:
            return f"{how}."
        return f"{how}; kinds lists others." if how else "Type kinds to list others."

    def describe(self) -> None:
        say(f"{self._family.name}: {self._family.about}." if self._family.about else "")
        if self._handles:
            say("Your rule joins these handles with straight lines, and is flat beyond them.")
        talk.say_all(self._dials.listed())
        if not self._dials.sliders:
            self._say_setting()

    def take(self, line: str) -> None:
        word, rest = talk.command_in(line)
        if word in ("kind", "kinds") and not rest:
            named = (": ".join(filter(None, (kind.name, kind.about))) for kind in self._families)
            return talk.say_all(f"Kind {number}. {text}." for number, text in enumerate(named, 1))
        if word == "kind":
            self._begin(self._families[talk.number_in(rest, len(self._families))].start)
            return self.describe()
        if self._handles and self._bout:
            self._draw(self._bout, line)
        elif self._text:
            self._family.echo(line)
            self._text = line
        else:
            self._dials.take(line)
        return self._say_setting()

    def _draw(self, bout: RuleBout, line: str) -> None:
        assert bout.handles
        if line.lower() == "mirror":
            return bout.toggle_mirror()
        for number, equals, height in (part.partition("=") for part in line.split(";")):
            if not equals:
                raise InputError(self.how)
            index = talk.number_in(number.strip(), len(bout.handles.places))
            if bout.handles.is_pinned(index):
                raise InputError("the middle handle stays put while they are paired; type mirror")
            bout.put_handle(index, parse_number(height))
        return None

    def _say_setting(self) -> None:
        if handles := self._handles:
            for number, (x, y) in enumerate(zip(handles.places, handles.heights, strict=True), 1):
                say(f"Handle {number}: at x̄ = {figure(x)} you guess {figure(y)}.")
            say("They move in mirrored pairs." if handles.mirrored else "")
        elif self._text:
            say(f"Your formula is {self._family.echo(self._text)}.")
        elif self._dials.sliders:
            say(f"Now {self._dials}.")
