"""Every term and formula, with a search box."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from regretlab.labs.glossary import glossary, search
from regretlab_tui.palette import Ink
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.prose import prose
from regretlab_tui.ui.search_list import SearchList
from regretlab_tui.ui.title_bar import TitleBar


class GlossaryScreen(Page):
    TOPIC = "labs/glossary"
    DEFAULT_CLASSES = "column"

    def __init__(self) -> None:
        super().__init__()
        self._title_bar = TitleBar()
        self._terms, self._entry = SearchList(search), Caption(id="entry")

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, Horizontal(self._terms, self._entry))

    def on_input_changed(self) -> None:
        self._title_bar.show("Glossary", f"{len(self._terms.matches)} of {len(glossary())} terms")
        if term := self._terms.chosen:
            self._entry.show([(term, Ink.YOU.bold)], [], *prose(glossary()[term], spaced=True))
        else:
            self._entry.show([("No entry has all of those words.", Ink.MUTED)])

    on_option_list_option_highlighted = on_input_changed
