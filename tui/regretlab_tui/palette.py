"""What each colour and marker means. Nothing is told by colour alone."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum


class Ink(StrEnum):
    """A role. Its value is the theme variable that holds its colour."""

    YOU = "$ink-you"
    RIVAL = "$ink-rival"
    TRUTH = "$ink-truth"
    GAIN = "$ink-gain"
    LOSS = "$ink-loss"
    VIOLET = "$ink-violet"
    LIME = "$ink-lime"
    TEAL = "$ink-teal"
    SAND = "$ink-sand"
    GREY = "$ink-grey"
    TEXT = "$ink-text"
    MUTED = "$ink-muted"
    FAINT = "$ink-faint"
    PAPER = "$ink-paper"

    @property
    def bold(self) -> str:
        return f"bold {self}"

    @property
    def badge(self) -> str:
        return f"bold {Ink.PAPER} on {self}"


MARKERS = {
    Ink.YOU: "●",
    Ink.RIVAL: "▲",
    Ink.TRUTH: "◆",
    Ink.LOSS: "▼",
    Ink.GAIN: "■",
    Ink.VIOLET: "□",
    Ink.LIME: "○",
    Ink.TEAL: "△",
    Ink.SAND: "◇",
    Ink.GREY: "×",
}


def marked(text: str, ink: Ink) -> str:
    """The text after its ink's marker, if that has one."""
    return f"{MARKERS[ink]} {text}" if ink in MARKERS else text


def marked_rows(table: Iterable[Sequence[str]], inks: Iterable[Ink]) -> list[tuple[str, ...]]:
    """A table with each row's marker, or a space, before its name."""
    rows = zip(table, inks, strict=True)
    return [(f"{MARKERS.get(ink, ' ')} {name}", *cells) for (name, *cells), ink in rows]


SERIES = (Ink.VIOLET, Ink.LIME, Ink.SAND, Ink.TEAL)
"""For curves that are compared, and are nobody's in particular."""

Palette = Mapping[Ink, str]
Row = list[tuple[str, str]]
"""Pieces of text, each with an ink, or an ink's `bold` or `badge`."""

# Sky blue, orange and reddish purple stay apart under the common kinds of colour blindness.
_DARK_AND_LIGHT = {
    Ink.YOU: ("#5cb8f0", "#0064b0"),
    Ink.RIVAL: ("#f0a830", "#a85a00"),
    Ink.TRUTH: ("#e09ad0", "#98308c"),
    Ink.GAIN: ("#4cd0a0", "#00785a"),
    Ink.LOSS: ("#ff7070", "#c42030"),
    Ink.VIOLET: ("#a08cff", "#5838c8"),
    Ink.LIME: ("#d4e060", "#687400"),
    Ink.TEAL: ("#70e8e8", "#007c90"),
    Ink.SAND: ("#c8a888", "#785838"),
    Ink.GREY: ("#b8bcc8", "#4c505c"),
    Ink.TEXT: ("#e4e7ee", "#1c2028"),
    Ink.MUTED: ("#98a1b3", "#5a6272"),
    Ink.FAINT: ("#485064", "#b0b6c2"),
    Ink.PAPER: ("#12151c", "#fafaf7"),
}
DARK: Palette = {ink: dark for ink, (dark, _) in _DARK_AND_LIGHT.items()}
LIGHT: Palette = {ink: light for ink, (_, light) in _DARK_AND_LIGHT.items()}
PALETTES = {"dark": DARK, "light": LIGHT}

# For printed output, whose background is unknown: the terminal's own colours.
PRINTED: Palette = dict.fromkeys(Ink, "default") | {
    Ink.YOU: "cyan",
    Ink.RIVAL: "yellow",
    Ink.TRUTH: "magenta",
    Ink.GAIN: "green",
    Ink.LOSS: "red",
    Ink.VIOLET: "bright_blue",
    Ink.LIME: "bright_green",
    Ink.TEAL: "bright_cyan",
}
