"""The map of the course, from which any part of it can be opened."""

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab import InputError
from regretlab.course.opening import session_for
from regretlab.course.standing import Cell, Reached, Standing
from regretlab_tui.home.entries import GLYPHS, invitation
from regretlab_tui.home.screens.standing import StandingPage
from regretlab_tui.home.widgets.course_map import CourseMap
from regretlab_tui.palette import Ink
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.places import screen_for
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
        self._map = CourseMap(self._open, self._describe)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._map, self._about)

    def show(self, standing: Standing) -> None:
        course = standing.course
        if not self._map.value:
            cells = (
                (i, j)
                for i, row in enumerate(course)
                for j, one in enumerate(row)
                if one == standing.frontier
            )
            self._map.cursor = next(cells, (0, 0))
        whole = sum(all(cell.reached is Reached.DONE for cell in row) for row in course)
        self._title_bar.show(
            "Course map", f"{whole} of {len(course)} results played, understood and proved"
        )
        self._map.show(course)
        self._map.refresh(layout=True)
        self._describe()

    def _describe(self) -> None:
        if cell := self._map.chosen:
            legend = "   ".join(f"{GLYPHS[one]} {words}" for one, words in _MEANINGS.items())
            self._about.show(
                [(" Enter ", Ink.YOU.badge), (f" {invitation(cell)}.", Ink.TEXT)],
                [],
                [(legend, Ink.MUTED)],
            )

    def action_open(self) -> None:
        if cell := self._map.chosen:
            self._open(cell)

    def _open(self, cell: Cell) -> None:
        try:
            if self.is_active:
                self.app.push_screen(screen_for(session_for(cell.opens, self.warn)))
        except InputError as error:
            self.fail("Cannot open", error)
