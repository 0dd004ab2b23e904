"""A person's text as LaTeX that shows it, and can do nothing else."""

import re
import unicodedata

from regretlab.notation.spelling import visible
from regretlab.notation.writer import LETTERS_IN_USE

_ESCAPES = {letter: f"\\{letter}" for letter in "#$%&_{}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
_ESCAPES |= {
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
}
_ESCAPES |= {
    '"': "''",
    "“": "``",
    "”": "''",
    "‘": "`",
    "’": "'",
    "–": "--",
    "—": "---",
    "…": r"\dots{}",
}
_ESCAPES |= dict(
    zip(
        "ßøØłŁæÆœ",
        (rf"\{w}{{}}" for w in ["ss", "o", "O", "l", "L", "ae", "AE", "oe"]),
        strict=True,
    )
)
_MATHEMATICS = {letter: f"\\{word}" for word, letter in LETTERS_IN_USE.items()}
_MATHEMATICS |= {"Φ": r"\Phi", "φ": r"\varphi", "Σ": r"\Sigma", "∆": r"\Delta", "−": "-"}
_MATHEMATICS["x\u0304"] = r"\bar x"
_MATHEMATICS |= {
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
    "×": r"\times",
    "·": r"\cdot",
}
_MATHEMATICS |= {"√": r"\surd", "∞": r"\infty", "→": r"\to", "⇒": r"\Rightarrow", "⇔": r"\iff"}
_MATHEMATICS |= {"∈": r"\in", "±": r"\pm", "′": "'", "½": r"\tfrac12", "¼": r"\tfrac14"}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)


def as_latex(text: str) -> str:
    text = re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", visible(" ".join(text.split())))
    letters = re.findall("(?:x\u0304|.)", unicodedata.normalize("NFC", text))
    return "".join(map(_letter, letters)).replace(r"\)\(", "")


def _letter(letter: str) -> str:
    if letter in _ESCAPES or letter.isascii():
        return _ESCAPES.get(letter, letter)
    if letter in _MATHEMATICS:
        return rf"\({{{_MATHEMATICS[letter]}}}\)"
    kind, plain = unicodedata.decomposition(letter), unicodedata.normalize("NFKD", letter)
    if kind.startswith(("<super>", "<sub>")) and re.fullmatch("[A-Za-z0-9+−]", plain):
        return rf"\({{}}{'^' if 'super' in kind else '_'}{{{plain.replace('−', '-')}}}\)"
    if len(plain) == 2 and plain[0].isascii() and plain[0].isalpha() and plain[1] in _ACCENTS:
        return f"\\{_ACCENTS[plain[1]]}{{{plain[0]}}}"
    return letter


def declarations(latex: str) -> list[str]:
    """For letters that pdfLaTeX has no font for, and would stop at. They stay in the source."""
    codes = sorted({f"{ord(letter):04X}" for letter in latex if not letter.isascii()})
    declared = [rf"\DeclareUnicodeCharacter{{{code}}}{{[U+{code}]}}" for code in codes]
    return [r"\ifPDFTeX", *declared, r"\fi"] if codes else []
