"""What each arm may pay on average, as two hills on one axis."""

from dataclasses import dataclass

import numpy as np

from regretlab.bandit.posterior import posterior_density
from regretlab.bandit.view import COVERAGE, ArmView
from regretlab_tui.charts.picture import EIGHTHS, centres
from regretlab_tui.palette import MARKERS, Ink, Row
from regretlab_tui.ui.painted import Showing

_LEFT, _RIGHT = len("Arm 1 pays on average 0 "), len(" 1  ◆ truly 0.00")
_LOWEST_PEAK = 3  # so that a belief which is still flat lies low


@dataclass(frozen=True)
class Belief:
    arm: ArmView
    truth: float | None = None
    fallen: float = 1
    """How much of the way down the truth has dropped."""


class Beliefs(Showing[list[Belief]]):
    def rows(self, beliefs: list[Belief], width: int, height: int) -> list[Row]:
        span, each = max(width - _LEFT - _RIGHT, 2), max(height // 2, 1)
        hills = (_hill(number, belief, span, each) for number, belief in enumerate(beliefs, 1))
        return [row for hill in hills for row in hill]


def _hill(number: int, belief: Belief, span: int, height: int) -> list[Row]:
    arm, truth = belief.arm, belief.truth
    density = posterior_density(centres(span), pulls=arm.pulls, mean=arm.mean or 0, sigma=arm.sigma)
    eighths = np.round(density / max(density.max(), _LOWEST_PEAK) * (8 * height - 1)).astype(int)
    rows: list[Row] = []
    for level in reversed(range(height)):
        heights = (eighths - 8 * level).clip(0, 8).tolist()
        empty = (EIGHTHS[0], Ink.YOU) if level else ("▁", Ink.FAINT)
        cells: Row = [(EIGHTHS[filled], Ink.YOU) if filled else empty for filled in heights]
        if truth is not None and level == round((1 - belief.fallen) * (height - 1)):
            cells[min(int(truth * span), span - 1)] = MARKERS[Ink.TRUTH], Ink.TRUTH.bold
        rows.append([(" " * _LEFT, Ink.TEXT), *cells])
    if height > 1 and arm.pulls:
        low, high = arm.interval
        rows[-2][0] = f"{COVERAGE:.0%} sure: {low:.2f} to {high:.2f}".ljust(_LEFT), Ink.MUTED
    if truth is not None and belief.fallen == 1:
        figure = (f"◆ truly {truth:.2f}", Ink.TRUTH.bold)
    else:
        figure = (f"about {arm.expected:.2f}", Ink.TEXT) if arm.pulls else ("unknown", Ink.MUTED)
    rows[-1][:1] = [(f"Arm {number} pays on average", Ink.TEXT), (" 0 ", Ink.MUTED)]
    rows[-1] += [(" 1  ", Ink.MUTED), figure]
    return rows
