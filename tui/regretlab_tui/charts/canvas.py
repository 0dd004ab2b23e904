"""Axes and braille lines, drawn by plotext. Its figure is global: call from one thread only."""

import re
from collections.abc import Iterable

import numpy as np
import plotext
from numpy.typing import NDArray

from regretlab.arrays import Floats, Ints
from regretlab_tui.charts.outline import outline
from regretlab_tui.palette import Ink

INKS = list(Ink)
"""plotext is given an ink's index here as its colour, and the palette is applied afterwards."""

Ticks = tuple[list[float], list[str]]

_COLOUR = re.compile(r"\x1b\[38;5;(\d+)m")
_OTHER_ESCAPE = re.compile(r"\x1b\[(?!38;5;)[\d;]*m|\n")


def draw(
    lines: Iterable[tuple[Floats, Floats, Ink]], x: Ticks, y: Ticks, width: int, height: int
) -> tuple[NDArray[np.str_], Ints]:
    """Each cell's glyph and ink index. Coordinates are in axis lengths."""
    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear.data()  # everything else is set anew below
    figure.plot_size(width, height)
    figure.canvas("default")
    figure.axes(False, side=1)
    figure.axes(True, pixel=_pixel(Ink.FAINT), side=0)
    for name, ticks in (("x", x), ("y", y)):
        ruler = figure.ruler(name)
        ruler.lim(0, 1).alignment("edge").pixel(_pixel(Ink.MUTED))
        ruler.ticks(*ticks)
    for along, up, ink in lines:
        along, up, breaks = outline(along, up, width, height)
        if len(along):
            marker = plotext.marker("braille", _pixel(ink))
            signal = figure.signal(along.tolist(), up.tolist(), marker=marker).lines()
            for index in breaks:
                signal.line(index, False)
            figure.draw(signal)
    return _cells(figure.build().string(), width, height)


def _pixel(ink: Ink) -> object:
    return plotext.pixel(foreground=INKS.index(ink))


def _cells(coloured: str, width: int, height: int) -> tuple[NDArray[np.str_], Ints]:
    first, *rest = _COLOUR.split(_OTHER_ESCAPE.sub("", coloured))
    texts = [first, *rest[1::2]]
    inks = [0, *map(int, rest[::2])]
    glyphs = np.array(["".join(texts)]).view("U1")
    cell_inks = np.repeat(inks, [len(text) for text in texts])
    return glyphs.reshape(height, width), cell_inks.reshape(height, width)
