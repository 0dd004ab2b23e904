"""A chart, and a main chart with a smaller one beside it."""

from rich.segment import Segment
from textual.app import App
from textual.containers import Horizontal
from textual.strip import Strip

from regretlab_tui.charts.plot import Plot
from regretlab_tui.charts.render import render
from regretlab_tui.palette import Palette
from regretlab_tui.ui.painted import Painted

ROOM_FOR_TWO = 110


def render_for(
    app: App[object], plot: Plot, width: int, height: int, palette: Palette
) -> list[list[Segment]]:
    """Render a plot in the colours that the app's terminal has."""
    true_colour = app.is_headless or app.console.color_system == "truecolor"
    return render(plot, width, height, palette, monochrome=app.no_color, true_colour=true_colour)


class Chart(Painted):
    plot: Plot | None = None

    def __init__(self, *, least_height: int = 0, id: str | None = None, classes: str = "") -> None:
        """It stays blank while it has fewer rows than `least_height`."""
        super().__init__(id=id, classes=classes)
        self._least_height = least_height

    def show(self, plot: Plot | None) -> None:
        self.plot = plot
        self.repaint()

    def paint(self, width: int, height: int, palette: Palette) -> list[Strip]:
        if self.plot is None or height < self._least_height:
            return []
        rows = render_for(self.app, self.plot, width, height, palette)
        return [Strip(row, width) for row in rows]  # Rich is slow to measure braille


class ChartPair(Horizontal):
    def __init__(self) -> None:
        self.main, self.side = Chart(classes="main"), Chart(classes="side")
        super().__init__(self.main, self.side)

    def show(self, main: Plot | None, side: Plot | None = None) -> None:
        self.main.show(main)
        self.side.display = side is not None
        if side:
            self.side.show(side)
