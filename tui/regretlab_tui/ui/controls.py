"""A choice made with sliders, or typed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup

from regretlab import InputError
from regretlab.notation.printing import figure
from regretlab.sliders import Family, Selection
from regretlab_tui.palette import Ink
from regretlab_tui.ui.control_panel import ControlPanel
from regretlab_tui.ui.field import Box
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.workers import once_a_burst

_Made = TypeVar("_Made")


class FormulaBox(Box):
    BINDINGS = [Binding("up", "app.focus_previous", "Leave the box")]


class Controls(VerticalGroup, Generic[_Made]):
    def __init__(
        self,
        families: Sequence[Family[_Made]],
        changed: Callable[[], object],
        start: Selection[_Made] | None = None,
    ) -> None:
        """A call, not a message, so that a slider and what it moves are painted in one frame."""
        self._changed = changed
        self.panel = ControlPanel(families, self.on_input_changed)
        text = next((family.example for family in families if family.example), "")
        if start:
            self.panel.restore(start)
            text = str(start.values[0]) if self._typed else text
        self._box = FormulaBox(text, compact=True, select_on_focus=False)
        self._echo = Caption(classes="echo")
        self._typing = HorizontalGroup(self._box, self._echo)
        super().__init__(self.panel, self._typing)
        self._typing.display = self._box.display = self._typed
        self._announced = self.selection
        self._moved = once_a_burst(self, self._announce)

    @property
    def _typed(self) -> bool:
        return self.panel.family.example is not None

    @property
    def selection(self) -> Selection[_Made]:
        return self.panel.family.at(*([self._box.value] if self._typed else self.panel.values))

    @property
    def label(self) -> str:
        """The choice as a person would name it."""
        if self._typed:
            return self._box.value
        return f"{self.panel.family.name} {', '.join(map(figure, self.panel.values))}".strip()

    def offer(self, family: Family[_Made]) -> None:
        self.panel.offer(family)
        self._announced = self.selection

    def on_control_panel_wants_typing(self) -> None:
        self._box.focus()

    def on_control_panel_entered(self) -> None:
        self._announce()  # before anything further up acts on it

    def on_input_changed(self) -> None:
        self._typing.display = self._box.display = self._typed
        self._moved()

    def on_mount(self) -> None:
        self._show_reading()

    def _show_reading(self) -> None:
        self._echo.show()
        with suppress(InputError):  # the screen says why
            if self._typed:
                self._echo.show([(f"Read as {self.panel.family.echo(self._box.value)}", Ink.MUTED)])

    def _announce(self) -> None:
        self.panel.repaint()
        self._show_reading()
        if self.selection != self._announced:
            self._announced = self.selection
            self._changed()
