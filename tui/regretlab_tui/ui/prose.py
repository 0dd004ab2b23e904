"""An author's text as rows."""

import re

from regretlab.notation.prose import blocks, pieces
from regretlab_tui.palette import Ink, Row

_EQUATION = re.compile(r"(?<=\S) ([=≤≥<>+−×]) (?=\S)")


def inline(text: str, ink: Ink = Ink.TEXT) -> Row:
    """Formulas are held together across the ends of lines, unless they are long."""
    joined = " ".join(block for block, _ in blocks(text))
    words = _EQUATION.sub("\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", joined).split(" ")
    bound = " ".join(word if len(word) < 30 else " ".join(word.split()) for word in words)
    return [(part, ink.bold if bold else ink) for part, bold in pieces(bound)]


def prose(text: str, *, spaced: bool) -> list[Row]:
    rows: list[Row] = []
    for block, displayed in blocks(text):
        row: Row = [(f"    {block}", Ink.TEAL)] if displayed else inline(block)
        rows += [[], row] if rows and spaced else [row]
    return rows


def unmarked(text: str) -> str:
    """An author's text on one line, without its bold."""
    return "".join(run for run, _ in pieces(" ".join(text.split())))
