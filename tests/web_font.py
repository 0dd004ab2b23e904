"""`python -m tests.web_font` rebuilds the browser's font from matplotlib's DejaVu Sans Mono.

It keeps the scripts and symbols that the app uses, and adds braille dots that fill a cell evenly.
"""

from pathlib import Path

import matplotlib
from fontTools import subset
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

SOURCE = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
STATIC = Path(__file__).parents[1] / "tui" / "regretlab_tui" / "web" / "static"
KEPT = [*range(0x20, 0x530), *range(0x1D00, 0x2C80)]
BRAILLE = 0x2800
DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]  # column and row, by bit


def braille(pattern, width, top, bottom):
    pen, reach = TTGlyphPen(None), width // 6
    for bit, (column, row) in enumerate(DOTS):
        if pattern >> bit & 1:
            x, y = width * (2 * column + 1) // 4, top - (top - bottom) * (2 * row + 1) // 8
            corners = [(-1, -1), (-1, 1), (1, 1), (1, -1)]
            pen.qCurveTo(*((x + dx * reach, y + dy * reach) for dx, dy in corners), None)
            pen.closePath()
    return pen.glyph()


def build(source, target):
    font, subsetter = TTFont(SOURCE / source, recalcTimestamp=False), subset.Subsetter()
    subsetter.populate(unicodes=KEPT)
    subsetter.subset(font)
    width, line = font["hmtx"]["space"][0], font["hhea"]
    for pattern in range(256):
        name, glyph = f"braille{pattern}", braille(pattern, width, line.ascent, line.descent)
        font["glyf"][name] = glyph
        glyph.recalcBounds(font["glyf"])
        font["hmtx"][name] = width, glyph.xMin
        for table in font["cmap"].tables:
            table.cmap[BRAILLE + pattern] = name
    font.setGlyphOrder(font["glyf"].glyphOrder)
    for record in font["name"].names:  # its licence asks that a changed font be renamed
        if record.nameID:
            record.string = str(record).replace("DejaVu", "Regretlab")
    font.flavor = "woff"
    font.save(STATIC / target)


if __name__ == "__main__":
    build("DejaVuSansMono.ttf", "mono.woff")
    build("DejaVuSansMono-Bold.ttf", "mono-bold.woff")
    (STATIC / "mono-licence.txt").write_bytes((SOURCE / "LICENSE_DEJAVU").read_bytes())
