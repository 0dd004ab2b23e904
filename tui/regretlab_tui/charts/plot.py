"""What a chart shows, in the data's units. Any values are allowed: drawing makes them safe."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from regretlab.arrays import Floats
from regretlab_tui.palette import MARKERS, Ink


@dataclass(frozen=True)
class Axis:
    """A limit left as None follows the data."""

    low: float | None = None
    high: float | None = None
    label: str = ""
    log: bool = False
    whole: bool = False
    """Ticks fall on whole numbers only."""
    names: Sequence[str] | None = None
    """Labels for 0, 1, 2, … in place of numbers. With none, the axis is bare."""
    stretches: bool = False
    """It may run on past `high`, so that its ticks are a whole number of columns apart."""


@dataclass(frozen=True, eq=False)
class Line:
    """The graph of a function. One with a label ends in its ink's marker, and joins the legend."""

    x: ArrayLike
    y: ArrayLike
    ink: Ink
    label: str = ""
    name: str = ""
    """In place of a label, where the screen has its legend elsewhere."""


@dataclass(frozen=True, eq=False)
class Band:
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    ink: Ink
    label: str = ""


@dataclass(frozen=True, eq=False)
class Bars:
    """They rise from the foot of the chart, over lines, and are at least one cell wide."""

    x: ArrayLike
    y: ArrayLike
    ink: Ink
    width: float = 0
    label: str = ""
    fill: str = "█"
    own_scale: bool = False
    """Heights are shares of the chart's, not values on its axis."""


def histogram(edges: Floats, counts: ArrayLike, ink: Ink, label: str = "", fill: str = "█") -> Bars:
    return Bars((edges[1:] + edges[:-1]) / 2, counts, ink, edges[1] - edges[0], label, fill)


@dataclass(frozen=True, eq=False)
class Dots:
    x: ArrayLike
    y: ArrayLike
    ink: Ink
    glyph: str
    label: str = ""


FINE = "⠂"
"""The glyph for dots as fine as a line's. Many paths are far quicker so than as lines."""


def marker(x: float, y: float, ink: Ink, label: str = "") -> Dots:
    return Dots([x], [y], ink, MARKERS[ink], label)


@dataclass(frozen=True, eq=False)
class Guide:
    """A dotted line across the chart at `x`, at `y`, or both."""

    ink: Ink
    x: float | None = None
    y: float | None = None
    label: str = ""


Layer = Line | Band | Bars | Dots | Guide


@dataclass(frozen=True, eq=False)
class Plot:
    title: str
    layers: Sequence[Layer]
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    terms: str = ""
    """What the screen says around it, for a figure that stands alone."""


def legend_of(layer: Layer) -> str:
    """What a layer is called wherever its plot stands alone."""
    return layer.label or (layer.name if isinstance(layer, Line) else "")
