"""The end of a lab: how it went, a way back to any step, and its proofs."""

import textwrap

from textual.containers import VerticalScroll

from regretlab.labs.results import Summary
from regretlab.labs.steps.base import Grasp
from regretlab_tui.labs import words
from regretlab_tui.palette import Ink
from regretlab_tui.ui.line_list import LineList
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.prose import unmarked

_OPENING_WORDS = 70


class SummaryPanel(VerticalScroll, can_focus=False, inherit_bindings=False):
    def __init__(
        self, summary: Summary, grasps: tuple[Grasp, ...], proofs: list[str], *, assigned: bool
    ) -> None:
        """An assigned lab leads back to its assignment, of which the proofs may be no part."""
        plain = map(unmarked, summary.texts)
        lines = [textwrap.shorten(text, _OPENING_WORDS, placeholder="…") for text in plain]
        lines += [*(f"**Write the proof:** {title}" for title in proofs), "**Leave the lab**"]
        self.steps = LineList(lines, range(len(lines)))
        marks = [("○", Ink.TEXT) if how is Grasp.OPEN else words.GLYPHS[how] for how in grasps]
        marks += [*[("∎", Ink.TRUTH)] * len(proofs), ("←", Ink.TEXT)]
        self.steps.mark(dict(enumerate(marks)))
        onward = len(lines) - 1 if assigned else len(grasps)
        self.steps.cursor = grasps.index(Grasp.OPEN) if Grasp.OPEN in grasps else onward
        tally = Caption(classes="prose")
        notebook = " Press x for a notebook of your work.", Ink.TEXT
        tally.show([*words.tally(summary, grasps, glyphs=True), notebook])
        super().__init__(tally, self.steps)

    def on_mount(self) -> None:
        self.screen.set_focus(self.steps, scroll_visible=False)
