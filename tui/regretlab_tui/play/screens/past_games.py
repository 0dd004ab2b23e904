"""Every saved game, latest first."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import DataTable, Static

from regretlab import InputError
from regretlab.bandit.occasion import occasion_of
from regretlab.bandit.past.saved_game import SavedGame, read_game
from regretlab.store.games import all_games
from regretlab_tui.play.screens.debrief import DebriefScreen
from regretlab_tui.play.words import scoresheet
from regretlab_tui.ui.page import Open, Page
from regretlab_tui.ui.phrases import amount, counted
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import in_background

_COLUMNS = {"Started": 16, "Rounds": 6, "σ": 5, "Rival": 8, "Earnings": 16, "": 8}
_BATCH = 100


@dataclass(frozen=True)
class _Entry:
    path: Path
    cells: tuple[str, ...]
    note: str = ""
    outcome: str | None = None
    """It is won, lost or tied, or None for a game that does not count."""


class _Table(DataTable[Text]):
    def on_click(self, event: events.Click) -> None:
        """One click opens a row, as in every other list."""
        event.prevent_default()
        if (row := event.style.meta.get("row", -1)) >= 0:
            self.move_cursor(row=row)
            self.action_select_cursor()


class PastGamesScreen(Page):
    TOPIC = "play/past_games"
    BINDINGS = [Binding("enter", "open", "Open", priority=True)]

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[_Entry] = []
        self._title_bar = TitleBar("Past games")
        self._table = _Table(cursor_type="row")
        self._note = Static(id="note", markup=False)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._table, self._note)

    def on_mount(self) -> None:
        for heading, width in _COLUMNS.items():
            self._table.add_column(heading, width=width)
        in_background(self, self._load)

    async def _load(self) -> None:
        paths = await asyncio.to_thread(all_games)
        if not paths:
            self._note.update("No games yet. Each one is saved here as you play it.")
        for start in range(0, len(paths), _BATCH):
            batch = await asyncio.to_thread(list, map(_entry, paths[start : start + _BATCH]))
            self._entries += batch
            self._table.add_rows(map(Text, entry.cells) for entry in batch)
            self._title_bar.show("Past games", _tally(self._entries, len(paths)))

    def on_data_table_row_highlighted(self, message: DataTable.RowHighlighted) -> None:
        if self._entries:
            self._note.update(self._entries[message.cursor_row].note)

    def on_data_table_row_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if not self._entries:
            return
        path = self._entries[self._table.cursor_row].path
        try:
            if (game := read_game(path)).finished:
                self.app.push_screen(DebriefScreen(game.debrief()))
            else:
                self.post_message(Open(SavedGame.take_over(path)))
        except InputError as error:
            self.fail("Cannot open", error)


def _entry(path: Path) -> _Entry:
    try:
        game = read_game(path)
    except InputError as error:
        return _Entry(path, (path.name, "", "", "", "✗ cannot open", ""), str(error))
    settings, kind = game.settings, scoresheet.kind(occasion_of(game.event), game.practice)
    terms = (
        f"{game.started.astimezone():%Y-%m-%d %H:%M}",
        str(settings.horizon),
        f"{settings.sigma:.3g}",
        settings.policy.TITLE,
    )
    if not game.finished:
        return _Entry(path, (*terms, f"… at round {game.played + 1}", kind))
    debrief = game.debrief()
    margin = debrief.margin
    outcome, marker = ("won", "●") if margin > 0 else ("lost", "▲") if margin < 0 else ("tied", "=")
    result = f"{marker} {outcome}" + (f" by {amount(margin)}" if margin else "")
    return _Entry(path, (*terms, result, kind), outcome=None if game.practice else outcome)


def _tally(entries: list[_Entry], total: int) -> str:
    if len(entries) < total:
        return f"reading {len(entries):,} of {total:,}…"
    count = Counter(entry.outcome for entry in entries)
    record = ", ".join(f"{outcome} {count[outcome]:,}" for outcome in ("won", "lost", "tied"))
    return f"{counted(total, 'game')}; outside practice you {record}"
