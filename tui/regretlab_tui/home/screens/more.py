"""The bandit's other games, and the tools."""

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.course.standing import Standing
from regretlab_tui.home.entries import KEYED, behind_more, note_on
from regretlab_tui.home.widgets.choices import Choices
from regretlab_tui.ui.page import Open, Page
from regretlab_tui.ui.routes import Place
from regretlab_tui.ui.title_bar import TitleBar


class MoreScreen(Page):
    TOPIC = "home/home"
    DEFAULT_CLASSES = "column"
    BINDINGS = [
        Binding("enter", "choose", "Choose"),
        *(Binding(entry.key, f"open('{entry.key}')", show=False) for entry in KEYED),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._choices = Choices(lambda: self.call_later(self.action_choose))

    def compose_page(self) -> ComposeResult:
        yield from (TitleBar(Place.MORE.title), self._choices)

    def on_mount(self) -> None:
        standing = Standing()
        self._choices.show(None, {x: note_on(x, standing) for x in behind_more(standing)})

    def action_open(self, key: str) -> None:
        self.post_message(Open(next(entry.opens for entry in KEYED if entry.key == key)))

    def action_choose(self) -> None:
        if entry := self._choices.chosen:
            self.action_open(entry.key)
