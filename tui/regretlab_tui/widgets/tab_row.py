"""Numbered tabs, which a screen's digit keys also pick."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from textual import events
from textual.message import Message

from regretlab_tui.palette import Ink
from regretlab_tui.widgets.painted import Row, Written, length


class TabRow(Written):
    @dataclass
    class Picked(Message):
        index: int

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._labels = [f" {number} {name} " for number, name in enumerate(names, 1)]
        self.chosen = 0

    def choose(self, index: int) -> None:
        self.chosen = index
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        ends = accumulate(len(label) + 1 for label in self._labels)
        index = sum(event.x >= end for end in ends)
        if index < len(self._labels):
            self.post_message(self.Picked(index))

    def write(self, width: int, height: int) -> list[Row]:
        row: Row = []
        for index, label in enumerate(self._labels):
            row += [
                (label, Ink.TEXT.badge if index == self.chosen else Ink.MUTED),
                ("─", Ink.FAINT),
            ]
        return [[*row, ("─" * (width - length(row)), Ink.FAINT)]]
