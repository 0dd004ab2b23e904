"""Lines of text to pick from, or to put in order."""

from collections.abc import Mapping, Sequence
from typing import cast

from textual import events
from textual.binding import Binding
from textual.message import Message

from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Written, wrapped
from regretlab_tui.ui.prose import inline

_MOVE = Binding.Group("Move", compact=True)
_INDENT = 5
_CLICK_AGAIN = "Click it again, or press Enter, to answer."


class LineList(Written, can_focus=True):
    """`order` lists the lines that are shown, by their places in `texts`."""

    picks_cost = False
    """Then a click is not enough, since a finger easily lands a row out."""

    BINDINGS = [
        Binding("up", "move(-1)", "Up", group=_MOVE),
        Binding("down", "move(1)", "Down", group=_MOVE),
        *(Binding(str(index + 1), f"pick({index})", show=False) for index in range(9)),
    ]

    class Picked(Message):
        pass

    def __init__(self, texts: Sequence[str], order: Sequence[int]) -> None:
        super().__init__()
        self._texts, self.order, self.cursor = texts, list(order), 0
        self._marks: Mapping[int, tuple[str, Ink]] = {}

    @property
    def chosen(self) -> int:
        return self.order[self.cursor]

    def mark(self, marks: Mapping[int, tuple[str, Ink]]) -> None:
        self._marks = marks
        self.repaint()

    def close(self, keep: Sequence[int] | None = None) -> None:
        self.can_focus = False
        self.order, self.cursor = list(keep or self.order), 0
        self.blur()
        self.repaint()
        self.refresh(layout=True)

    def action_move(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.order)
        self.repaint()

    def action_pick(self, place: int) -> None:
        if self.can_focus and place < len(self.order):
            self.cursor = place
            self.repaint()
            self._picked()

    def _picked(self) -> None:
        self.post_message(self.Picked())

    def on_click(self, event: events.Click) -> None:
        places = [place for place, _ in self._rows(self.size.width)]
        if event.y >= len(places) or not self.can_focus:
            return
        self.cursor, page = places[event.y], cast(Page, self.screen)
        self.repaint()
        if not self.picks_cost or page.is_confirmed((self, self.cursor), _CLICK_AGAIN):
            self._picked()

    def write(self, width: int, height: int) -> list[Row]:
        return [row for _, row in self._rows(width)]

    def _label(self, place: int) -> tuple[str, Ink]:
        return self._marks.get(self.order[place], (str(place + 1), Ink.TEXT))

    def _rows(self, width: int) -> list[tuple[int, Row]]:
        rows: list[tuple[int, Row]] = []
        for place, index in enumerate(self.order):
            label, ink = self._label(place)
            if pointed := self.can_focus and place == self.cursor:
                ink = Ink.YOU if ink in (Ink.TEXT, Ink.MUTED) else ink
            lead = f"{'›' if pointed else ' '} {label}".ljust(_INDENT)
            for line in wrapped(inline(self._texts[index], ink), width - _INDENT):
                rows.append((place, [(lead, ink.bold), *line]))
                lead = " " * _INDENT
        return rows


class ProofSorter(LineList):
    """Picking a line places it next. Picking a placed one takes it back, with those after it."""

    BINDINGS = [
        Binding("enter", "place", "Place"),
        Binding("space", "place_or_lift", show=False),
        Binding("backspace", "undo", "Undo"),
    ]

    class Moved(Message):
        pass

    placed = 0

    def lay_out(self, order: Sequence[int], placed: int) -> None:
        self.order, self.placed = list(order), placed
        self.cursor = min(placed, len(order) - 1)
        self.repaint()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "place" or self.placed < len(self.order)

    def action_place(self) -> None:
        self._picked()

    action_place_or_lift = action_place

    def action_undo(self) -> None:
        self.lay_out(self.order, max(self.placed - 1, 0))
        self.post_message(self.Moved())

    def _picked(self) -> None:
        self.post_message(self.Moved())
        order, last = list(self.order), len(self.order) - 1
        if self.cursor < self.placed:
            # The last line places itself, and a click meant to place it must not lift it.
            return self.lay_out(order, len(order) if self.cursor == last else self.cursor)
        order.insert(self.placed, order.pop(self.cursor))
        return self.lay_out(order, len(order) if self.placed + 1 == last else self.placed + 1)

    def _label(self, place: int) -> tuple[str, Ink]:
        if place < self.placed:
            return f"{place + 1}.", Ink.TEXT if self.can_focus else Ink.GAIN
        return "·", Ink.MUTED
