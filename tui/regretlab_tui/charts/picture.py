"""plotext's cells, with markers, bars and bands added, as coloured rows.

plotext's own bars are too coarse to compare, its fills hide one another, and its markers are slow.
"""

from colorsys import rgb_to_hsv
from functools import cache, partial
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray
from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style

from regretlab.arrays import Floats, Ints
from regretlab_tui.charts.canvas import INKS
from regretlab_tui.charts.outline import drawable
from regretlab_tui.palette import MARKERS, Ink, Palette

EIGHTHS = " ▁▂▃▄▅▆▇█"

_BRAILLE, _BRAILLE_BITS = 0x2800, np.array([[1, 8], [2, 16], [4, 32], [64, 128]], np.uint32)
_OPACITY = 0.17
_LEAST_SATURATION, _PRICE_OF_STRENGTH = 0.25, 0.2


class Picture:
    """The plotting area, with `left` cells beside it and two rows below it for the axes."""

    def __init__(
        self, glyphs: NDArray[np.str_], inks: Ints, columns: int, rows: int, left: int
    ) -> None:
        self.columns, self.rows, self._left = columns, rows, left
        # plotext leaves only as much room as the labels take.
        room = (0, rows + 2 - inks.shape[0]), (left + columns - inks.shape[1], 0)
        self._glyphs, self._inks = np.pad(glyphs, room, constant_values=" "), np.pad(inks, room)
        # For the upper and lower half of each cell, one bit for each ink that shades it.
        self._shades = np.zeros_like(self._inks).repeat(2, axis=0)
        self._eighths = np.zeros((rows, columns), int)  # of each cell, under a bar

    def mark(self, x: Floats, y: Floats, glyph: str, ink: Ink, *, behind: bool = False) -> None:
        row, column = self._cells(x, y)
        if behind:
            free = self._glyphs[row, column] == " "
            row, column = row[free], column[free]
        self._glyphs[row, column] = glyph
        self._inks[row, column] = INKS.index(ink)

    def stipple(self, x: Floats, y: Floats, ink: Ink) -> None:
        """A braille dot at each point, beside any that its cell has already."""
        x, y = x[: len(y)], y[: len(x)]
        inside = (x >= 0) & (x < 1) & (y > 0) & (y <= 1)
        across = (x[inside] * 2 * self.columns).astype(int).clip(max=2 * self.columns - 1)
        down = ((1 - y[inside]) * 4 * self.rows).astype(int).clip(max=4 * self.rows - 1)
        lit = np.zeros((self.rows, 4, self.columns, 2), np.uint32)
        lit[down // 4, down % 4, across // 2, across % 2] = 1
        dots = np.einsum("rdca,da->rc", lit, _BRAILLE_BITS)
        area = np.s_[: self.rows, self._left :]
        codes = self._glyphs.view(np.uint32)[area]
        earlier = np.where(codes >> 8 == _BRAILLE >> 8, codes, _BRAILLE)
        np.copyto(codes, earlier | dots, where=dots > 0)
        self._inks[area][dots > 0] = INKS.index(ink)

    def tint(self, x: Floats, y: Floats, ink: Ink) -> None:
        self._inks[self._cells(x, y)] = INKS.index(ink)

    def raise_bars(self, left: Floats, right: Floats, top: Floats, ink: Ink, fill: str) -> None:
        left, right, top = drawable(left, right, top)
        middle, across = (left + right) / 2, centres(self.columns)[:, None]
        nearest = np.abs(across - middle.clip(1e-9, 1 - 1e-9) + 1e-12) <= 0.5 / self.columns
        shown = np.abs(middle - 0.5) <= 0.5 + 1e-9
        under = (nearest & shown) | ((left <= across) & (across < right))
        eighths = np.round(
            np.where(under, top.clip(0, 1), 0).max(axis=1, initial=0) * 8 * self.rows
        )
        filled = (eighths - 8 * np.arange(self.rows)[::-1, None]).clip(0, 8).astype(int)
        area = np.s_[: self.rows, self._left :]
        glyphs = self._glyphs[area]
        free = (filled > 0) & ((glyphs == " ") | ((glyphs >= "⠀") & (glyphs <= "⣿")))
        # A cell has one ink, so it goes to a later bar that covers half of what is there.
        free |= (self._eighths > 0) & (2 * filled >= self._eighths)
        self._eighths[free] = np.maximum(self._eighths, filled)[free]
        self._glyphs[area][free] = np.array([*EIGHTHS[:-1], fill])[self._eighths[free]]
        self._inks[area][free] = INKS.index(ink)

    def pin(self, x: Floats, y: Floats, ink: Ink) -> None:
        """Put an ink's marker at each point, or just left of another marker already there."""
        for row, column in zip(*self._cells(x, y), strict=True):
            taken = self._glyphs[row, column] in MARKERS.values()
            cell = row, max(column - taken, self._left)
            self._glyphs[cell], self._inks[cell] = MARKERS[ink], INKS.index(ink)

    def _cells(self, x: Floats, y: Floats) -> tuple[Ints, Ints]:
        x, y = x[: len(y)], y[: len(x)]
        inside = (np.abs(x - 0.5) <= 0.5 + 1e-9) & (np.abs(y - 0.5) <= 0.5 + 1e-9)
        column = self._left + (x[inside] * self.columns).astype(int).clip(0, self.columns - 1)
        row = self.rows - 1 - (y[inside] * self.rows).astype(int).clip(0, self.rows - 1)
        return row, column

    def shade(self, x: Floats, low: Floats, high: Floats, ink: Ink) -> None:
        x, low, high = drawable(x, low, high)
        if len(x):
            across, up = centres(self.columns), centres(2 * self.rows)[::-1, None]
            low, high = (np.interp(across, x, y, left=np.nan, right=np.nan) for y in (low, high))
            # A band thinner than half a cell would show only in blotches.
            covered = (low <= up) & (up <= high) & (high - low >= 0.5 / self.rows)
            self._shades[: 2 * self.rows, self._left :] |= covered << INKS.index(ink)

    def _stipple(self) -> None:
        """Turn shades into dots, since no tint suits a paper whose colour is unknown."""
        bits = self._shades[::2] | self._shades[1::2]
        shaded = (self._glyphs == " ") & (bits > 0)
        self._glyphs[shaded], self._inks[shaded] = "░", np.log2(bits[shaded]).astype(int)
        self._shades[:] = 0

    def segments(self, palette: Palette, *, true_colour: bool) -> list[list[Segment]]:
        if palette[Ink.PAPER] == "default":
            self._stipple()
        upper, lower = self._shades[::2], self._shades[1::2]
        blank = self._glyphs == " "
        halved = blank & (upper != lower)
        glyphs = np.where(halved, "▀", self._glyphs)
        # An ink's index, or for a half block the complement of its upper shade.
        front = np.where(halved, ~upper, np.where(blank, 0, self._inks))
        back = np.where(halved, lower, upper | lower)
        changes = (np.diff(front) != 0) | (np.diff(back) != 0)
        style = partial(_style, tuple(palette[ink] for ink in INKS), true_colour)
        rows = []
        for row, text in enumerate(map("".join, glyphs.tolist())):
            fronts, backs = front[row].tolist(), back[row].tolist()
            runs = pairwise([0, *(np.flatnonzero(changes[row]) + 1).tolist(), len(text)])
            rows.append([Segment(text[i:j], style(fronts[i], backs[i])) for i, j in runs])
        return rows


def centres(cells: int) -> Floats:
    return (np.arange(cells) + 0.5) / cells


@cache
def _style(colours: tuple[str, ...], true_colour: bool, front: int, back: int) -> Style:
    colour = colours[front] if front >= 0 else _shade(colours, true_colour, ~front)
    return Style(color=colour, bgcolor=_shade(colours, true_colour, back))


def _shade(colours: tuple[str, ...], true_colour: bool, bits: int) -> Color:
    """The paper, tinted by the mean of the inks over it, so that an overlap is no brighter."""
    paper = Color.parse(colours[INKS.index(Ink.PAPER)])
    inks = [Color.parse(c).get_truecolor() for i, c in enumerate(colours) if bits >> i & 1]
    if not inks:
        return paper
    tint = ColorTriplet(*np.mean(inks, axis=0).astype(int).tolist())
    if true_colour:
        return Color.from_triplet(blend_rgb(paper.get_truecolor(), tint, _OPACITY))
    return _among_256(tint, light=sum(paper.get_truecolor()) > 384)


def _among_256(tint: ColorTriplet, *, light: bool) -> Color:
    """The faintest with its hue. The one nearest to a blend would be grey, or another ink's."""
    hue, saturation, _ = rgb_to_hsv(*tint.normalized)
    if saturation < _LEAST_SATURATION:
        return Color.from_ansi(252 if light else 238)

    def misfit(colour: Color) -> float:
        other, _, _ = rgb_to_hsv(*(rgb := colour.get_truecolor()).normalized)
        strength = 1 - sum(rgb) / 765 if light else sum(rgb) / 765
        return abs((other - hue + 0.5) % 1 - 0.5) + _PRICE_OF_STRENGTH * strength

    levels = product(range(3, 6) if light else range(3), repeat=3)
    cube = (16 + 36 * r + 6 * g + b for r, g, b in levels if not r == g == b)
    return min(map(Color.from_ansi, cube), key=misfit)
