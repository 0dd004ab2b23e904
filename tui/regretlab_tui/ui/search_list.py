"""A search box, and the list that it narrows."""

from collections.abc import Callable, Sequence

from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets.option_list import Option

from regretlab_tui.ui.field import Box
from regretlab_tui.ui.menu import Menu

_CHOOSE = Binding.Group("Choose", compact=True)


class SearchList(Vertical):
    BINDINGS = [
        Binding("up", "move(-1)", "Up", group=_CHOOSE),
        Binding("down", "move(1)", "Down", group=_CHOOSE),
    ]

    def __init__(
        self, search: Callable[[str], Sequence[str]], label: Callable[[str], Content] = Content
    ) -> None:
        self._search, self._label = search, label
        self._box, self._menu = Box(placeholder="type to search", compact=True), Menu()
        self._menu.can_focus = False
        super().__init__(self._box, self._menu)

    @property
    def matches(self) -> Sequence[str]:
        return self._search(self._box.value)

    @property
    def chosen(self) -> str | None:
        return next(iter(self.matches[self._menu.highlighted or 0 :]), None)

    def on_input_changed(self) -> None:
        self._menu.fill((Option(self._label(name)) for name in self.matches), 0)

    on_mount = on_input_changed

    def action_move(self, step: int) -> None:
        (self._menu.action_cursor_down if step > 0 else self._menu.action_cursor_up)()
