"""A plot as a small table and a few sentences, for those who cannot see it."""

from collections.abc import Iterator
from typing import TypeGuard

import numpy as np

from regretlab.arrays import Floats
from regretlab.notation.printing import figure
from regretlab_tui.charts.plot import Bars, Dots, Guide, Line, Plot, legend_of
from regretlab_tui.charts.scale import Scale, extents

_MOST_ROWS = 12
_SHARES = np.array([0.05, 0.5, 0.95])


def in_words(plot: Plot) -> list[str]:
    """Lines of text: a heading, then one for each place along the chart."""
    across = plot.x.label or "x"
    curves = [layer for layer in plot.layers if _is_curve(layer) and not _is_heap(layer)]
    named = [curve for curve in curves if legend_of(curve)] or curves[:1]
    lines = [f"{plot.title} by {plot.x.label}." if plot.x.label else f"{plot.title}."]
    for place, label in _places(plot).items():
        heights = ((legend_of(curve), _height(curve, place, plot.x.log)) for curve in named)
        if said := [f"{name} {figure(y, 3)}".strip() for name, y in heights if np.isfinite(y)]:
            where = label if plot.x.names else f"At {across} = {label}"
            lines.append(f"  {where}: {', '.join(said)}")
    lines += [said for curve in named for said in _turning_points(curve, plot)]
    for layer in plot.layers:
        if isinstance(layer, Guide) and layer.label:
            at = [f"at {across} = {figure(layer.x, 3)}"] if layer.x is not None else []
            level = [f"at height {figure(layer.y, 3)}"] if layer.y is not None else []
            lines.append(f"  {layer.label} {' and '.join(at + level)}")
        elif _is_heap(layer):
            lines += _heap(layer)
        elif isinstance(layer, Dots | Bars) and layer.label and not _is_curve(layer):
            points = zip(*(_floats(part) for part in (layer.x, layer.y)), strict=False)
            if said := [f"{figure(y, 3)} at {across} = {figure(x, 3)}" for x, y in points]:
                lines.append(f"  {layer.label}: {'; '.join(said)}")
    return lines


def _is_curve(layer: object) -> TypeGuard[Line | Bars | Dots]:
    many = isinstance(layer, Bars | Dots) and np.size(layer.x) > _MOST_ROWS
    return many or (isinstance(layer, Line) and np.size(layer.x) > 0)


def _is_heap(layer: object) -> TypeGuard[Bars]:
    return isinstance(layer, Bars) and bool(layer.width) and np.size(layer.x) > _MOST_ROWS


def _heap(bars: Bars) -> list[str]:
    places, so_far = _floats(bars.x), _floats(bars.y).cumsum()
    if bars.own_scale or not so_far[-1] > 0:
        return []
    low, middle, high = (figure(x, 2) for x in places[so_far.searchsorted(_SHARES * so_far[-1])])
    name = f"{bars.label}: " if bars.label else ""
    return [f"  {name}{so_far[-1]:,.0f}, median about {middle}, nine in ten from {low} to {high}"]


def _turning_points(curve: Line | Bars | Dots, plot: Plot) -> Iterator[str]:
    """A peak or a dip may fall between the rows. It is placed no more finely than an eye could."""
    x, y = _floats(curve.x), _floats(curve.y)
    if plot.x.log or len(x) != len(y) or not np.isfinite(y).all() or not np.ptp(x) > 0:
        return
    step = 10.0 ** np.floor(np.log10(np.ptp(x) / 20))
    for word, sign in (("highest", 1), ("lowest", -1)):
        at = int((sign * y).argmax())
        if sign * y[at] > max(sign * y[0], sign * y[-1]) + 1e-9 * abs(y[at]):
            near = figure(round(x[at] / step) * step, 3)
            yield f"  {legend_of(curve) or 'It'} is {word} near {plot.x.label or 'x'} = {near}"


def _floats(values: object) -> Floats:
    return np.asarray(values, dtype=float).ravel()


def _places(plot: Plot) -> dict[float, str]:
    """Where the chart has its ticks."""
    scale = Scale.fit(plot.x, extents(plot)[0])
    ticks = {
        scale.low + unit * (scale.high - scale.low): label
        for unit, label in scale.ticks(_MOST_ROWS).items()
    }
    return {float(f"{10**x if plot.x.log else x:.10g}"): label for x, label in ticks.items()}


def _height(curve: Line | Bars | Dots, place: float, log: bool) -> float:
    x, y = _floats(curve.x), _floats(curve.y)
    order = np.argsort(x[: len(y)], kind="stable")
    with np.errstate(all="ignore"):
        along, at = (np.log(x[order]), np.log(place)) if log else (x[order], place)
    slack = 1e-9 * np.ptp(along) if len(along) else 0
    inside = len(along) and along[0] - slack <= at <= along[-1] + slack
    return float(np.interp(at, along, y[order])) if inside else np.nan
