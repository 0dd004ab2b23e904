"""A chart that is played on: it knows which value lies under each cell."""

from rich.cells import cell_len
from textual import events
from textual.strip import Strip

from regretlab_tui.charts.plot import Plot
from regretlab_tui.charts.render import GUTTER, scales
from regretlab_tui.palette import Palette
from regretlab_tui.ui.chart import render_for
from regretlab_tui.ui.painted import Painted, strip_of


class Felt(Painted):
    plot: Plot | None = None

    def lay(self, plot: Plot, width: int, height: int, palette: Palette) -> list[Strip]:
        self.plot, (self._x, self._y) = plot, scales(plot, height)
        self._columns, self._rows = max(width - GUTTER, 1), max(height - 3, 1)
        return [Strip(row, width) for row in render_for(self.app, plot, width, height, palette)]

    def cell_of(self, x: float, y: float) -> tuple[int, int]:
        """The column and row of a point, or of the nearest that is on the chart."""
        across, up = self._x.unit([x])[0], self._y.unit([min(max(y, -1e300), 1e300)])[0]
        column = min(max(int(across * self._columns), 0), self._columns - 1)
        return GUTTER + column, self._rows - min(max(int(up * self._rows), 0), self._rows - 1)

    def value_at(
        self, event: events.MouseEvent, *, anywhere: bool = False
    ) -> tuple[float, float] | None:
        """None beside the chart, unless the pointer is being followed `anywhere`."""
        if not self.plot or not (anywhere or event.x < GUTTER + self._columns):
            return None
        across = (event.x - GUTTER + 0.5) / self._columns
        up = 1 - (event.y - 0.5) / self._rows
        x, y = self._x, self._y
        return x.low + across * (x.high - x.low), y.low + up * (y.high - y.low)

    def write_on(self, rows: list[Strip], column: int, row: int, text: str, pen: str) -> bool:
        """Whether it was written: text that would not fit on the chart is left out."""
        fits = column >= 0 and column + cell_len(text) <= GUTTER + self._columns
        if not (fits and 1 <= row <= min(self._rows, len(rows) - 1)):
            return False
        before, after = rows[row].crop(0, column), rows[row].crop(column + cell_len(text))
        rows[row] = Strip.join([before, strip_of(((text, pen),), self.app.theme), after])
        return True
