"""ETC's exact regret under four sliders."""

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.bandit.theory.workshop import OPENING
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.routes import Place
from regretlab_tui.ui.tab_row import TabRow, digit_keys
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.workshop.views import VIEWS
from regretlab_tui.workshop.widgets.explorer import RivalledExplorer


class WorkshopScreen(Page):
    TOPIC = "workshop/workshop"
    BINDINGS = [
        *digit_keys(len(VIEWS)),
        Binding("b", "next_best", "Best N"),
        Binding("p", "build", Place.BOT.title),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._tabs = TabRow([view.title for view in VIEWS.values()], self.action_open)
        self._explorer = RivalledExplorer(OPENING)

    def compose_page(self) -> ComposeResult:
        yield TitleBar("ETC workshop", "explore each arm N times, then commit")
        yield from (self._tabs, self._explorer)

    def on_mount(self) -> None:
        self.action_open(0)

    def action_open(self, index: int) -> None:
        self._tabs.choose(index)
        self._explorer.show_view(list(VIEWS)[index])
        self._explorer.controls.panel.focus()

    def action_build(self) -> None:
        self.visit(Place.BOT)

    def action_next_best(self) -> None:
        self._explorer.next_best()
