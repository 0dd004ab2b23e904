"""Every term and formula, with a search box."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from regretlab.labs.glossary import glossary, search
from regretlab_tui.palette import Ink
from regretlab_tui.screens.page import BACK, HELP, Page
from regretlab_tui.widgets.field import Box
from regretlab_tui.widgets.labs.prose import prose
from regretlab_tui.widgets.menu import Menu
from regretlab_tui.widgets.painted import Caption
from regretlab_tui.widgets.title_bar import TitleBar

_MOVE = Binding.Group("Choose", compact=True)


class GlossaryScreen(Page):
    TOPIC = "glossary"
    BINDINGS = [
        Binding("up", "move(-1)", "Up", group=_MOVE),
        Binding("down", "move(1)", "Down", group=_MOVE),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._title_bar, self._box = TitleBar(), Box(placeholder="type to search", compact=True)
        self._terms, self._entry = Menu(), Caption(id="entry")
        self._terms.can_focus = False
        self._found: list[str] = []

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._box, Horizontal(self._terms, self._entry))

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        self._found = search(self._box.value)
        self._title_bar.show("Glossary", f"{len(self._found)} of {len(glossary())} terms")
        self._terms.fill(map(Option, self._found), 0)
        self._show_entry()

    def action_move(self, step: int) -> None:
        (self._terms.action_cursor_down if step > 0 else self._terms.action_cursor_up)()

    def on_option_list_option_highlighted(self, _: OptionList.OptionHighlighted) -> None:
        self._show_entry()

    def _show_entry(self) -> None:
        if self._found:
            term = self._found[self._terms.highlighted or 0]
            self._entry.show([(term, Ink.YOU.bold)], [], *prose(glossary()[term], spaced=True))
        else:
            self._entry.show([("No entry has all of those words.", Ink.MUTED)])
