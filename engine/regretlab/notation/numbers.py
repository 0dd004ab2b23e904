"""Numbers as people type them: decimal commas, grouped thousands, infinity, arithmetic."""

import math
import re
from contextlib import suppress

from regretlab.errors import Ambiguous, InputError, quoted
from regretlab.notation.formula import NUMBERS, constant
from regretlab.notation.reader import check_length, read, right_hand_side, written
from regretlab.notation.spelling import visible
from regretlab.notation.vocabulary import Malformed, UnknownWord

_INFINITY = re.compile(r"([-−–+]?)\s*(?:inf|infinity|∞|\\infty)", re.IGNORECASE)
_PLAIN = re.compile(r"-?[0-9]+\.?[0-9]*")
_NUMERAL = re.compile(r"\.?[0-9]+(?:[.,'’_\s][0-9]+)*")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<gap>[.,'’_\s])\d{3}(?:(?P=gap)\d{3})*)"
    r"(?:(?!(?P=gap))[.,](?P<fraction>\d+))?"
)
_ONE_GROUP = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def parse_number(text: str) -> float:
    return _parse(text, whole=False)


def parse_whole_number(text: str) -> int:
    """Read a count. Here `1,500` can only mean 1500."""
    return whole_number(_parse(text, whole=True), text)


def whole_number(value: float, text: str) -> int:
    # 0.07 × 100 is whole to a person, and one rounding error away to a computer.
    if math.isinf(value) or abs(value - round(value)) > min(4 * math.ulp(value), 1e-6):
        raise InputError(f"{quoted(text.strip())} is not a whole number")
    return round(value)


def form_of(text: str) -> str:
    """How a number that is typed as arithmetic is read. Nothing, for a numeral."""
    with suppress(InputError):
        text = right_hand_side(visible(text), NUMBERS).strip()
        if not _PLAIN.fullmatch(text):
            tree = read(
                _NUMERAL.sub(lambda numeral: _plain(numeral[0], whole=False), text), NUMBERS
            )
            if tree.size > (2 if tree.op == "neg" else 1):
                return written(tree, NUMBERS)
    return ""


def _parse(text: str, *, whole: bool) -> float:
    check_length(text.strip())
    text = right_hand_side(visible(text), NUMBERS).strip()
    if not text:
        raise InputError("a number is needed, and nothing was typed")
    if infinity := _INFINITY.fullmatch(text):
        return math.inf if infinity[1] in "+" else -math.inf
    plain = _NUMERAL.sub(lambda numeral: _plain(numeral[0], whole=whole), text)
    try:
        # A plain numeral does not wait for the grammar to load. Adding 0 turns −0 into 0.
        return (float(plain) if _PLAIN.fullmatch(plain) else constant(plain)) + 0.0
    except Ambiguous:
        raise
    except (Malformed, UnknownWord):
        raise InputError(f"{quoted(text)} is not a number") from None
    except InputError as error:
        raise InputError(f"{quoted(text)} is not a number: {error}") from None


def _plain(numeral: str, *, whole: bool) -> str:
    """The numeral with a decimal point and no grouping."""
    if _ONE_GROUP.fullmatch(numeral):
        if "." in numeral and not whole:
            return numeral
        # In a count, 1.000 is a thousand to some and one to others.
        if "." in numeral or not whole:
            thousands, decimal = re.sub("[.,]", "", numeral), float(numeral.replace(",", "."))
            raise Ambiguous(f"{quoted(numeral)} is ambiguous: write {thousands} or {decimal:g}")
    if grouped := _GROUPED.fullmatch(numeral):
        return grouped["whole"].replace(grouped["gap"], "") + "." + (grouped["fraction"] or "0")
    return numeral.replace(",", ".") if re.fullmatch(r"\d+,\d+", numeral) else numeral
