"""The course's results, each with whether it has been played, understood and proved."""

from collections.abc import Callable, Sequence

from textual import events
from textual.binding import Binding

from regretlab.course.standing import Cell, Reached
from regretlab_tui.home.entries import GLYPHS, STAGES, cell_text
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Showing
from regretlab_tui.ui.phrases import capitalised

Course = Sequence[Sequence[Cell]]
_INKS = {
    Reached.NOT_BEGUN: Ink.MUTED,
    Reached.BEGUN: Ink.YOU,
    Reached.SHAKY: Ink.RIVAL,
    Reached.DONE: Ink.GAIN,
}
_GAMES = {"match": "match", "level": "duel", "puzzles": "puzzles", "table": "tour", "deal": "deal"}
_CLAIM, _CELL = 44, 11
_MOVE = Binding.Group("Move", compact=True)


class CourseMap(Showing[Course]):
    BINDINGS = [
        Binding("up", "move(-1, 0)", "Up", group=_MOVE),
        Binding("down", "move(1, 0)", "Down", group=_MOVE),
        Binding("left", "move(0, -1)", "Left", group=_MOVE),
        Binding("right", "move(0, 1)", "Right", group=_MOVE),
    ]

    def __init__(
        self, picked: Callable[[Cell], object], moved: Callable[[], object] | None = None
    ) -> None:
        """With nothing to tell of moves, it has no cursor."""
        super().__init__()
        self._picked, self._moved, self.cursor = picked, moved, (0, 0)
        self.can_focus = moved is not None

    @property
    def chosen(self) -> Cell | None:
        return self.value[self.cursor[0]][self.cursor[1]] if self.value else None

    def action_move(self, down: int, across: int) -> None:
        if self.value and self._moved:
            row, column = self.cursor
            self.cursor = (row + down) % len(self.value), (column + across) % len(STAGES)
            self.repaint()
            self._moved()

    def on_click(self, event: events.Click) -> None:
        column = (event.x - self._margin(self.size.width) - _CLAIM) // _CELL
        if self.value and 1 <= event.y <= len(self.value) and column < len(STAGES):
            self.cursor = event.y - 1, max(column, 0)
            self.action_move(0, 0)
            if column >= 0:
                self._picked(self.value[event.y - 1][column])

    def _margin(self, width: int) -> int:
        return max((width - _CLAIM - _CELL * len(STAGES)) // 2, 0)

    def rows(self, course: Course, width: int, height: int) -> list[Row]:
        margin = (" " * self._margin(width), Ink.TEXT)
        headings = "".join(f" {capitalised(stage)}".ljust(_CELL) for stage in STAGES)
        rows: list[Row] = [[margin, (" Result".ljust(_CLAIM) + headings, Ink.RIVAL.bold)]]
        for number, cells in enumerate(course):
            here = self.can_focus and number == self.cursor[0]
            claim = f" {cells[0].result.claim}".ljust(_CLAIM)
            row: Row = [margin, (claim, Ink.YOU.bold if here else Ink.TEXT)]
            for column, cell in enumerate(cells):
                text = cell_text(cell) if column else _GAMES[cell.opens.kind]
                pen = Ink.YOU.badge if here and column == self.cursor[1] else _INKS[cell.reached]
                row.append((f" {GLYPHS[cell.reached]} {text}".ljust(_CELL), pen))
            rows.append(row)
        return rows
