"""An assignment's tasks, how far each has got, and handing in."""

from collections.abc import Callable, Sequence
from pathlib import Path

from rich.cells import set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from regretlab import InputError
from regretlab.classroom.session import AssignmentSession, AssignmentView
from regretlab.classroom.tasks import TaskMark
from regretlab.store import files
from regretlab_tui.classroom import words
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.menu import Menu, menu_row
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import capitalised
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_ABOUT_HANDING_IN = "Writes one file with all your work. You can do it again later."


class ChecklistScreen(Page):
    TOPIC = "classroom/assignment"
    DEFAULT_CLASSES = "column"
    BINDINGS = [
        Binding("enter", "open", "Open"),
        Binding("h", "hand_in", "Hand in"),
        Binding("i", "change_id", "Change ID"),
    ]

    def __init__(self, session: AssignmentSession, ask_again: Callable[[], Page]) -> None:
        """`ask_again` makes the screen that asks who is working."""
        super().__init__()
        self._ask_again = ask_again
        self._session, self._tasks = session, session.assignment.tasks
        self._title_bar, self._menu = TitleBar(), Menu()
        self._who, self._about, self._status = (Caption(classes="note") for _ in range(3))
        self._marker = Latest(self, _with_marks, self._show)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._who, self._menu, self._about, self._status)

    def on_mount(self) -> None:
        student = self._session.student
        self._who.show([(student.name, Ink.YOU.bold), (f"   ID {student.id}", Ink.MUTED)])
        self._fill([TaskMark(task, 0) for task in self._tasks])

    def on_screen_resume(self) -> None:
        view = self._session.view()
        for trouble in view.troubles:
            self.warn(trouble, "Cannot be read")
        self._marker.ask(view)

    def _show(self, view: AssignmentView) -> None:
        assignment, marked = view.assignment, view.marked
        score = words.score(marked)
        self._title_bar.show(assignment.title[: 72 - len(score)], score)
        self._fill(marked.tasks)
        status: Row = [("When you have finished, press h to write the file to hand in.", Ink.MUTED)]
        if view.written and not view.changed_since:
            status = [
                (" Written ", Ink.GAIN.badge),
                (f" {words.unfinished(marked)}", Ink.RIVAL),
                ("Now upload or send this file:", Ink.TEXT),
            ]
        elif view.written:
            status = [("Your work has changed. Press h to write the file again:", Ink.RIVAL)]
        elif view.stranger:
            status = [(words.STRANGER, Ink.RIVAL)]
        self._status.show(status, *([[(str(view.written), Ink.YOU)]] if view.written else []))

    def _fill(self, marks: Sequence[TaskMark]) -> None:
        place = self._menu.highlighted or 0
        onward = (i for i in range(place, len(marks)) if not marks[i].finished)
        rows = [*map(_row, marks), None, menu_row("h", "Hand in")]
        self._menu.fill(rows, next(onward, len(marks)))

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        abouts = [*(task.about for task in self._tasks), _ABOUT_HANDING_IN]
        self._about.show([(abouts[message.option_index], Ink.TEXT)])

    def action_open(self) -> None:
        try:
            if (index := self._menu.highlighted or 0) < len(self._tasks):
                self.visit(self._session.open(index))
            else:
                self.action_hand_in()
        except InputError as error:
            self.fail("Cannot open", error)

    def action_change_id(self) -> None:
        self.app.switch_screen(self._ask_again())

    def action_hand_in(self) -> None:
        try:
            self._session.hand_in(Path.cwd())
        except OSError as error:
            why = f"{capitalised(files.cause(error))}. Start regretlab in another folder."
            self.fail("Not written", why)
        else:
            self.on_screen_resume()


def _with_marks(view: AssignmentView) -> AssignmentView:
    _ = view.marked
    return view


def _row(mark: TaskMark) -> Option:
    title, (status, points) = set_cell_size(mark.task.title, 43), words.status(mark)
    return menu_row("✓" if mark.finished else "○", title, f"  {status:<17}{points:>8}")
