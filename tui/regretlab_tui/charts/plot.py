"""What a chart shows, in the data's units. Any values are allowed: drawing makes them safe."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from regretlab_tui.palette import Ink


@dataclass(frozen=True)
class Axis:
    """A limit left as None follows the data."""

    low: float | None = None
    high: float | None = None
    label: str = ""
    log: bool = False
    whole: bool = False
    """Ticks fall on whole numbers only."""


@dataclass(frozen=True, eq=False)
class Line:
    """The graph of a function. One with a label ends in its ink's marker, and joins the legend."""

    x: ArrayLike
    y: ArrayLike
    ink: Ink
    label: str = ""


@dataclass(frozen=True, eq=False)
class Band:
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    ink: Ink


@dataclass(frozen=True, eq=False)
class Dots:
    x: ArrayLike
    y: ArrayLike
    ink: Ink
    glyph: str
    label: str = ""


@dataclass(frozen=True, eq=False)
class Guide:
    """A dashed line across the chart at `x`, at `y`, or both."""

    ink: Ink
    x: float | None = None
    y: float | None = None
    label: str = ""


Layer = Line | Band | Dots | Guide


@dataclass(frozen=True, eq=False)
class Plot:
    title: str
    layers: Sequence[Layer]
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
