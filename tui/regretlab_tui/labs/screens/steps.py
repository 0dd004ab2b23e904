"""What a lab and the second tries share: one step at a time, and the keys that answer it."""

from typing import cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widget import Widget

from regretlab.bandit.session import GameSession
from regretlab.labs.series import Series
from regretlab.labs.step_session import Action, StepView
from regretlab_tui.labs.screens.glossary import GlossaryScreen
from regretlab_tui.labs.widgets.step_panel import StepPanel
from regretlab_tui.labs.words import GLYPHS
from regretlab_tui.ui.page import HINT, Page
from regretlab_tui.ui.step_strip import StepStrip


class StepsScreen(Page):
    CROWDED = True
    AUTO_FOCUS = None
    BINDINGS = [
        Binding("enter", "answer", "Answer"),
        Binding("enter", "replay", "Again"),
        Binding("enter", "next", "Next"),
        Binding("enter", "open_chosen", "Go on"),
        HINT,
        Binding("pageup", "turn(-1)", show=False, priority=True),
        Binding("pagedown", "skip(1)", "Skip", key_display="pgdn", priority=True),
        Binding("pagedown", "turn(1)", show=False, priority=True),
        Binding("ctrl+g", "glossary", "Terms"),
        Binding("shift+up", "scroll_step(-3)", show=False),
        Binding("shift+down", "scroll_step(3)", show=False),
    ]

    def __init__(self, session: Series, title: str) -> None:
        super().__init__()
        self._claim = session.claim()
        self._steps, self._view = session, session.view()
        self._strip, self._holder = StepStrip(title, self._open), Vertical(id="step")
        self._panel: Widget = Widget()

    def other_page(self) -> Widget:
        """The widget to show when no step is open."""
        raise NotImplementedError

    def compose_page(self) -> ComposeResult:
        yield from (self._strip, self._holder)

    async def on_mount(self) -> None:
        await self._show_page()

    def put_aside(self) -> None:
        if isinstance(self._panel, StepPanel):
            self._panel.put_aside()

    def on_unmount(self) -> None:
        self.put_aside()
        self._claim.close()

    def _refresh_view(self) -> None:
        self._view = self._steps.view()
        self.warn_if(self._view.not_saved)
        glyphs, page = [GLYPHS[grasp] for grasp in self._view.grasps], self._view.page
        for_marks = isinstance(page, StepView) and page.worth is not None
        self._strip.show(glyphs, self._view.index, for_marks=for_marks)

    async def _show_page(self) -> None:
        self._refresh_view()
        step = self._steps.step
        self._panel = StepPanel(step, self._refresh_view) if step else self.other_page()
        async with self._holder.batch():
            self.set_focus(None)
            await self._holder.remove_children()
            await self._holder.mount(self._panel)
        self.refresh_bindings()

    @property
    def _at_the_end(self) -> bool:
        return self._view.index == len(self._view.grasps)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        page, step = self._view.page, self._steps.step
        if action == "glossary":
            return not (step and isinstance(step.game, GameSession))
        if action in ("export", "start_again", "open_chosen"):
            return self._at_the_end
        if action not in list(Action):
            return True
        if isinstance(page, StepView):
            return action in page.actions
        return action == Action.SKIP and not self._at_the_end

    async def action_answer(self) -> None:
        await cast(StepPanel, self._panel).submit()

    async def action_replay(self) -> None:
        await cast(StepPanel, self._panel).replay()

    async def action_hint(self) -> None:
        await cast(StepPanel, self._panel).hint()

    async def action_next(self) -> None:
        self._steps.go_on()
        await self._show_page()

    async def action_turn(self, steps: int) -> None:
        if 0 <= self._view.index + steps <= len(self._view.grasps):
            await self._open(self._view.index + steps)

    action_skip = action_turn

    async def _open(self, index: int) -> None:
        self.put_aside()
        self._steps.open(index)
        await self._show_page()

    def action_scroll_step(self, rows: int) -> None:
        self._panel.scroll_relative(y=rows, animate=False)

    def action_glossary(self) -> None:
        self.app.push_screen(GlossaryScreen())
