"""ETC's exact regret under four sliders, and the game of choosing N."""

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.bandit.theory.explore_game import ExploreSession
from regretlab.bandit.theory.workshop import OPENING
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.tab_row import TabRow, digit_keys
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.workshop.views import VIEWS
from regretlab_tui.workshop.widgets.explore_board import ExploreBoard
from regretlab_tui.workshop.widgets.explorer import EtcExplorer


class WorkshopScreen(Page):
    TOPIC = "workshop/workshop"
    BINDINGS = [*digit_keys(len(VIEWS) + 1), Binding("b", "next_best", "Best N")]

    def __init__(self) -> None:
        super().__init__()
        self._tabs = TabRow([*(view.title for view in VIEWS.values()), "Play"], self.action_open)
        self._explorer, self._board = EtcExplorer(OPENING), ExploreBoard(ExploreSession())

    def compose_page(self) -> ComposeResult:
        yield TitleBar("ETC workshop", "explore each arm N times, then commit")
        yield from (self._tabs, self._explorer, self._board)

    def on_mount(self) -> None:
        self.action_open(0)

    def action_open(self, index: int) -> None:
        self._tabs.choose(index)
        playing = index == len(VIEWS)
        self._explorer.display, self._board.display = not playing, playing
        if not playing:
            self._explorer.show_view(list(VIEWS)[index])
        (self._board if playing else self._explorer).controls.panel.focus()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_best" or self._explorer.display

    def action_next_best(self) -> None:
        self._explorer.next_best()
