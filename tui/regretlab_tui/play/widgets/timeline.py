"""Both players' moves, laid along the same rounds as the chart above them."""

from collections.abc import Callable

from textual import events

from regretlab.bandit import Debrief
from regretlab_tui.charts.render import GUTTER
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Written


class Timeline(Written):
    def __init__(self, debrief: Debrief, picked: Callable[[int], object]) -> None:
        super().__init__()
        self._debrief, self._picked = debrief, picked
        self._cursor: int | None = None

    def show(self, cursor: int | None) -> None:
        self._cursor = cursor
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        self.pick_at(event.x)

    def pick_at(self, x: int) -> None:
        if 0 <= x - GUTTER < len(columns := self._columns()):
            self._picked(columns[x - GUTTER].start + 1)

    def write(self, width: int, height: int) -> list[Row]:
        you, rival = self._debrief.you, self._debrief.rival
        title = self._debrief.settings.policy.TITLE
        return [
            [("Arm taken in each round", Ink.TEXT.bold)],
            self._lane("● You", you.arms, Ink.YOU),
            self._lane(f"▲ {title if len(title) <= 3 else 'It'}", rival.arms, Ink.RIVAL),
        ]

    def _columns(self) -> list[slice]:
        """The rounds, counted from 0, that each column stands for."""
        width, horizon = self.size.width - GUTTER, self._debrief.settings.horizon
        if width >= horizon:
            starts = [(2 * column + 1) * horizon // (2 * width) for column in range(width)]
            return [slice(start, start + 1) for start in starts]
        return [slice(c * horizon // width, (c + 1) * horizon // width) for c in range(width)]

    def _lane(self, name: str, arms: tuple[int, ...], ink: Ink) -> Row:
        """In a long game, a column shows the arm that most of its rounds took."""
        cells, columns = [(name.ljust(GUTTER), ink.bold)], self._columns()
        for place, rounds in enumerate(columns):
            is_middle = place == columns.index(rounds) + columns.count(rounds) // 2
            arm, style = max({*arms[rounds]}, key=arms[rounds].count), str(ink)
            if self._cursor is not None and rounds.start < self._cursor <= rounds.stop:
                arm, style = arms[self._cursor - 1], Ink.TEXT.badge
            cells.append((str(arm) if is_middle else " ", style))
        return cells
