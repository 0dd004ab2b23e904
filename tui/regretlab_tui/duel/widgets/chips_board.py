"""Stacks of chips along the values of μ, under the miss of the computer's rule."""

from collections.abc import Callable

import numpy as np
from textual import events
from textual.binding import Binding
from textual.strip import Strip

from regretlab import InputError
from regretlab.duel.chips import CHIPS, GAMES, PLACES, Answer, ChipsBout
from regretlab_tui.charts.plot import Axis, Bars, Dots, Layer, Line, Plot
from regretlab_tui.duel import plots
from regretlab_tui.duel.widgets.felt import Felt
from regretlab_tui.palette import Ink, Palette
from regretlab_tui.ui.painted import strip_of

_AIM = Binding.Group("Aim", compact=True)


class ChipsBoard(Felt, can_focus=True):
    BINDINGS = [
        Binding("left", "aim(-1)", "Left", group=_AIM),
        Binding("right", "aim(1)", "Right", group=_AIM),
        Binding("up,space", "put", "Put a chip"),
        Binding("down,backspace", "take_back", "Take one"),
    ]

    def __init__(
        self, session: ChipsBout, changed: Callable[[], object], refuse: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._session, self._changed, self._refuse = session, changed, refuse
        self._aim, self._games = len(PLACES) // 2, 0
        self._answer: Answer | None = None

    def show(self, answer: Answer | None, games: int = 0) -> None:
        """With some of an answer's `games`, it shows those in place of the curve."""
        self._answer, self._games = answer, games
        self.repaint()

    def action_aim(self, step: int) -> None:
        self._aim = min(max(self._aim + step, 0), len(PLACES) - 1)
        self._changed()

    def action_put(self) -> None:
        try:
            self._session.put(self._aim)
        except InputError as error:
            self._refuse(str(error))
        else:
            self._changed()

    def action_take_back(self) -> None:
        self._session.take_back(self._aim)
        self._changed()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """A click on a stack takes a chip back, and one anywhere else in its column adds one."""
        if (point := self.value_at(event)) and not self._session.bout.reveal:
            self._aim = int(np.abs(np.subtract(PLACES, point[0])).argmin())
            _, foot = self.cell_of(0, 0)
            self.repaint()
            if foot - self._session.stacks.counts[self._aim] < event.y <= foot:
                self.action_take_back()
            else:
                self.action_put()

    def paint(self, width: int, height: int, palette: Palette) -> list[Strip]:
        stacks, answer = self._session.stacks, self._answer
        plot = Plot("Your chips", [], plots.CHIPS_AXIS, Axis(0, 1, names=()))
        if answer:
            plot = _games(answer, self._games) if self._games else plots.answered(answer)
        rows, chip = self.lay(plot, width, height, palette), "▄" * (3 if width < 90 else 5)
        heights = np.divide(stacks.counts, CHIPS)  # a figure has no stacks written over it
        self.plot = plots.with_layers(
            plot, Bars(PLACES, heights, Ink.YOU, 0.04, "chips", own_scale=True)
        )
        picked = answer.games[0][self._games - 1] if answer and self._games else None
        for index, (place, count) in enumerate(zip(PLACES, stacks.counts, strict=True)):
            column, foot = self.cell_of(place, 0)
            left, ink = column - len(chip) // 2, Ink.TRUTH if place == picked else Ink.YOU
            for level in range(count):
                self.write_on(rows, left, foot - level, chip, ink)
            if index == self._aim and self.has_focus and not self._games:
                self.write_on(rows, column, foot - count, "▼", Ink.TEXT.bold)
        if not answer and rows:
            hand = (("Your chips", Ink.TEXT.bold), ("   in hand ", Ink.MUTED))
            rows[0] = strip_of((*hand, ("● " * stacks.in_hand, Ink.YOU)), self.app.theme)
        return rows


def _games(answer: Answer, count: int) -> Plot:
    """Each game is a line from the chip that was picked to the computer's guess."""
    means, _, guesses = (values[:count] for values in answer.games)
    heights = 0.95 - 0.4 * np.arange(count) / GAMES
    layers: list[Layer] = [
        Line([mean, guess], [height] * 2, Ink.RIVAL)
        for mean, guess, height in zip(means, guesses, heights, strict=True)
    ]
    layers.append(Dots(guesses, heights, Ink.RIVAL, "▲", "its guess"))
    layers.append(Dots(means, heights, Ink.TRUTH, "◆", "the chip picked"))
    return Plot("A few games", layers, plots.CHIPS_AXIS, Axis(0, 1, names=()))
