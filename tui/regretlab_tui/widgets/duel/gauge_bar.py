"""Floor ÷ ceiling as a bar."""

from regretlab.estimation.duel.gauge import Gauge
from regretlab_tui import duel_words
from regretlab_tui.palette import Ink
from regretlab_tui.phrases import figure, share
from regretlab_tui.widgets.painted import Row, Written, length


class GaugeBar(Written):
    _gauge: Gauge | None = None

    def show(self, gauge: Gauge | None) -> None:
        self._gauge = gauge
        self.repaint()

    def write(self, width: int, height: int) -> list[Row]:
        if (gauge := self._gauge) is None:
            return []
        floor = "none" if gauge.floor is None else figure(gauge.floor)
        ceiling = "none" if gauge.ceiling is None else duel_words.maximum(gauge.ceiling)
        proved = "nothing proved" if gauge.share is None else f"{share(gauge.share):>5} proved"
        left: Row = [(f"Floor {floor:<8}", Ink.GAIN.bold), (" ", Ink.TEXT)]
        right: Row = [(f" Ceiling {ceiling:<8}", Ink.LOSS.bold), (f" {proved}", Ink.TEXT.bold)]
        span = max(width - length(left + right), 0)
        filled = int((gauge.share or 0) * span)
        return [[*left, ("█" * filled, Ink.GAIN), ("░" * (span - filled), Ink.FAINT), *right]]
