"""The first screen: what to do next."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from regretlab.course.standing import Standing
from regretlab_tui.home import entries
from regretlab_tui.home.entries import KEYED, Entry
from regretlab_tui.home.screens.standing import StandingPage
from regretlab_tui.home.widgets.choices import Choices
from regretlab_tui.home.widgets.course_map import CourseMap
from regretlab_tui.palette import Ink
from regretlab_tui.ui.page import HELP, Open
from regretlab_tui.ui.routes import Route

_WORDMARK = (
    ("                             ▄   ", "█        █    "),
    ("█▄▀▀ ▄▀▀▀▄ ▄▀▀▀█ █▄▀▀ ▄▀▀▀▄ ▀█▀▀ ", "█   ▀▀▀▄ █▀▀▀▄"),
    ("█    █▀▀▀▀ █   █ █    █▀▀▀▀  █   ", "█  ▄▀▀▀█ █   █"),
    ("▀     ▀▀▀   ▀▀▀█ ▀     ▀▀▀    ▀▀ ", " ▀  ▀▀▀▀ ▀▀▀▀ "),
    ("            ▀▀▀                  ", "              "),
)
_TAGLINE = "Statistical decision theory, one choice at a time"


class HomeScreen(StandingPage):
    TOPIC = "home/home"
    BINDINGS = [
        Binding("enter", "choose", "Choose"),
        Binding("ctrl+j", "choose", show=False),  # how an Enter typed during start-up arrives
        *(Binding(entry.key, f"open('{entry.key}')", show=False) for entry in KEYED),
        Binding("o", "open('o')", show=False),
        Binding("t", "app.toggle_theme", "Theme"),
    ]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall"), (46, "-huge")]
    LAST_KEYS = (HELP, Binding("q", "app.quit", "Quit"))

    def __init__(self, open_: Callable[[Route], object], pinned: Entry | None) -> None:
        super().__init__()
        self._open, self._pinned = open_, pinned
        self._choices = Choices(lambda: self.call_later(self.action_choose))
        self._map = CourseMap(lambda cell: self.post_message(Open(cell.opens)))

    def compose_page(self) -> ComposeResult:
        rows = (Content.assemble((left, Ink.YOU), (right, Ink.RIVAL)) for left, right in _WORDMARK)
        with Vertical(id="welcome"):
            yield Static(Content("\n").join(rows), id="wordmark")
            yield Static(_TAGLINE, id="tagline")
            yield from (self._choices, self._map)

    def on_screen_resume(self) -> None:
        self._choices.back_to_top()

    def show(self, standing: Standing) -> None:
        doors = {door: entries.note_on(door, standing) for door in entries.doors(standing)}
        self._choices.show(self._pinned or entries.next_step(standing), doors)
        self._map.show(standing.course)

    def action_open(self, key: str) -> None:
        for entry in (self._pinned, *KEYED):
            if entry and entry.key == key:
                self._open(entry.opens)

    def action_choose(self) -> None:
        if entry := self._choices.chosen:
            self._open(entry.opens)
