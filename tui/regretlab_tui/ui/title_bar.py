"""The top line of every screen."""

from collections.abc import Sequence

from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Written, length, spread

Badges = Sequence[tuple[str, Ink]]

_LONGEST_BAR = 40


class TitleBar(Written):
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
        self._title, self._progress = title, progress
        self._right: Row = [(f" {details}", Ink.MUTED)]
        for text, ink in badges:
            self._right += [(" ", Ink.TEXT), (f" {text} ", ink.badge)]
        self.repaint()

    def write(self, width: int, height: int) -> list[Row]:
        left = [(self._title, Ink.TEXT.bold)]
        if self._progress:
            label, share = self._progress
            left.append((f"   {label} ", Ink.YOU.bold))
            room = min(width - length(left) - length(self._right) - 1, _LONGEST_BAR)
            if room >= 4:
                done = round(share * room)
                left += [("━" * done, Ink.YOU), ("─" * (room - done), Ink.FAINT)]
        return [spread(left, self._right, width)]
