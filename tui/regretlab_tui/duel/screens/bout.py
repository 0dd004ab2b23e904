"""What every bout's screen shares: commit, watch the answer, and at the end see the whole curve."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget

from regretlab.duel.bout import BoutSession
from regretlab_tui.charts.plot import Plot
from regretlab_tui.duel.screens.level import AGAIN, NEXT, LevelScreen, verdict_on
from regretlab_tui.palette import Ink, Row, marked
from regretlab_tui.ui.chart import Chart, ChartPair
from regretlab_tui.ui.page import HINT
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.workers import Latest, once_a_burst

_ENTER_KEYS = [
    Binding("enter", "strike", "Face it"),
    Binding("enter,space", "skip", "Skip"),
    Binding("enter", "reveal", "Reveal"),
    Binding("enter", "proceed", "Go on"),
    NEXT,
]
BOUT_KEYS = [*_ENTER_KEYS, AGAIN, HINT]

_FRAME = 1 / 20
_LAST_FRAME = 58
_Bout = TypeVar("_Bout", bound=BoutSession[Any, Any, Any])


def by_rival(doing: str) -> Row:
    return [(marked(doing, Ink.RIVAL), Ink.RIVAL.bold)]


class BoutScreen(LevelScreen[_Bout]):
    """An answer is animated in two parts: the other side makes up its mind, and then games run."""

    CROWDED = True
    AUTO_FOCUS = None
    ARRIVAL: ClassVar[int] = 16
    """The frame at which the second part begins."""

    board: Widget

    def __init__(self, session: _Bout, go_on: Callable[[], object] | None = None) -> None:
        super().__init__(session, go_on)
        self.changed = once_a_burst(self, self._after_a_change)
        self.saying, self._log = Caption(id="saying"), Caption(id="log")
        self._beside, self._curves = Chart(id="taken"), ChartPair()
        self._judge = Latest(self, lambda lock_in: lock_in(), self._begin_strike, self.refuse)
        self._frame, self.revealed = _LAST_FRAME, False

    def locking_in(self) -> Callable[[], object]:
        """The call that plays the controls as they stand now. It runs in another thread."""
        raise NotImplementedError

    def draw(self) -> None:
        """Show the board at rest, and say what stands."""
        raise NotImplementedError

    def draw_hunt(self, share: float) -> None:
        raise NotImplementedError

    def draw_games(self, share: float) -> None:
        raise NotImplementedError

    def strikes_so_far(self) -> tuple[Row, Plot | None]:
        """The row under the board, and the chart that a wide screen has beside it."""
        raise NotImplementedError

    def whole_picture(self) -> tuple[Plot, Plot | None, str]:
        """The reveal's charts, and its sentence."""
        raise NotImplementedError

    @property
    def is_still(self) -> bool:
        return self._frame == _LAST_FRAME

    def compose_seat(self) -> ComposeResult:
        self._table = Horizontal(self.board, self._beside, id="table")
        yield from (self._table, self._curves, self.saying, self._log)

    def on_mount(self) -> None:
        self._clock = self.set_interval(_FRAME, lambda: self._go_to(self._frame + 1), pause=True)
        self.begin_turn()

    def begin_turn(self) -> None:
        self.set_focus(self.board)
        self.lay_out()
        self.draw()

    def lay_out(self) -> None:
        bout, playing, (taken, turns) = self.session.bout, not self.revealed, self.session.turn
        landed = taken - 1 if self._frame < self.ARRIVAL else taken
        is_between_turns = self.enter_does() == "strike"
        turn = f"Turn {taken + 1 if is_between_turns else taken} of {turns}"
        progress = "Bout over" if bout.reveal and self.is_still else turn, landed / turns
        self.title_bar.show(self.level.title, self.terms, progress=progress)
        self._table.display, self._curves.display = playing, not playing
        self.set_class(bool(bout.strikes) and playing and self._showing_brief, "-under-way")
        self.set_class(self.revealed, "-revealed")
        if self._frame >= self.ARRIVAL:
            log, beside = self.strikes_so_far()
            self._log.show(log)
            self._beside.show(beside)
        if bout.reveal:
            self.set_focus(None)  # the controls can no longer count, so their keys are not offered
        self.refresh_bindings()

    def _after_a_change(self) -> None:
        """Any change to the controls also ends an animation."""
        if self.is_still:
            self.draw()
        else:
            self.action_skip()

    def refuse(self, why: str) -> None:
        self.saying.show([(f"✗ {why}", Ink.LOSS)])

    def enter_does(self) -> str:
        if not self.is_still:
            return "skip"
        if self.revealed:
            return "next_level"
        return "reveal" if self.session.bout.reveal else "strike"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if any(action == key.action for key in _ENTER_KEYS):
            return action == self.enter_does()
        return {"again": self.revealed, "hint": not self.session.bout.reveal}.get(action, True)

    def action_hint(self) -> None:
        super().action_hint()
        self.lay_out()

    def action_strike(self) -> None:
        if not self._judge.busy:
            self._judge.ask(self.locking_in())

    def _begin_strike(self, _: object) -> None:
        self._frame = 0
        self.say(None)
        self.lay_out()
        self._clock.resume()
        self._go_to(_LAST_FRAME if self.app.animation_level == "none" else 0)

    def action_skip(self) -> None:
        self._go_to(_LAST_FRAME)

    def _go_to(self, frame: int) -> None:
        arrival = self.ARRIVAL
        arrived, self._frame = self._frame < arrival <= frame, min(frame, _LAST_FRAME)
        if arrived:
            self.verdict()
        if arrived or self.is_still:
            self.lay_out()
        if self.is_still:
            self._clock.pause()
            self.draw()
        elif frame < arrival:
            self.draw_hunt(frame / arrival)
        else:
            self.draw_games((frame - arrival) / (_LAST_FRAME - arrival))

    def action_reveal(self) -> None:
        self.revealed = True
        main, side, sentence = self.whole_picture()
        self._curves.show(main, side)
        self.saying.show([(sentence, Ink.TEXT)])
        self.say(self.last_word())
        self.lay_out()

    def last_word(self) -> Content:
        bout = self.session.bout
        assert bout.score
        return verdict_on(self.level, bout.score, bout.improved)

    def action_again(self) -> None:
        self.session.again()
        self.revealed = False
        self.show_medals()
        self.say(None)
        self.begin_turn()
