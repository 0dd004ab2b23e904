"""Floor ÷ ceiling as a bar."""

from regretlab.estimation.bounds import Gauge
from regretlab_tui.duel import words
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Showing, length
from regretlab_tui.ui.phrases import figure_below, share


class GaugeBar(Showing[Gauge]):
    def __init__(self, floor_name: str = "Floor") -> None:
        super().__init__()
        self._floor_name = floor_name

    def rows(self, gauge: Gauge, width: int, height: int) -> list[Row]:
        floor = "none" if gauge.floor is None else figure_below(gauge.floor)
        ceiling = "none" if gauge.ceiling is None else words.maximum(gauge.ceiling)
        left: Row = [(f"{self._floor_name} {floor:<8} ", Ink.GAIN.bold)]
        right: Row = [(f" Ceiling {ceiling:<8}", Ink.LOSS.bold)]
        if gauge.share is None:
            why = _why_unproved(gauge).center(width - length(left + right))
            return [[*left, (why, Ink.MUTED), *right]]
        right.append((f" {share(gauge.share):>5} proved", Ink.TEXT.bold))
        span = max(width - length(left + right), 0)
        filled = int(gauge.share * span)
        return [[*left, ("█" * filled, Ink.GAIN), ("░" * (span - filled), Ink.FAINT), *right]]


def _why_unproved(gauge: Gauge) -> str:
    if gauge.floor is None:
        return "the prior must lie in the domain"
    return "the rule is refused" if gauge.ceiling is None else "a search is no proof"
