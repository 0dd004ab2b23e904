"""Policies compared over many simulated games."""

from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.bandit.arena.contest import Contest
from regretlab.bandit.arena.simulation import Results
from regretlab_tui.arena import words
from regretlab_tui.arena.export import curves_csv, sweep_csv
from regretlab_tui.arena.screens.form import ContestForm
from regretlab_tui.arena.views import OPENING, VIEWS
from regretlab_tui.arena.widgets import ArenaBoard
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.tab_row import TabRow, digit_keys
from regretlab_tui.ui.title_bar import TitleBar


class ArenaScreen(Page):
    TOPIC = "arena/arena"
    BINDINGS = [
        *digit_keys(len(VIEWS)),
        Binding("e,enter", "edit", "Edit"),
        Binding("s", "stop", "Stop"),
        Binding("r", "rerun", "New seed"),
        Binding("x", "export", "Export"),
    ]

    def __init__(self, contest: Contest | None = None) -> None:
        super().__init__()
        self._title_bar, self._tabs = TitleBar(), TabRow(list(VIEWS.values()), self.action_open)
        self._board = ArenaBoard(contest or OPENING)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._tabs, self._board)

    def action_open(self, index: int) -> None:
        self._tabs.choose(index)
        self._board.show_view(list(VIEWS)[index])

    def on_arena_board_moved(self) -> None:
        stream = self._board.stream
        share = stream.progress.share
        label = "stopped" if stream.progress.cancelled else f"{share:4.0%}"
        finished = stream.ended and not stream.progress.cancelled
        terms = words.terms(self._board.contest, list(VIEWS)[self._tabs.chosen])
        self._title_bar.show("Arena", terms, progress=None if finished else (label, share))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "stop" or not self._board.stream.ended

    def action_stop(self) -> None:
        self._board.stream.stop()

    def action_rerun(self) -> None:
        self._board.start(self._board.contest.seeded(None))

    def action_edit(self) -> None:
        self.app.push_screen(ContestForm(self._board.contest, self._board.start))

    def action_export(self) -> None:
        result = self._board.stream.latest
        if result is None:
            return self.notify("There are no results yet.")
        text = curves_csv(result) if isinstance(result, Results) else sweep_csv(result)
        return self.export(Path("arena.csv"), text)
