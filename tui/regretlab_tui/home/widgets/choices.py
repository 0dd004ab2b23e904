"""The suggested step, and under it everything else in columns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest

from textual import events
from textual.binding import Binding

from regretlab_tui.home.entries import Entry
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Written, length, spread

_BOX_ROWS, _WIDEST_BOX, _ROOMY = 5, 76, 120
_MOVE = Binding.Group("Move", compact=True)


class Choices(Written, can_focus=True):
    BINDINGS = [
        Binding("up", "move(0, -1)", "Up", group=_MOVE),
        Binding("down", "move(0, 1)", "Down", group=_MOVE),
        Binding("left", "move(-1, 0)", "Left", group=_MOVE),
        Binding("right", "move(1, 0)", "Right", group=_MOVE),
    ]

    def __init__(self, picked: Callable[[], object]) -> None:
        super().__init__()
        self._picked, self._column, self._row = picked, 0, -1
        self._suggested: Entry | None = None
        self._groups: Mapping[str, Sequence[Entry]] = {}
        self._notes: Mapping[Entry, str] = {}

    def show(
        self, suggested: Entry, groups: Mapping[str, Sequence[Entry]], notes: Mapping[Entry, str]
    ) -> None:
        self._suggested, self._groups, self._notes = suggested, groups, notes
        self.action_move(0, 0)
        self.refresh(layout=True)

    def back_to_top(self) -> None:
        self._row = -1

    @property
    def chosen(self) -> Entry | None:
        return self._suggested if self._row < 0 else self._columns[self._column][self._row]

    @property
    def _columns(self) -> list[Sequence[Entry]]:
        return list(self._groups.values())

    def action_move(self, across: int, down: int) -> None:
        if self._groups:
            self._column = (self._column + across) % len(self._groups)
            row = max(self._row + down, 0 if across else -1)
            self._row = min(row, len(self._columns[self._column]) - 1)
            self.repaint()

    def on_click(self, event: events.Click) -> None:
        column = min(event.x * len(self._groups) // self.size.width, len(self._groups) - 1)
        row = (event.y - _BOX_ROWS - 1) // self._rows_each(self.size.width)
        if event.y < _BOX_ROWS - 1 or 0 <= row < len(self._columns[column]):
            self._column, self._row = column, max(row, -1)
            self.repaint()
            self._picked()

    def _rows_each(self, width: int) -> int:
        return 2 if width >= _ROOMY else 1

    def write(self, width: int, height: int) -> list[Row]:
        if not self._suggested:
            return []
        span, roomy = width // len(self._groups), self._rows_each(width) > 1
        columns = [self._group(*pair, span, roomy) for pair in enumerate(self._groups)]
        lines: Iterable[Sequence[Row]] = zip_longest(*columns, fillvalue=[])
        rows = [[piece for cell in line for piece in spread(cell, [], span)] for line in lines]
        about = self.chosen.about if self.chosen and self._row >= 0 and not roomy else ""
        return [*self._box(self._suggested, width), [], *rows, [(f" {about}", Ink.YOU)]]

    def _box(self, entry: Entry, width: int) -> list[Row]:
        inside, lit = min(width, _WIDEST_BOX) - 2, self._row < 0
        edge, margin = Ink.YOU if lit else Ink.FAINT, (" " * ((width - inside - 2) // 2), Ink.TEXT)
        key: Row = [(" Enter ", Ink.YOU.badge), (" ", Ink.TEXT)] if lit else []
        lines = (
            spread([(f" {entry.title}", Ink.YOU.bold if lit else Ink.TEXT.bold)], key, inside),
            spread([(f" {entry.about[: inside - 2]}", Ink.TEXT)], [], inside),
        )
        return [
            [margin, ("╭" + "─ Next ".ljust(inside, "─") + "╮", edge)],
            *([margin, ("│", edge), *line, ("│", edge)] for line in lines),
            [margin, ("╰" + "─" * inside + "╯", edge)],
        ]

    def _group(self, column: int, name: str, span: int, roomy: bool) -> list[Row]:
        rule = "─" * (span - len(name) - 3)
        rows: list[Row] = [[(f" {name} ", Ink.RIVAL.bold), (rule, Ink.FAINT)]]
        for row, entry in enumerate(self._groups[name]):
            note: Row = [(f"{self._notes.get(entry, '')} ", Ink.GAIN)]
            label: Row = [(f" {entry.key}  ", Ink.YOU), (entry.title, Ink.TEXT.bold)]
            line = spread(label, note if length(label + note) < span else [], span - 1)
            if (column, row) == (self._column, self._row):
                line = [(text, Ink.YOU.badge) for text, _ in line]
            about: Row = [(f"    {entry.about}"[: span - 1], Ink.MUTED)]
            rows += [line, about] if roomy else [line]
        return rows
