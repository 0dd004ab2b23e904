"""Today's deal, once it is played: the streak, and lines to share."""

from datetime import timedelta

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.bandit.modes.daily import DailyResult
from regretlab.store.streak import Streak
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.words import verdicts
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import counted
from regretlab_tui.ui.places import screen_for
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_DAYS_SHOWN = 14
_KEY = "Each move:   ● best   · slip   ○ error   ✗ blunder"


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
        Latest(self, lambda: self._result.share, self._show).ask()

    def _show(self, lines: tuple[str, ...]) -> None:
        self._lines.show(
            [],
            [
                ("To share. ", Ink.TEXT.bold),
                ("They tell how you played, and nothing of the deal.", Ink.MUTED),
            ],
            [],
            *([("    " + line, Ink.YOU)] for line in lines),
            [],
            [(f"    {_KEY}", Ink.MUTED)],
        )

    def action_share(self) -> None:
        self.copy("\n".join(self._result.share))

    def action_debrief(self) -> None:
        self.app.push_screen(screen_for(self._result.debrief, True))


def _calendar(streak: Streak) -> list[Row]:
    days = [streak.today - timedelta(days=ago) for ago in reversed(range(_DAYS_SHOWN))]
    return [
        [
            (f"{day:%a}".center(5), Ink.TEXT.bold if day == streak.today else Ink.MUTED)
            for day in days
        ],
        [("  ●  ", Ink.GAIN) if day in streak.played else ("  ○  ", Ink.FAINT) for day in days],
    ]
