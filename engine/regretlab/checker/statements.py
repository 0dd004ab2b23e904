"""What a typed line says: a chain's next links, a definition, a distribution or a condition."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from regretlab.checker import letters, names, naming
from regretlab.checker.clauses import Clause, Pieces, clauses, joined_row, split_at, text_of
from regretlab.checker.findings import OutOfReach, Unchecked
from regretlab.checker.limits import Approach
from regretlab.checker.settings import Setting
from regretlab.checker.suppositions import ranged_by
from regretlab.errors import Ambiguous, InputError
from regretlab.notation.reader import read_pieces, written
from regretlab.notation.scanner import Kind, Piece, scan
from regretlab.notation.spelling import spelled_alike
from regretlab.notation.tree import INFINITY, ORDERS, TWO, Tree, name, related
from regretlab.notation.vocabulary import (
    UnknownWord,
    Vocabulary,
)
from regretlab.notation.writer import SIGNS, as_condition, in_latex, latex_sign, spelled_out, symbol

_LINKS = (*ORDERS, "=", "≈", "→")
_LAWS = {"n": "Normal", "ncal": "Normal", "normal": "Normal", "beta": "Beta"}
_LAWS |= dict.fromkeys(("bin", "binom", "binomial"), "Binomial")
_LAWS |= dict.fromkeys(("ber", "bern", "bernoulli"), "Bernoulli")
_LABELS = {"Variance": "Var", "Risk": "MSE"}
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
    """The distribution that its one member has."""
    approach: Approach | None = None
    label: str = ""
    """The Var of `Var = …`, where it does not say of what."""
    best_of: tuple[str, str] | None = None
    """For `argmin f = …`, min and f."""
    condition: Tree | None = None
    """What follows its `if` or `for`."""
    doubt: str = ""
    """It was read as most people mean it. If it is then false, this asks what was meant."""
    introduces: bool = False
    """It only gives a new letter its range."""

    @property
    def is_for_all(self) -> bool:
        """Its condition may widen a range, so that it says more than it would without one."""
        ranged = ranged_by(self.condition) if self.condition else ""
        if ranged in self.setting.letters:
            return self.condition != letters.stated_range(self.setting.symbols[ranged])
        return bool(ranged) and self.clause.for_all

    @property
    def continues(self) -> bool:
        return len(self.signs) == len(self.members)

    @property
    def is_claim(self) -> bool:
        """It stands by itself, and says something that is true or false."""
        is_relation = bool(self.signs) or self.members[0].op in ("and", "or")
        return is_relation and not (self.continues or self.defines or self.label or self.introduces)

    @property
    def is_a_gloss(self) -> bool:
        """It follows `where`, so it is judged before its claim and shown after it."""
        return text_of(self.clause.pieces[:1]) == "where"

    @property
    def whole(self) -> Tree:
        return self.members[0] if self.continues else related(self.members, self.signs)

    @property
    def opening(self) -> str:
        """The words that stand before its mathematics."""
        if self.clause.place:
            return f"with equality {self.clause.place}"
        if self.defines or self.introduces:
            return "let"
        if self.clause.takes and self.is_claim:
            return "take" if "=" in self.signs else "suppose"
        return f"{self.label}:" if self.label else ""

    @property
    def _before_its_condition(self) -> str:
        is_a_value = self.condition and self.condition.op == "="
        return "for all" if self.clause.for_all else "at" if is_a_value else "for"

    @property
    def text(self) -> str:
        def write(tree: Tree) -> str:
            if tree is self.law:
                return f"{symbol(tree.op)}({', '.join(map(write, tree.args))})"
            return written(tree, self.setting.vocabulary)

        words = [word for row in self._rows(write, lambda x: SIGNS.get(x, x)) for word in row]
        ending = (
            f"as {_written_approach(self.approach, spelled_out, '→', '±')}" if self.approach else ""
        )
        if self.condition:
            ending += f" {self._before_its_condition} {as_condition(self.condition)}"
        return " ".join(filter(None, [self.clause.joint, self.opening, *words, ending.strip()]))

    @property
    def latex(self) -> list[tuple[str, str]]:
        """Each sign, with the member after it."""
        *rows, (sign, last) = self._rows(in_latex, latex_sign)
        if self.approach:
            last += r" \text{ as } " + _written_approach(self.approach, in_latex, r"\to", r"\pm ")
        if self.condition:
            last += rf" \quad \text{{{self._before_its_condition} }} "
            last += as_condition(self.condition, latex=True)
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


def glossed(statements: Sequence[Statement]) -> Iterator[tuple[Statement, list[Statement]]]:
    """Each claim, with what its `where` says."""
    glosses = list[Statement]()
    for said in statements:
        if said.is_a_gloss:
            glosses.append(said)
        else:
            yield said, glosses
            glosses = []
    yield from ((gloss, []) for gloss in glosses)


def in_one_line(statements: Sequence[Statement]) -> str:
    """Punctuation keeps two claims from running together as a third."""
    line = ""
    for said, glosses in glossed(statements):
        where = " and ".join(x.text.removeprefix(x.opening).strip() for x in glosses)
        line += "" if not line else " " if said.clause.joint else "; "
        line += f"{said.text}, where {where}" if where else said.text
    return line


def reading(line: str, setting: Setting, above: Sequence[str] = ()) -> str:
    """How a line is read, without checking it. Raises InputError."""
    for row in reversed(above):
        if not ((joined := joined_row(row, line)) and joined[1]):
            break
        line = joined[0]
    statements = []
    for clause in clauses(line)[0]:
        statements.append(said := statement(clause, setting))
        setting = said.setting
        if said.defines and not setting.vocabulary.meaning(said.defines.label or said.defines.op):
            setting = setting.defining(said.defines, said.members[0])
    return in_one_line(statements)


def statement(clause: Clause, setting: Setting) -> Statement:
    """Its setting has any letters that it brings in."""
    if re.search(r"(?:^| )(?:int[\d_]\w*|int|∫|sum_t|sum _ \{ t)(?: |$)", text_of(clause.pieces)):
        raise OutOfReach("integrals and sums over rounds are beyond it")
    try:
        setting = letters.with_letters_of(clause.condition, setting)
        said = _with_its_letters(clause, setting)
    except Unchecked as error:
        raise OutOfReach(str(error)) from None
    if clause.joint and not (said.signs or said.is_claim or said.defines or said.law or said.label):
        raise InputError(f"{clause.joint} joins two claims; for “at least”, write >=")
    return said


def _with_its_letters(clause: Clause, setting: Setting) -> Statement:
    try:
        said = _statement(clause, setting)
        approach = _approach(clause.approach, setting) if clause.approach else None
        condition = read_pieces(clause.condition, setting.vocabulary) if clause.condition else None
    except UnknownWord as unknown:
        start = naming.DEFINITION.match(text := text_of(clause.pieces))
        in_a_function = bool(start and start["parameters"]) and f" {unknown.word} (" not in text
        lettered = letters.with_implied_letter(unknown.word, setting, in_a_function=in_a_function)
        if not lettered:
            raise InputError(naming.about_the_unknown(unknown.word, setting)) from None
        said = _with_its_letters(clause, lettered)
        implied = letters.stated_range(lettered.symbols[unknown.word])
        return replace(said, condition=said.condition or implied)
    mentioned = {word for member in said.members for word in member.names}
    provisos = (proviso for word, proviso in setting.provisos.items() if word in mentioned)
    condition = condition or next(provisos, None)
    if not (condition or said.defines or said.introduces or said.clause.takes or clause.takes):
        condition = letters.narrow_range(mentioned, setting)
    takes = clause.takes or said.clause.takes
    return replace(
        said, clause=replace(clause, takes=takes), approach=approach, condition=condition
    )


def definition(text: str, setting: Setting) -> tuple[Tree, Tree]:
    """An author's `v = σ²/n`: the name or function, and its value. It may fix a symbol."""
    pieces = scan(f"let {text}")
    try:
        if start := naming.DEFINITION.match(text_of(pieces)):
            said = _definition(start, pieces[len(start[0].split()) :], setting)
            if said.defines and not said.signs:
                return said.defines, said.members[0]
    except UnknownWord as unknown:
        raise InputError(naming.about_the_unknown(unknown.word, setting)) from None
    raise InputError("give a name or a function, and a formula")


def claim(tree: Tree, setting: Setting) -> Statement:
    if tree.op not in (*_LINKS, "chain"):
        return Statement(setting, (tree,))
    return Statement(setting, tree.args, tuple((tree.label or tree.op).split()))


def _statement(clause: Clause, setting: Setting) -> Statement:
    pieces = clause.pieces
    text, vocabulary = text_of(pieces), letters.with_bound_letters(pieces, setting)
    by_let = bool(re.match("(?i:let|define|where) ", text))

    def after(start: re.Match[str]) -> Pieces:
        return pieces[len(start[0].split()) :]

    if label := re.match("(Bias|Var|MSE|Variance|Risk) = ", text):
        said, word = _chain(after(label), setting, vocabulary), _LABELS.get(label[1], label[1])
        rule = setting.vocabulary.rule
        if subject := setting.labelled(word) or (rule and Tree(word, name(rule))):
            return replace(said, members=(subject, *said.members), signs=("=", *said.signs))
        return replace(said, label=word)
    if len(sides := split_at(pieces[by_let:], "~")) == 2:
        return _distribution(sides[0], sides[1], setting)
    if (best := _BEST_PLACE.match(text)) and best["of"] in setting.functions:
        over = setting.functions[best["of"]][0][0]
        if all(vocabulary.meaning(word) == over for word in best.group("over", "at") if word):
            said = _chain(after(best), setting, vocabulary)
            members, signs = (name(over), *said.members), ("=", *said.signs)
            return Statement(setting, members, signs, best_of=(best["seek"], best["of"]))
    start = naming.DEFINITION.match(text)
    is_a_gloss = start and start["let"] == "where " and start["name"] in setting.declared
    if (
        start
        and not (is_a_gloss or naming.is_a_symbol(start, setting))
        and (by_let or naming.is_new(start, text, setting))
    ):
        return _definition(start, after(start), setting)
    if by_let or clause.takes:
        lettered = letters.with_letters_of(
            pieces[by_let:], setting, afresh=text[:3].lower() == "let"
        )
        said = _chain(pieces[by_let:], lettered, lettered.vocabulary)
        if by_let and not said.is_claim:
            raise InputError("a definition looks like: let v = sigma^2/n")
        is_chosen = not text.startswith("where") or not said.members[0].names & setting.laws.keys()
        is_random = said.members[0].op == "name" and said.members[0].label in vocabulary.random
        is_chosen = (
            is_chosen and not is_a_gloss and not (by_let and is_random and "=" in said.signs)
        )
        return replace(said, clause=Clause(takes=is_chosen), introduces=lettered is not setting)
    if pieces and pieces[0].text in _LINKS:
        said = _chain(pieces[1:], setting, vocabulary)
        return replace(said, signs=(pieces[0].text, *said.signs))
    return _chain(pieces, setting, vocabulary)


def _chain(pieces: Pieces, setting: Setting, vocabulary: Vocabulary) -> Statement:
    if best := re.match("arg ?(?=min|max)", text_of(pieces)):
        extreme = replace(pieces[0], text=pieces[0].text[3:])
        said = _chain(pieces[1:] if " " in best[0] else (extreme, *pieces[1:]), setting, vocabulary)
        if said.members[0].op not in ("sup", "inf") or {*said.signs} != {"="}:
            raise InputError("write a best value as in: argmin_x (…) = …")
        return replace(said, members=(Tree("arg", said.members[0]), *said.members[1:]))
    try:
        return claim(read_pieces(pieces, vocabulary), setting)
    except Ambiguous as doubt:
        tree = read_pieces(pieces, replace(vocabulary, by_custom=True))
        return replace(claim(tree, setting), doubt=str(doubt))


def _distribution(subject: Pieces, law: Pieces, setting: Setting) -> Statement:
    vocabulary = setting.vocabulary
    if law and (family := _LAWS.get(law[0].text.lower())):
        count = 1 if family == "Bernoulli" else 2
        with_law = replace(vocabulary, functions={**vocabulary.functions, family: count})
        named = read_pieces((Piece(Kind.NAME, family), *law[1:]), with_law)
        if named.op == family:
            if re.fullmatch(r"X_?1 , (?:X_?2 , )?… , X_n", text_of(subject)):
                subject = scan("X_i")
            # As the argument of a function, it may be conditional.
            called = read_pieces((*scan("abs["), *subject, *scan("]")), vocabulary)
            return Statement(setting, called.args, law=named)
    raise InputError("write a distribution as N(mean, variance), Beta(a, b) or Binomial(n, p)")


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


def _definition(start: re.Match[str], value: Pieces, setting: Setting) -> Statement:
    word, vocabulary = spelled_alike(start["name"]), setting.vocabulary
    word = "Z" if vocabulary.meaning(word) == "Z" and not start["let"] else word
    typed = start["parameters"].split(" , ") if start["parameters"] else []
    parameters = [
        word if word in vocabulary.functions else naming.parameter_named(word, vocabulary)
        for word in typed
    ]
    for new in (word, *parameters):
        naming.check_name(new, setting)
    if setting.definitions.keys() & parameters or len({*parameters}) < len(parameters):
        raise InputError("a function's arguments must be different, and free to vary")
    inner = letters.with_bound_letters(value, setting)
    inner = replace(inner, symbols=(*inner.symbols, *parameters))
    defined = Tree(word, *map(name, parameters)) if parameters else name(word)
    said = replace(_chain(value, setting, inner), defines=defined, by_let=bool(start["let"]))
    if word == names.RISK and word in setting.declared and not said.by_let and parameters[1:]:
        naming.check_is_the_risk(parameters, said.members[0], setting)
    is_the_risk = word == names.RISK and word in setting.declared and not said.by_let
    if is_the_risk and (risk := setting.labelled("MSE")) and {*parameters} <= {*setting.symbols}:
        return replace(said, members=(risk, *said.members), signs=("=", *said.signs))
    return said
