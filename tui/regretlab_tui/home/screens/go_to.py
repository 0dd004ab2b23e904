"""Finding any screen by name."""

from collections.abc import Callable, Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from regretlab_tui.ui.page import Page
from regretlab_tui.ui.search_list import SearchList
from regretlab_tui.ui.title_bar import TitleBar

Destinations = Mapping[str, tuple[str, Callable[[], object]]]
"""By name: what it is for, and what goes there."""


class GoToScreen(Page):
    TOPIC = "home/home"
    DEFAULT_CLASSES = "column"
    BINDINGS = [Binding("enter", "go", "Go")]

    def __init__(self, destinations: Destinations) -> None:
        super().__init__()
        self._destinations, self._list = destinations, SearchList(self._search, self._label)

    def compose_page(self) -> ComposeResult:
        yield from (TitleBar("Go to"), self._list)

    def _search(self, text: str) -> list[str]:
        wanted = text.strip().casefold()
        texts = {name: f"{name} {about}" for name, (about, _) in self._destinations.items()}

        def rank(name: str) -> tuple[bool, bool]:
            return f" {wanted}" not in f" {name.casefold()}", wanted not in name.casefold()

        return sorted((name for name in texts if wanted in texts[name].casefold()), key=rank)

    def _label(self, name: str) -> Content:
        return Content.assemble((f" {name:<18}", "bold"), self._destinations[name][0])

    def action_go(self) -> None:
        if self.is_active and (name := self._list.chosen):
            self.action_back()
            self.app.call_later(self._destinations[name][1])
