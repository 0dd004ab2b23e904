"""One step of a lab: its text, the student's answer, what is said of it, and its scene."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalGroup
from textual.widget import Widget
from textual.widgets import Input, Static

from regretlab.bandit.session import GameSession, GameView
from regretlab.bandit.theory.explore_game import ExploreSession
from regretlab.labs.scenes import SceneState
from regretlab.labs.step_session import Said, StepSession
from regretlab.labs.steps.prompts import Blank, Lines, Sliders
from regretlab.labs.work import Attempt
from regretlab_tui.labs import words
from regretlab_tui.labs.widgets.answers import answer_for
from regretlab_tui.labs.widgets.scene_panel import ScenePanel
from regretlab_tui.palette import Ink
from regretlab_tui.play.widgets.game_table import GameTable
from regretlab_tui.play.widgets.round_bar import RoundBar
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.prose import prose
from regretlab_tui.workshop.widgets.explore_board import ExploreBoard


class StepPanel(Container):
    def __init__(self, session: StepSession, changed: Callable[[], object]) -> None:
        super().__init__(classes="-with-scene" if session.step.show else "")
        self._session, self._changed, self._view = session, changed, session.view()
        self._answer, self._feedback = answer_for(self._view.prompt), Caption(classes="feedback")
        self._submitted = prompt.text if isinstance(prompt := self._view.prompt, Blank) else ""
        self._holder, self._rounds = Vertical(classes="scene"), RoundBar()
        self._scene = self._scene_now()

    def compose(self) -> ComposeResult:
        text = Caption(classes="prose")
        text.show(*prose(self._view.text, spaced=not self._session.step.show))
        yield VerticalGroup(text, self._answer, self._feedback, classes="words")
        if self._session.step.show:
            with self._holder:
                yield from (self._rounds, self._scene)

    def on_mount(self) -> None:
        self._answer.show(self._view)
        if self._view.draft and not self._view.done:
            self._answer.retype(self._view.draft)
        self._say()
        self._take_focus()

    def put_aside(self) -> None:
        if self.is_mounted and isinstance(self._view.prompt, Blank):
            typed = self._answer.attempt().text
            self._session.put_aside(typed if typed != self._submitted else "")

    async def submit(self) -> None:
        sliders = self._sliders()
        attempt = Attempt(sliders=sliders) if sliders else self._answer.attempt()
        self._session.answer(attempt)
        self._submitted = attempt.text
        await self._update()

    on_line_list_picked = submit

    async def on_control_panel_entered(self) -> None:
        if self._sliders():
            await self.submit()

    async def hint(self) -> None:
        self._session.hint()
        await self._update()

    async def replay(self) -> None:
        self._session.replay()
        await self._update()

    async def _update(self) -> None:
        before, self._view = self._view, (view := self._session.view())
        said = view.feedback.said
        self._changed()
        self._say()
        laid_out = said is Said.SOLUTION and isinstance(view.prompt, Lines)
        if laid_out or said is Said.WRONG or view.done:
            self._answer.show(view)
        # The board for choosing N ends on a chart of its own.
        stays = view.scene is not None and isinstance(self._scene, ExploreBoard)
        if (view.scene is None) != (before.scene is None) and not stays:
            self.remove_class("-revealing")
            await self._scene.remove()
            self._scene = self._scene_now()
            await self._holder.mount(self._scene)
        self._take_focus()

    on_explore_board_finished = _update

    def _show_round(self, now: GameView) -> None:
        self._rounds.show_round(now)
        if now.finished and not self.has_class("-revealing"):
            self.add_class("-revealing")
            self._changed()  # the lab marks it now, though its verdicts stay until Enter

    def _scene_now(self) -> Widget:
        session, view = self._session, self._view
        if isinstance(session.game, GameSession):
            return GameTable(session.game, self._show_round, lambda: self.call_next(self._update))
        if isinstance(session.game, ExploreSession):
            return ExploreBoard(session.game)
        if view.scene is None:
            return Static("Predict first. What happens will appear here.", classes="veil")
        return ScenePanel(view.scene, view.sliders, self._slide)

    def _take_focus(self) -> None:
        self._rounds.display = isinstance(self._scene, GameTable)
        reachable = [widget for widget in self.screen.focus_chain if self in widget.ancestors]
        if self.screen.focused not in reachable:
            self.screen.set_focus(next(iter(reachable), None), scroll_visible=False)
        self.refresh_bindings()

    def _sliders(self) -> dict[str, float]:
        """The values of the sliders, if they are the answer."""
        answering = isinstance(self._view.prompt, Sliders)
        return self._scene.values if answering and isinstance(self._scene, ScenePanel) else {}

    def _slide(self, values: dict[str, float]) -> SceneState:
        self._session.slide(values)
        self._revise()
        assert self._view.scene
        return self._view.scene.state

    def _revise(self) -> None:
        self._session.revise()
        before, self._view = self._view, self._session.view()
        if before.feedback != self._view.feedback:
            self._say()
            self._changed()
            self.refresh_bindings()

    on_proof_sorter_moved = _revise

    def on_input_changed(self, message: Input.Changed) -> None:
        if message.value.strip() != self._submitted:
            self._revise()

    def _say(self) -> None:
        label, ink, said = words.saying(self._view)
        if not label and isinstance(self._view.prompt, Lines):
            label, ink = "Order", Ink.MUTED
            said = [("Enter or a click places the next line. Enter then submits.", Ink.TEXT)]
        rows = [[(f" {label} ", ink.badge), (" ", Ink.TEXT), *said]] if label else []
        self._feedback.show(*rows)
