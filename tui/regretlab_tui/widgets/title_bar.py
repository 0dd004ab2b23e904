"""The top line of every screen."""

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from regretlab_tui.palette import Ink
from regretlab_tui.widgets.lines import spread

Badges = Sequence[tuple[str, Ink]]

_LONGEST_BAR = 40


class TitleBar(Widget):
    """A title, progress through rounds if there are any, details, and badges."""

    def __init__(self, title: str = "", details: str = "", badges: Badges = ()) -> None:
        super().__init__()
        self.show(title, details, badges)

    def show(
        self,
        title: str,
        details: str = "",
        badges: Badges = (),
        progress: tuple[str, float] | None = None,
    ) -> None:
        self._left = Content.styled(title, "bold")
        self._right = Content.assemble(
            (details, Ink.MUTED),
            *(Content.assemble(" ", (f" {text} ", ink.badge)) for text, ink in badges),
        )
        self._progress = progress
        self.refresh()

    def render(self) -> Content:
        left = self._left
        if self._progress:
            label, share = self._progress
            left = Content.assemble(left, "   ", (label, Ink.YOU.bold), " ")
            room = min(self.size.width - len(left) - len(self._right) - 2, _LONGEST_BAR)
            if room >= 4:
                done = round(share * room)
                left = Content.assemble(
                    left, ("━" * done, Ink.YOU), ("─" * (room - done), Ink.FAINT)
                )
        return spread(left, self._right, self.size.width)
