"""The rules kept for comparison, each with its maximum risk."""

from itertools import chain

from regretlab.estimation.curves import RiskCurve
from regretlab_tui.duel import words
from regretlab_tui.palette import MARKERS, SERIES, Row
from regretlab_tui.ui.painted import Showing, spread

_Kept = list[tuple[str, RiskCurve | None]]


class KeptRules(Showing[_Kept]):
    def rows(self, kept: _Kept, width: int, height: int) -> list[Row]:
        cells: list[Row] = []
        for (label, curve), ink in zip(kept, SERIES, strict=False):
            worst = f"max {words.maximum(curve.worst)}" if curve else "does not suit"
            room = width // 2 - len(worst) - 6
            name = label if len(label) <= room else f"{label[: room - 1]}…"
            cells.append(spread([(f"{MARKERS[ink]} {name}  {worst}", ink)], [], width // 2))
        return [[*chain(*cells[row : row + 2])] for row in range(0, len(cells), 2)]
