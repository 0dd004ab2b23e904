"""Text cut into numerals, names and signs, from left to right.

Every character lands in one piece, or is among those that `spelling` lists as meaning nothing.
A character that is not known becomes a sign of its own, which no vocabulary has.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, lru_cache

from regretlab.errors import Ambiguous, quoted
from regretlab.notation import spelling
from regretlab.notation.spelling import ACCENTS, FONT, NAMES, SIGNS

_NOTHING = f"(?:{'|'.join(spelling.MEANS_NOTHING)})*"
_NUMERAL = r"(?:[0-9]+(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?"
_COMMAND = r"\\[A-Za-z]+"
_SIGN = "|".join(
    re.escape(typed) for typed in sorted(SIGNS, key=len, reverse=True) if not typed[-1].isalpha()
)
_MARKS = "".join(mark for mark in ACCENTS if len(mark) == 1)
_ACCENT = rf"(?:{'|'.join(re.escape(one) for one in ACCENTS if len(one) > 1)})(?![A-Za-z])"
_LETTER = rf"[A-Za-z{''.join(typed for typed in NAMES if len(typed) == 1)}]"
# Digits that are a numeral's start, as in ln2.5, are no part of a name.
_DIGITS = r"[0-9]+(?![0-9]|[.,][0-9]|[eE][-+]?[0-9])"
_STAR = r"⋆|\^\s*(?:STAR|\{\s*STAR\s*}|\(\*\))|\*(?=\s*(?:[=<>≤≥≈∈)\]}/+,^]|\\[lg]e|\\in|$))"
_STAR = _STAR.replace("STAR", r"(?:\*|\\star|\\ast|star)")
_RAISED, _LOWERED = "⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱˣᵀᵗᵏᵃᵇᶜᴺᐟ", "₀-₉ᵢⱼₙ"
_VULGAR = "[¼-¾⅐-⅞]"
_SMALL_FRACTION = "([⁰¹²³⁴-⁹]+⁄[₀-₉]+)"


_PLAIN_SIGNS = "+()[]},|/"
_compiled = cache(re.compile)


class Kind(Enum):
    NUMERAL = auto()
    RUN = auto()
    """Latin letters, which may be several names side by side."""
    NAME = auto()
    SIGN = auto()


@dataclass(frozen=True)
class Piece:
    kind: Kind
    text: str
    """In one spelling: `<=` for ≤, and `xbar_1` for x̄₁."""
    gap: str = ""
    """The spacing that was typed before it."""


@lru_cache(maxsize=256)
def scan(text: str) -> tuple[Piece, ...]:
    return tuple(_Scanner(spelling.in_plain_letters(text)))


def in_ascii(text: str) -> str:
    """With Greek letters and accents spelt out, for matching a typed name."""
    return " ".join(spelling.spelled_alike(piece.text) for piece in scan(text))


def _small(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("ᐟ", "/")


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text, self._place = text.replace(r"\mathcal{R'}", r"\mathcal{R}'"), 0

    def _take(self, pattern: str) -> re.Match[str] | None:
        if match := _compiled(pattern).match(self._text, self._place):
            self._place = match.end()
        return match

    def __iter__(self) -> Iterator[Piece]:
        previous, gap = Piece(Kind.SIGN, ""), ""
        while True:
            if nothing := self._take(_NOTHING):
                gap += "".join(re.findall(spelling.SPACE, nothing[0]))
            if self._place == len(self._text):
                return
            for piece in self._next(previous):
                yield (previous := replace(piece, gap=gap + piece.gap))
                gap = ""

    def _next(self, previous: Piece) -> Iterator[Piece]:
        if (sign_alone := self._text[self._place]) in _PLAIN_SIGNS:
            self._place += 1
            yield Piece(Kind.SIGN, sign_alone)
            return
        if dotted := self._take(r"(?<![\d.^])([0-9]+)[·•∙]([0-9]+)"):
            readings = f"{dotted[1]}.{dotted[2]} or {dotted[1]}×{dotted[2]}"
            raise Ambiguous(f"{quoted(dotted[0])} is ambiguous: write {readings}")
        if small := self._small_print(previous):
            yield from _Scanner(small)
        elif numeral := self._take(_NUMERAL):
            yield Piece(Kind.NUMERAL, numeral[0].replace("−", "-"))
            if self._take(r"\s*[xX]\s*(?=10\s*(?:[\^ˆ⁰¹²³⁴-⁹⁺⁻]|\*\*))"):
                yield Piece(Kind.SIGN, "*")
        elif self._take(r"\\sqrt\s*(?=\[)|(?:sqrt|√)(?=\[[^][]*]\{|\[\d+]\()"):
            yield Piece(Kind.SIGN, "ⁿ√")
        elif self._take("∜"):
            yield from _Scanner(r"\sqrt[4]")
        elif digits := self._take(
            r"\\[dt]?frac(?:\s*([0-9])|\s+([A-Za-z])(?=\s*[0-9]))\s*([0-9])?"
        ):
            yield from _Scanner("⧸" + "".join(f"{{{d}}}" for d in digits.groups() if d))
        elif name := self._name():
            yield name
        elif prose := self._take(rf"{FONT}\s*\{{([0-9]+|[^{{}}]*\s[^{{}}]*|i\.e\.,?)}}"):
            for piece in _Scanner(prose[1]):  # words in a font are words, and not products
                yield replace(piece, kind=Kind.NAME) if piece.kind is Kind.RUN else piece
        elif lowered := self._take(f"[{_LOWERED}₌]+"):
            yield from _Scanner(f"_{{{_small(lowered[0])}}}")
        elif not self._take(FONT) and (sign := self._take(f"{_SIGN}|{_COMMAND}|(?s:.)")):
            yield Piece(Kind.SIGN, SIGNS.get(sign[0], sign[0]))

    def _small_print(self, previous: Piece) -> str:
        """A power or a fraction, in full size."""
        if mixed := self._take(rf"([0-9]+) ?({_VULGAR}|{_SMALL_FRACTION})"):
            return f"({mixed[1]}+{_small(mixed[2])})"
        if fraction := self._take(_SMALL_FRACTION):
            if previous.kind is not Kind.SIGN or previous.text == ")":
                raise Ambiguous(
                    "a fraction in small print could be a power or a factor; use ^ or ×"
                )
            return f"({_small(fraction[0])})"
        if power := self._take(rf"[⁺⁻]{_VULGAR}|[{_RAISED}]+"):
            if self._take(r"\s*(?:\^|\*\*)"):
                raise Ambiguous("it is unclear which power comes first; add brackets")
            return f"^({_small(power[0])})"
        return f"({_small(vulgar[0])})" if (vulgar := self._take(_VULGAR)) else ""

    def _name(self) -> Piece | None:
        """With its accents, its subscript and its star."""
        if not (stem := self._stem(alone=False)):
            return None
        kind, text = stem.kind, stem.text
        if subscript := self._subscript():
            text += subscript.text
            kind = kind if subscript.kind is Kind.RUN else Kind.NAME
        if self._take(rf"\^\{{\s*(?:{FONT}\s*\{{SM}}|(?:\\rm )?SM)\s*}}"):
            text += "_SM"
        if self._take(_STAR):
            text += "star"
        return Piece(kind, text)

    def _stem(self, *, alone: bool) -> Piece | None:
        """`alone` takes a single letter, as an accent does."""
        start = self._place
        if accent := self._take(rf"({_ACCENT})\s*"):
            if under := self._under_an_accent():
                stem, joint, subscript = under.partition("_")
                return Piece(Kind.NAME, stem + ACCENTS[accent[1]] + joint + subscript)
        elif not alone and (run := self._take(rf"(?:[A-Za-z](?![{_MARKS}]))+")):
            return Piece(Kind.RUN, run[0])
        elif word := self._take(rf"(?:{FONT}\s*\{{|\{{\\(?:rm|bf|it)\s)\s*([A-Za-z]+)\s*}}"):
            return Piece(Kind.NAME, word[1])
        elif (letter := self._take(rf"({_LETTER}|{_COMMAND})([{_MARKS}]*)")) and (
            text := _name_of(letter[1])
        ):
            return Piece(Kind.NAME, text + "".join(ACCENTS[mark] for mark in letter[2]))
        self._place = start
        return None

    def _under_an_accent(self) -> str:
        if one := self._take(r"1|\{1}"):
            return one[0].strip("{}")
        if not self._take(r"\{\s*"):
            return stem.text if (stem := self._stem(alone=True)) else ""
        name = self._name()
        return name.text if name and self._take(r"\s*}") else ""

    def _subscript(self) -> Piece | None:
        """A RUN if it may end sooner than it seems to, as the i of X_iZ does."""
        start, text, kind = self._place, "", Kind.RUN
        if lowered := self._take(f"[{_LOWERED}]++(?!₌)"):
            return Piece(kind, f"_{_small(lowered[0])}")
        if digits := self._take(rf"{_DIGITS}(?:_?(?:bar|hat|tilde))?"):
            text = digits[0]
        while self._take(r"(?:\s|\\limits)*\\?_\s*"):
            braced = self._take(r"\{\s*(?:\\rm\s*)?")
            if digits := self._take(r"[0-9]+(?:bar|hat|tilde)?"):
                below = digits[0]
            elif stem := self._stem(alone=False):
                below = stem.text + (digits[0] if (digits := self._take(_DIGITS)) else "")
                below += "star" if braced and self._take(_STAR) else ""
            else:
                below = ""
            if not below or (braced and not self._take(r"\s*}")):
                self._place = start  # such as {i = 1}, which is left to the grammar
                return None
            text += f"_{below}"
            kind = Kind.NAME if braced and len(below) > 1 else kind
        return Piece(kind, text) if text else None


def _name_of(typed: str) -> str:
    """Of a letter or a command. Nothing, if it is a sign, a font or an accent."""
    if NAMES.get(typed) == "phi":
        raise Ambiguous("φ is the normal density: if you mean the CDF, write Φ or Phi")
    if typed in NAMES or not typed.startswith("\\"):
        return NAMES.get(typed, typed)
    is_other = typed in SIGNS or typed in ACCENTS or re.fullmatch(FONT, typed) or len(typed) == 2
    return "" if is_other else typed[1:]
