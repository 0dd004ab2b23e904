"""The one chart widget."""

from textual.strip import Strip
from textual.widget import Widget

from regretlab_tui.charts.plot import Plot
from regretlab_tui.charts.render import render
from regretlab_tui.palette import PALETTES


class Chart(Widget):
    """Draws only when painted, so a burst of changes costs one drawing."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.plot: Plot | None = None
        self._drawn: object = None
        self._strips: list[Strip] = []

    def show(self, plot: Plot) -> None:
        self.plot = plot
        self.refresh()

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        wanted = (self.plot, width, height, self.app.theme)
        if self.plot and wanted != self._drawn:
            palette = PALETTES[self.app.theme]
            rows = render(self.plot, width, height, palette, monochrome=self.app.no_color)
            self._drawn, self._strips = wanted, [Strip(row, width) for row in rows]
        return self._strips[y] if y < len(self._strips) else Strip.blank(width, self.rich_style)
