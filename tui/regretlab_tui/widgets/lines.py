"""Building one line of styled text."""

from collections.abc import Iterable
from itertools import groupby

from textual.content import Content


def spread(left: Content, right: Content, width: int) -> Content:
    """`left` and `right` at the two ends of the line."""
    gap = max(width - left.cell_length - right.cell_length, 1)
    return Content.assemble(left, " " * gap, right)


def from_cells(cells: Iterable[tuple[str, str]]) -> Content:
    """(text, style) pairs. Neighbours that share a style are joined, which paints faster."""
    stretches = groupby(cells, key=lambda cell: cell[1])
    return Content.assemble(*(("".join(t for t, _ in run), style) for style, run in stretches))
