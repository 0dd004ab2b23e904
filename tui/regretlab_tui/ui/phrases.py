"""Amounts, shares, counts and tables, as they are written for people."""

import math
import re
from collections.abc import Sequence

from rich.cells import cell_len

from regretlab.errors import printable as printable
from regretlab.notation.printing import figure, fixed
from regretlab.notation.spelling import GREEK

# A lone "a" is the article only before a word, and a name before a sign is part of a formula.
_OPENING_WORD = re.compile(
    r"(a(?= [^\W_])(?! (is|must|has|runs|and|or)\b)|[a-z][a-z'-]*[a-z])"
    r"(?=[,:;.]?( |$))(?! [-+−*/^=<>≤≥×])"
)
_SYMBOLS = {*GREEK, "xbar", "inf", "sqrt", "exp", "ln", "log", "abs", "min", "max", "tanh"}


def signed(value: float) -> str:
    return f"{value:+z.2f}".replace("-", "−")


def amount(value: float) -> str:
    """The size of a difference, which is never rounded away to 0.00."""
    size = abs(value)
    return f"{size:.1g}" if 0 < size < 0.005 else fixed(size)


def figure_below(value: float) -> str:
    """Rounded down to four digits, so that a floor never seems to reach what it only nears."""
    unit = 10.0 ** (math.floor(math.log10(value * (1 + 1e-12))) - 3) if value > 1e-300 else 1
    return figure(math.floor(value / unit + 1e-8) * unit)


def share(value: float) -> str:
    """A percentage to one decimal, rounded down so that it never claims too much."""
    return f"{math.floor(1000 * value + 1e-6) / 10:g}%"


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(value).removesuffix(".0")


def percent(chance: float) -> str:
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def capitalised(text: str) -> str:
    """Only an English word gains a capital. Mathematics never does: φ is not Φ, nor n N."""
    word = _OPENING_WORD.match(text)
    return text[0].upper() + text[1:] if word and word[0] not in _SYMBOLS else text


def stopped(text: str) -> str:
    return text if text.rstrip().endswith((".", "?", "!")) else f"{text}."


def sentence(text: str) -> str:
    return stopped(capitalised(text))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def aligned(rows: Sequence[Sequence[str]], gap: int = 3, within: int = 78) -> list[str]:
    """A table's lines: labels to the left, figures to the right. Gaps narrow to make it fit."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    gap = min(gap, max((within - sum(widths)) // max(len(widths) - 1, 1), 1))
    lines = []
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        figures = map("".join, zip(gaps[1:], row[1:], strict=True))
        lines.append((" " * gap).join([row[0] + gaps[0], *figures]).rstrip())
    return lines
