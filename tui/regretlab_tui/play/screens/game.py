"""A single deal of your own, and a match of several."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from regretlab.bandit import Debrief, Game
from regretlab.bandit.modes.climb import Climb, climb_around
from regretlab.bandit.modes.daily import DailyResult
from regretlab.bandit.modes.first_deal import FIRST
from regretlab.bandit.modes.ladder import rung_of
from regretlab.bandit.modes.match import margin_of
from regretlab.bandit.modes.match_session import MatchSession
from regretlab.bandit.modes.puzzles.own_moves import gather
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.bandit.session import GameSession, GameView
from regretlab.store.streak import DAILY
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.widgets.game_table import GameTable
from regretlab_tui.play.widgets.round_bar import RoundBar
from regretlab_tui.play.words import commentary, ladder
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Showing, length, spread
from regretlab_tui.ui.phrases import amount, counted
from regretlab_tui.ui.places import Open
from regretlab_tui.ui.workers import Latest


class ScoreLine(Showing[Callable[[int], Row]]):
    """It is laid out when painted, since the terminal may be resized between moves."""

    def rows(self, for_width: Callable[[int], Row], width: int, height: int) -> list[Row]:
        return [for_width(width)]


class TableScreen(Page):
    def __init__(self, session: SavedGame | MatchSession, deal: GameSession) -> None:
        super().__init__()
        self._leave = session.leave
        self._bar, self._score = RoundBar(), ScoreLine(id="score")
        self._table = GameTable(deal, self._shown, self._go_on)
        self._searched: Debrief | None = None

    def _shown(self, now: GameView) -> None:
        self._show(now)
        if self._table.revealed and now.truth != self._searched:
            self._searched = now.truth
            Latest(self.app, gather, lambda _: None).ask()  # the app's, so that it outlives this

    def _show(self, now: GameView) -> None:
        raise NotImplementedError

    def _go_on(self) -> None:
        raise NotImplementedError

    def compose_page(self) -> ComposeResult:
        yield from (self._bar, self._score, self._table)

    def on_unmount(self) -> None:
        self._leave()

    def action_back(self) -> None:
        self._leave()  # now, so that the screen underneath finds it
        super().action_back()


class PlayScreen(TableScreen):
    TOPIC = "play/play"

    def __init__(self, session: SavedGame | None = None) -> None:
        self._session = session = session or SavedGame(Game())
        super().__init__(session, session)

    def _show(self, now: GameView) -> None:
        self._bar.show_round(now)
        if now.event == FIRST:
            words = (
                "That was the warm-up. Enter starts your first match."
                if now.finished
                else "A warm-up deal, with tips. Your first match comes next."
            )
            self._score.show(lambda _: [(words, Ink.GAIN if now.finished else Ink.MUTED)])

    def _go_on(self) -> None:
        game = self._session.game
        if game.event.startswith(DAILY):
            self.post_message(Open(DailyResult.of(game)))
        elif game.event == FIRST:
            self.post_message(Open(MatchSession()))
        else:
            self.post_message(Open(SavedGame(Game(replace(game.settings, seed=None)))))


class RungScreen(TableScreen):
    TOPIC = "play/play"

    def __init__(self, session: SavedGame) -> None:
        super().__init__(session, session)
        self._session, self._asked = session, -1
        self._climb: Climb | None = None
        self._scorer = Latest(self, climb_around, self._scored)

    def _show(self, now: GameView) -> None:
        self._now, climb, over = now, self._climb, self._table.revealed
        deals = climb.attempt.rung.games if climb else 1
        self._bar.show_round(now, f"Deal {climb.deal} of {deals}" if climb and deals > 1 else "")
        if self._asked != over:
            self._asked = over
            self._scorer.ask(self._session.game, over)

    def _scored(self, climb: Climb) -> None:
        self._climb = climb
        self._score.show(lambda _: ladder.score_line(climb.attempt))
        self._show(self._now)

    def _go_on(self) -> None:
        onward = climb_around(self._session.game, True).onward
        if isinstance(onward, Game):
            self._session, self._asked = SavedGame(onward), -1
            self._leave = self._session.leave
            self._table.deal(self._session)
        else:
            self.post_message(Open(onward))


def screen_for_game(session: SavedGame) -> TableScreen:
    return (RungScreen if rung_of(session.game.event) else PlayScreen)(session)


class MatchScreen(TableScreen):
    TOPIC = "play/play"

    def __init__(self, session: MatchSession | None = None) -> None:
        self._session = session = session or MatchSession()
        super().__init__(session, session.deal)

    def _show(self, now: GameView) -> None:
        view = self._session.view()
        if not view.over:
            self._bar.show_round(now, f"Deal {len(view.finished) + 1} of {view.match.deals}")
            # This deal joins the score only once its cards have been turned.
            scored = [*view.finished, *([now.truth] if now.truth and self._table.revealed else [])]
            self._score.show(partial(_score, scored, view.match.deals, now.seen.rival.TITLE))

    def _go_on(self) -> None:
        self._session.go_on()
        if self._session.view().over:
            self.post_message(Open(self._session.view()))
        else:
            self._table.deal(self._session.deal)


def _score(debriefs: list[Debrief], deals: int, rival: str, width: int) -> Row:
    if not debriefs:
        return [(f"The most money over {counted(deals, 'deal')} wins the match.", Ink.MUTED)]
    who, ink = commentary.by_margin(margin_of(debriefs), rival)
    row: Row = [("Match: ", Ink.MUTED), (who, ink)]
    each: Row = []
    for number, one in enumerate(debriefs, 1):
        name, colour = ("you", Ink.YOU) if one.margin > 0 else (rival, Ink.RIVAL)
        each += [
            (f"  deal {number} ", Ink.MUTED),
            (f"{name} +{amount(one.margin)}", colour) if one.margin else ("tied", Ink.TEXT),
        ]
    if length(row) + length(each) > width:
        each = [(text.replace("deal ", "#"), pen) for text, pen in each]
    while each and length(row) + length(each) > width:
        del each[:2]
    return spread(row, each, width)
