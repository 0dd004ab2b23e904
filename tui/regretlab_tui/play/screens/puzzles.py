"""One position, one question, and then why."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from regretlab import InputError
from regretlab.bandit.modes.puzzles.session import (
    MISSES,
    Next,
    PuzzleRequest,
    PuzzleSession,
    PuzzleView,
)
from regretlab.bandit.modes.puzzles.solution import arms_of, by_rounds_left, prepare_tables, solve
from regretlab.store.revision import Position
from regretlab_tui.charts.plot import Plot
from regretlab_tui.palette import Ink
from regretlab_tui.play.plots import look_by_rounds_left
from regretlab_tui.play.widgets.beliefs import Beliefs
from regretlab_tui.play.widgets.hand import Hand
from regretlab_tui.play.words import puzzles as words
from regretlab_tui.ui.chart import Chart
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import aligned
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest, in_background

_PICK = Binding.Group("Answer")
_NEEDS = {"answer": Next.ANSWER, "go_on": Next.PUZZLE, "again": Next.NEW_RUN, "share": Next.NEW_RUN}
_HOW = "Press 1 or 2. The answer is the move that perfect play makes."


class PuzzleScreen(Page):
    TOPIC = "play/puzzles"
    BINDINGS = [
        Binding("1,left", "answer(1)", "Arm 1", group=_PICK),
        Binding("2,right", "answer(2)", "Arm 2", group=_PICK),
        Binding("enter,n", "go_on", "Next"),
        Binding("enter,n", "again", "New run"),
        Binding("s", "share", "Share"),
    ]

    def __init__(self, request: PuzzleRequest) -> None:
        super().__init__()
        self._seed, self._bar = request.seed, TitleBar("Puzzles", "Dealing…")
        self._session: PuzzleSession | None = None
        self._now: PuzzleView | None = None
        self._best: int | None = None
        self._question, self._verdict = Caption(id="question"), Caption(id="answer")
        self._hands = [Hand(arm, self.action_answer) for arm in (1, 2)]
        self._beliefs, self._worths, self._chart = Beliefs(), Caption(id="worths"), Chart()
        self._explainer = Latest(self, _explained, self._show_explanation)

    def compose_page(self) -> ComposeResult:
        yield from (self._bar, self._question, *self._hands, self._beliefs, self._verdict)
        yield Horizontal(self._worths, self._chart, id="why")

    def on_mount(self) -> None:
        Latest(self, PuzzleSession, self._opened, self._refused).ask(self._seed)

    def on_unmount(self) -> None:
        if self._session:
            self._session.close()

    def _refused(self, why: object) -> None:
        self.fail("Cannot open", why)
        self.action_back()

    def _opened(self, session: PuzzleSession) -> None:
        self._session = session
        self._update()
        # While the player thinks, so that no later puzzle keeps a key waiting.
        in_background(self, partial(asyncio.to_thread, prepare_tables))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _NEEDS or (self._now is not None and self._now.next is _NEEDS[action])

    def action_answer(self, arm: int) -> None:
        if self._session:
            self._session.answer(arm)
            self._update()

    def action_go_on(self) -> None:
        if self._session:
            try:
                self._session.go_on()
            except InputError as error:
                self._refused(error)
            self._update()

    action_again = action_go_on

    def action_share(self) -> None:
        if self._now:
            self.copy(f"I scored {self._now.score} in regretlab puzzles --seed {self._now.seed}")

    def _update(self) -> None:
        assert self._session
        before, self._now = self._now, (now := self._session.view())
        self.warn_if(now.not_saved)
        self.set_class(now.answer is not None, "-answered")
        if not before or before.position != now.position:
            self._chart.show(None)
            self._explainer.ask(now)  # while the player thinks
        solution, arms = now.solution, arms_of(now.position)
        for number, (hand, arm) in enumerate(zip(self._hands, arms, strict=True), 1):
            best = solution and solution.best_arm == number
            hand.show((arm, Ink.GAIN if best else Ink.MUTED if solution else Ink.YOU))
        self._beliefs.show(list(arms))
        self._question.show(
            [(words.setting(now), Ink.TRUTH if now.own or now.twin_of else Ink.MUTED)],
            [(words.terms(now.position), Ink.TEXT.bold), (" Which arm now?", Ink.YOU.bold)],
        )
        self._show_score(now)
        self.refresh_bindings()

    def _show_score(self, now: PuzzleView) -> None:
        if now.own:
            after = f"{now.own.waiting} more of your own, then" if now.own.waiting else "Then"
            self._bar.show("Puzzles", f"{after} the run", [("your own game", Ink.TRUTH)])
        else:
            misses = " ".join("✗" * now.misses + "○" * (MISSES - now.misses))
            best = f"   best {self._best}" if self._best and not now.practice else ""
            badges = [(f"score {now.score}", Ink.YOU)]
            if now.practice:
                badges.append(("practice", Ink.TRUTH))
            self._bar.show("Puzzles", f"misses {misses}{best} ", badges)
        if solution := now.solution:
            arm = solution.best_arm
            label, ink = (" Right ", Ink.GAIN) if now.right else (f" No: arm {arm} ", Ink.LOSS)
            reason = words.reason(now.position, solution)
            self._verdict.show([(label, ink.badge), (f" {reason}", Ink.TEXT)])
            inks = (Ink.MUTED, Ink.GAIN, Ink.TEXT) if arm == 1 else (Ink.MUTED, Ink.TEXT, Ink.GAIN)
            table = ([cell] for cell in zip(aligned(words.worths(solution), 2), inks, strict=True))
            ending = words.afterwards(now, self._best)
            self._worths.show([], *table, [], [(ending, Ink.RIVAL.bold if now.over else Ink.TRUTH)])
        else:
            self._verdict.show([(_HOW, Ink.MUTED)])

    def _show_explanation(self, explained: tuple[Position, Plot, int]) -> None:
        position, plot, self._best = explained
        if self._now and self._now.position == position:
            self._chart.show(plot)
            self._show_score(self._now)


def _explained(now: PuzzleView) -> tuple[Position, Plot, int]:
    position = now.position
    first, second = solve(position).now
    plot = look_by_rounds_left(by_rounds_left(position), 1 if first < second else 2, position.left)
    return position, plot, now.earlier_best
