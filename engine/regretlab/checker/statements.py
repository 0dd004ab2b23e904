"""What a typed line says: a chain's next links, a definition, a distribution or a condition."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from regretlab.checker.clauses import Clause, Pieces, clauses, joined_row, split_at, text_of
from regretlab.checker.limits import Approach
from regretlab.checker.settings import USUAL_ESTIMATES, Setting
from regretlab.errors import InputError, quoted
from regretlab.notation.reader import read_pieces, written
from regretlab.notation.scanner import Kind, Piece, scan
from regretlab.notation.spelling import spelled_alike
from regretlab.notation.tree import INFINITY, ORDERS, TWO, Tree, name, related
from regretlab.notation.vocabulary import (
    CONSTANTS,
    KEYWORDS,
    MOMENTS,
    UNKNOWN_FUNCTIONS,
    UnknownWord,
    Vocabulary,
)
from regretlab.notation.writer import SIGNS, in_latex, latex_sign, spelled_out, symbol

_LINKS = (*ORDERS, "=", "≈", "→")
_RESERVED = {*KEYWORDS, *CONSTANTS, *MOMENTS, "P", "Ind", "sum", "inf", "let", "Normal"}
_RESERVED |= {"number", "name", "neg", "chain", "slope", "sup", "where", "sign", "clip", "roughly"}
_NAME = r"[A-Za-z]\w*"
_DEFINITION = re.compile(
    rf"(?P<let>(?i:let|define|where) )?(?P<name>{_NAME})"
    rf"(?: \( (?P<parameters>{_NAME}(?: , {_NAME})*) \))? =(?= |$)"
)
_BEST_PLACE = re.compile(
    r"arg ?(?P<seek>min|max)(?:_(?P<over>\w+))? (?P<of>\w+)(?: \( (?P<at>\w+) \))? =(?= )"
)


@dataclass(frozen=True)
class Statement:
    setting: Setting
    """The one that it is read in."""
    members: tuple[Tree, ...]
    signs: tuple[str, ...] = ()
    """One between each two members, and one before the first if it goes on from the line above."""
    clause: Clause = field(default_factory=Clause)
    defines: Tree | None = None
    """A name, or a function of names. Its value is the first member."""
    by_let: bool = False
    law: Tree | None = None
    """The normal distribution that its one member has."""
    approach: Approach | None = None
    label: str = ""
    """The Var of `Var = …`, where it does not say of what."""
    best_of: tuple[str, str] | None = None
    """For `argmin f = …`, min and f."""

    @property
    def continues(self) -> bool:
        return len(self.signs) == len(self.members)

    @property
    def is_claim(self) -> bool:
        """It stands by itself, and says something that is true or false."""
        is_relation = bool(self.signs) or self.members[0].op in ("and", "or")
        return is_relation and not (self.continues or self.defines or self.label)

    @property
    def whole(self) -> Tree:
        return self.members[0] if self.continues else related(self.members, self.signs)

    @property
    def opening(self) -> str:
        """The words that stand before its mathematics."""
        if self.clause.place:
            return f"with equality {self.clause.place}"
        return "let" if self.defines else f"{self.label}:" if self.label else ""

    @property
    def text(self) -> str:
        def write(tree: Tree) -> str:
            if tree is self.law:
                return f"N({', '.join(map(write, tree.args))})"
            return written(tree, self.setting.vocabulary)

        words = [word for row in self._rows(write, lambda x: SIGNS.get(x, x)) for word in row]
        ending = (
            f"as {_written_approach(self.approach, spelled_out, '→', '±')}" if self.approach else ""
        )
        return " ".join(filter(None, [self.clause.joint, self.opening, *words, ending]))

    @property
    def latex(self) -> list[tuple[str, str]]:
        """Each sign, with the member after it."""
        *rows, (sign, last) = self._rows(in_latex, latex_sign)
        if self.approach:
            last += r" \text{ as } " + _written_approach(self.approach, in_latex, r"\to", r"\pm ")
        return [*rows, (sign, last)]

    def _rows(
        self, write: Callable[[Tree], str], write_sign: Callable[[str], str]
    ) -> list[tuple[str, str]]:
        members, signs = [*self.members], [*self.signs]
        if self.defines:
            members, signs = [self.defines, *members], ["=", *signs]
        if self.law:
            members, signs = [*members, self.law], ["~"]
        signs = [""] * (len(members) - len(signs)) + signs
        return [(write_sign(sign), write(x)) for sign, x in zip(signs, members, strict=True)]


def _written_approach(approach: Approach, write: Callable[[Tree], str], to: str, pm: str) -> str:
    side = "" if len(approach.sides) > 1 else "+" if approach.sides[0] > 0 else "-"
    if approach.to == INFINITY:
        return f"{write(name(approach.word))} {to} {(side or pm).strip('+')}{write(INFINITY)}"
    return f"{write(name(approach.word))} {to} {write(approach.to)}{side}"


def reading(line: str, setting: Setting, above: Sequence[str] = ()) -> str:
    """How a line is read, without checking it. Raises InputError."""
    for row in reversed(above):
        if not ((joined := joined_row(row, line)) and joined[1]):
            break
        line = joined[0]
    return "  ".join(statement(clause, setting).text for clause in clauses(line)[0])


def statement(clause: Clause, setting: Setting) -> Statement:
    pieces, approach = clause.pieces, None
    try:
        if clause.approach:
            approach = _approach(clause.approach, setting)
        said = replace(_statement(pieces, setting), clause=clause, approach=approach)
    except UnknownWord as unknown:
        raise InputError(_unknown(unknown.word, setting)) from None
    if clause.joint and not (said.signs or said.is_claim or said.defines or said.law or said.label):
        raise InputError(f"{clause.joint} joins two claims; for “at least”, write >=")
    return said


def claim(tree: Tree, setting: Setting) -> Statement:
    if tree.op not in (*_LINKS, "chain"):
        return Statement(setting, (tree,))
    return Statement(setting, tree.args, tuple((tree.label or tree.op).split()))


def _statement(pieces: Pieces, setting: Setting) -> Statement:
    text, vocabulary = text_of(pieces), setting.vocabulary

    def after(start: re.Match[str]) -> Pieces:
        return pieces[len(start[0].split()) :]

    if label := re.match("(Bias|Var|MSE) = ", text):
        said = _chain(after(label), setting, vocabulary)
        if subject := setting.labelled(label[1]):
            return replace(said, members=(subject, *said.members), signs=("=", *said.signs))
        return replace(said, label=label[1])
    if len(sides := split_at(pieces, "~")) == 2:
        return _distribution(sides[0], sides[1], setting)
    if (best := _BEST_PLACE.match(text)) and best["of"] in setting.functions:
        over = setting.functions[best["of"]][0][0]
        if all(vocabulary.meaning(word) == over for word in best.group("over", "at") if word):
            said = _chain(after(best), setting, vocabulary)
            members, signs = (name(over), *said.members), ("=", *said.signs)
            return Statement(setting, members, signs, best_of=(best["seek"], best["of"]))
    if (start := _DEFINITION.match(text)) and (start["let"] or _is_new(start, text, setting)):
        return _definition(start, after(start), setting)
    if text.lower().startswith("let "):
        raise InputError("a definition looks like: let v = sigma^2/n")
    if pieces and pieces[0].text in _LINKS:
        said = _chain(pieces[1:], setting, vocabulary)
        return replace(said, signs=(pieces[0].text, *said.signs))
    return _chain(pieces, setting, vocabulary)


def _chain(pieces: Pieces, setting: Setting, vocabulary: Vocabulary) -> Statement:
    return claim(read_pieces(pieces, vocabulary), setting)


def _distribution(subject: Pieces, law: Pieces, setting: Setting) -> Statement:
    vocabulary = setting.vocabulary
    if law and law[0].text.lower() in ("n", "ncal", "normal"):
        with_law = replace(vocabulary, functions={**vocabulary.functions, "Normal": 2})
        normal = read_pieces((Piece(Kind.NAME, "Normal"), *law[1:]), with_law)
        if normal.op == "Normal":
            # As the argument of a function, it may be conditional.
            called = read_pieces((*scan("abs["), *subject, *scan("]")), vocabulary)
            return Statement(setting, called.args, law=normal)
    raise InputError("write a distribution as N(mean, variance)")


def _approach(pieces: Pieces, setting: Setting) -> Approach:
    vocabulary, (subject, target) = setting.vocabulary, split_at(pieces, "→", most=1)
    moving, sides = read_pieces(subject, vocabulary), tuple[int, ...]((1, -1))
    if infinite := re.fullmatch(r"([-+±]?) ?(?:inf|infty|infinity)", text_of(target)):
        is_size = moving.op == "abs" or (moving.op == "^" and moving.args[1] == TWO)
        sides = sides if is_size else {"±": sides, "-": (-1,)}.get(infinite[1], (1,))
        moving, to = moving.args[0] if is_size else moving, INFINITY
    else:
        if side := re.search(r" (?:\^ )?(?:([-+])|[({] ([-+]) [)}])$", text_of(target)):
            sides, target = ((1,) if "+" in side[0] else (-1,)), target[: -len(side[0].split())]
        to = read_pieces(target, vocabulary)
    if moving.op != "name" or moving.label not in setting.symbols.keys() - setting.definitions:
        raise InputError("after “as”, give one free symbol and where it goes: as n -> inf")
    return Approach(moving.label, to, sides)


def _is_new(start: re.Match[str], text: str, setting: Setting) -> bool:
    """`D = x̄₁ − x̄₂` needs no let, and neither does standardising as Z."""
    typed, vocabulary = spelled_alike(start["name"]), setting.vocabulary
    word = vocabulary.meaning(typed)
    if start["parameters"] or not word:  # a subscript on E or log makes no new function
        stem = vocabulary.meaning(re.split(r"[_\d]|bb$", typed)[0])
        is_ours = typed == "V" or (stem in vocabulary.functions and stem not in setting.functions)
        return not (vocabulary.split(typed) or (is_ours and start["parameters"]))
    is_other_case = word != typed and word.lower() == typed.lower() and word in text.split()
    is_estimate = word == USUAL_ESTIMATES.get(typed)
    return is_other_case or is_estimate or typed == "E" or word in ("Z", "P", *MOMENTS)


def _definition(start: re.Match[str], value: Pieces, setting: Setting) -> Statement:
    word, vocabulary = spelled_alike(start["name"]), setting.vocabulary
    word = "Z" if vocabulary.meaning(word) == "Z" and not start["let"] else word
    typed = start["parameters"].split(" , ") if start["parameters"] else []
    parameters = [
        word if word in vocabulary.functions else _parameter(word, vocabulary) for word in typed
    ]
    for new in (word, *parameters):
        check_name(new, setting)
    if setting.definitions.keys() & parameters or len({*parameters}) < len(parameters):
        raise InputError("a function's arguments must be different, and free to vary")
    inner = replace(vocabulary, symbols=(*vocabulary.symbols, *parameters))
    defined = Tree(word, *map(name, parameters)) if parameters else name(word)
    return replace(_chain(value, setting, inner), defines=defined, by_let=bool(start["let"]))


def _parameter(typed: str, vocabulary: Vocabulary) -> str:
    word = vocabulary.meaning(typed)
    return word if word and word in vocabulary.symbols else spelled_alike(typed)


def check_name(word: str, setting: Setting) -> None:
    taken = _RESERVED | setting.vocabulary.functions.keys() - setting.functions.keys()
    if word in taken | UNKNOWN_FUNCTIONS or not re.fullmatch(r"[A-Za-z]\w{0,23}", word, re.ASCII):
        raise InputError(f"{quoted(word)} cannot be a name")


def _unknown(word: str, setting: Setting) -> str:
    if word.lower().startswith(("sup", "lim", "arg")):
        return "write a supremum as sup_x (…), a best value as x = …, and a limit as -> …"
    if word == "O":
        return "O(…) cannot be checked; give the constant, or put it in a remark after #"
    if word == "_":
        return "a subscript is a letter, a word or a number, and a sum runs over i = 1 to n"
    if not re.fullmatch(_NAME, word):
        return f"the sign {quoted(word)} has no meaning here; words and remarks go after a #"
    if word.removesuffix("bb") in (*MOMENTS, "P") and not setting.laws:
        return f"nothing is random here, so there is no {word.removesuffix('bb')}"
    names = " ".join(symbol(known) for known in setting.vocabulary.symbols if known != "inf")
    shown = symbol(spelled_alike(word))
    if shown == word and len(word) > 1 and "_" not in word:
        return f"there is no {quoted(word)} here, only {names}. Words go after a #."
    return f"there is no {shown} here, only {names}. Define it with: let {shown} = …"
