"""The minimax game playing itself."""

from itertools import islice

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from regretlab.duel.self_play import Turn, self_play
from regretlab.sliders import Family, Slider
from regretlab_tui.duel import plots, words
from regretlab_tui.duel.widgets.explorer import GaugeBar
from regretlab_tui.palette import Ink
from regretlab_tui.ui.chart import ChartPair
from regretlab_tui.ui.controls import Controls
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.title_bar import TitleBar

_FRAME = 1 / 8
_SCALE = "Every interval is this problem, with its half-width measured in σ/√n"
_BRIEF = (
    "Each turn the statistician answers the prior with its posterior mean. The adversary then "
    "moves weight to wherever that answer hurts most."
)


class SolverScreen(Page):
    TOPIC = "duel/solver"
    BINDINGS = [
        Binding("space", "pause", "Pause"),
        Binding("s", "step", "One turn"),
        Binding("r,enter", "restart", "Restart"),
    ]

    def __init__(self, half_width: float = 3) -> None:
        super().__init__()
        slider = Slider.even("half-width", 0.5, 8, 0.1, half_width)
        self._controls = Controls([Family(float, (slider,), about=_SCALE)], self.action_restart)
        self._title_bar, self._charts = TitleBar(), ChartPair()
        self._caption, self._gauge = Caption(classes="caption"), GaugeBar()
        self._paused = False

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, Static(_BRIEF, id="brief"), self._controls, self._charts)
        yield from (self._caption, self._gauge)

    def on_mount(self) -> None:
        self._clock = self.set_interval(_FRAME, self._hurry)
        self.action_restart()

    def action_restart(self) -> None:
        self._coming = self_play(self._controls.selection.made)
        self.turns: list[Turn] = []
        self._set_paused(False)
        self._advance(1)

    def action_pause(self) -> None:
        self._set_paused(not self._paused)

    def action_step(self) -> None:
        self._set_paused(True)
        self._advance(1)

    def _set_paused(self, paused: bool) -> None:
        self._paused = paused
        (self._clock.pause if paused else self._clock.resume)()

    def _hurry(self) -> None:
        """Later turns change less, so each frame takes more of them."""
        self._advance(1 + len(self.turns) // 12)

    def _advance(self, count: int) -> None:
        self.turns += islice(self._coming, count)
        turn = self.turns[-1]
        self._title_bar.show("Watch the solver", words.terms(turn.gauge.problem))
        self._charts.show(plots.solver_turn(turn), plots.solver_history(self.turns))
        self._gauge.show(turn.gauge)
        text = "Weight drains from where the reply's risk is below its average."
        if turn.final:
            self._set_paused(True)
            text = "They meet to within 0.1%, so the reply is all but minimax."
        self._caption.show([(f"Turn {turn.number}. ", Ink.TEXT.bold), (text, Ink.MUTED)])
