"""A row of names, one of them chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from textual import events
from textual.binding import Binding
from textual.message import Message

from regretlab_tui.palette import Ink
from regretlab_tui.widgets.painted import Row, Written, length


class TabRow(Written):
    """Numbered tabs, which the digit keys of their screen also pick."""

    @dataclass
    class Picked(Message):
        index: int

    def __init__(self, names: Sequence[str], *, numbered: bool = True) -> None:
        super().__init__()
        self._labels = [f" {f'{i} ' * numbered}{name} " for i, name in enumerate(names, 1)]
        self._filler = "─" if numbered else ""
        self.chosen = 0

    def choose(self, index: int) -> None:
        self.chosen = index
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        ends = accumulate(len(label + self._filler) for label in self._labels)
        index = sum(event.x >= end for end in ends)
        if index < len(self._labels):
            self._pick(index)

    def _pick(self, index: int) -> None:
        self.choose(index)
        self.post_message(self.Picked(index))

    def write(self, width: int, height: int) -> list[Row]:
        row: Row = []
        for index, label in enumerate(self._labels):
            row += [
                (
                    label,
                    (Ink.YOU if self.has_focus else Ink.TEXT).badge
                    if index == self.chosen
                    else Ink.MUTED,
                ),
                (self._filler, Ink.FAINT),
            ]
        return [[*row, (self._filler * (width - length(row)), Ink.FAINT)]]


class Choice(TabRow, can_focus=True):
    """A field of a form."""

    BINDINGS = [Binding("left", "step(-1)", show=False), Binding("right", "step(1)", show=False)]

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(names, numbered=False)

    def action_step(self, step: int) -> None:
        self._pick((self.chosen + step) % len(self._labels))
