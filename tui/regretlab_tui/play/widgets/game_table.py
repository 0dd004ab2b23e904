"""A deal from its first card to its verdicts, and the keys that play it."""

import asyncio
import math
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from regretlab import InputError
from regretlab.bandit import Debrief, Grading, RegretEstimate, View, estimate_regret
from regretlab.bandit.occasion import Occasion
from regretlab.bandit.perfect.grading import grade_if_possible
from regretlab.bandit.policies import Perfect
from regretlab.bandit.session import GameSession, GameView
from regretlab.bandit.tour.both_ways import both_ways
from regretlab_tui.play.questions import Asker, Question
from regretlab_tui.play.reveal import frame_at, rounds_fallen
from regretlab_tui.play.widgets import commentary
from regretlab_tui.play.widgets.arm_panel import ArmPanel, AtTheTable
from regretlab_tui.play.widgets.both_ways import BothWaysPicture
from regretlab_tui.play.widgets.card_row import CardRow
from regretlab_tui.play.widgets.live_charts import LiveCharts
from regretlab_tui.ui.page import HINT, Page
from regretlab_tui.ui.phrases import sentence
from regretlab_tui.ui.workers import Latest, in_background, once_a_burst

_PULL = Binding.Group("Pull")
_PULL_KEYS = ("1", "2", "left", "right", "space")
_SECONDS_A_FRAME = 0.05


class GameTable(Vertical):
    """Once the deal is over no pull key does anything here, so a burst of them skips nothing."""

    BINDINGS = [
        Binding("1,left", "pull(1)", "Pull 1", group=_PULL),
        Binding("2,right", "pull(2)", "Pull 2", group=_PULL),
        Binding("space", "stay", "Stay"),
        Binding("y", "confirm", "Yes"),
        Binding("c", "commit", "Commit", show=False),
        Binding("enter,n", "skip", "Skip"),
        Binding("enter,n", "go_on", "Next"),
        Binding("d", "debrief", "Debrief"),
        Binding("v", "next_chart", "Chart"),
        HINT,
        Binding("x", "xray", "X-ray"),
        Binding("escape", "cancel", show=False),
    ]

    def __init__(
        self, session: GameSession, shown: Callable[[GameView], object], go_on: Callable[[], object]
    ) -> None:
        """`go_on` is called when the player leaves the verdicts."""
        super().__init__()
        self._shown, self._go_on = shown, go_on
        self._changed = once_a_burst(self, self._update)
        self._arms = [ArmPanel(arm, self.action_pull) for arm in (1, 2)]
        self._ledger = [CardRow(arm) for arm in (1, 2)]
        self._commentary, self._both_ways = commentary.Commentary(), BothWaysPicture()
        self.set_class(bool(session.game.view().opening), "-opening")
        warm_up = session.occasion is Occasion.WARM_UP
        self._charts = LiveCharts(on_mistakes=session.on_mistakes, warm_up=warm_up)
        self._kinds = cycle(self._charts.kinds)
        self._kind = next(self._kinds)
        self._estimator = Latest(self, _estimated, self._show_estimate)
        self._grader = Latest(self, grade_if_possible, self._show_grading)
        self._replayer = Latest(self, both_ways, self._both_ways.show)
        self._offered: object = None
        self._take(session)

    def _take(self, session: GameSession) -> None:
        self._session, self._asker = session, Asker(session)
        self._estimate: tuple[View, RegretEstimate] | None = None
        self._asked_about: View | None = None
        self._grading: Grading | None = None
        self._solved = self.revealed = False
        self._ended_at: float | None = None
        self._falling: tuple[int, float] | None = None  # from which round, and since when
        # Actions that wait for the solver, in order. None while none has to.
        slow = isinstance(session.game.settings.policy, Perfect)
        self._held: list[Callable[[], None]] | None = [] if slow else None

    def deal(self, session: GameSession) -> None:
        """It replaces the deal in place, so that keys typed ahead are played on the new one."""
        self._take(session)
        self.remove_class("-charted", "-judged")
        self._both_ways.show(None)
        self._changed()
        self.call_after_refresh(in_background, self, self._solve)

    def compose(self) -> ComposeResult:
        yield from self._ledger
        yield Vertical(*self._arms, id="arms")
        yield from (self._commentary, self._both_ways, self._charts)

    def on_mount(self) -> None:
        self._clock = self.set_interval(_SECONDS_A_FRAME, self._changed, pause=True)
        self.deal(self._session)

    async def _solve(self) -> None:
        session = self._session
        for prepare in (session.game.prepare_rival, session.game.prepare_grading):
            await asyncio.to_thread(prepare)
            if session is not self._session:
                return
            self._solved = prepare == session.game.prepare_grading
            held, self._held = self._held or [], None
            for action in held:
                self._act(action)
            self._changed()
        if (start := session.game.view().after(0)).opening:
            self._replayer.ask(start)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        question, over = self._asker.question, self._session.game.finished
        offered = {
            "confirm": question in (Question.HINT, Question.XRAY) or bool(self._held),
            "cancel": question is not None,
            "hint": self._session.offers_aids,
            "xray": self._session.offers_aids,
            "skip": over and not self.revealed,
            "go_on": self.revealed,
            "debrief": self.revealed,
            "next_chart": self.revealed or not over,
        }
        return offered.get(action, not over)

    def on_key(self, event: events.Key) -> None:
        if self._session.game.finished and not self.revealed and event.key not in _PULL_KEYS:
            self.action_skip()
            event.stop()

    def _act(self, action: Callable[[], None]) -> None:
        if self._held is not None:
            self._held.append(action)
        else:
            try:
                action()
            except InputError as error:
                self.notify(sentence(str(error)))
        self._changed()

    def action_stay(self) -> None:
        if self.app.animation_level != "none" and self._held is None:
            self._falling = self._session.game.played, time.monotonic()
        self._act(self._asker.stay)

    def action_pull(self, arm: int) -> None:
        self._falling = None
        self._act(partial(self._asker.pull, arm))

    def action_commit(self) -> None:
        self._act(self._asker.toggle_commit)

    def action_confirm(self) -> None:
        self._act(self._asker.confirm)

    def action_cancel(self) -> None:
        self._act(self._asker.cancel)

    def action_xray(self) -> None:
        self._act(partial(self._asker.ask_for, Question.XRAY))

    def action_hint(self) -> None:
        if self._held is None and not self._solved:
            self._held = []
        self._act(partial(self._asker.ask_for, Question.HINT))

    def action_next_chart(self) -> None:
        is_hidden = self.screen.has_class("-cramped") or self.has_class("-opening")
        if self.revealed and is_hidden and not self.has_class("-charted"):
            self.add_class("-charted")
        else:
            self._kind = next(self._kinds)
            if self._kind is self._charts.kinds[0]:
                self.remove_class("-charted")
        self._changed()

    def action_skip(self) -> None:
        self.revealed, self._falling = True, None
        self._changed()

    def action_go_on(self) -> None:
        self._go_on()

    def action_debrief(self) -> None:
        cast(Page, self.screen).visit(self._session.game.debrief())

    def _update(self) -> None:
        if self._held is not None and self._session.game.played and self._offered is None:
            return  # a resumed game's table needs the rival's moves, and so the solver
        now = self._as_the_cards_fall(self._session.view())
        cast(Page, self.screen).warn_if(now.not_saved)
        self.set_class(now.finished, "-over")
        (self._show_reveal if now.finished else self._show_play)(now)
        self._shown(now)
        if now.seen != self._asked_about and (now.finished or not now.truth):
            self._asked_about = now.seen
            self.call_after_refresh(self._estimator.ask, self._session, now.seen)
        if self._offered != (offered := (now.finished, self.revealed, self._asker.question)):
            self._offered = offered
            self.refresh_bindings()

    def _as_the_cards_fall(self, now: GameView) -> GameView:
        """The moves of a stay are made at once, and only shown one by one."""
        if self._falling:
            start, since = self._falling
            shown = start + rounds_fallen(time.monotonic() - since, now.seen.played - start)
            if shown < now.seen.played:
                self._clock.resume()
                return now.after(shown)
            self._falling = None
        self._clock.pause()
        return now

    def _show_arms(self, seen: View, truth: Debrief | None, fallen: float = 1) -> None:
        for panel, mean in zip(self._arms, truth.means if truth else (None, None), strict=True):
            panel.show(AtTheTable(seen, mean, fallen))

    def _show_play(self, now: GameView) -> None:
        truth = now.truth
        question, solving = self._asker.question, bool(self._held)
        prompt = commentary.SOLVING if solving else commentary.prompt_for(now, question)
        self._commentary.show(
            partial(commentary.during_play, now, self._estimate, question, prompt)
        )
        self._show_arms(now.seen, truth)
        self._charts.show(self._kind, now.seen, self._estimate, truth)

    def _show_reveal(self, now: GameView) -> None:
        assert now.truth is not None
        race, truth = now.race, now.truth
        cards = 0 if now.seen.opening else len(race.turned)  # money does not count there
        if self._ended_at is None:
            self._ended_at = time.monotonic()
            self.revealed |= self.app.animation_level == "none"
            steps = range(0, cards + 1, max(cards // 20, 1))
            self._reach = max(abs(race.with_turned(step).lead or 0) for step in (*steps, cards))
            self._grader.ask([truth])
        frame = frame_at(math.inf if self.revealed else time.monotonic() - self._ended_at, cards)
        self.revealed = frame.over
        if not frame.over:
            self._clock.resume()
        race = race.with_turned(frame.turned)
        for row in self._ledger:
            row.show(race)
        if frame.over:
            lines: commentary.Lines = partial(
                commentary.at_the_end, truth, self._grading, now.on_mistakes
            )
            self._commentary.refresh(layout=True)  # it grows to hold the verdicts
        elif now.seen.opening:
            lines = commentary.while_the_truth_drops
        else:
            lines = partial(commentary.while_turning, race, self._reach, frame.turned == cards)
        self._commentary.show(lines)
        self._show_arms(now.seen, None if frame.fallen is None else truth, frame.fallen or 0)
        self.set_class(frame.over, "-judged")
        charted = truth if frame.true_curves else None
        self._charts.show(self._kind, now.seen, self._estimate, charted)

    def _show_estimate(self, estimated: tuple[GameSession, View, RegretEstimate]) -> None:
        if estimated[0] is self._session:
            self._estimate = estimated[1:]
            self._changed()

    def _show_grading(self, gradings: list[Grading]) -> None:
        if gradings and self._session.game.finished:
            self._grading = gradings[0]
            self._changed()


def _estimated(session: GameSession, seen: View) -> tuple[GameSession, View, RegretEstimate]:
    return session, seen, estimate_regret(seen)
