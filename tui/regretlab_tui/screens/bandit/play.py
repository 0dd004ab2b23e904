"""A bandit game in progress."""

import asyncio
from itertools import cycle

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from regretlab.bandit import Estimate, View, estimate_regret
from regretlab.bandit.ladder import LADDER
from regretlab.bandit.settings import why_ungraded
from regretlab_tui import storage
from regretlab_tui.palette import Ink
from regretlab_tui.phrases import counted
from regretlab_tui.saved_games import SavedGame
from regretlab_tui.screens.page import BACK, HELP, Page
from regretlab_tui.screens.routes import ToDebrief
from regretlab_tui.widgets.bandit.arm_card import ArmCard
from regretlab_tui.widgets.bandit.live_charts import ChartKind, LiveCharts
from regretlab_tui.widgets.bandit.standing import Standing
from regretlab_tui.widgets.latest import Latest
from regretlab_tui.widgets.painted import Caption, Row
from regretlab_tui.widgets.title_bar import TitleBar
from regretlab_tui.words import grades, rivals, scoresheet

_PULL = Binding.Group("Pull")


class PlayScreen(Page):
    TOPIC = "play"
    BINDINGS = [
        Binding("1,left", "pull(1)", "Pull 1", group=_PULL),
        Binding("2,right", "pull(2)", "Pull 2", group=_PULL),
        Binding("c", "commit", "Commit"),
        Binding("v", "next_chart", "Chart"),
        Binding("h", "hint", "Hint"),
        Binding("x", "xray", "X-ray"),
        HELP,
        BACK,
    ]

    def __init__(self, saved: SavedGame) -> None:
        super().__init__()
        self._saved, self._game = saved, saved.game
        self._xray = self._committing = False
        self._kinds = cycle(ChartKind)
        self._kind = next(self._kinds)
        self._unsaved, self._save_failed = True, False
        self._update_due = False
        self._estimate: Estimate | None = None
        self._estimated: View | None = None
        self._estimator = Latest(self, estimate_regret, self._show_estimate)
        # Keys pressed before the rival is ready. None once it is.
        self._held: list[tuple[int, bool]] | None = (
            [] if self._game.settings.rival == "perfect" else None
        )
        self._graded = False
        self._hint_at: int | None = None
        self._title_bar = TitleBar()
        self._cards = [ArmCard(1), ArmCard(2)]
        self._standing = Standing()
        self._charts = LiveCharts(on_mistakes=self._game.event.startswith(LADDER))
        self._prompt = Caption(id="prompt")

    def compose_page(self) -> ComposeResult:
        yield self._title_bar
        yield Horizontal(*self._cards, id="cards")
        yield self._standing
        yield self._charts
        yield self._prompt

    def on_mount(self) -> None:
        self._changed()
        self.call_after_refresh(self.run_worker, self._prepare)

    async def _prepare(self) -> None:
        await asyncio.to_thread(self._game.prepare_rival)
        held, self._held = self._held or [], None
        for arm, committing in held:
            self._move(arm, committing)
        await asyncio.to_thread(self._game.prepare_grading)
        self._graded = True
        self._changed()

    def on_unmount(self) -> None:
        self._put_away()

    def on_arm_card_pulled(self, message: ArmCard.Pulled) -> None:
        self.action_pull(message.arm)

    def action_pull(self, arm: int) -> None:
        if self._held is None:
            self._move(arm, self._committing)
        else:
            self._held.append((arm, self._committing))
            self._changed()

    def _move(self, arm: int, committing: bool) -> None:
        if not self._game.finished:
            (self._game.commit if committing else self._game.pull)(arm)
            self._unsaved = True
            self._changed()

    def action_hint(self) -> None:
        if why := why_ungraded(self._game.settings):
            self.notify(f"{why.capitalize()}, and have no hints.")
        else:
            self._hint_at = self._game.played
            self._changed()

    def action_commit(self) -> None:
        self._committing = not self._committing
        self._changed()

    def action_next_chart(self) -> None:
        self._kind = next(self._kinds)
        self._changed()

    def action_xray(self) -> None:
        self._xray = not self._xray
        if not self._game.practice:
            self._game.xray()  # so that the mark is saved before anything is shown
            self._unsaved = True
        self._changed()

    def action_back(self) -> None:
        if self._committing:
            return self.action_commit()
        self._put_away()  # now, so that the screen underneath finds it
        return super().action_back()

    def _changed(self) -> None:
        """Keys change only the game. A burst of them is then saved once, and shown once."""
        if not self._update_due:
            self._update_due = True
            self.call_later(self._update)

    def _update(self) -> None:
        hint = None
        if self._hint_at == self._game.played and self._graded and not self._game.finished:
            self._unsaved |= not self._game.practice
            hint = self._game.hint()  # before saving, so that the mark is stored first
        if self._unsaved:
            self._save()
        if self._game.finished:
            self.post_message(ToDebrief(self._game.debrief()))
            return
        self._update_due = False
        view = self._game.view()
        truth = self._game.xray() if self._xray else None
        self._show_title(view)
        for card in self._cards:
            card.show(view, truth, committing=self._committing)
        self._standing.show(view, self._estimate, truth)
        self._charts.show(self._kind, view, self._estimate, truth)
        self._prompt.show(self._prompt_for(view, hint))
        if view != self._estimated and not truth:
            self._estimated = view
            self.call_after_refresh(self._estimator.ask, view)

    def _show_estimate(self, estimate: Estimate) -> None:
        self._estimate = estimate
        self._changed()

    def _show_title(self, view: View) -> None:
        badges = [("NOT SAVED", Ink.LOSS)] * self._save_failed
        badges += scoresheet.badges(self._game.event, self._game.practice)
        spelled_out = view.rival.startswith("etc") and len(badges) < 2
        self._title_bar.show(
            f"You vs {'explore-then-commit' if spelled_out else rivals.name(view.rival)}",
            f"σ = {view.sigma:g}",
            badges,
            (f"Round {view.played + 1} of {view.horizon}", view.played / view.horizon),
        )

    def _prompt_for(self, view: View, hint: float | None) -> Row:
        if self._committing:
            left = counted(view.horizon - view.played, "round")
            question = f" Commit the last {left} to which arm? 1 or 2 ends the game; Esc cancels. "
            return [(question, Ink.YOU.badge)]
        if hint is not None:
            return [(" Hint ", Ink.TRUTH.badge), (f" {grades.hint(view, hint)}", Ink.TRUTH)]
        if self._held or self._hint_at == view.played:
            return [("Solving the game…", Ink.TRUTH)]
        return self._charts.caption

    def _put_away(self) -> None:
        if self._saved.untouched:
            self._saved.discard()
        elif self._unsaved:
            self._save()

    def _save(self) -> None:
        try:
            self._saved.save()
        except OSError as error:
            if not self._save_failed:
                cause = storage.cause(error).capitalize()
                problem = f"{cause}: {storage.data_folder()}. You can play on."
                self.app.notify(problem, title="Not saved", severity="warning", markup=False)
            self._save_failed = True
        else:
            self._unsaved = self._save_failed = False
