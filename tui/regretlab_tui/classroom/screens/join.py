"""An assignment: who is working on it, how far each task has got, and handing in."""

from collections.abc import Sequence
from pathlib import Path

from rich.cells import set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from regretlab import InputError
from regretlab.classroom.proof_document import has_proofs, proof_document
from regretlab.classroom.session import AssignmentSession, AssignmentView, Joining
from regretlab.classroom.student import Student, parse_id, parse_name
from regretlab.classroom.tasks import TaskMark
from regretlab.store import files
from regretlab_tui.classroom import words
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.exporting import export_from
from regretlab_tui.ui.field import Field, Form
from regretlab_tui.ui.menu import Menu, menu_row
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import capitalised, sentence
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_ABOUT_THE_ID = "Check your ID: it fixes your numbers, and brings back your saved work."
_ABOUT_HANDING_IN = "Writes one file with all your work. You can do it again later."


def screen_for_joining(joining: Joining) -> Page:
    return ChecklistScreen(joining, joining.session) if joining.session else JoinScreen(joining)


class JoinScreen(Form):
    """Who is working is asked once, since a computer may be shared."""

    TOPIC = "classroom/assignment"
    DEFAULT_CLASSES = "column"
    BINDINGS = [
        Binding("enter", "ask_name", "Go on", priority=True),
        Binding("enter", "submit", "Go on"),
        Binding("f2", "practise", "Practise, for no marks"),
        *Form.KEYS,
    ]

    def __init__(self, joining: Joining) -> None:
        super().__init__()
        self._joining = joining
        hint = "with any leading zeros"
        self._student = Field("Student ID", joining.student_id, hint, id="student")
        self._full_name = Field("Name", joining.name, "", id="name")

    def compose_page(self) -> ComposeResult:
        yield TitleBar(self._joining.assignment.title)
        yield VerticalGroup(self._student, self._full_name, id="form")
        yield self.go_row("Join")
        yield Static(words.ASSIGNED if self._joining.wanted else _ABOUT_THE_ID, id="about")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Another ID may be another student's, so the name that was there is offered again."""
        if action == "practise":
            return bool(self._joining.wanted)
        other = self._student.box.value != self._joining.student_id
        unnamed = other or self._full_name.blank
        return action != "ask_name" or (self.focused is self._student.box and unnamed)

    def on_input_changed(self) -> None:
        self._student.read(parse_id)
        self._full_name.read(parse_name)

    def action_ask_name(self) -> None:
        self.set_focus(self._full_name.box)
        if self._full_name.blank:  # as a reminder of whose ID it is
            self._full_name.box.value = self._joining.name_of(self._student.box.value)

    def action_practise(self) -> None:
        self._joining.practising = True
        try:
            self.app.switch_screen(self.screen_for(words.activity_wanted(self._joining)))
        except InputError as error:
            self.fail("Cannot open", error)

    def action_submit(self) -> None:
        if not (student_id := self._student.require(parse_id)):
            self.set_focus(self._student.box)
        elif name := self._full_name.require(parse_name):
            self._joining.join(Student(student_id, name))
            self.app.switch_screen(screen_for_joining(self._joining))
        else:
            self.set_focus(self._full_name.box)


class ChecklistScreen(Page):
    TOPIC = "classroom/assignment"
    DEFAULT_CLASSES = "column"
    BINDINGS = [
        Binding("enter", "open", "Open"),
        Binding("h", "hand_in", "Hand in"),
        Binding("h", "download", "Download a copy"),
        Binding("x", "export", "Export proofs"),
        Binding("i", "change_id", "Change ID"),
    ]

    def __init__(self, joining: Joining, session: AssignmentSession) -> None:
        super().__init__()
        self._joining, self._session, self._tasks = joining, session, session.assignment.tasks
        self._title_bar, self._menu = TitleBar(), Menu()
        self._who, self._about, self._status = (Caption(classes="note") for _ in range(3))
        self._doubts: dict[int, str] = {}
        self._marker = Latest(self, _with_marks, self._show)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._who, self._menu, self._about, self._status)

    def on_mount(self) -> None:
        student = self._session.student
        self._who.show([(student.name, Ink.YOU.bold), (f"   ID {student.id}", Ink.MUTED)])
        self._fill([TaskMark(task, 0) for task in self._tasks])
        if (wanted := self._joining.take_wanted()) is not None:
            self._menu.highlighted = wanted
            self.call_next(self.action_open)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_collected = self._joining.is_collected
        offered = {
            "download": is_collected,
            "hand_in": not is_collected,
            "change_id": not is_collected,
            "export": has_proofs(self._session.assignment),
        }
        return offered.get(action, True)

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
        if self._joining.is_collected:
            status = [
                (" Handed in ", Ink.GAIN.badge),
                (" as you work. There is nothing to upload.", Ink.TEXT),
            ]
        elif view.written and not view.changed_since:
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
        place, self._doubts = self._menu.highlighted or 0, dict(enumerate(map(words.doubts, marks)))
        skipped = range(place) if place < len(marks) else ()
        onward = (i for i in (*range(place, len(marks)), *skipped) if not marks[i].finished)
        last = "Download a copy" if self._joining.is_collected else "Hand in"
        rows = [*map(_row, marks), None, menu_row("h", last)]
        self._menu.fill(rows, next(onward, len(marks)))

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        abouts = [*(task.about for task in self._tasks), _ABOUT_HANDING_IN]
        doubt = self._doubts.get(message.option_index)
        about = sentence(doubt) if doubt else abouts[message.option_index]
        self._about.show([(about, Ink.RIVAL if doubt else Ink.TEXT)])

    def action_open(self) -> None:
        try:
            if (index := self._menu.highlighted or 0) < len(self._tasks):
                self.visit(self._session.open(index))
            elif self._joining.is_collected:
                self.action_download()
            else:
                self.action_hand_in()
        except InputError as error:
            self.fail("Cannot open", error)

    def action_export(self) -> None:
        assignment, work = self._session.assignment, self._session.view().work
        export_from(self, f"{assignment.id}-proofs", lambda: proof_document(assignment, work))

    def action_change_id(self) -> None:
        self.app.switch_screen(JoinScreen(self._joining))

    def action_download(self) -> None:
        self.export(*self._session.copy_of_hand_in())

    def action_hand_in(self) -> None:
        self.app.clear_notifications()  # they would cover the name of the file to send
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
