"""A locked-in rule: the adversary walks to its μ, and samples are drawn there."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from regretlab.duel.strike import SAMPLES, Showdown
from regretlab.estimation.shapes import TWO_POINT
from regretlab.notation.printing import figure
from regretlab_tui.charts.plot import Plot, marker
from regretlab_tui.duel import plots, words
from regretlab_tui.duel.widgets.explorer import GaugeBar
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.chart import Chart, ChartPair
from regretlab_tui.ui.page import HINT, Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.title_bar import TitleBar

_FRAME = 1 / 20
# The frames at which the adversary arrives, the samples start, and all is over.
_ARRIVAL, _FIRST_SAMPLE, _LAST_FRAME = 24, 44, 80
_SEARCHING: Row = [("▲ The adversary looks for your weakest spot…", Ink.RIVAL)]


@dataclass(frozen=True)
class Judged:
    """What a level adds to a showdown."""

    verdict: Content
    show_hint: Callable[[], object]
    go_on: Callable[[], object]


class ShowdownScreen(Page):
    TOPIC = "duel/showdown"
    BINDINGS = [
        Binding("enter,space", "skip", "Skip"),
        Binding("enter", "next_level", "Next"),
        Binding("enter", "back", "Your rule"),
        Binding("r", "again", "Again"),
        HINT,
    ]

    def __init__(self, showdown: Showdown, judged: Judged | None = None) -> None:
        super().__init__()
        self._showdown, self._judged = showdown, judged
        self._frame = _FIRST_SAMPLE if showdown.friendly else 0
        self._curve, self._samples = Chart(id="walk"), ChartPair()
        self._caption, self._gauge = Caption(classes="caption"), GaugeBar("Best floor")
        self._words = Static(id="result")

    def compose_page(self) -> ComposeResult:
        yield TitleBar("Locked in", words.terms(self._showdown.curve.problem))
        yield from (self._curve, self._caption, self._samples)
        if not self._showdown.friendly:
            yield self._gauge
        if self._judged:
            yield self._words

    def on_mount(self) -> None:
        self._clock = self.set_interval(_FRAME, lambda: self._go_to(self._frame + 1))
        self._go_to(_LAST_FRAME if self.app.animation_level == "none" else self._frame)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        over, in_level = self._frame == _LAST_FRAME, self._judged is not None
        offered = {"skip": not over, "next_level": in_level, "again": in_level, "hint": in_level}
        return offered.get(action, True)

    def action_skip(self) -> None:
        self._go_to(_LAST_FRAME)

    action_again = Page.action_back

    def action_hint(self) -> None:
        if self._judged:
            self.action_back()
            self._judged.show_hint()

    def action_next_level(self) -> None:
        if self._judged:
            self.action_back()
            self._judged.go_on()

    def _go_to(self, frame: int) -> None:
        showdown = self._showdown
        self._frame = frame = min(frame, _LAST_FRAME)
        self._curve.show(_walk(showdown, min(frame / _ARRIVAL, 1)))
        self._caption.show(_SEARCHING if frame < _ARRIVAL else _arrival(showdown))
        self._samples.display = frame >= _FIRST_SAMPLE
        if self._samples.display:
            # Slowly at first, while single samples can still be told apart.
            count = round(SAMPLES * ((frame - _FIRST_SAMPLE) / (_LAST_FRAME - _FIRST_SAMPLE)) ** 3)
            landed = plots.landed_estimates(showdown, count)
            self._samples.show(landed, plots.running_error(showdown, count))
        if frame == _LAST_FRAME:
            self._clock.stop()
            self._gauge.show(showdown.gauge)
            self._words.update(self._judged.verdict if self._judged else "")
            self.refresh_bindings()


def _walk(showdown: Showdown, done: float) -> Plot:
    curve = showdown.curve
    plot = plots.risk_plot(curve, whole=not showdown.friendly)
    if showdown.friendly:
        return plots.with_layers(plot, marker(showdown.mean, showdown.risk, Ink.TRUTH, "μ"))
    if shapes := curve.by_shape:
        risks = list(shapes.values())
        index = min(int(done * len(risks)), int(np.argmax(risks)))
        return plots.with_layers(plot, marker(index + 0.16, risks[index], Ink.RIVAL, "adversary"))
    start = curve.means[curve.risk.argmin()]
    mean = start + done * (showdown.mean - start)
    height = float(np.interp(mean, curve.means, curve.risk))
    return plots.with_layers(plot, plots.adversary_at(mean, curve.window, height, "adversary"))


def _arrival(showdown: Showdown) -> Row:
    curve, mean = showdown.curve, figure(showdown.mean)
    there = f"μ = {mean}, where your exact risk is {figure(showdown.risk)}"
    if showdown.friendly:
        return [(f"◆ Samples are drawn at {there}.", Ink.TRUTH)]
    worst = curve.worst
    text = f"▲ Maximum risk {words.maximum(worst)}, {words.where(worst)}."
    if worst.worst_shape == TWO_POINT:
        text += " Its median is not its mean, and more draws cannot mend that."
    if not showdown.in_view:
        text += f" The adversary has left the chart; samples come from {there}."
    return [(text, Ink.RIVAL)]
