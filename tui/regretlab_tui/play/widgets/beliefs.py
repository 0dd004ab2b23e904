"""What an arm may pay on average, as a hill over [0, 1]."""

import numpy as np

from regretlab.bandit.posterior import posterior_density
from regretlab.bandit.view import COVERAGE, ArmView
from regretlab_tui.charts.picture import EIGHTHS, centres
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Showing

_LEFT, _RIGHT = len("Arm 1 pays on average 0 "), len(" 1  ◆ truly 0.00")
_LOWEST_PEAK = 3  # so that a belief which is still flat lies low


def hill(arm: ArmView, span: int, height: int, to_beat: float = 1) -> list[Row]:
    """From the top down, with a cell for each column. The part past `to_beat` stands out."""
    means = centres(span)
    density = posterior_density(means, pulls=arm.pulls, mean=arm.mean or 0, sigma=arm.sigma)
    eighths = np.round(density / max(density.max(), _LOWEST_PEAK) * (8 * height - 1)).astype(int)
    inks = [Ink.GAIN if mean > to_beat else Ink.YOU for mean in means.tolist()]
    levels = ((eighths - 8 * level).clip(0, 8).tolist() for level in reversed(range(height)))
    return [[(EIGHTHS[x], ink) for x, ink in zip(level, inks, strict=True)] for level in levels]


class Beliefs(Showing[list[ArmView]]):
    """Both arms, beside a puzzle's cards."""

    def rows(self, arms: list[ArmView], width: int, height: int) -> list[Row]:
        span, each = max(width - _LEFT - _RIGHT, 2), max(height // 2, 1)
        hills = (_labelled(number, arm, span, each) for number, arm in enumerate(arms, 1))
        return [row for rows in hills for row in rows]


def _labelled(number: int, arm: ArmView, span: int, height: int) -> list[Row]:
    *upper, foot = hill(arm, span, height)
    foot = [("▁", Ink.FAINT) if glyph == " " else (glyph, ink) for glyph, ink in foot]
    rows: list[Row] = [[(" " * _LEFT, Ink.TEXT), *cells] for cells in (*upper, foot)]
    if height > 1 and arm.pulls:
        low, high = arm.interval
        rows[-2][0] = f"{COVERAGE:.0%} sure: {low:.2f} to {high:.2f}".ljust(_LEFT), Ink.MUTED
    figure = (f"about {arm.expected:.2f}", Ink.TEXT) if arm.pulls else ("unknown", Ink.MUTED)
    rows[-1][:1] = [(f"Arm {number} pays on average", Ink.TEXT), (" 0 ", Ink.MUTED)]
    rows[-1] += [(" 1  ", Ink.MUTED), figure]
    return rows
