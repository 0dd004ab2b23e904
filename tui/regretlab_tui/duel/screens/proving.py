"""The last bout's second half: the strikes become a prior, and raise a floor."""

from collections.abc import Callable
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from regretlab.estimation.duel.bout import LastBoutSession
from regretlab_tui.duel.screens.level import NEXT, LevelScreen
from regretlab_tui.duel.widgets.explorer import PriorExplorer
from regretlab_tui.duel.widgets.gauge_bar import GaugeBar
from regretlab_tui.ui.workers import Latest

_TASK = (
    "These atoms are the strikes that you took, and their mirror images. If μ is drawn from them, "
    "no rule averages below your floor. "
)
_MOVE = "Move them and their weights until it is within 5% of your ceiling."
_DONE = "It is within 5% of your ceiling: Enter locks it in."
_TOO_HIGH = "Your ceiling is too high for any floor to come within 5%: r plays again."


class ProvingScreen(LevelScreen[LastBoutSession]):
    TOPIC = "duel/prior"
    CROWDED = True
    BINDINGS = [
        Binding("enter", "lock_in", "Lock in"),
        Binding("r", "again", "New bout"),
        replace(NEXT, show=False),
    ]

    def __init__(
        self, session: LastBoutSession, again: Callable[[], object], go_on: Callable[[], object]
    ) -> None:
        super().__init__(session, go_on)
        self._again, self._gauge = again, GaugeBar()
        self._explorer = PriorExplorer(self.level.problem, [session.prior_from_strikes()])
        self._judge = Latest(self, session.prove, lambda _: self.say(self.verdict()))

    def compose_seat(self) -> ComposeResult:
        yield from (self._explorer, self._gauge)

    def on_explorer_changed(self) -> None:
        gauge = self.session.gauge(reply) if (reply := self._explorer.result) else None
        self._gauge.show(gauge)
        advice = _DONE if gauge and (gauge.share or 0) >= self.level.bars[-1] else _MOVE
        self.say(Content(_TASK + (advice if self.session.gold_is_in_reach else _TOO_HIGH)))

    def action_lock_in(self) -> None:
        if not self._explorer.refused:
            self._judge.ask(self._explorer.controls.selection)

    def action_again(self) -> None:
        self.action_back()
        self._again()

    def action_next_level(self) -> None:
        self.action_back()
        super().action_next_level()
