"""A level in the prior's seat."""

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.estimation.duel.level import Entry, Score
from regretlab_tui.screens.duel.level import HINT, NEXT, LevelScreen
from regretlab_tui.screens.page import BACK, HELP
from regretlab_tui.widgets.duel.gauge_bar import GaugeBar
from regretlab_tui.widgets.duel.prior_desk import PriorDesk
from regretlab_tui.widgets.latest import Latest


class PriorScreen(LevelScreen):
    TOPIC = "prior"
    BINDINGS = [Binding("enter", "lock_in", "Lock in"), HINT, NEXT, HELP, BACK]

    _locked: str | None = None

    def compose_seat(self) -> ComposeResult:
        self._judge: Latest[Entry, tuple[Entry, Score]] = Latest(
            self,
            lambda entry: (entry, self.level.score(entry)),
            lambda judged: self.say(self.record(*judged)),
        )
        self._desk, self._gauge = PriorDesk(self.level.problem, self.level.families), GaugeBar()
        self._desk.controls.restore(self.best_choice)
        yield from (self._desk, self._gauge)

    def on_desk_read(self) -> None:
        self._gauge.show(self._desk.reading.gauge if self._desk.reading else None)
        if self._locked not in (None, self._desk.controls.spec):
            self._set_locked(None)
            self.say(None)

    def action_lock_in(self) -> None:
        if not self._desk.refused:
            self._set_locked(self._desk.controls.spec)
            self._judge.ask(Entry(self._desk.controls.spec))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != ("lock_in" if self._locked else "next_level")

    def _set_locked(self, locked: str | None) -> None:
        self._locked = locked
        self.refresh_bindings()
