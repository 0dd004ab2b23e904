"""A list of things to open, under the step that is suggested if there is one."""

from collections.abc import Callable, Mapping

from textual import events
from textual.binding import Binding

from regretlab_tui.home.entries import Entry
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Written, length, spread

_WIDEST, _TITLE_WIDTH = 76, 16
_MOVE = Binding.Group("Move", compact=True)


class Choices(Written, can_focus=True):
    BINDINGS = [
        Binding("up", "move(-1)", "Up", group=_MOVE),
        Binding("down", "move(1)", "Down", group=_MOVE),
    ]

    def __init__(self, picked: Callable[[], object]) -> None:
        super().__init__()
        self._picked, self._cursor = picked, 0
        self._entries: list[Entry] = []
        self._notes: Mapping[Entry, str] = {}
        self._has_suggestion = False

    def show(self, suggested: Entry | None, notes: Mapping[Entry, str]) -> None:
        """`notes` has the entries to list, and what to say beside each."""
        self._entries, self._notes = [*filter(None, [suggested]), *notes], notes
        self._has_suggestion = suggested is not None
        self.action_move(0)
        self.refresh(layout=True)

    def back_to_top(self) -> None:
        self._cursor = 0

    @property
    def chosen(self) -> Entry | None:
        return self._entries[self._cursor] if self._entries else None

    def action_move(self, step: int) -> None:
        self._cursor = max(min(self._cursor + step, len(self._entries) - 1), 0)
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        for place, row in self._placed(self.size.width)[event.y :][:1]:
            if row:
                self._cursor = place
                self.repaint()
                self._picked()

    def write(self, width: int, height: int) -> list[Row]:
        margin = (" " * (max(width - _WIDEST, 0) // 2), Ink.TEXT)
        return [[margin, *row] for _, row in self._placed(width)]

    def _placed(self, width: int) -> list[tuple[int, Row]]:
        """Each row, with the place of its entry."""
        width, rows = min(width, _WIDEST), list[tuple[int, Row]]()
        gap: list[Row] = [] if self.screen.has_class("-short") and self._has_suggestion else [[]]
        for place, entry in enumerate(self._entries):
            is_lit = place == self._cursor
            if self._has_suggestion and not place:
                own = [*_box(entry, width, is_lit), []]
            else:
                own = [_line(entry, self._notes[entry], width, is_lit), *gap]
            rows += [(place, row) for row in own]
        return rows


def _box(entry: Entry, width: int, is_lit: bool) -> list[Row]:
    inside, edge = width - 2, Ink.YOU if is_lit else Ink.FAINT
    key: Row = [(" Enter ", Ink.YOU.badge), (" ", Ink.TEXT)] if is_lit else []
    lines = (
        spread([(f" {entry.title}", Ink.YOU.bold if is_lit else Ink.TEXT.bold)], key, inside),
        spread([(f" {entry.about[: inside - 2]}", Ink.TEXT)], [], inside),
    )
    return [
        [("╭" + "─ Next ".ljust(inside, "─") + "╮", edge)],
        *([("│", edge), *line, ("│", edge)] for line in lines),
        [("╰" + "─" * inside + "╯", edge)],
    ]


def _line(entry: Entry, note: str, width: int, is_lit: bool) -> Row:
    label: Row = [(f"  {entry.key}  ", Ink.YOU), (entry.title.ljust(_TITLE_WIDTH), Ink.TEXT.bold)]
    ending: Row = [(f" {note} ", Ink.GAIN)] if note else []
    about = (entry.about[: width - length(label + ending)], Ink.MUTED)
    line = spread([*label, about], ending, width)
    return [(text, Ink.YOU.badge) for text, _ in line] if is_lit else line
