"""A table that has been played: its stars, its idea and each deal. The daily one has a streak."""

import re
from datetime import timedelta

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets.option_list import Option

from regretlab.bandit.tour.sitting import SittingView
from regretlab.bandit.tour.stars import MOST_STARS
from regretlab.notation.printing import fixed
from regretlab.store.streak import Streak, streak
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.words import tour as words
from regretlab_tui.play.words.scoresheet import same_table_command
from regretlab_tui.ui.menu import Menu
from regretlab_tui.ui.page import Open, Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import counted
from regretlab_tui.ui.routes import Place, Route
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_DAYS_SHOWN = 14
_STAR = ("    ▟▙    ", "▜████████▛", "  ▟████▙  ", " ▟▛▘  ▝▜▙ ")
_NO_STAR = tuple(re.sub(r"\S", "░", line) for line in _STAR)


class TableResultScreen(Page):
    TOPIC = "play/tour"
    DEFAULT_CLASSES = "column"
    BINDINGS = [Binding("enter", "choose", "Choose"), Binding("s", "share", "Share")]

    def __init__(self, view: SittingView) -> None:
        super().__init__()
        self._view, self._streak = view, streak() if view.seat.day else None
        self._onward = _onward_from(view)
        self._stars, self._words, self._menu = Caption(id="stars"), Caption(id="idea"), Menu()

    def compose_page(self) -> ComposeResult:
        badges = [("practice", Ink.TRUTH)] if self._view.practice else []
        yield TitleBar(self._view.table.title, badges=badges)
        yield from (self._stars, self._words, self._menu)

    def on_mount(self) -> None:
        self._list([""] * len(self._view.finished))
        Latest(self, lambda view: view.gradings, lambda _: self._show()).ask(self._view)

    def _show(self) -> None:
        view, stars = self._view, self._view.score.stars
        rows: list[Row] = [
            [(f"{won}   " * stars, Ink.RIVAL), (f"{unwon}   " * (MOST_STARS - stars), Ink.FAINT)]
            for won, unwon in zip(_STAR, _NO_STAR, strict=True)
        ]
        rows[1].append((f"{stars} of {MOST_STARS} stars", Ink.TEXT.bold))
        self._stars.show(*rows, [], [(words.result(view), Ink.TEXT)])
        if self._streak:
            shared = [("To share: ", Ink.MUTED), (words.to_share(view, self._streak), Ink.YOU)]
            self._words.show(*_calendar(self._streak), [], shared)
        else:
            self._words.show([(view.table.idea, Ink.TRUTH.bold)])
        costs = (
            f"{words.choices(x)[0]:<17}mistakes {fixed(x.you.mistakes)}" for x in view.gradings
        )
        self._list(list(costs))

    def _list(self, verdicts: list[str]) -> None:
        onward = [Content.assemble((f" {label}", "bold")) for label in self._onward]
        deals = [
            Content.assemble((f" Review deal {number}     ", "bold"), verdict)
            for number, verdict in enumerate(verdicts, 1)
        ]
        self._menu.fill(map(Option, onward + deals), self._menu.highlighted or 0)

    def action_choose(self) -> None:
        index, routes = self._menu.highlighted or 0, list(self._onward.values())
        if index < len(routes):
            self.post_message(Open(routes[index]))
        else:
            self.visit(self._view.finished[index - len(routes)])

    def action_share(self) -> None:
        view = self._view
        self.copy(
            words.to_share(view, self._streak) if self._streak else same_table_command(view.seat)
        )


def _onward_from(view: SittingView) -> dict[str, Route]:
    again: dict[str, Route] = {"Play this table again, with new cards": view.table}
    if view.seat.day:
        return {"Go to the tour": Place.TOUR}
    if following := view.next_table:
        return {f"Next table: {following.title}": following, **again, "Go to the tour": Place.TOUR}
    return {
        "That was the tour. See your stars, and each table's idea": Place.TOUR,
        "Next, the duel: an adversary picks the truth": Place.DUEL,
        **again,
    }


def _calendar(run: Streak) -> list[Row]:
    days = [run.today - timedelta(days=ago) for ago in reversed(range(_DAYS_SHOWN))]
    length = f" {counted(run.length, 'day')} in a row " if run.length else " No streak "
    onward = "Tomorrow brings another." if run.played_today else "Today's deal is waiting."
    return [
        [(length, Ink.GAIN.badge), (f" {onward}", Ink.TEXT)],
        [(f"{day:%a}".center(5), Ink.TEXT.bold if day == run.today else Ink.MUTED) for day in days],
        [("  ●  ", Ink.GAIN) if day in run.played else ("  ○  ", Ink.FAINT) for day in days],
    ]
