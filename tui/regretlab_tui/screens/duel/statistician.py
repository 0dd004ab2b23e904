"""A level in the statistician's seat."""

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.estimation.duel.level import Entry, Score
from regretlab.estimation.duel.showdown import Showdown, show_down
from regretlab_tui.screens.duel.level import HINT, LevelScreen
from regretlab_tui.screens.duel.showdown import Judged, ShowdownScreen
from regretlab_tui.screens.page import BACK, HELP
from regretlab_tui.widgets.duel.rule_desk import RuleDesk
from regretlab_tui.widgets.latest import Latest


class StatisticianScreen(LevelScreen):
    TOPIC = "statistician"
    BINDINGS = [Binding("enter", "lock_in", "Lock in"), HINT, HELP, BACK]

    def compose_seat(self) -> ComposeResult:
        level = self.level
        self._judge = Latest(self, self._judged, self._show_down)
        self._desk = RuleDesk(
            level.problem, level.families, window=level.window, friendly_mean=level.friendly_mean
        )
        self._desk.controls.restore(self.best_choice)
        yield self._desk

    def action_lock_in(self) -> None:
        if not self._desk.refused:
            self._judge.ask(Entry(self._desk.controls.spec))

    def _judged(self, entry: Entry) -> tuple[Entry, Score, Showdown]:
        level = self.level
        showdown = show_down(entry.choice, level.problem, level.window, at=level.friendly_mean)
        return entry, level.score(entry), showdown

    def _show_down(self, judged: tuple[Entry, Score, Showdown]) -> None:
        entry, score, showdown = judged
        verdict = self.record(entry, score)
        if self.is_active:
            self.app.push_screen(
                ShowdownScreen(showdown, Judged(verdict, self.show_hint, self.action_next_level))
            )
