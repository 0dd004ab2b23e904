"""The first screen: what to do next."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from regretlab.course.outline import Activity
from regretlab.course.standing import Standing
from regretlab_tui.home import entries
from regretlab_tui.home.entries import ENTRIES, GROUPS, Entry
from regretlab_tui.home.screens.standing import StandingPage
from regretlab_tui.home.widgets.choices import Choices
from regretlab_tui.home.widgets.course_map import CourseMap, CourseStrip
from regretlab_tui.palette import Ink
from regretlab_tui.ui.page import HELP
from regretlab_tui.ui.places import Open, action_for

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
        Binding("c", "app.begin('resume')", show=False),
        Binding("o", "app.begin('pinned')", show=False),
        *(Binding(one.key, f"app.{action_for(one.opens)}", show=False) for one in ENTRIES),
        Binding("t", "app.toggle_theme", "Theme"),
    ]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall"), (46, "-huge")]
    LAST_KEYS = (HELP, Binding("q", "app.quit", "Quit"))

    def __init__(self, pinned: str = "") -> None:
        super().__init__()
        self._pinned = pinned
        self._choices, self._strip = (
            Choices(lambda: self.call_later(self.action_choose)),
            CourseStrip(),
        )
        self._map = CourseMap(lambda cell: self.post_message(Open(cell.opens)))

    def compose_page(self) -> ComposeResult:
        rows = (Content.assemble((left, Ink.YOU), (right, Ink.RIVAL)) for left, right in _WORDMARK)
        with Vertical(id="welcome"):
            yield Static(Content("\n").join(rows), id="wordmark")
            yield Static(_TAGLINE, id="tagline")
            yield from (self._choices, self._strip, self._map)

    def on_screen_resume(self) -> None:
        self._choices.back_to_top()

    def show(self, standing: Standing) -> None:
        unfinished = [entries.continuing(standing.bookmark)] if standing.bookmark else []
        groups = {
            name: [one for one in group if entries.is_offered(one, standing)]
            for name, group in GROUPS.items()
        }
        self._choices.show(
            Entry("o", "Back to it", self._pinned, Activity("pinned"))
            if self._pinned
            else entries.next_step(standing),
            groups | {"Play": (*groups["Play"], *unfinished)},
            {entry: entries.note_on(entry, standing) for entry in ENTRIES},
        )
        self._strip.show(standing.course if standing.course_begun else None)
        self._map.show(standing.course)

    async def action_choose(self) -> None:
        if entry := self._choices.chosen:
            await self.run_action(f"app.{action_for(entry.opens)}")
