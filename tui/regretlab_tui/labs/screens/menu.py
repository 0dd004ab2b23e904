"""The course: every lab, and how far you have got."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from regretlab.course.outline import Activity
from regretlab.labs.files import bundled, bundled_texts
from regretlab.labs.progress import LabProgress
from regretlab.labs.second_tries import grasps
from regretlab.labs.steps.base import Grasp
from regretlab.store import joined
from regretlab_tui.labs.words import GLYPHS
from regretlab_tui.ui.menu import NumberedMenu, menu_row
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.routes import Place
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_Marks = list[list[Grasp]]


class LabsScreen(Page):
    TOPIC = "labs/labs"
    DEFAULT_CLASSES = "column"
    BINDINGS = [Binding("enter", "open", "Open"), Binding("g,ctrl+g", "glossary", "Glossary")]

    def __init__(self) -> None:
        super().__init__()
        self._labs = [LabProgress.own(bundled(name)) for name in bundled_texts()]
        self._title_bar, self._menu = TitleBar("Labs"), NumberedMenu()
        self._about = Static(id="about", markup=False)
        self._marker = Latest(self, self._marks, self._show)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._menu, self._about)

    def on_mount(self) -> None:
        self._menu.fill(self._rows([[] for _ in self._labs]), 0)

    def on_screen_resume(self) -> None:
        self._marker.ask()

    def _marks(self) -> _Marks:
        for progress in self._labs:
            progress.reload()
        return list(map(grasps, self._labs))

    def _show(self, marks: _Marks) -> None:
        finished, place = [Grasp.OPEN not in lab for lab in marks], self._menu.highlighted or 0
        self._title_bar.show("Labs", f"{sum(finished)} of {len(finished)} complete")
        onward = (i for i in range(place, len(finished)) if not finished[i])
        self._menu.fill(self._rows(marks), next(onward, place))

    def _rows(self, marks: _Marks) -> Iterator[Option]:
        assigned = joined.assigned()
        for number, (progress, done) in enumerate(zip(self._labs, marks, strict=True), 1):
            lab, dots = progress.lab, "".join(GLYPHS[grasp][0] for grasp in done)
            dots = "assigned" if f"lab/{lab.id}" in assigned else dots
            yield menu_row(str(number), f"{lab.title:<40}", f"{lab.minutes} min   {dots}")

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        progress = self._labs[message.option_index]
        trouble = f"✗ Progress in this lab is not being saved. {progress.trouble}"
        self._about.update(trouble if progress.trouble else progress.lab.about)

    def action_open(self) -> None:
        self.visit(Activity("lab", self._labs[self._menu.highlighted or 0].lab.id))

    def action_glossary(self) -> None:
        self.visit(Place.GLOSSARY)
