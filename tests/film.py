"""Screens as one SVG that plays them in turn. Charts are shapes, so they need no special font."""

from collections import defaultdict
from html import escape
from itertools import accumulate, groupby

from rich.cells import cell_len

WIDTH, HEIGHT, MARGIN = 10, 20, 12  # of a cell, and around the screen
_BRAILLE_DOTS = (0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)
_BLOCKS = {"▀": (0, 0.5), **{block: (1 - n / 8, n / 8) for n, block in enumerate("▁▂▃▄▅▆▇█", 1)}}
_FONT = "16.6px 'DejaVu Sans Mono',Menlo,Consolas,monospace"


def film(frames, paper):
    """Each frame is a screen's strips, and its seconds. A row that recurs is drawn once."""
    starts = list(accumulate((seconds for _, seconds in frames), initial=0))
    shown = defaultdict(set)
    for number, (strips, _) in enumerate(frames):
        for y, strip in enumerate(strips):
            shown[_row(strip, y * HEIGHT, paper)].add(number)
    width = frames[0][0][0].cell_length * WIDTH + 2 * MARGIN
    height = len(frames[0][0]) * HEIGHT + 2 * MARGIN
    rows = "\n".join(_timed(row, numbers, starts) for row, numbers in shown.items() if row)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'xml:space="preserve" style="font:{_FONT};white-space:pre">\n'
        f'<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>\n'
        f'<g transform="translate({MARGIN} {MARGIN})">\n{rows}\n</g></svg>\n'
    )


def _timed(row, numbers, starts):
    """A viewer that does not animate shows the last frame."""
    states = ["visible" if number in numbers else "hidden" for number in range(len(starts) - 1)]
    if "hidden" not in states:
        return row
    changes = [i for i, state in enumerate(states) if not i or state != states[i - 1]]
    values = ";".join(states[i] for i in changes)
    times = ";".join(f"{starts[i] / starts[-1]:.4f}" for i in changes)
    return (
        f'<g visibility="{states[-1]}"><animate attributeName="visibility" calcMode="discrete" '
        f'values="{values}" keyTimes="{times}" dur="{starts[-1]:.2f}s" repeatCount="indefinite"/>'
        f"{row}</g>"
    )


def _row(strip, top, paper):
    parts, x = [], 0
    for text, style, _ in strip.simplify():
        ink, ground = (
            one.get_truecolor().hex if one else paper for one in (style.color, style.bgcolor)
        )
        if ground != paper:
            parts.append(
                f'<path fill="{ground}" d="{_box(x, top, cell_len(text) * WIDTH, HEIGHT)}"/>'
            )
        for kind, glyphs in groupby(text, _kind):
            run = "".join(glyphs)
            parts.append(kind(run, x, top, ink, style.bold))
            x += cell_len(run) * WIDTH
    return "".join(parts)


def _kind(glyph):
    return _dots if "⠀" <= glyph <= "⣿" else _blocks if glyph in _BLOCKS else _words


def _box(x, y, width, height):
    return f"M{x} {y:g}h{width}v{height:g}h-{width}z"


def _dots(run, x, top, ink, bold):
    dots = (
        f"M{x + WIDTH * cell + 2.5 + 5 * column:g} {top + 2.5 + 5 * row:g}h0"
        for cell, glyph in enumerate(run)
        for bit, (column, row) in enumerate(_BRAILLE_DOTS)
        if ord(glyph) >> bit & 1
    )
    return f'<path stroke="{ink}" stroke-width="3" stroke-linecap="round" d="{"".join(dots)}"/>'


def _blocks(run, x, top, ink, bold):
    boxes = (
        _box(x + WIDTH * cell, top + HEIGHT * down, WIDTH, HEIGHT * tall)
        for cell, (down, tall) in enumerate(map(_BLOCKS.get, run))
    )
    return f'<path fill="{ink}" d="{"".join(boxes)}"/>'


def _words(run, x, top, ink, bold):
    if not (words := run.strip()):
        return ""
    x += (len(run) - len(run.lstrip())) * WIDTH
    weight = ' font-weight="bold"' * bool(bold)
    place = f'x="{x}" y="{top + 15}" textLength="{cell_len(words) * WIDTH}"'
    return f'<text {place} fill="{ink}"{weight}>{escape(words).replace(" ", "&#160;")}</text>'
