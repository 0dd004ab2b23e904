"""A typed line cut into its clauses and its remark, by the words and arrows between them."""

import re
from dataclasses import dataclass, replace

from regretlab.errors import InputError
from regretlab.notation.phrases import CLOSING, OPENING
from regretlab.notation.reader import check_length
from regretlab.notation.scanner import Piece, scan
from regretlab.notation.spelling import FONT, WIDE_SPACE
from regretlab.notation.tree import ORDERS

LONGEST_LINE = 400
Pieces = tuple[Piece, ...]
_REASON = re.compile(
    rf"(?:^|(?:\s|{WIDE_SPACE}|{FONT}\{{|[,&])++\(?)"
    r"(?=since\b|because\b|using\b|by the\b|so (?:it|the|this|we)\b)"
    rf"|(?:\s|{WIDE_SPACE}|&)*+{FONT}\{{\s*\(?(?=by\b)"
    r"|(?:^|[\s,.]++)(?=(?i:q\.?e\.?d\.?|[∎□])\s*$)"
)
_WORDS = r"(?i:so|hence|thus|therefore|then|set|take|i \. e \.|∴)"
_EQUALITY = r"(?i:(?:with )?equality(?: holds)?|attained)"
_IFF = r"(?i:iff|if and only if)|⇔"
_OPENING = re.compile(
    rf"(?:{_WORDS} (?:[,:] )?)*"
    rf"(?:(?P<equality>{_EQUALITY} )(?:(?P<only>{_IFF}|only (?:at|if|when)) |(?:at|when|if|for) )?"
    rf"|(?P<at>(?i:at|when) )(?=\w+ = ))?"
)
_TURN = re.compile(rf"(?P<joint>(?:⇒|{_IFF}) )|(?={_EQUALITY} )")


@dataclass(frozen=True)
class Clause:
    pieces: Pieces = ()
    joint: str = ""
    """The ⇒ or ⇔ before it."""
    place: str = ""
    """`at` if it says where a bound is attained, and `iff` if it says that there is no other."""
    approach: Pieces = ()
    """What follows the `as` of a limit."""


def clauses(line: str) -> tuple[list[Clause], str]:
    """With the remark, which is what follows # or a word such as `since`."""
    check_length(line, LONGEST_LINE)
    mathematics, remark = _apart_from_its_remark(line)
    pieces, said = _without_punctuation(scan(mathematics)), []
    if pieces and pieces[0].text == "+":
        raise InputError("a row that starts with + goes on with the row above, and there is none")
    while pieces:
        clause, pieces = _first_clause(pieces)
        said.append(clause)
    return said, remark


def _apart_from_its_remark(line: str) -> tuple[str, str]:
    mathematics, _, remark = line.partition("#")
    if reason := _REASON.search(mathematics):
        words = mathematics[reason.end() :].replace("}", " ", reason[0].count("{"))
        words = "(" + words if reason[0].endswith("(") else words
        mathematics, remark = mathematics[: reason.start()], f"{words} {remark}"
    return mathematics, re.sub(rf"(?:{WIDE_SPACE})\s*$", "", remark).strip()


def _first_clause(pieces: Pieces) -> tuple[Clause, Pieces]:
    def past(start: re.Match[str] | None) -> Pieces:
        return pieces[len(start[0].split()) :] if start else pieces

    joint = turn["joint"] if (turn := _TURN.match(text_of(pieces) + " ")) else None
    pieces = past(turn)
    opening = _OPENING.match(text_of(pieces) + " ")
    assert opening  # all of it is optional
    pieces = past(opening)
    ends = (end for end in _top_level(pieces) if end and _TURN.match(text_of(pieces[end:]) + " "))
    end = next(ends, len(pieces))
    clause = Clause(
        _without_punctuation(pieces[:end]),
        "" if not joint else "⇒" if "⇒" in joint else "⇔",
        "iff" if opening["only"] else "at" if opening["equality"] or opening["at"] else "",
    )
    return _with_its_approach(clause), pieces[end:]


def _with_its_approach(clause: Clause) -> Clause:
    pieces = clause.pieces
    for place in _top_level(pieces):
        before, after = pieces[:place], pieces[place + 1 :]
        if pieces[place].text in ("as", "when", "for") and split_at(after, "→")[1:]:
            if not split_at(before, "→")[1:]:
                raise InputError("“as … -> …” belongs after a limit, as in -> 0 as n -> inf")
            return replace(clause, pieces=_without_punctuation(before), approach=after)
    return clause


def _without_punctuation(pieces: Pieces) -> Pieces:
    while pieces and pieces[-1].text in (".", ",", ";"):
        pieces = pieces[:-1]
    return pieces


def _top_level(pieces: Pieces) -> list[int]:
    """The places that no bracket encloses."""
    depth, places = 0, []
    for place, piece in enumerate(pieces):
        depth += (piece.text in OPENING) - (piece.text in CLOSING)
        if not depth:
            places.append(place)
    return places


def split_at(pieces: Pieces, sign: str, most: int = LONGEST_LINE) -> list[Pieces]:
    cuts = [place for place in _top_level(pieces) if pieces[place].text == sign][:most]
    return [pieces[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(pieces)], strict=True)]


def text_of(pieces: Pieces) -> str:
    """With a space between each two, so that a pattern can match whole pieces."""
    return " ".join(piece.text for piece in pieces)


def joined_row(above: str, row: str) -> tuple[str, bool] | None:
    """The two as one line, if the row may go on with the sum above it, and whether it surely does.

    A row that starts with a minus may as well be a new line.
    """
    try:
        check_length(max(above, row, key=len), LONGEST_LINE)
        mathematics, _ = _apart_from_its_remark(above)
        ending, start = scan(mathematics)[-1:], scan(_apart_from_its_remark(row)[0])
    except InputError:
        return None
    if not (ending and start):
        return None
    operators, relations = ("+", "-", "*", "/"), ("=", *ORDERS)
    whole, first = f"{mathematics} {row}", start[0].text
    if ending[0].text in (*operators, *relations):
        return None if first in (*operators, *relations) else (whole, True)
    if first == "-":
        is_spaced = re.search(rf"(?:{WIDE_SPACE})\s*$", mathematics) or "quad" in start[0].gap
        is_a_claim = any(split_at(start, sign)[1:] for sign in relations)
        return whole, bool(is_spaced) and not is_a_claim
    return (whole, True) if first in operators else None
