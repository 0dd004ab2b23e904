"""A lab, one step at a time, and then its summary."""

import textwrap
from pathlib import Path

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widget import Widget

from regretlab.course.outline import Activity
from regretlab.labs.results import Summary
from regretlab.labs.session import LabSession
from regretlab.labs.steps.base import Grasp
from regretlab_tui.labs import notebook, words
from regretlab_tui.labs.figures import Part
from regretlab_tui.labs.screens.steps import StepsScreen
from regretlab_tui.palette import Ink
from regretlab_tui.ui.line_list import LineList
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.prose import unmarked
from regretlab_tui.ui.workers import Latest

_OPENING_WORDS = 70


class LabScreen(StepsScreen):
    TOPIC = "labs/lab"
    BINDINGS = [
        Binding("f8", "reset", "Erase"),
        Binding("x", "export", "Notebook"),
        Binding("r", "start_again", "Start again"),
    ]

    def __init__(self, session: LabSession) -> None:
        super().__init__(session, session.lab.title)
        self._session, self._lab = session, session.lab

    async def on_mount(self) -> None:
        if trouble := self._session.progress.trouble:
            self.warn(trouble, "Not being saved")

    def other_page(self) -> Widget:
        if isinstance(page := self._view.page, Summary):
            return SummaryPanel(self._session, page, self._view.grasps)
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
                proof, assigned = proofs[chosen - steps], self._session.open_proof
                self.visit(assigned(proof) if assigned else Activity("proof", proof.id))
            else:
                self.action_back()

    on_line_list_picked = action_open_chosen

    async def action_reset(self) -> None:
        if self._may_erase("F8", "your answer to this step"):
            self._session.reset_step()
            await self._show_page()

    async def action_start_again(self) -> None:
        if self._may_erase("r", "your answers in this lab"):
            self._session.start_again()
            await self._show_page()

    def _may_erase(self, key: str, what: str) -> bool:
        cost = " What is erased earns no marks." if self._session.assigned else ""
        return self.is_confirmed(self._panel, f"Press {key} again to erase {what}.{cost}")

    def action_export(self) -> None:
        self.notify("It will be written in a few seconds.", title="Drawing the charts", timeout=15)
        # The app owns the work, so that it goes on if this screen is left.
        work = self._session.progress.work
        Latest(self.app, notebook.gather, self._write_notebook).ask(self._lab, work)

    def _write_notebook(self, parts: list[Part]) -> None:
        self.app.clear_notifications()
        self.export(Path(f"{self._lab.id}-notebook.md"), notebook.markdown(parts))


class SummaryPanel(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The end of a lab: how it went, a way back to any step, and its proofs."""

    def __init__(self, session: LabSession, summary: Summary, grasps: tuple[Grasp, ...]) -> None:
        """An assigned lab leads back to its assignment, of which the proofs may be no part."""
        proofs = [proof.title for proof in session.proofs]
        plain = map(unmarked, summary.texts)
        lines = [textwrap.shorten(text, _OPENING_WORDS, placeholder="…") for text in plain]
        lines += [*(f"**Write the proof:** {title}" for title in proofs), "**Leave the lab**"]
        self.steps = LineList(lines, range(len(lines)))
        marks = [("○", Ink.TEXT) if how is Grasp.OPEN else words.GLYPHS[how] for how in grasps]
        marks += [*[("∎", Ink.TRUTH)] * len(proofs), ("←", Ink.TEXT)]
        self.steps.mark(dict(enumerate(marks)))
        onward = len(lines) - 1 if session.assigned else len(grasps)
        self.steps.cursor = grasps.index(Grasp.OPEN) if Grasp.OPEN in grasps else onward
        tally = Caption(classes="prose")
        notebook = " Press x for a notebook of your work.", Ink.TEXT
        tally.show([*words.tally(summary, grasps, glyphs=True), notebook])
        super().__init__(tally, self.steps)

    def on_mount(self) -> None:
        self.screen.set_focus(self.steps, scroll_visible=False)
