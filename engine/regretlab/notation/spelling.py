"""The many spellings of mathematics, in plain text, Unicode and LaTeX."""

import re
import unicodedata

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi "
    "chi psi omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθκλμνξπρστφχψω", strict=True))
LETTERS = GREEK | {spelled.title(): letter.upper() for spelled, letter in GREEK.items()}


def _each(spellings: dict[str, str]) -> dict[str, str]:
    """From each meaning and its spellings, with spaces between them."""
    return {typed: meaning for meaning, typed_as in spellings.items() for typed in typed_as.split()}


SIGNS = _each(
    {
        "-": "− – — ‐ ‑ ‒",
        "*": r"× · ⋅ ∗ • ∙ \cdot \times \ast",
        "/": r"÷ ⁄ ∕ \div",
        "^": "** ˆ",
        "=": r"== := ≔ \coloneqq",
        "<": r"\lt",
        ">": r"\gt",
        "<=": r"<= ≤ ⩽ ≦ \le \leq \leqslant",
        ">=": r">= ≥ ⩾ ≧ \ge \geq \geqslant",
        "≈": r"~= ≃ \approx \simeq",
        "~": r"∼ ˜ \sim",
        "→": r"-> ⟶ \to \rightarrow \longrightarrow",
        "⇔": r"<=> <==> <-> ⟺ ↔ \iff \Leftrightarrow \Longleftrightarrow",
        "⇒": r"=> ==> ⟹ \implies \Rightarrow \Longrightarrow",
        "⇐": r"<== ⟸ \impliedby \Leftarrow \Longleftarrow",
        "≲": r"\lesssim",
        "∈": r"\in",
        "±": r"\pm",
        "∴": r"\therefore",
        "|": r"∣ \| \mid \vert \lvert \rvert",
        "'": r"′ ’ \prime",
        "≠": r"!= \ne \neq",
        "∀": r"\forall",
        "{": r"\{ \lbrace",
        "}": r"\} \rbrace",
        "⌊": r"\lfloor",
        "⌋": r"\rfloor",
        "⌈": r"\lceil",
        "⌉": r"\rceil",
        "%": r"\%",
        "√": r"\sqrt",
        "⧸": r"\frac \dfrac \tfrac",
        "…": r"... ⋯ \dots \ldots \cdots",
    }
)
NAMES = {typed: word for word, letter in LETTERS.items() for typed in (letter, f"\\{word}")}
NAMES |= _each(
    {
        "epsilon": r"\varepsilon",
        "phi": r"\varphi",
        "Delta": "∆",
        "sum": r"Σ ∑",
        "prod": "Π ∏",
        "inf": r"∞ \infty",
        "cbrt": "∛",
        "d": r"∂ \partial",
        "and": r"∧ \land ∩ \cap",
        "or": r"∨ \lor ∪ \cup",
        "E": r"\E",
        "P": r"\P",
    }
)
ACCENTS = _each(
    {
        "bar": "\\bar \\overline \N{COMBINING MACRON} \N{COMBINING OVERLINE}",
        "hat": "\\hat \\widehat \N{COMBINING CIRCUMFLEX ACCENT}",
        "tilde": "\\tilde \\widetilde \N{COMBINING TILDE}",
        "bb": r"\mathbb \mathbbm \mathds",
        "cal": r"\mathcal \mathscr",
    }
)
"""Each makes a new name of the letter under it: θ̂ is `thetahat`, and 𝔼 is `Ebb`."""

FONT = r"\\(?:math(?:rm|bf|sf|it)|operatorname\*?|text(?:rm|bf|it)?|mbox|boldsymbol|bm)(?![A-Za-z])"
ROW_BREAK = r"\\\\(?:\[-?[\d.]+ ?(?:pt|ex|em|mm|cm|in)])?"
WIDE_SPACE = rf"{ROW_BREAK}|\\q?quad(?![A-Za-z])"
SPACE = rf"{WIDE_SPACE}|[\s$&]|\\[,;:! ()\[\]]"
DISPLAYS = "(?:fl)?align(?:ed)?|equation|split|gather(?:ed)?|multline|eqnarray|displaymath"
MEANS_NOTHING = (
    SPACE,
    r"\\(?:left|right)\.",
    r"\\(?:left|right|middle|[Bb]igg?[lr]?|(?:display|text)style|(?:no)?limits)(?![A-Za-z])",
    r"\\(?:nonumber|notag|boxed|rm|qedhere|allowbreak|en(?:space|skip)|thinspace)(?![A-Za-z])",
    r"\{}",
    r"\\(?:label|tag\*?)\{[^{}]*}",
    rf"\\(?:begin|end)\{{(?:{DISPLAYS})\*?}}",
)
"""Spacing, sizes, labels and tags. With FONT, they are all that the reader passes over."""

_ALPHABETS = {"DOUBLE-STRUCK": r"\mathbb", "SCRIPT": r"\mathcal"}


def visible(text: str) -> str:
    """Without the marks that come with a paste, and show nothing."""
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf")


def in_plain_letters(text: str) -> str:
    """With σ for 𝜎, and an accent apart from its letter. Small print stays small."""
    return text if text.isascii() else "".join(map(_plain_letter, visible(text)))


def _plain_letter(letter: str) -> str:
    kind = unicodedata.decomposition(letter)
    if not kind.startswith("<"):
        return unicodedata.normalize("NFD", letter) if letter.isalpha() else letter
    plain = unicodedata.normalize("NFKC", letter)
    if not kind.startswith(("<font>", "<wide>", "<compat>")) or len(plain) > 1:
        return letter
    alphabets = (c for word, c in _ALPHABETS.items() if word in unicodedata.name(letter))
    command = next(alphabets, "") if plain != "e" else ""
    return f"{command}{{{plain}}}" if command else plain


def spelled_alike(word: str) -> str:
    """One spelling of x_1_bar, x1bar, x_bar_1 and xbar1."""
    word = re.sub(r"_(?=\d|(?:bar|hat|tilde|star)(?![A-Za-z]))", "", word)
    return re.sub(r"(\d+|_[a-z])(bar|hat|tilde)", r"\2\1", word)
