"""The yardstick: a plot drawn by the plainest plotext calls, with no app around them."""

import time

import numpy as np
import plotext

from regretlab_tui.charts.plot import Band, Dots, Line


def draw(plot, width, height):
    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear.all()
    figure.plot_size(width, height)

    def signal(x, y, marker="braille"):
        every = max(len(x) // (2 * width), 1)  # no more than plotext can show
        return figure.signal(*(np.asarray(v)[::every].tolist() for v in (x, y)), marker=marker)

    for layer in plot.layers:
        match layer:
            case Band():
                figure.draw(signal(layer.x, layer.high).fill(signal(layer.x, layer.low)))
            case Line():
                figure.draw(signal(layer.x, layer.y).lines())
            case Dots():
                figure.draw(signal(layer.x, layer.y, layer.glyph))
    return figure.build().string()


def seconds_for(plots, width, height):
    """The time to draw these plots side by side."""
    start = time.perf_counter()
    for plot in plots:
        draw(plot, width // len(plots), height)
    return time.perf_counter() - start
