"""A class's results on one deal."""

import numpy as np

from regretlab.arrays import Floats
from regretlab.classroom.overview import DealOverview
from regretlab_tui.charts.plot import Axis, Guide, Layer, Plot, histogram, marker
from regretlab_tui.palette import Ink

_BINS = 14


def spreads(deal: DealOverview) -> tuple[Plot, Plot]:
    regrets = _spread("total regret", deal.regrets, deal.etc.total_regret, deal.etc.par, "par")
    return regrets, _spread("mistakes", deal.mistakes, deal.etc.mistakes, 0, "perfect")


def _spread(measure: str, values: Floats, etc: float, best: float, name: str) -> Plot:
    low, high = min(values.min(), etc, best), max(values.max(), etc, best + 0.1)
    counts, edges = np.histogram(values, _BINS, (low, high))
    width = edges[1] - edges[0]
    top = 1.25 * counts.max()
    layers: list[Layer] = [histogram(edges, counts, Ink.YOU)]
    for x, ink, label in ((best, Ink.TRUTH, name), (etc, Ink.RIVAL, "ETC")):
        layers += [Guide(ink, x=x), marker(x, top, ink, label)]
    across = Axis(low - width, high + width, measure)
    return Plot("Students", layers, across, Axis(0, top, whole=True))
