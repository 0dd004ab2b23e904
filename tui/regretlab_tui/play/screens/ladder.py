"""The ladder: a match against each rival in turn."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from regretlab.bandit.modes.ladder import EVENTS, RUNGS, Attempt, Ladder, Rung, place_of
from regretlab.bandit.past.results import Result
from regretlab.bandit.past.saved_game import enter
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.screens.from_history import HistoryPage
from regretlab_tui.play.words import ladder as words
from regretlab_tui.ui.menu import NumberedMenu
from regretlab_tui.ui.page import Open
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import counted

_ORDER = "Easiest first. In so few rounds the famous policies explore too much."


class _Rungs(NumberedMenu):
    """The first click on a rung tells of its rival, and the second plays it."""

    def on_click(self, event: events.Click) -> None:
        if (clicked := event.style.meta.get("option")) not in (None, self.highlighted):
            event.prevent_default()
            self.highlighted = clicked


class LadderScreen(HistoryPage):
    TOPIC = "play/ladder"
    DEFAULT_CLASSES = "column"
    BINDINGS = [Binding("enter,n", "play", "Play", priority=True)]

    def __init__(self, start: Rung | Attempt | None = None) -> None:
        """It opens on that rung, after that attempt, or else on the lowest one not yet won."""
        super().__init__("Ladder", EVENTS)
        self._start, self._ladder = start, Ladder([])
        self._menu, self._about = _Rungs(), Caption(id="about")

    def compose_page(self) -> ComposeResult:
        yield from (self.title_bar, self._menu, self._about)

    def show(self, results: list[Result]) -> None:
        self._ladder, start = Ladder(results), self._start
        won = self._ladder.won
        self.title_bar.show("Ladder", f"{sum(won)} of {len(RUNGS)} rungs won, on skill, not money")
        if isinstance(start, Attempt):
            self._opened_at = place_of(start.next_rung or start.rung)
        else:
            self._opened_at = place_of(start) if start else won.index(min(won))
        rows = (_row(*pair, self._ladder.latest(RUNGS[pair[0]])) for pair in enumerate(won))
        self._menu.fill(map(Option, rows), self._opened_at)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        rung = RUNGS[message.option_index]
        attempt = self._ladder.latest(rung)
        if isinstance(self._start, Attempt) and message.option_index == self._opened_at:
            attempt = self._start
        policy = rung.settings.policy
        about: list[Row] = [[(f"▲ {policy.TITLE}", Ink.RIVAL.bold)]]
        about += [[(line, Ink.RIVAL)] for line in policy.ABOUT]
        about.append([(words.goal(rung), Ink.TEXT)])
        if attempt:
            self._about.show(_news(attempt), *words.scoreboard(attempt), [], *about)
        else:
            self._about.show(*about, [], [(_ORDER, Ink.MUTED)])

    def action_play(self) -> None:
        if self._menu.highlighted is not None and self.is_active:
            self.post_message(Open(enter(RUNGS[self._menu.highlighted].new_game(), self.warn)))


def _news(attempt: Attempt) -> Row:
    if not attempt.finished:
        return [(words.onward(attempt), Ink.TEXT)]
    ink = Ink.GAIN if attempt.won else Ink.LOSS
    return [(f" {words.outcome(attempt)} ", ink.badge), (f" {words.onward(attempt)}", Ink.TEXT)]


def _row(index: int, won: bool, latest: Attempt | None) -> Content:
    rung, settings = RUNGS[index], RUNGS[index].settings
    status = "✓ won" if won else "lost" if latest and latest.finished else ""
    if latest and not latest.finished:
        status += f"  {len(latest.results)} of {rung.games} played"
    terms = f"{counted(rung.games, 'deal'):<7} of {settings.horizon} rounds     "
    name = settings.policy.TITLE
    return Content.assemble(f" {index + 1}  ", (f"{name:<12}", "bold"), terms, status.strip())
