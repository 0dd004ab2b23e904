"""An assignment's bandit game, and its result."""

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.bandit.session import GameSession
from regretlab_tui.play.widgets.game_summary import GameSummary
from regretlab_tui.play.widgets.game_table import GameTable
from regretlab_tui.play.widgets.round_bar import RoundBar
from regretlab_tui.ui.page import Page


class DealScreen(Page):
    TOPIC = "play/play"
    BINDINGS = [Binding("enter", "done", "Done")]

    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self._session, self._game = session, session.game

    def compose_page(self) -> ComposeResult:
        yield (bar := RoundBar(self._session.title, "total regret = par + mistakes − luck"))
        if self._game.finished:
            yield GameSummary(self._game.debrief(), judged=True)
        else:
            yield GameTable(self._session, bar.show_round, self.action_back)

    def on_unmount(self) -> None:
        self._session.leave()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "done" or self._game.finished

    action_done = Page.action_back
