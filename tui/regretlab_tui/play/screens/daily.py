"""Today's deal, once it is played: the streak, and lines to share."""

from datetime import timedelta

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.bandit.modes.daily import DailyResult
from regretlab.store.streak import Streak
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.words import daily, verdicts
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import counted
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_DAYS_SHOWN = 14
_KEY = "   ".join(f"{glyph} {mark.name.lower()}" for mark, glyph in daily.GLYPHS.items())


class DailyScreen(Page):
    TOPIC = "play/daily"
    DEFAULT_CLASSES = "column"
    BINDINGS = [
        Binding("enter", "back", "Done"),
        Binding("s", "share", "Copy the lines"),
        Binding("d", "debrief", "Debrief"),
    ]

    def __init__(self, result: DailyResult) -> None:
        super().__init__()
        self._result, self._lines = result, Caption(classes="block")

    def compose_page(self) -> ComposeResult:
        debrief, streak = self._result.debrief, self._result.streak
        money, ink = verdicts.money(debrief.margin, debrief.settings.policy.TITLE)
        days = f" {counted(streak.length, 'day')} in a row " if streak.length else " No streak "
        onward = "Tomorrow brings another." if streak.played_today else "Today's deal is waiting."
        calendar = Caption(classes="block")
        calendar.show([(days, Ink.GAIN.badge), (f" {onward}", Ink.TEXT)], [], *_calendar(streak))
        yield from (TitleBar("Daily deal", badges=[(money, ink)]), calendar, self._lines)

    def on_mount(self) -> None:
        Latest(self, daily.to_share, self._show).ask(self._result)

    def _show(self, lines: tuple[str, ...]) -> None:
        why = "They tell how you played, and nothing of the deal."
        heading = [("To share. ", Ink.TEXT.bold), (why, Ink.MUTED)]
        shared = ([(f"    {line}", Ink.YOU)] for line in lines)
        self._lines.show([], heading, [], *shared, [], [(f"    Each move:   {_KEY}", Ink.MUTED)])

    def action_share(self) -> None:
        self.copy("\n".join(daily.to_share(self._result)))

    def action_debrief(self) -> None:
        self.visit(self._result.debrief)


def _calendar(streak: Streak) -> list[Row]:
    days = [streak.today - timedelta(days=ago) for ago in reversed(range(_DAYS_SHOWN))]
    inks = {streak.today: Ink.TEXT.bold}
    return [
        [(f"{day:%a}".center(5), inks.get(day, Ink.MUTED)) for day in days],
        [("  ●  ", Ink.GAIN) if day in streak.played else ("  ○  ", Ink.FAINT) for day in days],
    ]
