"""The one chart widget."""

from rich.segment import Segment

from regretlab_tui.charts.plot import Plot
from regretlab_tui.charts.render import render
from regretlab_tui.palette import Palette
from regretlab_tui.widgets.painted import Painted


class Chart(Painted):
    plot: Plot | None = None

    def show(self, plot: Plot | None) -> None:
        self.plot = plot
        self.repaint()

    def paint(self, width: int, height: int, palette: Palette) -> list[list[Segment]]:
        if self.plot is None:
            return []
        return render(self.plot, width, height, palette, monochrome=self.app.no_color)
