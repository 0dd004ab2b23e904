"""A form, and one row of it."""

import re
from collections.abc import Callable
from typing import TypeVar

from textual import events
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Static

from regretlab import InputError
from regretlab.notation.printing import figure
from regretlab_tui.ui.page import Page

_Value = TypeVar("_Value")
_NUMERAL = re.compile(r"\s*-?\d*\.?\d*\s*")
_EDITS = {
    binding.key: binding.action
    for binding in Binding.make_bindings(Input.BINDINGS)
    if binding.action.startswith(("delete", "cursor", "home", "end"))
}


class Box(Input):
    """A one-line box. ? still opens help, and Enter reaches the screen after what was typed."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit"

    async def on_key(self, event: events.Key) -> None:
        """As a binding, an editing key would act after the characters that were typed behind it."""
        if event.key in _EDITS:
            event.stop()
            event.prevent_default()
            await self.run_action(_EDITS[event.key])

    def on_paste(self, event: events.Paste) -> None:
        """Textual keeps only the first line, even if that is blank."""
        event.text = event.text.lstrip()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character != "?" and super().check_consume_key(key, character)


class Field(HorizontalGroup):
    """A label, a box to type in, and a hint that gives way to what is wrong."""

    def __init__(self, label: str, text: str, hint: str, *, id: str, empty: str = "") -> None:
        self.hint, self.box = hint, Box(text, placeholder=empty, compact=True)
        self._note = Static(hint, markup=False, classes="note")
        super().__init__(Label(label), self.box, self._note, id=id)

    @property
    def blank(self) -> bool:
        return not self.box.value.strip()

    @property
    def wrong(self) -> bool:
        return self.has_class("-wrong")

    def read(self, parse: Callable[[str], _Value]) -> _Value | None:
        """The value, or None if the box is blank or, as it then says, wrong."""
        self.complain(None)
        try:
            value = None if self.blank else parse(self.box.value)
        except InputError as error:
            self.complain(str(error))
            return None
        if isinstance(value, int | float) and not _NUMERAL.fullmatch(self.box.value):
            self._note.update(f"Read as {figure(value, 12)}")
        return value

    def require(self, parse: Callable[[str], _Value]) -> _Value | None:
        """As `read`, but a blank is wrong too."""
        value = self.read(parse)
        if self.blank:
            self.complain("fill this in")
        return value

    def complain(self, problem: str | None) -> None:
        self.set_class(problem is not None, "-wrong")
        self._note.update(self.hint if problem is None else f"✗ {problem}")

    def on_click(self) -> None:
        self.box.focus()


class Form(Page):
    # With priority, the focus moves before the next key is routed, however soon that comes.
    KEYS = (
        Binding("down", "app.focus_next", "Next field", priority=True),
        Binding("tab", "app.focus_next", show=False, priority=True),
        Binding("up,shift+tab", "app.focus_previous", show=False, priority=True),
    )

    def go_row(self, label: str, *beside: Widget) -> Widget:
        button = Button(label, variant="primary", compact=True, action="screen.submit")
        return HorizontalGroup(button, *beside, id="go")

    @property
    def wrong_box(self) -> Box | None:
        return next((row.box for row in self.query(Field) if row.wrong and row.display), None)
