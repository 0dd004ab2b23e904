"""A single deal of your own, a match of several, and a table of the tour."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from regretlab.bandit import Debrief
from regretlab.bandit.debrief import margin_of
from regretlab.bandit.modes.match_session import MatchSession
from regretlab.bandit.modes.onward import after_deal
from regretlab.bandit.modes.puzzles.own_moves import gather
from regretlab.bandit.occasion import Occasion
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.bandit.session import GameSession, GameView
from regretlab.bandit.tour.sitting import Sitting, SittingView
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row, marked
from regretlab_tui.play.widgets.game_table import GameTable
from regretlab_tui.play.widgets.round_bar import RoundBar
from regretlab_tui.play.words import commentary, tour
from regretlab_tui.ui.page import Open, Page
from regretlab_tui.ui.painted import Showing, length, spread
from regretlab_tui.ui.phrases import amount, counted
from regretlab_tui.ui.workers import Latest

_WARM_UP = "A warm-up deal, with tips. Your first match comes next."


class ScoreLine(Showing[Callable[[int], Row]]):
    """It is laid out when painted, since the terminal may be resized between moves."""

    def rows(self, for_width: Callable[[int], Row], width: int, height: int) -> list[Row]:
        return [for_width(width)]


class TableScreen(Page):
    def __init__(self, session: SavedGame | MatchSession | Sitting, deal: GameSession) -> None:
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

    def __init__(self, session: SavedGame) -> None:
        super().__init__(session, session)
        self._session = session

    def _show(self, now: GameView) -> None:
        self._bar.show_round(now)
        if now.occasion is Occasion.WARM_UP:
            line = (commentary.WARM_UP_OVER, Ink.GAIN) if now.finished else (_WARM_UP, Ink.MUTED)
            self._score.show(lambda _: [line])

    def _go_on(self) -> None:
        self.post_message(Open(after_deal(self._session)))


class SittingScreen(TableScreen):
    TOPIC = "play/tour"

    def __init__(self, session: Sitting) -> None:
        super().__init__(session, session.deal)
        self._session = session
        self._scored_for: SittingView | None = None
        self._scorer = Latest(self, _graded, self._scored)

    def _show(self, now: GameView) -> None:
        seat = self._session.seat
        self._bar.show_round(now, f"Deal {seat.number} of {seat.deals}", self._session.table.title)
        view = self._session.view(with_this_deal=now.finished and self._table.revealed)
        if view != self._scored_for:
            self._scored_for = view
            self._scorer.ask(view)

    def _scored(self, view: SittingView) -> None:
        self._score.show(partial(_table_score, view))

    def _go_on(self) -> None:
        if isinstance(onward := self._session.go_on(), GameSession):
            self._table.deal(onward)
        else:
            self.post_message(Open(onward))


class MatchScreen(TableScreen):
    TOPIC = "play/play"

    def __init__(self, session: MatchSession) -> None:
        super().__init__(session, session.deal)
        self._session = session

    def _show(self, now: GameView) -> None:
        view = self._session.view()
        if not view.over:
            self._bar.show_round(now, f"Deal {view.deal_number} of {view.match.deals}")
            # This deal joins the score only once its cards have been turned.
            scored = [*view.finished, *([now.truth] if now.truth and self._table.revealed else [])]
            self._score.show(partial(_match_score, scored, view.match.deals, now.seen.rival.TITLE))

    def _go_on(self) -> None:
        if isinstance(onward := self._session.go_on(), GameSession):
            self._table.deal(onward)
        else:
            self.post_message(Open(onward))


def _graded(view: SittingView) -> SittingView:
    _ = view.gradings
    return view


def _table_score(view: SittingView, width: int) -> Row:
    score = view.score
    if not view.finished:
        return [(tour.goal(score), Ink.MUTED)]
    so_far: Row = [
        (f"{tour.stars(score.stars)} ", Ink.RIVAL),
        (f"Mistakes so far: {fixed(score.mistakes)}", Ink.TEXT),
    ]
    return spread(so_far, [(tour.bars(score), Ink.MUTED)], width)


def _match_score(debriefs: list[Debrief], deals: int, rival: str, width: int) -> Row:
    if not debriefs:
        return [(f"The most money over {counted(deals, 'deal')} wins the match.", Ink.MUTED)]
    who, ink = commentary.by_margin(margin_of(debriefs), rival)
    row: Row = [("Match: ", Ink.MUTED), (marked(who, ink), ink)]
    each = _each_deal(debriefs, rival, "deal ")
    if length(row + each) > width:
        each = _each_deal(debriefs, rival, "#")
    while each and length(row + each) > width:
        del each[:2]
    return spread(row, each, width)


def _each_deal(debriefs: list[Debrief], rival: str, label: str) -> Row:
    row: Row = []
    for number, deal in enumerate(debriefs, 1):
        name, ink = ("you", Ink.YOU) if deal.margin > 0 else (rival, Ink.RIVAL)
        row.append((f"  {label}{number} ", Ink.MUTED))
        row.append((f"{name} +{amount(deal.margin)}", ink) if deal.margin else ("tied", Ink.TEXT))
    return row
