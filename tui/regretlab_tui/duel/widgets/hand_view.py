"""Some draws as cards and on a number line, along which the player moves a guess."""

from collections.abc import Callable

from rich.cells import cell_len
from textual import events
from textual.binding import Binding

from regretlab.duel.by_hand import Hand, HandBout
from regretlab.notation.printing import figure, fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Written, length

_GUESS = Binding.Group("Guess", compact=True)
_MARGIN = 7  # how far the line runs past each end of the domain
_CARD = 7


class HandView(Written, can_focus=True):
    BINDINGS = [
        Binding("left", "move(-1)", "Less", group=_GUESS),
        Binding("right", "move(1)", "More", group=_GUESS),
    ]

    def __init__(self, session: HandBout, moved: Callable[[], object]) -> None:
        super().__init__()
        self._slider, self._moved = session.slider, moved
        self.guess, self._typed = session.slider.start, ""
        self._hand: Hand | None = None
        self._dealt = 0

    def show(self, hand: Hand, dealt: int) -> None:
        if hand != self._hand:
            self._typed = ""
        self._hand, self._dealt = hand, dealt
        self.repaint()

    @property
    def _is_open(self) -> bool:
        return bool(self._hand and self._hand.guess is None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._is_open

    def _put(self, value: float) -> None:
        if self._is_open:
            self.guess = self._slider.stops[self._slider.nearest(value)]
            self._moved()

    def action_move(self, steps: int) -> None:
        self._typed = ""
        self._put(self._slider.stepped(self.guess, steps))

    def on_key(self, event: events.Key) -> None:
        """A number may be typed. A digit that would take it out of range starts a new one."""
        if (typed := (event.character or "").replace(",", ".")) in tuple("0123456789."):
            longer = self._typed + typed
            fits = len(longer) <= 3 and longer.count(".") < 2
            self._typed = (
                longer if fits and float(f"0{longer}") <= self._slider.stops[-1] else typed
            )
            self._put(float(f"0{self._typed}"))

    def on_mouse_down(self, event: events.MouseEvent) -> None:
        self._put((event.x - self._column(0)) / self._unit)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self.on_mouse_down(event)

    @property
    def _unit(self) -> int:
        """Columns for each 1 along the line."""
        return max(int((self.size.width - 1) // (self._slider.stops[-1] + 2 * _MARGIN)), 1)

    def _column(self, value: float) -> int:
        middle = self._slider.stops[-1] / 2
        column = self.size.width // 2 + int((value - middle) * self._unit + 100.5) - 100
        return min(max(column, 0), self.size.width - 1)

    def _marks(self, *marks: tuple[float, str, str]) -> Row:
        """Each text starts at its value, unless an earlier one is in its way."""
        row: Row = []
        for value, text, pen in sorted(marks):
            row += [(" " * (self._column(value) - length(row)), Ink.TEXT), (text, pen)]
        return row

    def _pointer(self, value: float, glyph: str, name: str, pen: str) -> Row:
        """The name goes to the left of the glyph where it has no room on the right."""
        row = self._marks((value, f"{glyph} {name}", pen))
        if length(row) <= self.size.width:
            return row
        indent = " " * (self._column(value) - cell_len(name) - 1)
        return [(indent, Ink.TEXT), (f"{name} {glyph}", pen)]

    def write(self, width: int, height: int) -> list[Row]:
        if not (hand := self._hand):
            return []
        draws, top = hand.draws[: self._dealt], self._slider.stops[-1]
        average: Row = []
        if draws == hand.draws:
            named = f"average draw x̄ = {figure(hand.average)}"
            average = self._pointer(hand.average, "↓", named, Ink.RIVAL.bold)
        line = (
            (-_MARGIN, "┈" * (self._column(0) - self._column(-_MARGIN)), Ink.FAINT),
            (0, "┣" + "━" * (self._column(top) - self._column(0) - 1) + "┫", Ink.TEXT),
            (top + 0.01, "┈" * (_MARGIN * self._unit), Ink.FAINT),
        )
        rows = [
            *_cards(hand, self._dealt, width),
            [],
            average,
            self._marks(*((draw, "•", Ink.RIVAL) for draw in draws)),
            self._marks(*line),
            self._marks(*((x, str(x), Ink.MUTED) for x in range(0, int(top) + 1, 2))),
            self._pointer(self.guess, "●", f"your guess {figure(self.guess)}", Ink.YOU.bold),
            []
            if hand.truth is None
            else self._pointer(hand.truth, "◆", f"μ was {figure(hand.truth)}", Ink.TRUTH.bold),
        ]
        return [*[[]] * ((height - len(rows)) // 2), *rows]


def _cards(hand: Hand, dealt: int, width: int) -> list[Row]:
    margin = " " * ((width - (_CARD + 4) * len(hand.draws)) // 2 + 1)
    rows: list[Row] = [[(margin, Ink.TEXT)] for _ in range(3)]
    for index, draw in enumerate(hand.draws):
        face, pen = (fixed(draw, 1), Ink.RIVAL) if index < dealt else ("░" * _CARD, Ink.FAINT)
        lines = f"┏{'━' * _CARD}┓", f"┃{face:^{_CARD}}┃", f"┗{'━' * _CARD}┛"
        for row, text in zip(rows, lines, strict=True):
            row.append((f"{text}  ", pen))
    return rows
