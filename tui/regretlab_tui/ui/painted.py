"""Widgets that repaint on every key. They write their own rows, which skips CSS and text layout."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Generic, TypeVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import BLACK
from textual.filter import Monochrome
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from regretlab.errors import printable
from regretlab_tui.palette import PALETTES, Ink, Palette, Row

_Value = TypeVar("_Value")


class Painted(Widget):
    """Paints only when a frame needs it, so a burst of changes costs one painting.

    It fills its whole region: CSS may size it and give it margins, but no border or padding.
    """

    ALLOW_SELECT = False

    _painted_for: object = None
    _strips: list[Strip]

    def paint(self, width: int, height: int, palette: Palette) -> list[Strip]:
        raise NotImplementedError

    def repaint(self) -> None:
        self._painted_for = None
        self.refresh()

    def watch_has_focus(self, value: bool) -> None:
        super().watch_has_focus(value)
        self.repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        (width, height), theme = self.size, self.app.theme
        if self._painted_for != (width, height, theme):
            self._painted_for = (width, height, theme)
            paper = _style(Ink.TEXT, theme)
            rows = self.paint(width, height, PALETTES[theme])
            rows += [Strip([])] * (height - len(rows))
            self._strips = [row.adjust_cell_length(width, paper) for row in rows]
            if self.app.no_color:
                self._strips = [s.apply_filter(Monochrome(), BLACK) for s in self._strips]
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]


class Written(Painted):
    """Rows of text."""

    def write(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def paint(self, width: int, height: int, palette: Palette) -> list[Strip]:
        theme = self.app.theme
        return [strip_of(tuple(row), theme) for row in self.write(width, height)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.write(width, viewport.height))


class Showing(Written, Generic[_Value]):
    """Rows written from one value."""

    WAITING = ""
    value: _Value | None = None

    def show(self, value: _Value | None) -> None:
        self.value = value
        self.repaint()

    def rows(self, value: _Value, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def write(self, width: int, height: int) -> list[Row]:
        if self.value is None:
            return [[(self.WAITING, Ink.MUTED)]] if self.WAITING else []
        return self.rows(self.value, width, height)


class Caption(Written):
    """Rows handed over ready-made, and wrapped if they are too long."""

    _rows: Sequence[Sequence[tuple[str, str]]] = ()

    def show(self, *rows: Sequence[tuple[str, str]]) -> None:
        if rows != self._rows:
            height, self._rows = len(self.write(*self.size)), rows
            self.repaint()
            if len(self.write(*self.size)) != height:
                self.refresh(layout=True)

    def write(self, width: int, height: int) -> list[Row]:
        return [line for row in self._rows for line in wrapped(list(row), width)]


@lru_cache(maxsize=256)  # most rows outlast a key, and a strip remembers its escape codes
def strip_of(row: tuple[tuple[str, str], ...], theme: str) -> Strip:
    return Strip(
        Segment(printable("".join(text for text, _ in pieces)), _style(pen, theme))
        for pen, pieces in groupby(row, key=lambda piece: piece[1])
    )


@cache
def _style(pen: str, theme: str) -> Style:
    palette = PALETTES[theme]
    words = (palette[Ink(word)] if word.startswith("$") else word for word in pen.split())
    return Style(bgcolor=palette[Ink.PAPER]) + Style.parse(" ".join(words))


def length(row: Row) -> int:
    return cell_len("".join(text for text, _ in row))


def spread(left: Row, right: Row, width: int) -> Row:
    """`left` and `right` at the two ends of a row."""
    return [*left, (" " * max(width - length(left) - length(right), 0), Ink.TEXT), *right]


def wrapped(row: Row, width: int) -> list[Row]:
    if length(row) <= width:
        return [row]
    lines: list[Row] = [[]]
    for text, pen in row:
        for word in re.findall(" +|[^ ]+", text):
            if length(lines[-1]) + cell_len(word) > width and not word.isspace():
                lines.append([])
            lines[-1].append((word, pen))
    return lines
