"""A plot as rows of coloured text: a title and legend, then the chart."""

from typing import assert_never

import numpy as np
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from regretlab_tui.charts import canvas
from regretlab_tui.charts.outline import drawable
from regretlab_tui.charts.picture import Picture, centres
from regretlab_tui.charts.plot import FINE, Band, Bars, Dots, Guide, Layer, Line, Plot
from regretlab_tui.charts.scale import Scale, extents
from regretlab_tui.palette import MARKERS, Ink, Palette

GUTTER = 6
"""Cells left of the plotting area, unless labels need more. Fixed, so that it does not jitter."""

_MARKER_SPACING = 10
_DOTS = "⡀⠄⠂⠁"  # a level guide is as precise as the lines that it is compared with


def render(
    plot: Plot,
    width: int,
    height: int,
    palette: Palette,
    *,
    monochrome: bool = False,
    true_colour: bool = True,
) -> list[list[Segment]]:
    """Exactly `height` rows of `width` cells. Without colour, markers run along each line."""
    rows = [_heading(plot, width, palette)]
    x, y = scales(plot, height)
    x = x.stretched_to(columns=max(width - GUTTER, 2), most_ticks=_most_ticks(width - GUTTER))
    lines = [layer for layer in plot.layers if isinstance(layer, Line)]
    if picture := _frame(lines, x, y, width, height - 1):
        _weave(picture, lines, x, y)
        for turn, line in enumerate(lines):
            if (line.label or line.name) and line.ink in MARKERS:
                _mark_line(picture, line, x, y, offset=4 * turn if monochrome else None)
        for layer in plot.layers:
            _decorate(picture, layer, x, y)
        return rows + picture.segments(palette, true_colour=true_colour)
    return Segment.set_shape(rows[:height], width, height, Style(bgcolor=palette[Ink.PAPER]))


def scales(plot: Plot, height: int) -> tuple[Scale, Scale]:
    """The plotting area of a chart this high lacks its first row and its last two."""
    across, up = extents(plot)
    x, y = Scale.fit(plot.x, across), Scale.fit(plot.y, up)
    return x, y.snapped_to(rows=height - 3)


def _frame(lines: list[Line], x: Scale, y: Scale, width: int, height: int) -> Picture | None:
    """The axes and lines, or None if there is no room for them."""
    rows = height - 2
    y_ticks = y.ticks(min(rows, 3 + rows // 4))
    left = max([GUTTER, *(len(label) + 1 for label in y_ticks.values())])
    columns = width - left
    if columns < 8 or rows < 2:
        return None
    paths = [(x.unit(line.x), y.unit(line.y), line.ink) for line in lines]
    x_ticks = x.ticks(_most_ticks(columns))
    return Picture(*canvas.draw(paths, columns, rows, x_ticks, y_ticks), columns, rows, left)


def _most_ticks(columns: int) -> int:
    return min(max(columns // 6, 2), 11)


def _weave(picture: Picture, lines: list[Line], x: Scale, y: Scale) -> None:
    """A cell has one ink, so the rival's line gets every other cell that it shares with yours."""
    if [line.ink for line in lines] == [Ink.RIVAL, Ink.YOU]:
        along, up = drawable(x.unit(lines[0].x), y.unit(lines[0].y))
        spots = centres(picture.columns)[::2]
        if len(along):
            picture.tint(spots, np.interp(spots, along, up, left=np.nan, right=np.nan), Ink.RIVAL)


def _decorate(picture: Picture, layer: Layer, x: Scale, y: Scale) -> None:
    match layer:
        case Band():
            picture.shade(x.unit(layer.x), y.unit(layer.low), y.unit(layer.high), layer.ink)
        case Bars():
            with np.errstate(all="ignore"):
                left, right = (np.add(layer.x, side * layer.width / 2) for side in (-1, 1))
            heights = np.ravel(layer.y).astype(float)
            tops = heights if layer.own_scale else np.where(heights > 0, y.unit(heights), 0)
            picture.raise_bars(x.unit(left), x.unit(right), tops, layer.ink, layer.fill)
        case Dots() if layer.glyph == FINE:
            picture.stipple(x.unit(layer.x), y.unit(layer.y), layer.ink)
        case Dots():
            picture.mark(x.unit(layer.x), y.unit(layer.y), layer.glyph, layer.ink)
        case Guide():
            across, up = centres(picture.columns), centres(picture.rows)
            if layer.y is not None:
                level = y.unit(layer.y).repeat(len(across))
                dot = _DOTS[int(np.nan_to_num(level[0]).clip(0, 0.9999) * picture.rows * 4) % 4]
                picture.mark(across, level, dot, layer.ink, behind=True)
            if layer.x is not None:
                picture.mark(x.unit(layer.x).repeat(len(up)), up, "┊", layer.ink, behind=True)
        case Line():
            pass  # it is in the frame
        case _:
            assert_never(layer)


def _mark_line(picture: Picture, line: Line, x: Scale, y: Scale, offset: int | None) -> None:
    along, up = drawable(x.unit(line.x), y.unit(line.y))
    if offset is not None and len(along):
        spots = centres(picture.columns)[offset % _MARKER_SPACING :: _MARKER_SPACING]
        heights = np.interp(spots, along, up, left=np.nan, right=np.nan)
        picture.pin(spots, heights, line.ink)
    last = np.flatnonzero(np.maximum(abs(along - 0.5), abs(up - 0.5)) <= 0.5 + 1e-9)[-1:]
    picture.pin(along[last], up[last], line.ink)


def _heading(plot: Plot, width: int, palette: Palette) -> list[Segment]:
    def styled(text: str, ink: Ink, bold: bool = False) -> Segment:
        return Segment(text, Style(color=palette[ink], bgcolor=palette[Ink.PAPER], bold=bold))

    # The title stays whole. The legend closes up to fit, and then loses its last entries.
    entries = [(f"{_key(layer)} {layer.label}", layer.ink) for layer in plot.layers if layer.label]
    spare = width - cell_len(plot.title)
    gap = "  " if sum(cell_len(text) + 2 for text, _ in entries) <= spare else " "
    legend = [styled(gap + text, ink) for text, ink in entries]
    while legend and Segment.get_line_length(legend) > spare:
        legend.pop()
    room = width - Segment.get_line_length(legend)
    title = [styled(plot.title, Ink.TEXT, bold=True)]
    by = styled(f" by {plot.x.label}", Ink.MUTED)
    if plot.x.label and Segment.get_line_length([*title, by]) <= room:
        title.append(by)
    row = Segment.adjust_line_length(title, room, styled("", Ink.TEXT).style) + legend
    return Segment.adjust_line_length(row, width)


def _key(layer: Layer) -> str:
    match layer:
        case Band():
            return "░"
        case Bars():
            return layer.fill
        case Dots():
            return layer.glyph
        case Guide():
            return "┈" if layer.x is None else "┊"
        case Line():
            return MARKERS.get(layer.ink, "─")
        case _:
            assert_never(layer)
