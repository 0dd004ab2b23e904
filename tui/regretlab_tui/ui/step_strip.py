"""A title, and a mark for each step that opens it when clicked."""

from collections.abc import Callable, Sequence

from textual import events

from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Written, length, spread

_MOST_MARKS = 13
Glyph = tuple[str, Ink]
OPEN, DONE = ("○", Ink.MUTED), ("●", Ink.GAIN)


class StepStrip(Written):
    def __init__(self, title: str, picked: Callable[[int], object], noun: str = "Step") -> None:
        super().__init__()
        self.title, self._picked, self._current = title, picked, 0
        self._noun, self._for_marks = noun, False
        self._steps: Sequence[Glyph] = ()

    def show(self, steps: Sequence[Glyph], current: int, *, for_marks: bool = False) -> None:
        self._steps, self._current, self._for_marks = steps, current, for_marks
        self.repaint()

    @property
    def _in_view(self) -> range:
        first = max(min(self._current - _MOST_MARKS // 2, len(self._steps) - _MOST_MARKS), 0)
        return range(first, min(first + _MOST_MARKS, len(self._steps)))

    def on_click(self, event: events.Click) -> None:
        from_right = (self.size.width - 1 - event.x) // 2
        if from_right < len(self._in_view):
            self.screen.call_later(self._picked, self._in_view[-1 - from_right])

    def write(self, width: int, height: int) -> list[Row]:
        count = len(self._steps)
        place = f"{self._noun} {self._current + 1} of {count}"
        if self._for_marks:
            place += ", for marks"
        label = place if self._current < count else "Summary"
        right: Row = [(f" {label} ", Ink.MUTED)] if count else []
        for index in self._in_view:
            glyph, ink = self._steps[index]
            right += [(" ", Ink.TEXT), (glyph, Ink.YOU.badge if index == self._current else ink)]
        room = max(width - length(right), 1)
        title = self.title if len(self.title) <= room else f"{self.title[: room - 1]}…"
        return [spread([(title, Ink.TEXT.bold)], right, width)]
