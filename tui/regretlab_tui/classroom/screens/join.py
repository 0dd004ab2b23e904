"""Who is working: asked once, since a computer may be shared."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.widgets import Static

from regretlab.classroom.session import Joining
from regretlab.classroom.student import Student, parse_id, parse_name
from regretlab_tui.classroom.screens.checklist import ChecklistScreen
from regretlab_tui.ui.field import Field, Form
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.title_bar import TitleBar


def screen_for_joining(joining: Joining) -> Page:
    if not joining.session:
        return JoinScreen(joining)
    return ChecklistScreen(joining.session, lambda: JoinScreen(joining))


class JoinScreen(Form):
    TOPIC = "classroom/assignment"
    DEFAULT_CLASSES = "column"
    BINDINGS = [
        Binding("enter", "ask_name", "Go on", priority=True),
        Binding("enter", "submit", "Go on"),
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
        yield Static(
            "Check your ID: it fixes your numbers, and brings back your saved work.", id="about"
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Another ID may be another student's, so the name that was there is offered again."""
        other = self._student.box.value != self._joining.student_id
        unnamed = other or self._full_name.blank
        return action != "ask_name" or (self.focused is self._student.box and unnamed)

    def on_input_changed(self) -> None:
        self._student.read(parse_id)
        self._full_name.read(parse_name)

    def action_ask_name(self) -> None:
        self.set_focus(self._full_name.box)

    def action_submit(self) -> None:
        if not (student_id := self._student.require(parse_id)):
            self.set_focus(self._student.box)
        elif name := self._full_name.require(parse_name):
            self._joining.join(Student(student_id, name))
            self.app.switch_screen(screen_for_joining(self._joining))
        else:
            self.set_focus(self._full_name.box)
