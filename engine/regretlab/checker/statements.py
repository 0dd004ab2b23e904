"""What a typed line says: a chain's next links, a definition, a distribution or a condition."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from regretlab.checker.settings import MOMENTS, Setting
from regretlab.errors import Ambiguous, InputError, quoted
from regretlab.notation.reader import check_length, read, written
from regretlab.notation.spelling import in_ascii
from regretlab.notation.tree import ORDERS, Tree, name
from regretlab.notation.words import CONSTANTS, KEYWORDS, UnknownWord, Vocabulary
from regretlab.notation.writer import SIGNS, in_latex, latex_sign, symbol

LONGEST_LINE = 400
_SIGN = r"(?:[<>]=?|[=≈→])"
_LINKS = {*ORDERS, "=", "≈", "→", "chain"}
_RESERVED = {*KEYWORDS, *CONSTANTS, *MOMENTS, "P", "Ind", "sum", "inf", "let", "Normal"}
_RESERVED |= {"number", "name", "neg", "chain", "slope", "sup", "where", "sign", "clip", "roughly"}
_OPENING = re.compile(
    r"(?i)^\s*(?:(?:so|hence|thus|therefore|then|iff|at|set|when|with|equality|attained|i\.e\.|∴)[\s,:]+)+"
)
_DEFINITION = re.compile(
    r"\s*(?P<let>(?i:let|define|where)\s)?\s*(?P<name>[A-Za-z]+(?:_?\d|_[A-Za-z]+)?)\s*"
    r"(?:\((?P<parameters>[\w\s,]+)\))?\s*=(?P<value>.*)"
)
_LABEL = re.compile(r"(?s)^(?:\s*(Bias|Var|MSE)\s*=)?(.*)")  # as in Var = α²v
_LAW = re.compile(r"(?P<subject>[^~]+)~\s*(?:N|(?i:normal))\s*(?P<arguments>\(.*)")
# The star on a best value, as in N*, is only a decoration.
_STAR = re.compile(
    r"(?<=[A-Za-z])\s*(?:\^\s*(\(\s*)?(?:\*|star)(?(1)\s*\))|_?star\b|_(?:opt|best)\b|\*(?=\s*(?:[=<>)/+,^]|$)))"
)
_REASON = re.compile(
    r"(?:\s|\\quad|\\text\{|,)+"
    r"(?=since\b|because\b|using\b|as\b.*(?:->|→|\\to)|by the\b|so (?:it|the|this|we)\b)"
    r"|(?:^|[\s,.]+)(?=(?i:q\.?e\.?d\.?|[∎□])\s*$)"
)
_INDICATOR = re.compile(r"(?<![\w.^])[1I]\s*_?\s*(?=\(+[^()]*[<>])")
_EXTREME = re.compile(
    r"(sup|max|min|inf)_\s*\(\s*(\w+)\s*(?:(?:∈|in)\s*\(([^,()]+),([^,()]+)\)|>\s*(0))\s*\)"
)
_INTERVAL = re.compile(
    r"(.+?)(?:∈|\\in\b|\bin\b)\s*(?:\\left)?([(\[])(.+?)(?:\\right)?([)\]])[\s$.]*"
)


@dataclass(frozen=True)
class Statement:
    setting: Setting
    """The one that it is read in."""
    members: tuple[Tree, ...]
    signs: tuple[str, ...] = ()
    """One between each two members, and one before the first if it goes on from the line above."""
    defines: Tree | None = None
    """A name, or a function of names. Its value is the first member."""
    by_let: bool = False
    law: Tree | None = None
    """The normal distribution that its one member has."""

    @property
    def continues(self) -> bool:
        return len(self.signs) == len(self.members)

    @property
    def whole(self) -> Tree:
        if self.continues or not self.signs:
            return self.members[0]
        if len(self.signs) == 1:
            return Tree(self.signs[0], *self.members)
        return Tree("chain", *self.members, label=" ".join(self.signs))

    @property
    def text(self) -> str:
        def write(tree: Tree) -> str:
            if tree is self.law:
                return f"N({', '.join(map(write, tree.args))})"
            return written(tree, self.setting.vocabulary)

        rows = self._rows(write, lambda sign: SIGNS.get(sign, sign))
        return "let " * bool(self.defines) + " ".join(word for row in rows for word in row if word)

    @property
    def latex(self) -> list[tuple[str, str]]:
        """Each sign, with the member after it."""
        return self._rows(in_latex, latex_sign)

    def _rows(
        self, write: Callable[[Tree], str], sign: Callable[[str], str]
    ) -> list[tuple[str, str]]:
        members, signs = [*self.members], [*self.signs]
        if self.defines:
            members, signs = [self.defines, *members], ["=", *signs]
        if self.law:
            members, signs = [*members, self.law], ["~"]
        signs = [""] * (len(members) - len(signs)) + signs
        return [(sign(one), write(member)) for one, member in zip(signs, members, strict=True)]


def pieces(line: str) -> tuple[list[str], str]:
    """The statements that ⇔ separates, and the remark after #."""
    check_length(line, LONGEST_LINE)
    mathematics, _, remark = line.partition("#")
    if reason := _REASON.search(mathematics):
        words = mathematics[reason.end() :].replace("}", " ", reason[0].count("{"))
        mathematics, remark = mathematics[: reason.start()], f"{words} {remark}"
    _check_powers_of_expectations(mathematics)  # before brackets lose their shapes
    if (interval := _INTERVAL.fullmatch(mathematics)) and _balanced(interval[1]):
        mathematics = _between(*interval.groups())
    texts = (_OPENING.sub("", text).strip(" ,;\t") for text in in_ascii(mathematics).split("⇔"))
    return [text.removesuffix(".") for text in texts if text.strip()], remark.strip()


def _between(subject: str, opening: str, ends: str, closing: str) -> str:
    commas = [i for i, letter in enumerate(ends) if letter == "," and _balanced(ends[:i])]
    if len(commas) != 1:
        raise InputError("an interval has two ends, with a comma between them")
    low, high = ends[: commas[0]], ends[commas[0] + 1 :]
    subject = _OPENING.sub("", subject.rpartition("⇔")[2].removeprefix("<=>"))
    return f"{low} <{'=' * (opening == '[')} {subject} <{'=' * (closing == ']')} {high}"


def _balanced(text: str) -> bool:
    return sum(map(text.count, "([{")) == sum(map(text.count, ")]}"))


def _check_powers_of_expectations(text: str) -> None:
    """Some books write E(X − m)² for the mean of the square, and others for the square of it."""
    for opening in re.finditer(r"(?<![A-Za-z_])E}?\s*(?:\\left)?\(", text):
        rest = text[opening.end() :]
        ends = (end for end, letter in enumerate(rest) if letter == ")" and _balanced(rest[:end]))
        end = next(ends, len(rest))
        if re.match(r"\)\s*(?:\^|\*\*|[²³⁴])", rest[end:]) and re.search(r"\S.*[-+−]", rest[:end]):
            raise Ambiguous("E(x - m)^2 is ambiguous: write E[(x - m)^2] or (E[x - m])^2")


def statement(text: str, setting: Setting) -> Statement:
    """From one of a line's pieces."""
    text = re.sub(r"_?(\d)\s*_?(bar|hat)", r"\2\1", _STAR.sub(" ", text))
    if setting.laws and "I" not in setting.vocabulary.symbols:
        text = _INDICATOR.sub(" Ind", text)
    text = _EXTREME.sub(lambda found: _over_its_range(found, setting), text)
    text = re.sub(
        r"([A-Za-z]+)hat\b", lambda hat: hat[0 if setting.vocabulary.meaning(hat[0]) else 1], text
    )
    for word, (parameters, _) in setting.functions.items():
        text = re.sub(
            rf"^\s*arg\s*(?:min|max)\w*\s*{word}\s*(?:\([\w\s]+\))?\s*=", f"{parameters[0]} =", text
        )
        text = re.sub(rf"\bd\s*{word}\s*/\s*d\s*{parameters[0]}\b", f"{word}'", text)
        text = re.sub(rf"\b({word}'+)(?!['\s]*\()", rf"\1({', '.join(parameters)})", text)
    label, text = _LABEL.findall(text)[0]
    if "V" not in setting.vocabulary.symbols and setting.laws:
        text = re.sub(r"(?<![A-Za-z])V\s*\(", " Var(", text)
    try:
        said = _statement(text, setting)
    except UnknownWord as unknown:
        raise InputError(_unknown(unknown.word, setting)) from None
    subject = setting.labelled(label)
    if subject and not (said.continues or said.defines or said.law):
        return replace(said, members=(subject, *said.members), signs=("=", *said.signs))
    return said


def _over_its_range(found: re.Match[str], setting: Setting) -> str:
    """A range under a sup is dropped, if it is the symbol's own."""
    ranged = setting.symbols.get(setting.vocabulary.meaning(found[2]) or "")
    typed = (found[3] or found[5]).strip(), (found[4] or "inf").strip()
    if not ranged or typed != (str(ranged.low or "-inf"), str(ranged.high or "inf")):
        raise InputError("a supremum can be taken only over a symbol's whole range")
    return f"{found[1]}_{found[2]} "


def _statement(text: str, setting: Setting) -> Statement:
    vocabulary = setting.vocabulary
    if law := _LAW.fullmatch(text):
        normal = read(f"Normal{law['arguments']}", _with_law(vocabulary))
        if normal.op != "Normal":
            raise InputError("write a distribution as N(mean, variance)")
        return Statement(setting, (read(law["subject"], vocabulary),), law=normal)
    if (found := _DEFINITION.fullmatch(text)) and (found["let"] or _is_new(found, vocabulary)):
        return _definition(found, setting)
    if re.match(r"(?i)\s*let\s", text):
        raise InputError("a definition looks like: let v = sigma^2/n")
    leading = re.match(rf"\s*({_SIGN})(.*)", text)
    members, signs = _chain(read(leading[2] if leading else text, vocabulary))
    return Statement(setting, members, (leading[1], *signs) if leading else signs)


def claim(tree: Tree, setting: Setting) -> Statement:
    return Statement(setting, *_chain(tree))


def _with_law(vocabulary: Vocabulary) -> Vocabulary:
    return replace(vocabulary, functions={**vocabulary.functions, "Normal": 2})


def _chain(tree: Tree) -> tuple[tuple[Tree, ...], tuple[str, ...]]:
    if tree.op not in _LINKS:
        return (tree,), ()
    return tree.args, tuple((tree.label or tree.op).split())


def _is_new(found: re.Match[str], vocabulary: Vocabulary) -> bool:
    """`D = x̄₁ − x̄₂` needs no let, and neither does standardising as Z."""
    words = vocabulary.split(found["name"])
    return not words or (
        not found["parameters"] and words[-1] in ("Z", "P", *MOMENTS) and not words[1:]
    )


def _definition(found: re.Match[str], setting: Setting) -> Statement:
    word, vocabulary = re.sub(r"_(?=\d)", "", found["name"]), setting.vocabulary
    if not found["let"]:
        word = "Z" if vocabulary.meaning(word) == "Z" else word
    parameters = (
        [one.strip() for one in found["parameters"].split(",")] if found["parameters"] else []
    )
    parameters = [vocabulary.meaning(one) or one for one in parameters]
    for one in (word, *parameters):
        check_name(one, setting)
    if any(one in setting.definitions for one in parameters) or len({*parameters}) < len(
        parameters
    ):
        raise InputError("a function's arguments must be different, and free to vary")
    inner = replace(vocabulary, symbols=(*vocabulary.symbols, *parameters))
    members, signs = _chain(read(found["value"], inner))
    defined = Tree(word, *map(name, parameters)) if parameters else name(word)
    return Statement(setting, members, signs, defined, bool(found["let"]))


def check_name(word: str, setting: Setting) -> None:
    taken = _RESERVED | setting.vocabulary.functions.keys() - setting.functions.keys()
    if word in taken or not re.fullmatch(r"[A-Za-z][A-Za-z_]{0,19}\d?", word):
        raise InputError(f"{quoted(word)} cannot be a name")


def _unknown(word: str, setting: Setting) -> str:
    if word.lower().startswith(("sup", "max_", "min_", "lim", "arg", "inf_")):
        return "write a supremum as sup_x (…), a best value as x = …, and a limit as -> …"
    if word == "O":
        return "O(…) cannot be checked; give the constant, or put it in a remark after #"
    if not word.isidentifier():
        return f"the sign {quoted(word)} has no meaning here; words and remarks go after a #"
    names = " ".join(symbol(one) for one in setting.vocabulary.symbols if one != "inf")
    advice = (
        "Words go after a #."
        if len(symbol(word)) > 1
        else f"Define it with: let {symbol(word)} = …"
    )
    shown = quoted(word) if len(symbol(word)) > 1 else symbol(word)
    return f"there is no {shown} here, only {names}. {advice}"
