"""The box that lines are typed in."""

from collections.abc import Callable, Mapping

from textual import events
from textual.binding import Binding

from regretlab.notation.displays import pasted_lines
from regretlab_tui.ui.field import Box


class LineBox(Box):
    """It acts on its keys itself, so that what is typed ahead lands on the right line."""

    BINDINGS = [Binding("up", "screen.select(-1)", "Edit")]

    def __init__(self, actions: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self._actions = actions

    def hold(self, text: str, *, selected: bool = False) -> None:
        """Typing replaces text that is selected."""
        self.value = text
        self.cursor_position = len(text)
        if selected:
            self.select_all()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return bool(character == "?" and self.value) or super().check_consume_key(key, character)

    async def on_key(self, event: events.Key) -> None:
        if event.key in self._actions and not (event.character == "?" and self.value):
            event.stop()
            event.prevent_default()
            self._actions[event.key]()

    def on_paste(self, event: events.Paste) -> None:
        """Every line but the last is entered, and so is every row of a block of LaTeX."""
        event.stop()
        event.prevent_default()
        for number, line in enumerate(pasted_lines(event.text)):
            if number and self.value.strip():
                self._actions["enter"]()
            self.replace(line.replace("\t", " "), *self.selection)
