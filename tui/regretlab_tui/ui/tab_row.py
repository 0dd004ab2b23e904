"""A row of names, one of them chosen."""

from collections.abc import Callable, Sequence

from textual import events
from textual.binding import Binding

from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Written, length

Pieces = list[tuple[int, str]]
"""Each piece of a row, and what a click on it chooses."""


def digit_keys(count: int) -> list[Binding]:
    """The screen's `open` action is given the index of the digit that was pressed."""
    return [Binding(str(index + 1), f"open({index})", show=False) for index in range(count)]


def in_view(labels: Sequence[str], chosen: int, width: int, spare: int = 4) -> Pieces:
    """Too long a row scrolls."""
    first, last = 0, len(labels)
    room = width if len("".join(labels)) <= width else width - spare
    while len("".join(labels[first:last])) > room and last > first + 1:
        first, last = (first + 1, last) if chosen - first > last - 1 - chosen else (first, last - 1)
    before = [(first - 1, "… ")] if first else []
    after = [(last, " …")] if last < len(labels) else []
    return [*before, *list(enumerate(labels))[first:last], *after]


def piece_at(pieces: Pieces, x: int) -> int | None:
    return next(iter([index for index, text in pieces for _ in text][x:]), None)


class TabRow(Written):
    """Numbered tabs, which the digit keys of their screen also pick."""

    FILLER = "─"

    def __init__(self, names: Sequence[str], picked: Callable[[int], object]) -> None:
        super().__init__()
        numbered = (f"{number} {name}" for number, name in enumerate(names, 1))
        self._labels = [f" {name} " for name in (numbered if self.FILLER else names)]
        self.chosen, self._picked, self._moved = 0, picked, picked

    def choose(self, index: int) -> None:
        self.chosen = index
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        if (index := piece_at(self._pieces(self.size.width), event.x)) is not None:
            self.choose(index)
            self._picked(index)

    def _pieces(self, width: int) -> Pieces:
        return in_view([label + self.FILLER for label in self._labels], self.chosen, width)

    def _pen(self, index: int) -> str:
        ink = Ink.YOU if self.has_focus else Ink.TEXT
        return ink.badge if index == self.chosen else Ink.MUTED

    def write(self, width: int, height: int) -> list[Row]:
        row: Row = []
        for index, text in self._pieces(width):
            row += [(text.removesuffix(self.FILLER), self._pen(index)), (self.FILLER, Ink.FAINT)]
        return [[*row, (self.FILLER * (width - length(row)), Ink.FAINT)]]


class Choice(TabRow, can_focus=True):
    """A field of a form."""

    FILLER = ""
    BINDINGS = [Binding("left", "step(-1)", show=False), Binding("right", "step(1)", show=False)]

    def action_step(self, step: int) -> None:
        self.choose((self.chosen + step) % len(self._labels))
        self._moved(self.chosen)


class Toggles(Choice):
    """Names that are each on or off. Its owner decides which."""

    BINDINGS = [Binding("space", "toggle_chosen", "On or off")]

    def __init__(
        self, names: Sequence[str], toggled: Callable[[int], object], moved: Callable[[], object]
    ) -> None:
        super().__init__(names, toggled)
        self._moved, self._names = lambda _: moved(), names
        self._lit: Sequence[bool] = [False] * len(names)

    def light(self, lit: Sequence[bool]) -> None:
        self._lit, pairs = lit, zip(self._names, lit, strict=True)
        self._labels = [f"✓{name} " if on else f" {name} " for name, on in pairs]
        self.repaint()

    def action_toggle_chosen(self) -> None:
        self._picked(self.chosen)

    def _pen(self, index: int) -> str:
        if self.has_focus and index == self.chosen:
            return Ink.YOU.badge
        return Ink.GAIN.bold if self._lit[index] else Ink.MUTED
