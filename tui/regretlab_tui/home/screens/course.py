"""The map of the course, from which any part of it can be opened."""

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.course.standing import Reached, Standing
from regretlab_tui.home.entries import GLYPHS, STAGES, invitation
from regretlab_tui.home.screens.standing import StandingPage
from regretlab_tui.home.widgets.course_map import CourseMap
from regretlab_tui.palette import Ink
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.title_bar import TitleBar

_MEANINGS = {
    Reached.NOT_BEGUN: "not yet",
    Reached.BEGUN: "begun",
    Reached.SHAKY: "some steps guessed or revealed",
    Reached.DONE: "done",
}


class MapScreen(StandingPage):
    TOPIC = "home/map"
    DEFAULT_CLASSES = "column"
    BINDINGS = [Binding("enter", "open", "Open")]

    def __init__(self) -> None:
        super().__init__()
        self._title_bar, self._about = TitleBar("Course map"), Caption(id="about")
        self._map = CourseMap(lambda cell: self.visit(cell.opens), self._describe)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._map, self._about)

    def show(self, standing: Standing) -> None:
        course = standing.course
        if not self._map.value:
            cells = [cell for row in course for cell in row]
            self._map.cursor = divmod(cells.index(standing.frontier or cells[0]), len(STAGES))
        whole = sum(all(cell.reached is Reached.DONE for cell in row) for row in course)
        tally = f"{whole} of {len(course)} results have all three"
        self._title_bar.show("Course map", tally)
        self._map.show(course)
        self._map.refresh(layout=True)
        self._describe()

    def _describe(self) -> None:
        if cell := self._map.chosen:
            legend = "   ".join(f"{GLYPHS[state]} {words}" for state, words in _MEANINGS.items())
            enter = [(" Enter ", Ink.YOU.badge), (f" {invitation(cell)}.", Ink.TEXT)]
            self._about.show(enter, [], [(legend, Ink.MUTED)])

    def action_open(self) -> None:
        if cell := self._map.chosen:
            self.visit(cell.opens)
