"""A locked-in rule: the adversary walks to its μ, and samples are drawn there."""

from collections.abc import Callable

import numpy as np
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from regretlab.estimation.duel.showdown import SAMPLES, Showdown
from regretlab_tui import duel_words
from regretlab_tui.charts.plot import Dots, Plot
from regretlab_tui.palette import Ink
from regretlab_tui.phrases import figure
from regretlab_tui.plots import duel as plots
from regretlab_tui.screens.page import HELP, Page
from regretlab_tui.widgets.chart import Chart
from regretlab_tui.widgets.chart_pair import ChartPair
from regretlab_tui.widgets.duel.gauge_bar import GaugeBar
from regretlab_tui.widgets.painted import Caption, Row
from regretlab_tui.widgets.title_bar import TitleBar

_FRAME = 1 / 20
# The frames at which the adversary arrives, the samples start, and all is over.
_ARRIVAL, _FIRST_SAMPLE, _LAST_FRAME = 24, 44, 80
_SEARCHING: Row = [("▲ The adversary looks for your weakest spot…", Ink.RIVAL)]


class ShowdownScreen(Page):
    TOPIC = "showdown"
    BINDINGS = [
        Binding("enter,space", "skip", "Skip"),
        Binding("enter,escape", "back", "Try again", key_display="⏎"),
        Binding("n", "next_level", "Next level"),
        HELP,
    ]

    def __init__(
        self,
        showdown: Showdown,
        verdict: Content | None = None,
        go_on: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self._showdown, self._verdict, self._go_on = showdown, verdict, go_on
        self._frame = _FIRST_SAMPLE if showdown.friendly else 0
        self._curve, self._samples = Chart(id="walk"), ChartPair()
        self._caption, self._gauge = Caption(classes="caption"), GaugeBar()
        self._words = Static(id="result")

    def compose_page(self) -> ComposeResult:
        yield TitleBar("Locked in", duel_words.terms(self._showdown.reading.problem))
        yield from (self._curve, self._caption, self._samples)
        if not self._showdown.friendly:
            yield self._gauge
        if self._verdict:
            yield self._words

    def on_mount(self) -> None:
        self._clock = self.set_interval(_FRAME, lambda: self._go_to(self._frame + 1))
        self._go_to(_LAST_FRAME if self.app.animation_level == "none" else self._frame)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_level":
            return self._go_on is not None
        return action != "skip" or self._frame < _LAST_FRAME

    def action_skip(self) -> None:
        self._go_to(_LAST_FRAME)

    def action_next_level(self) -> None:
        self.action_back()
        if self._go_on:
            self._go_on()

    def _go_to(self, frame: int) -> None:
        showdown = self._showdown
        self._frame = frame = min(frame, _LAST_FRAME)
        self._curve.show(_walk(showdown, min(frame / _ARRIVAL, 1)))
        self._caption.show(_SEARCHING if frame < _ARRIVAL else _arrival(showdown))
        self._samples.display = frame >= _FIRST_SAMPLE
        if self._samples.display:
            # Slowly at first, while single samples can still be told apart.
            count = round(SAMPLES * ((frame - _FIRST_SAMPLE) / (_LAST_FRAME - _FIRST_SAMPLE)) ** 3)
            self._samples.show(
                plots.landed_estimates(showdown, count), plots.running_error(showdown, count)
            )
        if frame == _LAST_FRAME:
            self._clock.stop()
            self._gauge.show(showdown.gauge)
            self._words.update(self._verdict or "")
            self.refresh_bindings()


def _walk(showdown: Showdown, done: float) -> Plot:
    reading = showdown.reading
    plot = plots.risk_curve(reading, whole=not showdown.friendly)
    if showdown.friendly:
        return plots.with_layers(plot, plots.marker(showdown.mean, showdown.risk, Ink.TRUTH, "μ"))
    if shapes := reading.by_shape:
        risks = list(shapes.values())
        index = min(int(done * len(risks)), int(np.argmax(risks)))
        return plots.with_layers(
            plot, plots.marker(index + 0.16, risks[index], Ink.RIVAL, "adversary")
        )
    start = reading.means[reading.risk.argmin()]
    mean = start + done * (showdown.mean - start)
    edge = min(max(mean, reading.window[0]), reading.window[1])
    glyph = "▲" if mean == edge else "»" if mean > edge else "«"
    height = np.interp(edge, reading.means, reading.risk)
    return plots.with_layers(plot, Dots([edge], [height], Ink.RIVAL, glyph, "adversary"))


def _arrival(showdown: Showdown) -> Row:
    reading, mean = showdown.reading, figure(showdown.mean)
    there = f"μ = {mean}, where your exact risk is {figure(showdown.risk)}"
    if showdown.friendly:
        return [(f"◆ Samples are drawn at {there}.", Ink.TRUTH)]
    worst = reading.worst
    words = f"▲ Maximum risk {duel_words.maximum(worst)}, {duel_words.where(worst)}."
    if not showdown.in_view:
        words += f" The adversary has left the chart; samples come from {there}."
    return [(words, Ink.RIVAL)]
