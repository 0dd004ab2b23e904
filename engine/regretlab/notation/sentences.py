"""The mathematics in a sentence, found and typeset. Only what is listed here is ever written."""

import re
from collections.abc import Iterator

from regretlab.errors import InputError
from regretlab.notation.scanner import Kind, Piece, scan
from regretlab.notation.spelling import spelled_alike
from regretlab.notation.vocabulary import KEYWORDS, Vocabulary
from regretlab.notation.writer import LETTERS_IN_USE, latex_name, latex_sign

Sentence = tuple[tuple[str, bool], ...]
"""Runs of a person's text, and of LaTeX that our own printer wrote, which are marked True."""
_LONGEST, _DEEPEST = 300, 12
_COMMANDS = (
    "ll gg lesssim gtrsim propto asymp equiv subset subseteq notin setminus uparrow downarrow "
    "nearrow searrow mapsto perp exists circ star int prod sum ln log exp lim sup max min tanh"
)
_NAMES = {word: f"\\{word}" for word in _COMMANDS.split()}
_NAMES |= {"inf": r"\infty", "in": r"\in", "opens": r"\{", "closes": r"\}", "infimum": r"\inf"}
_NAMES |= {"Ebb": r"\mathbb{E}", "Pbb": r"\mathbb{P}", "Rbb": r"\mathbb{R}", "Ncal": r"\mathcal{N}"}
_NAMES |= {"Ocal": r"\mathcal{O}", "1bb": r"\mathbf{1}", "Pr": r"\Pr", "eps": r"\epsilon"}
_NAMES |= {"E": r"\mathbb{E}", "P": r"\mathbb{P}", "Rcal": r"\mathcal{R}", "Phi": r"\Phi"}
_NAMES |= {"and": r"\text{ and }", "or": r"\text{ or }"}
_SIGNS = {sign: sign for sign in "+-/=<>()[],.;:!|"}
_SIGNS |= {sign: latex_sign(sign) for sign in ("<=", ">=", *"≈→⇔⇒∈~")}
_SIGNS |= {"*": r"\cdot", "≠": r"\ne", "±": r"\pm", "∀": r"\forall", "…": r"\dots", "%": r"\%"}
_SIGNS |= {
    "≲": r"\lesssim",
    "⇐": r"\Leftarrow",
    "≪": r"\ll",
    "≫": r"\gg",
    "∝": r"\propto",
    "'": r"{}^{\prime}",
}
_SIGNS |= {"⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil", "⌉": r"\rceil"}
_FUNCTIONS = "Var|Cov|Bias|MSE|Beta|sqrt|exp|ln|log|sup|max|min|sum|Phi"
_MARKED = re.compile(r"(?<!\\)\$\$?(?=\S)((?:[^$\\]|\\.)+?)(?<=\S)\$\$?(?!\d)|\\\((.+?)\\\)")
_LATIN_WORD = re.compile(r"(?<![\\_A-Za-z])[A-Za-z]{2,}")
_INFINITY = re.compile(r"(?:(?<=-> )|(?<=[→=<] ))-?inf\b")
_SURELY = re.compile(r"[α-ωΑ-Ω√²≤≥^\\=<>₀-₉ᵢ̄̂]|\w_\w|\w[(\[]|[A-Za-z][*/]|[\d)][A-Z]")


def runs(sentence: str, vocabulary: Vocabulary) -> Iterator[tuple[str, bool]]:
    """Each run of it, and whether that is LaTeX of ours or still a person's text."""
    place = 0
    for marked in _MARKED.finditer(sentence):
        yield from _unmarked(sentence[place : marked.start()], vocabulary)
        latex = _typeset(marked[1] or marked[2], vocabulary)
        yield (latex, True) if latex else (marked[0], False)
        place = marked.end()
    yield from _unmarked(sentence[place:], vocabulary)


def _unmarked(text: str, vocabulary: Vocabulary) -> Iterator[tuple[str, bool]]:
    """Mathematics that no dollars mark is a stretch of words, none of which is English."""
    words = [*re.finditer(r"\S+", text)]
    kinds = "".join(
        "m" if _may_be_mathematics(x[0], vocabulary) or _INFINITY.match(text, x.start()) else " "
        for x in words
    )
    place = 0
    for stretch in re.finditer("m+", kinds):
        first, last = words[stretch.start()], words[stretch.end() - 1]
        for start, formula in _formulas(text, first.start(), last.end()):
            is_a_name = vocabulary.meaning(formula) in vocabulary.symbols or "hat" in formula
            if (is_a_name or _SURELY.search(formula)) and (latex := _typeset(formula, vocabulary)):
                yield from ((text[place:start], False), (latex, True))
                place = start + len(formula)
    yield text[place:], False


def _formulas(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Each with its place, and without the punctuation or brackets of the sentence around it."""
    depth, cuts = 0, [start - 1]
    for place in range(start, end):
        depth = max(depth + (text[place] in "([{") - (text[place] in ")]}"), 0)
        if not depth and text[place] in ".,;:?" and not text[place + 1 : place + 2].strip():
            cuts.append(place)
    for before, after in zip(cuts, [*cuts[1:], end], strict=True):
        formula = text[before + 1 : after].rstrip(" .,;:+-−")
        opened = sum(map(formula.count, "([")) - sum(map(formula.count, ")]"))
        formula = formula[:-1] if opened < 0 and formula.endswith(")") else formula
        trimmed = formula.lstrip().removeprefix("(" if opened > 0 else "")
        yield before + 1 + len(formula) - len(trimmed), trimmed


def _may_be_mathematics(word: str, vocabulary: Vocabulary) -> bool:
    if re.fullmatch(r"\W*[aAI]\W*|.*['’]s\W*|.*[\"“”$&#@].*|(?:\w\.){2}.*", word):
        return False
    is_a_formula = _SURELY.search(word)

    def is_known(latin: str) -> bool:
        are_letters = len(latin) < 3 or vocabulary.split(latin)
        is_a_product = is_a_formula and are_letters and latin not in KEYWORDS
        is_accented = re.fullmatch("(?:[xXNp]|mu|theta|alpha|Delta)(?:bar|hat|star)", latin)
        is_a_name = is_accented or latin in {*vocabulary.symbols, *LETTERS_IN_USE, "eps"} - {"inf"}
        is_a_function = is_a_formula and re.fullmatch(_FUNCTIONS, latin)
        return bool(is_a_product or is_a_name or is_a_function)

    return all(map(is_known, _LATIN_WORD.findall(word)))


def _typeset(formula: str, vocabulary: Vocabulary) -> str:
    """Nothing, if it has a command or a sign that is not listed."""
    typed = re.sub(r"\\inf(?![a-z])|\binf(?=_)", r"\\infimum ", formula)
    if "\\" not in formula:  # with no LaTeX in it, braces that are not a script's are meant to show
        typed = re.sub(r"(?<![_^])\{([^{}]*)}", r"\\{\1\\}", typed)
    typed = typed.replace(r"\{", r" \opens ").replace(r"\}", r" \closes ")
    try:
        printer = _Printer(scan(typed), vocabulary, {*re.findall(r"\\([A-Za-z]+)", typed)})
        return printer.until("", 0) if len(formula) <= _LONGEST else ""
    except InputError:
        return ""


class _Printer:
    def __init__(self, pieces: tuple[Piece, ...], vocabulary: Vocabulary, commands: set[str]):
        self._rest, self._vocabulary, self._commands = list(pieces), vocabulary, commands

    def until(self, closing: str, depth: int) -> str:
        atoms: list[str] = []
        while self._rest and self._rest[0].text != closing:
            if (script := self._rest[0].text) in ("^", "_"):
                self._rest.pop(0)
                base = atoms.pop() if atoms else "{}"
                base += "{}" * (script in base)  # TeX refuses a second script
                atoms.append(f"{base}{script}{{{self._argument(depth + 1)}}}")
            else:
                atoms.append(self._atom(depth))
        if closing and not self._rest:
            raise InputError("a bracket is not closed")
        del self._rest[:1]
        return " ".join(atoms)

    def _argument(self, depth: int) -> str:
        if self._rest and (closing := {"{": "}", "(": ")"}.get(self._rest[0].text)):
            return self._group(closing, depth)
        is_negative = self._rest[1:] and self._rest[0].text == "-"
        return self._atom(depth) + (self._atom(depth) if is_negative else "")

    def _group(self, closing: str, depth: int) -> str:
        if depth > _DEEPEST:
            raise InputError("it is nested too deep")
        del self._rest[0]
        return self.until(closing, depth + 1)

    def _atom(self, depth: int) -> str:
        if not self._rest or depth > _DEEPEST:
            raise InputError("something is missing")
        if self._rest[0].text == "{":
            return f"{{{self._group('}', depth)}}}"
        if self._rest[0].text == "(" and _closes(self._rest):
            return f"({self._group(')', depth)})"
        piece = self._rest.pop(0)
        if piece.text in ("√", "sqrt"):
            return rf"\sqrt{{{self._argument(depth + 1)}}}"
        if piece.text == "⧸":
            return rf"\frac{{{self._argument(depth + 1)}}}{{{self._argument(depth + 1)}}}"
        if piece.kind is Kind.NUMERAL:
            return piece.text
        if piece.kind is not Kind.SIGN:
            return self._name(piece)
        if piece.text not in _SIGNS:
            raise InputError("that sign is not listed")
        return _SIGNS[piece.text]

    def _name(self, piece: Piece) -> str:
        word, vocabulary = spelled_alike(piece.text), self._vocabulary
        stem, _, below = word.partition("_")
        if stem in _NAMES:
            return _NAMES[stem] + (f"_{{{latex_name(below)}}}" if below else "")
        if word in self._commands and latex_name(word).startswith(r"\operatorname"):
            raise InputError("that command is not listed")
        is_one = vocabulary.meaning(word) or piece.kind is Kind.NAME
        words = [word] if is_one else vocabulary.split(word) or (word if len(word) < 3 else [word])
        return " ".join(latex_name(spelled_alike(x)) for x in words)


def _closes(pieces: list[Piece]) -> bool:
    """Whether the ( that they start with has a ), which that of (0, 1] has not."""
    depth = 0
    for piece in pieces:
        depth += (piece.text in ("(", "[", "{")) - (piece.text in (")", "]", "}"))
        if not depth:
            return piece.text == ")"
    return False
