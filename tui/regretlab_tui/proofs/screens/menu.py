"""Every proof, how far you have got, and the scratchpads."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from regretlab.checker.settings import SETTINGS
from regretlab.course.outline import Activity
from regretlab.proofs.document import begun_in_the_course
from regretlab.proofs.files import Proof, bundled, bundled_texts
from regretlab.proofs.marking import mark_proof
from regretlab.proofs.session import ProofSession, own_work
from regretlab.store import joined
from regretlab_tui.proofs.screens.export import ExportScreen
from regretlab_tui.ui.menu import NumberedMenu, menu_row
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_SUBJECTS = {
    "any": "Plain algebra",
    "mean": "The mean of normal draws",
    "etc": "Explore-then-commit",
    "bayes": "A normal prior",
    "coins": "Coin flips",
}


class ProofsScreen(Page):
    TOPIC = "proofs/proofs"
    DEFAULT_CLASSES = "column proofs"
    BINDINGS = [
        Binding("enter", "open", "Open"),
        Binding("s", "scratchpads", "Scratchpads"),
        Binding("x", "export", "Export"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._proofs = list(map(bundled, bundled_texts()))
        self._title_bar, self._menu = TitleBar("Proofs"), NumberedMenu()
        self._about = Static(id="about", markup=False)
        self._marker = Latest(self, _finished_stages, self._show)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._menu, self._about)

    def on_mount(self) -> None:
        self._menu.fill(
            self._rows(
                [[False] * sum(not x.optional for x in proof.stages) for proof in self._proofs]
            ),
            0,
        )

    def on_screen_resume(self) -> None:
        self._marker.ask(self._proofs)

    def _show(self, stages: list[list[bool]]) -> None:
        self._title_bar.show("Proofs", f"{sum(map(all, stages))} of {len(stages)} complete")
        self._menu.fill(self._rows(stages), self._menu.highlighted or 0)

    def _rows(self, stages: list[list[bool]]) -> Iterator[Option]:
        assigned = joined.assigned()
        for number, (proof, done) in enumerate(zip(self._proofs, stages, strict=True), 1):
            dots = "assigned" if f"proof/{proof.id}" in assigned else "".join("○●"[x] for x in done)
            yield menu_row(
                str(number), f"{proof.title:<44}", f"{proof.heading.minutes:>2} min   {dots}"
            )

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self._about.update(self._proofs[message.option_index].heading.about)

    def action_export(self) -> None:
        if not (begun := begun_in_the_course()):
            self.warn("Begin a proof first.", "Nothing to export")
        elif self.is_active:
            self.app.push_screen(ExportScreen(begun))

    def action_scratchpads(self) -> None:
        if self.is_active:
            self.app.push_screen(ScratchpadsScreen())

    def action_open(self) -> None:
        self.visit(Activity("proof", self._proofs[self._menu.highlighted or 0].id))


class ScratchpadsScreen(Page):
    TOPIC = "proofs/proofs"
    DEFAULT_CLASSES = "column proofs"
    BINDINGS = [Binding("enter", "open", "Open")]

    def __init__(self) -> None:
        super().__init__()
        self._title_bar, self._menu = TitleBar("Scratchpads"), NumberedMenu()
        self._about = Static(id="about", markup=False)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._menu, self._about)

    def on_mount(self) -> None:
        self._title_bar.show("Scratchpads", "Any lines that you like, each checked")
        rows = enumerate(SETTINGS, 1)
        self._menu.fill((menu_row(str(n), f"{name:<8}", _SUBJECTS[name]) for n, name in rows), 0)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self._about.update(list(SETTINGS.values())[message.option_index].about)

    def action_open(self) -> None:
        self.visit(ProofSession.scratch(list(SETTINGS)[self._menu.highlighted or 0]))


def _finished_stages(proofs: list[Proof]) -> list[list[bool]]:
    return [list(_required_stages_done(proof)) for proof in proofs]


def _required_stages_done(proof: Proof) -> Iterator[bool]:
    for stage, mark in zip(proof.stages, mark_proof(proof, own_work(proof).work), strict=True):
        if not stage.optional:
            yield mark.standing.done
