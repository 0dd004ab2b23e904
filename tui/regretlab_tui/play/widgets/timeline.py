"""Both players' moves, laid along the same rounds as the chart above them."""

from collections.abc import Callable

from textual import events

from regretlab.bandit import Debrief
from regretlab.bandit.perfect.grading import Grades
from regretlab_tui.charts.render import GUTTER
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.words import grades as words
from regretlab_tui.ui.painted import Written


class Timeline(Written):
    """A digit opens each stretch on one arm: heavy on the worse arm, light on the better."""

    def __init__(self, debrief: Debrief, picked: Callable[[int], object]) -> None:
        super().__init__()
        self._debrief, self._picked = debrief, picked
        self._cursor: int | None = None
        self._grades: Grades | None = None

    def show(self, grades: Grades | None, cursor: int | None) -> None:
        self.refresh(layout=grades is not self._grades)
        self._grades, self._cursor = grades, cursor
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        self.pick_at(event.x)

    def pick_at(self, x: int) -> None:
        if 0 <= x - GUTTER < len(columns := self._columns()):
            self._picked(columns[x - GUTTER].start + 1)

    def write(self, width: int, height: int) -> list[Row]:
        you, rival = self._debrief.you, self._debrief.rival
        title = self._debrief.settings.policy.TITLE
        lanes = [
            self._lane("● You", you.arms, Ink.YOU),
            self._lane(f"▲ {title if len(title) <= 3 else 'It'}", rival.arms, Ink.RIVAL),
        ]
        return [self._grade_lane(self._grades), *lanes] if self._grades else lanes

    def _grade_lane(self, grades: Grades) -> Row:
        """One mark for each mistake, and a thread along the rest of its run."""
        columns = self._columns()
        cells: Row = [(" ", Ink.TEXT)] * len(columns)
        for mistake in grades.costliest:
            first, stop = mistake.rounds.start - 1, mistake.rounds.stop - 1
            ink = words.INKS[mistake.mark]
            under = [i for i, span in enumerate(columns) if span.start < stop and first < span.stop]
            beside = cells[max(under[0] - 1, 0) : under[0] + 2] if under else []
            # In a long game, a cheaper mistake gives way rather than crowd a dearer one.
            if under and all(glyph in " ┈" for glyph, _ in beside):
                for index in under[1:] if len(mistake.rounds) > 1 else ():
                    cells[index] = ("┈", ink) if cells[index][0] == " " else cells[index]
                cells[under[0]] = words.GLYPHS[mistake.mark], ink.bold
        return [("grade".ljust(GUTTER), Ink.MUTED), *cells]

    def _columns(self) -> list[slice]:
        """The rounds, counted from 0, that each column stands for."""
        width, horizon = self.size.width - GUTTER, self._debrief.settings.horizon
        if width >= horizon:
            starts = [(2 * column + 1) * horizon // (2 * width) for column in range(width)]
            return [slice(start, start + 1) for start in starts]
        return [slice(c * horizon // width, (c + 1) * horizon // width) for c in range(width)]

    def _lane(self, name: str, arms: tuple[int, ...], ink: Ink) -> Row:
        better = self._debrief.better_arm
        cells = [(name.ljust(GUTTER), ink.bold)]
        previous: set[int] = set()
        for rounds in self._columns():
            pulled = set(arms[rounds])
            costly = better is not None and pulled != {better}
            if len(pulled) > 1:
                glyph = "≈"
            elif pulled != previous:
                glyph = str(*pulled)
            else:
                glyph = "━" if costly else "─"
            style = ink.bold if costly else Ink.MUTED
            if self._cursor is not None and rounds.start < self._cursor <= rounds.stop:
                started = cells[-1][1] == Ink.TEXT.badge
                glyph, style = " " if started else str(arms[self._cursor - 1]), Ink.TEXT.badge
            cells.append((glyph, style))
            previous = pulled
        return cells
