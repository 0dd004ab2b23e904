"""A plot as a file for slides and reports. matplotlib is imported only to draw one."""

import io
import re
import warnings
from importlib.util import find_spec
from itertools import cycle
from textwrap import fill
from typing import TYPE_CHECKING, Any, assert_never

import numpy as np

from regretlab import InputError
from regretlab_tui.charts.plot import Band, Bars, Dots, Guide, Layer, Line, Plot, legend_of
from regretlab_tui.charts.scale import Scale, extents
from regretlab_tui.palette import LIGHT, MARKERS, Ink

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("svg", "pdf", "png")
_MAKER = "regretlab"
_SHAPES = dict(zip("●▲◆▼■□○△◇×", "o^Dvsso^Dx", strict=True))
_DASHES = "-", "--", "-.", (0, (5, 1, 1, 1, 1, 1))  # so that lines differ in grey too
_MATHS = (
    (r"x̄", r"$\\bar{x}$"),
    (r"\b([A-Z])_([A-Za-z])\b(?![_.])", r"$\1_{\2}$"),
    (r"\b([A-Za-z])\^\(([-−\d./]+)\)", r"$\1^{\2}$"),
    (r"\bN\*", r"$N^*$"),
)
_STYLE: Any = {
    "font.size": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.use_mathtext": True,
    "svg.fonttype": "none",
    "svg.hashsalt": _MAKER,
    "pdf.fonttype": 42,
    "text.usetex": False,
}


def check_installed() -> None:
    if not find_spec("matplotlib"):
        raise InputError(
            "figures need matplotlib. In regretlab's own folder, run "
            'uv sync --extra figures, or uv tool install ".[figures]"'
        )


def figure_file(plot: Plot, kind: str) -> bytes:
    check_installed()
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE), warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")  # of a name in a script that the font lacks
        figure = Figure(figsize=(7.2, 4.2), layout="constrained")
        _lay_out(figure.add_subplot(), plot)
        maker = {"Software" if kind == "png" else "Creator": _MAKER}
        figure.savefig(file := io.BytesIO(), format=kind, dpi=200, metadata=maker)
    return file.getvalue()


def _lay_out(axes: "Axes", plot: Plot) -> None:
    from matplotlib.ticker import MaxNLocator

    for name, axis, data in zip("xy", (plot.x, plot.y), extents(plot), strict=True):
        scale = Scale.fit(axis, data)
        ends = [10**end if axis.log else end for end in (scale.low, scale.high)]
        axes.set(**{f"{name}scale": "log" if axis.log else "linear"})
        if axis.names is not None:
            labels = [_typeset(fill(label, 12)) for label in axis.names]
            getattr(axes, f"set_{name}ticks")(range(len(labels)), labels)
        elif axis.whole and not axis.log:
            whole = MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10])
            getattr(axes, f"{name}axis").set_major_locator(whole)
        axes.set(**{f"{name}lim": ends})
    axes.set(xlabel=_typeset(plot.x.label), ylabel=_typeset(plot.y.label or plot.title))
    axes.set_title(_typeset(plot.terms), fontsize=10, loc="left", wrap=True)
    axes.grid(alpha=0.2)
    yours = any(isinstance(layer, Line) and layer.ink is Ink.YOU for layer in plot.layers)
    dashes = cycle(_DASHES[1:] if yours else _DASHES)
    drawn = [(_draw(axes, layer, dashes), legend_of(layer)) for layer in plot.layers]
    if named := [(artist, _typeset(label)) for artist, label in drawn if label]:
        artists, names = zip(*named, strict=True)
        axes.legend(artists, names, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _draw(axes: "Axes", layer: Layer, dashes: "cycle[Any]") -> Any:
    colour = LIGHT[layer.ink]
    match layer:
        case Line():
            style = next(dashes) if legend_of(layer) and layer.ink is not Ink.YOU else "-"
            return axes.plot(layer.x, layer.y, color=colour, linestyle=style, linewidth=2)[0]
        case Band():
            return axes.fill_between(layer.x, layer.low, layer.high, color=colour, alpha=0.15, lw=0)
        case Bars():
            low, high = axes.get_xlim()
            place = {"transform": axes.get_xaxis_transform()} if layer.own_scale else {}
            hatch = "" if layer.fill == "█" else "//"
            options: dict[str, Any] = {"hatch": hatch, "alpha": 0.75, "lw": 0, **place}
            width = layer.width or (high - low) / 80
            return axes.bar(layer.x, layer.y, width, color=colour, edgecolor="white", **options)
        case Dots():
            shape = _SHAPES.get(layer.glyph) or _SHAPES[MARKERS[Ink.YOU]]
            size = 7 if layer.glyph in _SHAPES and np.size(layer.x) < 30 else 3
            (dots,) = axes.plot(layer.x, layer.y, shape, color=colour, markersize=size, zorder=3)
            dots.set_clip_on(not _within(axes, layer))  # or one on the edge is cut in half
            return dots
        case Guide():
            dotted: dict[str, Any] = {"color": colour, "linestyle": ":", "linewidth": 1.5}
            upright = layer.x is not None and axes.axvline(layer.x, **dotted)
            return upright if layer.y is None else axes.axhline(layer.y, **dotted)
        case _:
            assert_never(layer)


def _within(axes: "Axes", dots: Dots) -> bool:
    pairs = (dots.x, axes.get_xlim()), (dots.y, axes.get_ylim())
    return all(np.array_equal(np.clip(values, *ends), values) for values, ends in pairs)


def _typeset(text: str) -> str:
    """Nothing else in it is taken for mathematics."""
    text = text.replace("$", r"\$")
    for pattern, maths in _MATHS:
        text = re.sub(pattern, maths, text)
    return text
