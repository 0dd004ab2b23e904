"""Asking for the name that heads the document of all the proofs that are begun."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.widgets import Static

from regretlab.classroom.student import parse_name
from regretlab.proofs.document import Problem, document
from regretlab_tui.ui.exporting import export_from
from regretlab_tui.ui.field import Field, Form
from regretlab_tui.ui.phrases import counted
from regretlab_tui.ui.title_bar import TitleBar


class ExportScreen(Form):
    TOPIC = "proofs/proofs"
    DEFAULT_CLASSES = "column"
    BINDINGS = [Binding("enter", "submit", "Write"), *Form.KEYS]

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__()
        self._problems = problems
        self._author = Field("Name", "", "for the first page", id="name")

    def compose_page(self) -> ComposeResult:
        yield TitleBar("Export")
        yield VerticalGroup(self._author, id="form")
        yield self.go_row("Write")
        begun = counted(len(self._problems), "proof")
        about = f"Writes the {begun} that you have begun as one document, in LaTeX and in Markdown."
        yield Static(about, id="about")

    def on_input_changed(self) -> None:
        self._author.read(parse_name)

    def action_submit(self) -> None:
        author = self._author.read(parse_name) or ""
        if self.is_active and not self._author.wrong:
            export_from(self, "proofs", lambda: document(self._problems, author))
            self.action_back()
