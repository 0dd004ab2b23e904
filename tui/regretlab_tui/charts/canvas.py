"""Braille lines, drawn by plotext. Its figure is global: call from one thread only."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
import plotext
from numpy.typing import NDArray

from regretlab.arrays import Floats, Ints
from regretlab_tui.charts.outline import outline
from regretlab_tui.palette import Ink

INKS = list(Ink)
"""plotext is given an ink's index here as its colour, and the palette is applied afterwards."""

_COLOUR = re.compile(r"\x1b\[38;5;(\d+)m")
_OTHER_ESCAPE = re.compile(r"\x1b\[(?!38;5;)[\d;]*m|\n")


def draw(
    lines: Iterable[tuple[Floats, Floats, Ink]], columns: int, rows: int
) -> tuple[NDArray[np.str_], Ints]:
    """Each cell's glyph and ink index. Coordinates are in axis lengths."""
    figure = _bare_figure()
    figure.clear.data()
    figure.plot_size(columns, rows)
    for x, y, ink in lines:
        x, y, breaks = outline(x, y, columns, rows)
        if len(x):
            marker = plotext.marker("braille", plotext.pixel(foreground=INKS.index(ink)))
            signal = figure.signal(x.tolist(), y.tolist(), marker=marker).lines()
            for index in breaks:
                signal.line(index, False)
            figure.draw(signal)
    first, *rest = _COLOUR.split(_OTHER_ESCAPE.sub("", figure.build().string()))
    texts = [first, *rest[1::2]]
    glyphs = np.array(["".join(texts)]).view("U1")
    inks = np.repeat([0, *map(int, rest[::2])], [len(text) for text in texts])
    return glyphs.reshape(rows, columns), inks.reshape(rows, columns)


@cache
def _bare_figure() -> Any:
    """The unit square with no axes, which plotext takes longer over than the lines."""
    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear.all()
    figure.canvas("default")
    figure.axes(False)
    for name in "xy":
        figure.ruler(name).lim(0, 1).alignment("edge").frequency(0)
    return figure
