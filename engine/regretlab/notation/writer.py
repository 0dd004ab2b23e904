"""A tree as text that reads back as the same tree, and as LaTeX."""

import re

from regretlab.notation.spelling import GREEK, LETTERS
from regretlab.notation.tree import ZERO, Tree, name

SIGNS = {"<=": "≤", ">=": "≥", "-": "−"}
_LATEX_SIGNS = {"<=": r"\le", ">=": r"\ge", "≈": r"\approx", "→": r"\to", "⇔": r"\iff"}
_LATEX_SIGNS |= {"⇒": r"\implies", "⇐": r"\impliedby", "∈": r"\in", "ℝ": r"\mathbb{R}"}
_LATEX_SIGNS |= {"and": r"\text{ and }", "or": r"\text{ or }", "|": r"\mid", "~": r"\sim"}
_LATEX_WORDS = {
    "E": r"\mathbb{E}",
    "P": r"\mathbb{P}",
    "Phi": r"\Phi",
    "Ind": r"\mathbf{1}",
    "Normal": r"\mathcal{N}",
    "O": "O",
    "Rcal": r"\mathcal{R}",
    "Rcalprime": r"\mathcal{R}'",
}
_LATEX_WORDS |= {word: f"\\{word}" for word in ("exp", "ln", "min", "max", "tanh")}
_GIVEN, _OR, _AND, _RELATION, _SUM, _NEGATIVE, _PRODUCT, _POWER, _ATOM = range(9)
_RANKS = {"|": _GIVEN, "or": _OR, "and": _AND, "+": _SUM, "-": _SUM, "neg": _NEGATIVE}
_RANKS |= dict.fromkeys(["<", "<=", ">", ">=", "=", "≈", "→", "⇔", "~", "chain"], _RELATION)
_RANKS |= {
    "*": _PRODUCT,
    "/": _PRODUCT,
    "^": _POWER,
}
_RANKS |= dict.fromkeys(["sum", "slope", "sup", "inf", "lim"], _NEGATIVE)
_WORDS = {"Phi": "Φ", "Rcal": "ℛ", "Rcalprime": "ℛ′", "Normal": "N"}
_INDICES = {"": "i=1", "j": "j=1", "others": "j ≠ i", "pairs": "i < j"}
_SHORT = ("Rcal", "Rcalprime", "number", "sqrt", "abs", "neg", "Phi", "sum", "slope")
_SQUARE_BRACKETS = ("E", "Var", "Cov", "Bias")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789i", "₀₁₂₃₄₅₆₇₈₉ᵢ")
_NAME = re.compile(
    r"(?P<stem>[A-Za-z]+?)(?P<accent>bar|hat|tilde)?"
    r"(?:_?(?P<digits>\d+)|_(?P<below>[A-Za-z]+?))?(?P<star>star)?"
)
_MARKS = {"bar": "\u0304", "hat": "\u0302", "tilde": "\u0303", None: ""}
# Other capitals look like Latin ones, and LaTeX has no command for them.
LETTERS_IN_USE = {word: LETTERS[word] for word in GREEK if word != "phi"}
LETTERS_IN_USE |= {
    word: LETTERS[word] for word in ("Gamma", "Delta", "Theta", "Lambda", "Psi", "Omega")
}


def spelled_out(tree: Tree, *, marked: bool = False) -> str:
    """With `marked`, every product has a sign."""
    return _Text(marked).of(tree)


def in_latex(tree: Tree) -> str:
    return _Latex(False).of(tree)


def as_condition(tree: Tree, *, latex: bool = False) -> str:
    return (_Latex if latex else _Text)(False).condition(tree)


def latex_name(word: str) -> str:
    """`word` is a name as the scanner spells it."""
    return _Latex(False).word(word, "operatorname")


def latex_sign(sign: str) -> str:
    return _LATEX_SIGNS.get(sign, sign)


def symbol(word: str) -> str:
    """σ for sigma, and x̄₁ for xbar1."""
    if not (parts := _parts_of(word)):
        return "∞" if word == "inf" else _WORDS.get(word, word)
    letter, below = LETTERS_IN_USE.get(parts["stem"], parts["stem"]), parts["below"] or ""
    if below in ("", "i"):
        below = (parts["digits"] or below).translate(_LOWERED)
    else:
        below = f"_{symbol(below)}"
    return letter + _MARKS[parts["accent"]] + below + ("⋆" if parts["star"] else "")


def _parts_of(word: str) -> re.Match[str] | None:
    """If it is one letter, with perhaps an accent, a subscript and a star."""
    parts = _NAME.fullmatch(word)
    return parts if parts and (parts["stem"] in LETTERS_IN_USE or len(parts["stem"]) == 1) else None


class _Text:
    def __init__(self, marked: bool) -> None:
        self._marked = marked

    def of(self, tree: Tree, least: int = _GIVEN) -> str:
        text = self._bare(tree)
        return self.bracketed(text) if self.rank(tree) < least else text

    def _bare(self, tree: Tree) -> str:
        rank, args = self.rank(tree), tree.args
        match tree.op:
            case "number" | "name":
                return self.leaf(tree)
            case "neg":
                return self.sign("-") + self.of(args[0], _PRODUCT)
            case "*":
                return self.product(*args)
            case "/":
                return self.quotient(*args)
            case "^":
                return self.power(*args)
            case "chain":
                signs = [f" {self.sign(sign)} " for sign in tree.label.split()]
                return "".join(map(str.__add__, [self.of(a, _SUM) for a in args], [*signs, ""]))
        if rank <= _SUM:
            left = self.of(args[0], rank + (rank in (_GIVEN, _RELATION)))
            right = self.of(args[1], rank + 1 + (args[1].op == "neg" and rank == _SUM))
            return f"{left} {self.sign(tree.op)} {right}"
        return self.call(tree)

    def rank(self, tree: Tree) -> int:
        return _RANKS.get(tree.op, _ATOM)

    def bracketed(self, text: str, pair: str = "()") -> str:
        return pair[0] + text + pair[1]

    def sign(self, sign: str) -> str:
        return SIGNS.get(sign, sign)

    def leaf(self, tree: Tree) -> str:
        return symbol(tree.label) if tree.op == "name" else tree.label.replace("-", "−")

    def product(self, left: Tree, right: Tree) -> str:
        first = self.of(left, _POWER if left.op == "/" else _PRODUCT)
        second = self.of(right, _POWER)
        if second[0].isdigit():
            return f"{first} × {second}"
        last = left.args[1] if left.op == "*" else left
        if (
            self._marked
            or re.search(r"[√^][^\W\d]\w*$", first)
            or (not last.args and _is_word(last))
        ):
            return f"{first}·{second}"
        if _is_word(right) or re.search(r"_\w+$", first):
            return f"{first} {second}"
        return first + second

    def quotient(self, above: Tree, below: Tree) -> str:
        return f"{self.of(above, _PRODUCT)}/{self.of(below, _POWER)}"

    def power(self, base: Tree, exponent: Tree) -> str:
        raised = self.of(base, _ATOM + (base.op == "sqrt"))
        if exponent.whole is not None:
            return raised + exponent.label.translate(_RAISED)
        if exponent.op == "neg" and exponent.args[0].whole is not None:
            return f"{raised}⁻{exponent.args[0].label.translate(_RAISED)}"
        return f"{raised}^{self.of(exponent, _ATOM + bool(exponent.args))}"

    def call(self, tree: Tree) -> str:
        inner = tree.args[0]
        if tree.op == "sqrt":
            return "√" + self.of(inner, _ATOM + bool(inner.args))
        if tree.op == "abs" and inner.ops.isdisjoint({"abs", "|"}) and not self._marked:
            return f"|{self.of(inner)}|"
        if tree.op == "sum":
            index = f"_{{{_INDICES[tree.label]}}}" if tree.label else ""
            return f"Σ{index} {self.of(inner, _NEGATIVE if inner.op == 'sum' else _POWER)}"
        if tree.op in ("sup", "inf", "lim"):
            over = f"{{{self.under(tree)}}}" if tree.args[1:] else symbol(tree.label)
            return f"{tree.op}_{over} [{self.of(inner)}]"
        if tree.op == "arg":
            return "arg " + ("max" if inner.op == "sup" else "min") + self.of(inner)[3:]
        if tree.op == "slope":
            return f"d/d{symbol(tree.label)} [{self.of(inner)}]"
        return symbol(tree.op) + tree.label + self.arguments(tree)

    def under(self, binder: Tree) -> str:
        """Its range, or where its symbol goes."""
        moving, span, *side = name(binder.label), *binder.args[1:]
        if binder.op != "lim":
            return self.condition(span)
        if side == [ZERO]:
            return f"|{self.of(moving)}| {self.sign('→')} {self.of(span)}"
        mark = "".join("^-" if way.op == "neg" else "^+" for way in side)
        return f"{self.of(moving)} {self.sign('→')} {self.of(span)}{mark}"

    def condition(self, tree: Tree) -> str:
        """With a range as an interval."""
        if tree.op != "chain" or tree.label.replace("=", "") != "< <" or tree.args[1].args:
            return self.of(tree)
        (low, subject, high), (first, second) = map(self.of, tree.args), tree.label.split()
        if "inf" in tree.args[0].names & tree.args[2].names:
            return f"{subject} {self.sign('∈')} {self.sign('ℝ')}"
        opening, closing = "[" if "=" in first else "(", "]" if "=" in second else ")"
        return f"{subject} {self.sign('∈')} {opening}{low}, {high}{closing}"

    def arguments(self, tree: Tree) -> str:
        pair = "[]" if tree.op in _SQUARE_BRACKETS else "()"
        return self.bracketed(", ".join(map(self.of, tree.args)), pair)


def _is_word(tree: Tree) -> bool:
    """Whether it starts with several Latin letters, which a neighbour must not touch."""
    while tree.op == "^":
        tree = tree.args[0]
    word = symbol(tree.label if tree.op == "name" else tree.op)
    return word.isascii() and word.isidentifier() and word not in _SHORT and len(word) > 1


class _Latex(_Text):
    _is_small = False
    """Within a fraction or a power, where another fraction is written with a slash."""

    def small(self, tree: Tree) -> str:
        was, self._is_small = self._is_small, True
        text = self.of(tree)
        self._is_small = was
        return text

    def rank(self, tree: Tree) -> int:
        if tree.op == "*" and tree.args[1].op == "sum":
            return _NEGATIVE
        if tree.op == "number" and "e" in tree.label:
            return _SUM + 1
        return _POWER if tree.op == "/" and not self._is_small else super().rank(tree)

    def bracketed(self, text: str, pair: str = "()") -> str:
        tall = r"\frac" in text or r"\left" in text or r"\sum" in text
        return rf"\left{pair[0]}{text}\right{pair[1]}" if tall else pair[0] + text + pair[1]

    def sign(self, sign: str) -> str:
        return latex_sign(sign)

    def leaf(self, tree: Tree) -> str:
        if tree.op == "number":
            return re.sub("e(.*)", r" \\times 10^{\1}", tree.label)
        return self.word(tree.label, "mathit")

    def word(self, word: str, font: str) -> str:
        if not (parts := _parts_of(word)):
            escaped = word.replace("_", r"\_")
            return r"\infty" if word == "inf" else rf"\{font}{{{escaped}}}"
        letter = f"\\{parts['stem']}" if parts["stem"] in LETTERS_IN_USE else parts["stem"]
        letter = rf"\{parts['accent']}{{{letter}}}" if parts["accent"] else letter
        if below := parts["digits"] or (parts["below"] and self.word(parts["below"], "mathrm")):
            letter += f"_{below}" if len(below) == 1 else f"_{{{below}}}"
        shield = "{}" if parts["accent"] else ""  # TeX unwraps a lone accent, star and all
        return f"{{{letter}^*{shield}}}" if parts["star"] else letter

    def product(self, left: Tree, right: Tree) -> str:
        first = self.of(left, _POWER if left.op == "/" else _PRODUCT)
        second = self.of(right, _NEGATIVE if right.op == "sum" else _POWER)
        numeral = second[0].isdigit() or (first[-1].isdigit() and right.op == "/")
        return first + (r" \times " if numeral else " ") + second

    def quotient(self, above: Tree, below: Tree) -> str:
        if self._is_small:
            return super().quotient(above, below)
        return rf"\frac{{{self.small(above)}}}{{{self.small(below)}}}"

    def power(self, base: Tree, exponent: Tree) -> str:
        return f"{self.of(base, _ATOM + (base.op == 'sqrt'))}^{{{self.small(exponent)}}}"

    def call(self, tree: Tree) -> str:
        inner = tree.args[0]
        if tree.op == "arg":
            return r"\arg" + (r"\max" if inner.op == "sup" else r"\min") + self.of(inner)[4:]
        if tree.op in ("floor", "ceil"):
            return rf"\left\l{tree.op} {self.of(inner)} \right\r{tree.op}"
        if tree.op in ("sqrt", "cbrt"):
            return rf"\sqrt{'[3]' if tree.op == 'cbrt' else ''}{{{self.of(inner)}}}"
        if tree.op == "abs" and inner.ops.isdisjoint({"abs", "|"}):
            return self.bracketed(self.of(inner), "||")
        if tree.op == "sum":
            index = _INDICES[tree.label].replace("≠", r"\ne")
            term = self.of(inner, _NEGATIVE if inner.op == "sum" else _POWER)
            return rf"\sum_{{{index}}}{'^{n}' if '=' in index else ''} {term}"
        if tree.op in ("slope", "sup", "inf", "lim"):
            by = self.under(tree) if tree.args[1:] else self.word(tree.label, "mathit")
            sign = rf"\frac{{d}}{{d {by}}}" if tree.op == "slope" else rf"\{tree.op}_{{{by}}}"
            return sign + self.bracketed(self.of(inner), "[]")
        word = _LATEX_WORDS.get(tree.op) or self.word(tree.op, "operatorname")
        return word + tree.label + self.arguments(tree)
