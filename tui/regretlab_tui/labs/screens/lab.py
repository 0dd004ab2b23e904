"""A lab, one step at a time, and then its summary."""

from pathlib import Path

from textual.binding import Binding
from textual.widget import Widget

from regretlab.labs.results import Summary
from regretlab.labs.session import LabSession
from regretlab_tui.labs import notebook
from regretlab_tui.labs.figures import Part
from regretlab_tui.labs.screens.steps import StepsScreen
from regretlab_tui.labs.widgets.summary import SummaryPanel
from regretlab_tui.palette import Ink
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.workers import Latest


class LabScreen(StepsScreen):
    TOPIC = "labs/lab"
    BINDINGS = [
        Binding("ctrl+r", "reset", "Reset"),
        Binding("x", "export", "Notebook"),
        Binding("r", "start_again", "Start again"),
    ]

    def __init__(self, session: LabSession) -> None:
        super().__init__(session, session.lab.title)
        self._session, self._lab = session, session.lab
        self._warned_on: Widget | None = None

    async def on_mount(self) -> None:
        if trouble := self._session.progress.trouble:
            self.warn(trouble, "Not being saved")

    def other_page(self) -> Widget:
        if isinstance(page := self._view.page, Summary):
            proofs = [proof.title for proof in self._session.proofs]
            return SummaryPanel(page, self._view.grasps, proofs, assigned=self._session.assigned)
        fault = Caption(classes="prose")
        fault.show([(f"✗ This step has a mistake in it; PgDn skips it. {page}", Ink.LOSS)])
        return fault

    async def action_open_chosen(self) -> None:
        if isinstance(self._panel, SummaryPanel):
            chosen, steps = self._panel.steps.chosen, len(self._lab.steps)
            proofs = self._session.proofs
            if chosen < steps:
                await self._open(chosen)
            elif chosen - steps < len(proofs) and self.is_active:
                self.visit(self._session.open_proof(proofs[chosen - steps]))
            else:
                self.action_back()

    on_line_list_picked = action_open_chosen

    async def action_reset(self) -> None:
        if self._pressed_twice("Press Ctrl+R again to erase your answer to this step."):
            self._session.reset_step()
            await self._show_page()

    async def action_start_again(self) -> None:
        if self._pressed_twice("Press r again to erase your answers in this lab."):
            self._session.start_again()
            self._unsent.clear()
            await self._show_page()

    def _pressed_twice(self, warning: str) -> bool:
        """The first press on a page only warns."""
        warned, self._warned_on = self._warned_on is self._panel, self._panel
        self.app.clear_notifications()
        if not warned:
            self.notify(warning, severity="warning", timeout=3)
        return warned

    def action_export(self) -> None:
        self.notify("It will be written in a few seconds.", title="Drawing the charts", timeout=15)
        # The app owns the work, so that it goes on if this screen is left.
        work = self._session.progress.work
        Latest(self.app, notebook.gather, self._write_notebook).ask(self._lab, work)

    def _write_notebook(self, parts: list[Part]) -> None:
        self.app.clear_notifications()
        self.export(Path(f"{self._lab.id}-notebook.md"), notebook.markdown(parts))
