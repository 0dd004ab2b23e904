"""A bout over a rule: shape it, and the adversary strikes at its worst μ."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from regretlab.duel.by_hand import HandBout
from regretlab.duel.families import DRAW, Handles
from regretlab.duel.quick import quick_bout
from regretlab.duel.rule_bout import LastBout, RuleBout
from regretlab.duel.strike import Board
from regretlab.estimation.curves import is_quick
from regretlab.estimation.estimators import Estimator
from regretlab.notation.printing import figure
from regretlab.sliders import Selection
from regretlab_tui.charts.plot import Plot
from regretlab_tui.duel import bout_words, plots, words
from regretlab_tui.duel.screens.bout import BOUT_KEYS, BoutScreen, by_rival
from regretlab_tui.duel.screens.level import ProvingScreen
from regretlab_tui.duel.widgets.board import BoardView, Scene
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.controls import Controls
from regretlab_tui.ui.workers import Latest

_ONWARD = "Now show that no rule does much better."


class RuleBoutScreen(BoutScreen[RuleBout]):
    TOPIC = "duel/bout"
    ARRIVAL = 24
    BINDINGS = [*BOUT_KEYS, Binding("f", "family", "Rules")]

    board: BoardView

    def __init__(self, session: RuleBout, go_on: Callable[[], object] | None = None) -> None:
        super().__init__(session, go_on)
        self._controls = Controls(session.families, self._after_a_change, session.start)
        self.board = BoardView(session, self.changed)
        self._drawer = Latest(self, session.board, self._show_board, self.refuse)
        self._shown: Board | None = None
        self._before: Board | None = None

    def compose_seat(self) -> ComposeResult:
        yield self._controls
        yield from super().compose_seat()

    @property
    def _handles(self) -> Handles | None:
        return self.session.handles if self._controls.panel.family is DRAW else None

    @property
    def _rule(self) -> Selection[Estimator]:
        return (self._handles or self._controls).selection

    def lay_out(self) -> None:
        super().lay_out()
        self._controls.display = not self.revealed and self.session.families != (DRAW,)
        if isinstance(self.session, LastBout):
            aim = f"Aim for {figure(self.session.low_enough)} or less."
            self._medals.show([(f"{aim} Medals come with the floor.", Ink.MUTED)])

    def locking_in(self) -> Callable[[], object]:
        return partial(self.session.lock_in, self._rule)

    def draw(self) -> None:
        self.board.can_focus = drawing = self._handles is not None
        if not self.session.bout.reveal and (drawing or self.focused in (None, self.board)):
            self.set_focus(self.board if drawing else self._controls.panel)
        quick = is_quick(self._rule, self.session.level.problem)
        (self._drawer.ask_quickly if quick else self._drawer.ask)(self._rule)

    def _show_board(self, board: Board) -> None:
        self._shown = board
        if self.is_still and not self.revealed:
            self.board.show(Scene(board, self._handles))
            self.saying.show(self._said_of(board))

    def _said_of(self, board: Board) -> Row:
        bout = self.session.bout
        if not (bout.strikes and board.volley):
            by_hand = isinstance(self.session, HandBout)
            return bout_words.opening(board, drawing=self._handles is not None, by_hand=by_hand)
        struck = by_rival(bout_words.struck(bout.strikes[-1]))
        if bout.reveal:
            return bout_words.over(bout.score, struck, "your miss at every μ")
        if board.was is None:
            return [*struck, (f" {bout_words.why_it_hurt(bout.strikes[-1])}", Ink.TEXT)]
        return [*bout_words.mended(board.volley, board.was), ("Enter faces it.", Ink.YOU.bold)]

    def _begin_strike(self, _: object) -> None:
        self._before = self._shown and replace(self._shown, volley=None)
        self._shown = None
        self._drawer.ask(self._rule)
        super()._begin_strike(_)

    def draw_hunt(self, share: float) -> None:
        strike, (low, high) = self.session.bout.strikes[-1], self.session.level.problem.cut_at(2)
        if strike.flight:
            mean, risk = strike.flight[int(share * len(strike.flight))]
            self.saying.show(by_rival(bout_words.hunting(mean, risk)))
        else:  # it sweeps to and fro, and closes in
            sweep = (low + high) / 2 + (high - low) / 2 * math.sin(3 * math.pi * share)
            mean = sweep + share**3 * (strike.volley.mean - sweep)
            self.saying.show(by_rival(bout_words.hunting()))
        self.board.show(Scene(self._before, self._handles, hunting=mean))

    def draw_games(self, share: float) -> None:
        self.board.show(Scene(self._shown or self._before, self._handles, share))
        self.saying.show(by_rival(bout_words.struck(self.session.bout.strikes[-1])))

    def strikes_so_far(self) -> tuple[Row, Plot]:
        bout, level = self.session.bout, self.session.level
        gold = None if level.scores_a_share else level.bars[-1]
        log = bout_words.log([figure(strike.worst.value, 3) for strike in bout.strikes], bout.best)
        taken = plots.strikes_taken(bout.strikes, level.problem.cut_at(2), gold)
        return log if bout.strikes else [(bout_words.RULES, Ink.MUTED)], taken

    def whole_picture(self) -> tuple[Plot, Plot | None, str]:
        reveal = self.session.bout.reveal
        assert reveal
        return *plots.revealed(reveal), bout_words.why_there(reveal)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "family":
            return len(self.session.families) > 1 and not self.session.bout.reveal
        return super().check_action(action, parameters)

    def action_family(self) -> None:
        self._controls.panel.next_family()


class LastBoutScreen(RuleBoutScreen):
    """Its reveal leads on to a floor."""

    session: LastBout

    def enter_does(self) -> str:
        return "proceed" if self.revealed else super().enter_does()

    def last_word(self) -> Content:
        assert self.session.bout.reveal
        ceiling = words.maximum(self.session.bout.reveal.strike.worst)
        return Content(f"Your ceiling is {ceiling}: the best rule does no worse. {_ONWARD}")

    def action_proceed(self) -> None:
        self.app.push_screen(ProvingScreen(self.session, self.action_again, self.action_next_level))


class QuickBoutScreen(RuleBoutScreen):
    def __init__(self, other_than: str = "") -> None:
        super().__init__(quick_bout(other_than))

    def action_next_level(self) -> None:
        if self.is_active:
            self.give_way_to(partial(QuickBoutScreen, self.level.id))
