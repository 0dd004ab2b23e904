"""The two sides of a line, as a chart."""

import numpy as np

from regretlab.checker.outcomes import Outcome
from regretlab.checker.words import curve_labels
from regretlab.notation.printing import figure
from regretlab.notation.writer import symbol
from regretlab_tui.charts.plot import Axis, Guide, Layer, Line, Plot
from regretlab_tui.palette import Ink


def both_sides(outcome: Outcome | None) -> Plot | None:
    if not (outcome and (sides := outcome.sides) and (curves := sides.curves())):
        return None
    is_equal = outcome.sign == "=" or np.allclose(curves.first, curves.second, atol=0)
    if is_equal and not sides.point:
        return None  # a true equality: the curves would part only by rounding
    in_view = (sides.first.names | sides.second.names) - {curves.across}
    others = {name: value for name, value in curves.point.items() if name in in_view}
    place = ", ".join(f"{symbol(name)} = {figure(value, 3)}" for name, value in others.items())
    first, second = curve_labels(outcome)
    layers: list[Layer] = [
        Line(curves.x, curves.first, Ink.TRUTH, first),
        Line(curves.x, curves.second, Ink.YOU, second),
    ]
    if curves.across in curves.point:
        layers.append(Guide(Ink.LOSS, x=curves.point[curves.across]))
    whole = bool((curves.x % 1 == 0).all())
    return Plot(
        f"At {place}" if place else "Both sides",
        layers,
        Axis(label=symbol(curves.across), whole=whole),
    )
