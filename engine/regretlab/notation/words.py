"""Pieces as the grammar's tokens. `@` marks a symbol, `#` a function, and `?` an unknown word."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from regretlab.errors import Ambiguous, InputError, quoted
from regretlab.notation.phrases import CLOSING, OPENING, finished
from regretlab.notation.scanner import Kind, Piece
from regretlab.notation.spelling import LETTERS, WIDE_SPACE
from regretlab.notation.vocabulary import KEYWORDS, Malformed, Vocabulary

_SIGNS = {*"+-*/^,%√⧸|<>=≈()[]{}", "<=", ">=", "ⁿ√"}
_SIGNS_OF_ANALYSIS = {*"'→∈≠⌊⌋⌈⌉"}
_EXTREMES = {"sup": "⊤", "max": "⊤", "inf": "⊥", "min": "⊥", "lim": "↦"}
_NO_PIECE = Piece(Kind.SIGN, "")


def tokens(pieces: Sequence[Piece], vocabulary: Vocabulary) -> list[str]:
    return finished(_Words(pieces, vocabulary).read(), vocabulary)


class _Words:
    def __init__(self, pieces: Sequence[Piece], vocabulary: Vocabulary) -> None:
        self._rest, self._vocabulary = list(pieces), vocabulary
        self._tokens = [""]
        self._takes_list = [False]  # per open bracket: does a comma separate arguments?
        self._typed_as: dict[str, str] = {}

    def read(self) -> list[str]:
        readers = {Kind.NUMERAL: self._numeral, Kind.SIGN: self._sign}
        while self._rest:
            piece, after_operand = self._rest.pop(0), self._after_operand
            first = len(self._tokens)
            for token in readers.get(piece.kind, self._name)(piece):
                self._tokens.append(token)
            starts_operand = re.match(r"[\d@#(\[{√⧸]", self._tokens[first])
            if after_operand and starts_operand and re.search(f"{WIDE_SPACE}|&", piece.gap):
                raise Ambiguous("a wide gap could be a product or a new claim; write × or: and")
        return self._tokens[1:]

    @property
    def _after_operand(self) -> bool:
        return bool(re.match(r"[\d@%)\]}]", self._tokens[-1]))

    def _ahead(self, places: int = 0) -> Piece:
        return self._rest[places] if places < len(self._rest) else _NO_PIECE

    def _sign(self, piece: Piece) -> Iterator[str]:
        sign, previous = piece.text, self._tokens[-1]
        sign = "," if sign == ";" and self._takes_list[-1] and self._vocabulary.analysis else sign
        if sign in OPENING:
            count = self._vocabulary.functions.get(previous[1:], 1)
            self._takes_list.append(previous == "∈" or count != 1)
        elif sign in CLOSING and len(self._takes_list) > 1:
            self._takes_list.pop()
        known = sign in _SIGNS or (self._vocabulary.analysis and sign in _SIGNS_OF_ANALYSIS)
        yield sign if known else f"?{sign}"

    def _numeral(self, piece: Piece) -> Iterator[str]:
        text, previous = piece.text, self._tokens[-1]
        if text == "1" and previous != "^" and self._indicates():
            yield "#Ind"
            return
        comma, fraction = self._ahead(), self._ahead(1)
        has_comma = comma == Piece(Kind.SIGN, ",") and fraction.text[:1].isdigit()
        if text.isdigit() and has_comma and not (fraction.gap or self._takes_list[-1]):
            text, self._rest = _with_decimal_comma(text, fraction.text), self._rest[2:]
        if re.match(r"[\d%]", previous) or (self._after_operand and not piece.gap):
            raise Malformed(f"put × or ^ before the {text}")
        if self._ahead().text in ("e", "E") and self._is_half_a_power_of_ten():
            raise Malformed(f"{text}e could start a power of ten; write {text}×e")
        yield _plain_numeral(text)

    def _is_half_a_power_of_ten(self) -> bool:
        if self._vocabulary.symbols:
            return self._ahead(1).text in ("+", "-") and self._ahead(2).kind is Kind.NUMERAL
        return self._ahead(1).text in ("+", "-", "")

    def _indicates(self) -> bool:
        """Whether an inequality in brackets comes next, as after the 1 of 1{x > 0}."""
        depth = 0
        for piece in self._rest[1:] if self._ahead().text == "_" else self._rest:
            depth += (piece.text in OPENING) - (piece.text in CLOSING)
            if depth <= 0 or piece.text in ("<", "<=", ">", ">="):
                return depth > 0 and "Ind" in self._vocabulary.functions
        return False

    def _name(self, piece: Piece) -> Iterator[str]:
        text, vocabulary = piece.text, self._vocabulary
        stem, _, under = text.partition("_")
        is_own = text in vocabulary.symbols
        if vocabulary.analysis and stem in _EXTREMES and (under or self._ahead().text == "_"):
            yield _EXTREMES[stem]
            yield from self._name(Piece(Kind.NAME, under)) if under else ()
        elif text in ("Sigma", "Sigma_i") and "sum" in vocabulary.functions:
            yield "#sum"
        elif text in ("sum_j", "Sigma_j") and "sum" in vocabulary.functions:
            yield "#sum_j"
        elif text == "S" and self._tokens[-1] == "|" and not is_own and vocabulary.random:
            yield f"@{vocabulary.data}" if vocabulary.data else "?S"
        elif sample := self._sample_after_a_rule(text):
            del self._rest[sample]
            yield self._token(text, "")
        elif text == "in" and vocabulary.analysis:
            yield "∈"
        elif text == "I" and not is_own and self._indicates():
            yield "#Ind"
        elif text == "V" and not is_own and self._ahead().text in OPENING and vocabulary.random:
            yield "#Var"
        elif re.fullmatch(r"log_?\d+", text) and (self._ahead().text in OPENING or under):
            raise Ambiguous("log is the natural logarithm; for base 2, write ln(x)/ln(2)")
        elif words := self._split(piece):
            yield from map(self._token, words, [*words[1:], self._ahead().text])
        elif (digits := re.fullmatch(r"(.*[A-Za-z])(\d+)", text)) and self._split(
            name := Piece(piece.kind, digits[1])
        ):
            self._rest.insert(0, Piece(Kind.NUMERAL, digits[2]))  # as in ln2
            yield from self._name(name)
        elif vocabulary.analysis and text[0] == "d" and vocabulary.meaning(text[1:]):
            yield from ("?d", self._token(text[1:], ""))
        else:
            yield f"?{text}"

    def _sample_after_a_rule(self, text: str) -> slice | None:
        """The pieces of the (S) in μ̂(S) and μ̂²(S), which may be written out as (X₁, …, Xₙ)."""
        is_a_rule = "hat" in text and self._vocabulary.meaning(text) in self._vocabulary.random
        after = " ".join(piece.text for piece in self._rest[:16]) if is_a_rule else ""
        sample = re.match(
            r"(\^ (?:2|[({] 2 [)}]) |)\( (?:S|X|X_?1 , (?:X_?2 , )?… , X_n) \)", after
        )
        return slice(len(sample[1].split()), len(sample[0].split())) if sample else None

    def _split(self, piece: Piece) -> list[str] | None:
        if piece.kind is Kind.RUN:
            return self._vocabulary.split(piece.text)
        meaning = self._vocabulary.meaning(piece.text)
        is_xi = meaning == "X_i" and piece.text in LETTERS
        return [piece.text] if meaning and not is_xi else None

    def _token(self, typed: str, following: str) -> str:
        vocabulary = self._vocabulary
        word = vocabulary.meaning(typed) or typed
        if word == "e" and typed == "E":
            # A calculator's E is 2.718, but not where it could be an expectation.
            takes_argument = following[:1].isalnum() or following in (*OPENING, "|")
            return "?E" if vocabulary.analysis or takes_argument else "@e"
        if word in KEYWORDS or word in vocabulary.functions:
            return word if word in KEYWORDS else f"#{word}"
        if vocabulary.analysis and (len(typed) == 1 or typed in LETTERS):
            other = self._typed_as.setdefault(word, typed)
            if other != typed and other.lower() == typed.lower():
                raise Ambiguous(f"{other} and {typed} are one symbol here; write it one way")
        return f"@{word}"


def _with_decimal_comma(whole: str, fraction: str) -> str:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", typed := f"{whole},{fraction}"):
        decimal = float(f"{whole}.{fraction}")
        raise Ambiguous(f"{quoted(typed)} is ambiguous: write {whole}{fraction} or {decimal:g}")
    if "." in fraction:
        raise Malformed(f"write {typed} with no comma")
    return f"{whole}.{fraction}"


def _plain_numeral(text: str) -> str:
    mantissa, _, power = text.lower().partition("e")
    if not Decimal(mantissa):
        return "0"
    if math.isinf(float(text)) or len(power) > 6:
        raise InputError("it is too small" if "-" in power else "it is too large")
    digits = f"{Decimal(mantissa):f}"
    digits = digits.rstrip("0").rstrip(".") if "." in digits else digits
    return digits + (f"e{int(power)}" if power else "")
