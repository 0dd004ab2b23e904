"""A bout: shape a rule, take a strike, and at the end see the whole curve."""

import math
from collections.abc import Callable
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from regretlab.duel.bout import TURNS, BoutSession, BoutView, LastBoutSession
from regretlab.duel.families import DRAW, Handles
from regretlab.duel.quick import quick_bout
from regretlab.duel.strike import Board
from regretlab.estimation.curves import is_quick
from regretlab.estimation.estimators import Estimator
from regretlab.notation.printing import figure
from regretlab.sliders import Selection
from regretlab_tui.duel import bout_words, plots, words
from regretlab_tui.duel.screens.level import NEXT, LevelScreen, ProvingScreen, verdict_on
from regretlab_tui.duel.widgets.board import BoardView, Scene
from regretlab_tui.palette import Ink, Row, marked
from regretlab_tui.ui.chart import Chart, ChartPair
from regretlab_tui.ui.controls import Controls
from regretlab_tui.ui.page import HINT
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.workers import Latest, once_a_burst

_ONWARD = "Now show that no rule does much better."
_KEPT = " Your lowest strike so far counts."
_FRAME = 1 / 20
_ARRIVAL, _LAST_FRAME = 24, 58


def _adversary(doing: str) -> Row:
    return [(marked(doing, Ink.RIVAL), Ink.RIVAL.bold)]


class BoutScreen(LevelScreen[BoutSession]):
    TOPIC = "duel/bout"
    CROWDED = True
    AUTO_FOCUS = None
    BINDINGS = [
        Binding("enter", "strike", "Face it"),
        Binding("enter,space", "skip", "Skip"),
        Binding("enter", "reveal", "Reveal"),
        Binding("enter", "again", "Again"),
        Binding("enter", "prove", "Raise the floor"),
        Binding("f", "family", "Rules"),
        HINT,
        NEXT,
    ]

    def __init__(self, session: BoutSession, go_on: Callable[[], object] | None = None) -> None:
        super().__init__(session, go_on)
        self._changed = once_a_burst(self, self._ask)
        self._controls = Controls(session.families, self._ask, session.start)
        self._board = BoardView(session, self._changed)
        self._taken, self._curves = Chart(id="taken"), ChartPair()
        self._table = Horizontal(self._board, self._taken, id="table")
        self._saying, self._log = Caption(id="saying"), Caption(id="log")
        self._drawer = Latest(self, session.board, self._show_board, self._refuse)
        self._judge = Latest(self, session.lock_in, self._begin_strike, self._refuse)
        self._shown: Board | None = None
        self._before: Board | None = None
        self._warned_at: BoutView | None = None
        self._frame, self._revealed = _LAST_FRAME, False

    def compose_seat(self) -> ComposeResult:
        yield from (self._controls, self._table, self._curves, self._saying, self._log)

    def on_mount(self) -> None:
        self._clock = self.set_interval(_FRAME, lambda: self._go_to(self._frame + 1), pause=True)
        self._lay_out()
        self._ask()

    @property
    def _handles(self) -> Handles | None:
        return self.session.handles if self._controls.panel.family is DRAW else None

    @property
    def _rule(self) -> Selection[Estimator]:
        return (self._handles or self._controls).selection

    def _lay_out(self) -> None:
        bout, playing = self.session.bout, not self._revealed
        taken, still = len(bout.strikes), self._frame == _LAST_FRAME
        landed = taken - 1 if self._frame < _ARRIVAL else taken
        turn = f"Turn {taken + 1 if still else taken} of {TURNS}"
        progress = "Bout over" if bout.reveal and still else turn, landed / TURNS
        problem = self.level.problem
        terms = words.terms(problem, with_domain=problem.bounded)
        self.title_bar.show(self.level.title, terms, progress=progress)
        self._controls.display = playing and self.session.families != (DRAW,)
        self._table.display, self._curves.display = playing, not playing
        self.set_class(bool(bout.strikes) and playing and self._showing_brief, "-under-way")
        if self._frame >= _ARRIVAL:
            self._log.show(bout_words.log(bout))
            gold: float | None = self.level.bars[-1]
            if isinstance(self.session, LastBoutSession):
                gold = None  # its medals are shares, not risks
                aim = f"Aim for {figure(self.session.low_enough)} or less."
                self._medals.show([(f"{aim} Medals come with the floor.", Ink.MUTED)])
            self._taken.show(plots.strikes_taken(bout.strikes, problem.cut_at(2), gold))
        if bout.reveal:
            self.set_focus(None)  # the rule can no longer count, so its keys are not offered
        self.refresh_bindings()

    def _ask(self) -> None:
        """After any change to the rule, which also ends a strike's animation."""
        if self._frame < _LAST_FRAME:
            self._go_to(_LAST_FRAME)
        self._board.can_focus = drawing = self._handles is not None
        if drawing or self.focused in (None, self._board):
            self.set_focus(self._board if drawing else self._controls.panel)
        quick = is_quick(self._rule, self.level.problem)
        (self._drawer.ask_quickly if quick else self._drawer.ask)(self._rule)

    def _show_board(self, board: Board) -> None:
        self._shown = board
        if self._frame == _LAST_FRAME and not self._revealed:
            self._board.show(Scene(board, self._handles))
            self._saying.show(self._said_of(board))

    def _said_of(self, board: Board) -> Row:
        bout = self.session.bout
        if not (bout.strikes and board.volley):
            return bout_words.opening(drawing=self._handles is not None)
        struck = _adversary(bout_words.struck(bout.strikes[-1]))
        if bout.reveal:
            return bout_words.over(bout) + struck
        if board.was is None:
            return [*struck, (f" {bout_words.why_it_hurt(bout.strikes[-1])}", Ink.TEXT)]
        return [*bout_words.mended(board.volley, board.was), ("Enter faces it.", Ink.YOU.bold)]

    def _refuse(self, why: str) -> None:
        self._saying.show([(f"✗ {why}", Ink.LOSS)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        still, over = self._frame == _LAST_FRAME, bool(self.session.bout.reveal)
        last = isinstance(self.session, LastBoutSession)
        offered = {
            "strike": still and not over,
            "skip": not still,
            "reveal": still and over and not self._revealed,
            "again": self._revealed and not last,
            "prove": self._revealed and last,
            "next_level": self._revealed and not last,
            "family": len(self.session.families) > 1 and not over,
            "hint": not over,
        }
        return offered.get(action, True)

    def action_back(self) -> None:
        """A bout cannot be resumed, so leaving one that is under way takes two presses."""
        bout = self.session.bout
        if bout.strikes and not bout.reveal and self._warned_at is not bout:
            self._warned_at = bout
            kept = "" if isinstance(self.session, LastBoutSession) else _KEPT
            self.notify(f"Esc again ends it.{kept}", title="Leave the bout?", timeout=4)
        else:
            super().action_back()

    def action_family(self) -> None:
        self._controls.panel.next_family()

    def action_hint(self) -> None:
        super().action_hint()
        self._lay_out()

    def action_strike(self) -> None:
        if not self._judge.busy:
            self._judge.ask(self._rule)

    def _begin_strike(self, _: None) -> None:
        self._frame = 0
        self._before = self._shown and replace(self._shown, volley=None)
        self._shown = None
        self._drawer.ask(self._rule)
        self._lay_out()
        self._clock.resume()
        self._go_to(_LAST_FRAME if self.app.animation_level == "none" else 0)

    def action_skip(self) -> None:
        self._go_to(_LAST_FRAME)

    def _go_to(self, frame: int) -> None:
        arrived, self._frame = self._frame < _ARRIVAL <= frame, min(frame, _LAST_FRAME)
        strike, handles = self.session.bout.strikes[-1], self._handles
        if self._frame < _ARRIVAL:
            share, (low, high) = self._frame / _ARRIVAL, self.level.problem.cut_at(2)
            if strike.flight:
                mean, risk = strike.flight[int(share * len(strike.flight))]
                self._saying.show(_adversary(bout_words.hunting(mean, risk)))
            else:  # it sweeps to and fro, and closes in
                sweep = (low + high) / 2 + (high - low) / 2 * math.sin(3 * math.pi * share)
                mean = sweep + share**3 * (strike.volley.mean - sweep)
                self._saying.show(_adversary(bout_words.hunting()))
            self._board.show(Scene(self._before, handles, hunting=mean))
        elif self._frame < _LAST_FRAME:
            landed = (self._frame - _ARRIVAL) / (_LAST_FRAME - _ARRIVAL)
            self._board.show(Scene(self._shown or self._before, handles, landed))
            self._saying.show(_adversary(bout_words.struck(strike)))
        else:
            self._clock.pause()
            if self._shown:
                self._show_board(self._shown)
        if arrived:
            self.verdict()
        if arrived or self._frame == _LAST_FRAME:
            self._lay_out()

    def action_reveal(self) -> None:
        bout = self.session.bout
        if not (bout.reveal and bout.score):
            return
        self._revealed = True
        self._curves.show(*plots.revealed(bout.reveal))
        self._saying.show([(bout_words.why_there(bout.reveal), Ink.TEXT)])
        if isinstance(self.session, LastBoutSession):
            ceiling = words.maximum(bout.reveal.strike.worst)
            self.say(Content(f"Your ceiling is {ceiling}: the best rule does no worse. {_ONWARD}"))
        else:
            self.say(verdict_on(self.level, bout.score, bout.improved))
        self._lay_out()

    def action_again(self) -> None:
        self.session.again()
        self._revealed = False
        self.say(None)
        self._lay_out()
        self._ask()

    def action_prove(self) -> None:
        assert isinstance(self.session, LastBoutSession)
        self.app.push_screen(ProvingScreen(self.session, self.action_again, self.action_next_level))


class QuickBoutScreen(BoutScreen):
    def __init__(self, other_than: str = "") -> None:
        super().__init__(quick_bout(other_than))

    def action_next_level(self) -> None:
        if self.is_active:
            self.app.switch_screen(QuickBoutScreen(self.level.id))
