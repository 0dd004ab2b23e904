"""A row of families to choose from, and the chosen one's sliders."""

import math
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message

from regretlab import InputError
from regretlab.notation.numbers import parse_number
from regretlab.notation.printing import figure
from regretlab.sliders import Family, Selection, Slider
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Written, spread
from regretlab_tui.ui.tab_row import in_view, piece_at

_TABS = -1
_VALUE_WIDTH, _LONGEST_TYPED = 10, 40
_LONGEST_COLUMN = 100
_SECONDS_AFTER_A_POINT = 1  # within which a digit goes on from it, as in .5
_ADJUST = Binding.Group("Adjust", compact=True)


def _starting_stops(family: Family[Any]) -> list[int]:
    return [slider.nearest(slider.start) for slider in family.sliders]


class ControlPanel(Written, can_focus=True):
    """More than two sliders stand in two columns. Every family remembers its own values."""

    BINDINGS = [
        Binding("left", "turn(-1)", "Less", group=_ADJUST),
        Binding("right", "turn(1)", "More", group=_ADJUST),
        Binding("up", "select(-1)", "Previous", group=_ADJUST),
        Binding("down", "select(1)", "Next", group=_ADJUST),
        Binding("tab", "cross", "Column"),
        Binding("comma", "turn(-10)", show=False),
        Binding("full_stop", "turn(10)", show=False),
        Binding("home", "turn(-9999)", show=False),
        Binding("end", "turn(9999)", show=False),
    ]

    class WantsTyping(Message):
        pass

    class Entered(Message):
        """A value was typed into the last slider, and Enter was pressed."""

    def __init__(self, families: Sequence[Family[Any]], changed: Callable[[], object]) -> None:
        """`changed` repaints the panel."""
        super().__init__()
        self._families, self._changed = list(families), changed
        self._stops = [_starting_stops(family) for family in families]
        self._chosen = 0
        self._cursor = 0 if self.family.sliders else _TABS
        self._dragging = False
        self._typing: str | None = None
        self._pointed = -math.inf
        self.can_focus = self._has_tabs or bool(self.family.sliders or self.family.example)

    @property
    def family(self) -> Family[Any]:
        return self._families[self._chosen]

    @property
    def values(self) -> list[float]:
        turned = zip(self.family.sliders, self._stops[self._chosen], strict=True)
        return [slider.stops[stop] for slider, stop in turned]

    @property
    def _has_tabs(self) -> bool:
        return len(self._families) > 1

    @property
    def _heading_rows(self) -> int:
        return [self._has_tabs, bool(self.family.about)].count(True)

    @property
    def _slider_rows(self) -> int:
        count = len(self.family.sliders)
        return count if count <= 2 else (count + 1) // 2

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        # Tabs keep room for two sliders, so that the chart holds still from family to family.
        if not (self.family.about or self.family.sliders):  # it is worked from elsewhere
            return self._heading_rows
        room = 2 if self.family.example is None else 1  # the box takes the other row
        return self._heading_rows + max(self._slider_rows, room if self._has_tabs else 0)

    def restore(self, selection: Selection[Any]) -> None:
        """Before mounting: start from a selection of one of its families."""
        sliders = selection.family.sliders
        self._chosen, self._cursor = self._families.index(selection.family), 0 if sliders else _TABS
        self._stops[self._chosen] = list(map(Slider.nearest, sliders, map(float, selection.values)))

    def offer(self, family: Family[Any]) -> None:
        """In place of the chosen family, when one slider's range depends on another's value."""
        self._families[self._chosen] = family
        self._stops[self._chosen] = _starting_stops(family)
        self.repaint()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        count = len(self.family.sliders)
        offered = {
            "cross": count > 2 and self._cursor != _TABS,
            "select": count > 1 or self._has_tabs or self.family.example is not None,
        }
        return offered.get(action, True)

    def on_key(self, event: events.Key) -> None:
        """= starts a typed value. So does a digit or a minus, if the screen has no use for it."""
        typed = event.character if event.is_printable and event.character else ""
        after_a_point = event.time - self._pointed < _SECONDS_AFTER_A_POINT
        self._pointed = event.time if typed == "." else -math.inf
        if self._typing is None:
            free = typed in tuple("-0123456789") and event.key not in self.screen.active_bindings
            if self._cursor == _TABS or not (free or typed == "="):
                return
            # The point of ".5" has already moved the slider, which the value then overrides.
            self._typing = f".{typed}" if after_a_point and typed.isdigit() else typed.strip("=")
        elif event.key == "enter":
            self._take_typed()
            if self._typing is None and self._cursor == len(self.family.sliders) - 1:
                self.post_message(self.Entered())
        elif typed or event.key == "backspace":
            self._typing = (self._typing + typed)[:_LONGEST_TYPED] if typed else self._typing[:-1]
        elif event.key == "escape":
            self._typing = None
        else:
            self._leave_typed()
            return
        event.stop()
        self.repaint()

    def _take_typed(self) -> None:
        """A value that is refused stays, to be corrected."""
        try:
            if text := (self._typing or "").strip():
                slider = self.family.sliders[self._cursor]
                self._set(stop := slider.typed(text))
                if not math.isclose(slider.stops[stop], parse_number(text), abs_tol=1e-9):
                    nearest = f"The nearest stop to {text} is {figure(slider.stops[stop], 6)}."
                    self.notify(nearest, markup=False, timeout=3)
            self._typing = None
        except InputError as error:
            self.notify(str(error), severity="warning", markup=False, timeout=4)

    def _leave_typed(self) -> None:
        self._take_typed()
        self._typing = None
        self.repaint()

    on_blur = _leave_typed

    def action_cross(self) -> None:
        across = (self._cursor + self._slider_rows) % (2 * self._slider_rows)
        self._cursor = min(across, len(self.family.sliders) - 1)
        self.repaint()

    def action_select(self, step: int) -> None:
        if step > 0 and self.family.example is not None:
            self.post_message(self.WantsTyping())
            return
        first = _TABS if self._has_tabs or not self.family.sliders else 0
        self._cursor = max(min(self._cursor + step, len(self.family.sliders) - 1), first)
        self.repaint()

    def action_turn(self, steps: int) -> None:
        if self._cursor == _TABS:
            self._choose(self._chosen + steps)
        else:
            self._set(self._stops[self._chosen][self._cursor] + steps)

    def next_family(self) -> None:
        self._choose((self._chosen + 1) % len(self._families))
        self._cursor = 0 if self.family.sliders else _TABS

    def _choose(self, index: int) -> None:
        self._chosen = min(max(index, 0), len(self._families) - 1)
        self.repaint()
        self.refresh(layout=True)
        self._changed()

    def _set(self, stop: int) -> None:
        stop = min(max(stop, 0), len(self.family.sliders[self._cursor].stops) - 1)
        if stop != self._stops[self._chosen][self._cursor]:
            self._stops[self._chosen][self._cursor] = stop
            self._changed()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._leave_typed()
        if self._has_tabs and event.y == 0:
            self._cursor = _TABS
            if (index := piece_at(self._tabs(self.size.width), event.x)) is not None:
                self._choose(index)
        elif self._point_at(event):
            start, span = self._track(self._cursor)
            if event.x >= start + span + len(" ▸ "):  # on the value
                self._typing = ""
            elif event.x >= start + span:  # on the right arrow
                self.action_turn(1)
            elif start - len("◂ ") <= event.x < start:
                self.action_turn(-1)
            elif event.x >= start:
                self._dragging = True
                self.capture_mouse()
                self.on_mouse_move(event)
        self.repaint()

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        if self._dragging:
            start, span = self._track(self._cursor)
            last = len(self.family.sliders[self._cursor].stops) - 1
            self._set(round((event.x - start) / (span - 1) * last))

    def on_mouse_up(self) -> None:
        self._dragging = False
        self.release_mouse()

    def _point_at(self, event: events.MouseEvent) -> bool:
        row = event.y - self._heading_rows
        index = row + self._slider_rows * (event.x // self._column_width)
        if on_a_slider := 0 <= row < self._slider_rows and index < len(self.family.sliders):
            self._cursor = index
        return on_a_slider

    @property
    def _column_width(self) -> int:
        columns = 2 if len(self.family.sliders) > 2 else 1
        return min(self.size.width // columns, _LONGEST_COLUMN)

    def _label_width(self, index: int) -> int:
        top = index - index % self._slider_rows
        column = self.family.sliders[top : top + self._slider_rows]
        return max(cell_len(slider.name + slider.link) for slider in column) + 3

    def _track(self, index: int) -> tuple[int, int]:
        """A slider's first cell and its length, between its two arrows."""
        label = self._label_width(index) + 2
        left = self._column_width * (index // self._slider_rows)
        return left + label, max(self._column_width - label - 2 - _VALUE_WIDTH, 2)

    def write(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        if self._has_tabs:
            rows.append([self._tab(index, text) for index, text in self._tabs(width)])
        if self.family.about:
            rows.append([(f"  {self.family.about}", Ink.MUTED)])
        tracks = [self._slider(*numbered) for numbered in enumerate(self.family.sliders)]
        count = self._slider_rows
        return rows + [list(chain(*tracks[row::count])) for row in range(count)]

    def _pointer(self, index: int) -> str:
        return "› " if self.has_focus and self._cursor == index else "  "

    def _tabs(self, width: int) -> list[tuple[int, str]]:
        labels = [f" {family.name} " for family in self._families]
        return [(self._chosen, self._pointer(_TABS)), *in_view(labels, self._chosen, width - 6, 0)]

    def _tab(self, index: int, text: str) -> tuple[str, str]:
        if index != self._chosen:
            return text, Ink.MUTED
        return text, Ink.YOU.badge if text.strip(" ›") else Ink.YOU.bold

    def _slider(self, index: int, slider: Slider) -> Row:
        stop, (_, span) = self._stops[self._chosen][index], self._track(index)
        done = round(stop / (len(slider.stops) - 1) * (span - 1))
        active = self.has_focus and self._cursor == index
        ink = Ink.YOU if active else Ink.MUTED
        pen = Ink.YOU.bold if active else Ink.TEXT
        label: Row = [(self._pointer(index) + slider.name + slider.link, pen)]
        value = figure(slider.stops[stop], 6), pen
        if active and self._typing is not None:
            value = f"{self._typing}▏"[1 - _VALUE_WIDTH :], Ink.YOU.badge
        row = spread(label, [], self._label_width(index))
        row += [("◂ " + "━" * done + "●", ink), ("─" * (span - 1 - done), Ink.FAINT), (" ▸ ", ink)]
        return spread([*row, value], [], self._column_width)
