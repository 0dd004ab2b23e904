"""The one reader of typed mathematics: flags, fields, labs, rules and proofs all use it."""

import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from regretlab.errors import Ambiguous, InputError, quoted
from regretlab.notation import products
from regretlab.notation.effort import remembered
from regretlab.notation.phrases import CLOSING, OPENING, ends_an_operand
from regretlab.notation.products import Factor, negated
from regretlab.notation.scanner import Kind, Piece, in_ascii, scan
from regretlab.notation.tree import INFINITY, ONE, ORDERS, ZERO, Tree, name, number, related
from regretlab.notation.vocabulary import CONSTANTS, Malformed, Vocabulary
from regretlab.notation.words import tokens
from regretlab.notation.writer import spelled_out

if TYPE_CHECKING:
    from lark import Lark

MAX_LENGTH = 200
_RELATION = r"(?:[=≈≤≥~]|[<>:~]=|\\(?:[lg]eq?|approx)\b)"
_LABEL = re.compile(
    rf"[\s$]*(?P<label>[^-+/=≈≤≥<>:~\d\s][^-+/=≈≤≥<>:~]{{0,39}}?)?\s*(?P<sign>{_RELATION})"
)
_QUANTITY = re.compile(r"(?:R|E|P|Pr|Var|Bias|MSE)(?:bb|cal)?(?:_\w+)?")
_BINDERS = {"∂": "slope", "⊤": "sup", "⊥": "inf"}
_SIDES = {"↦": (), "↘": (ONE,), "↗": (-ONE,), "↔": (ZERO,)}


def check_length(text: str, limit: int = MAX_LENGTH) -> None:
    if len(text) > limit:
        raise InputError(f"{quoted(text)} is longer than the limit of {limit} characters")


def read(text: str, vocabulary: Vocabulary) -> Tree:
    """Raises InputError, which may be an UnknownWord or Malformed."""
    return read_pieces(scan(text), vocabulary)


@remembered
def read_pieces(pieces: tuple[Piece, ...], vocabulary: Vocabulary) -> Tree:
    from lark import UnexpectedInput

    words = tokens(pieces, vocabulary)
    try:
        return _Builder(vocabulary).built(_parser().parse(" ".join(words)))
    except UnexpectedInput:
        raise Malformed(_what_is_wrong(words)) from None


def written(tree: Tree, vocabulary: Vocabulary) -> str:
    """As a book would have it, or with every product marked if that would read differently."""
    close = spelled_out(tree)
    if own := sorted(tree.names - {*vocabulary.symbols, *CONSTANTS}):  # as a function's x is
        vocabulary = replace(vocabulary, symbols=(*vocabulary.symbols, *own))
    try:
        return close if read(close, vocabulary) == tree else spelled_out(tree, marked=True)
    except InputError:
        return spelled_out(tree, marked=True)


def right_hand_side(text: str, vocabulary: Vocabulary) -> str:
    """An answer without the `n =`, `n ≥` or `≈` that a person may put before it."""
    if named := _after_a_named_quantity(text):
        return named
    if not (start := _LABEL.match(text)):
        return text
    is_bound = in_ascii(start["sign"]) in ("<=", ">=")
    if is_bound and not _is_new_name(scan(start["label"] or ""), vocabulary):
        return text
    return text[start.end() :]


def _after_a_named_quantity(text: str) -> str:
    """What follows `R(μ̂_α, μ) =` or `E[R_T] ≤`."""
    for sign in re.finditer(_RELATION, text[:MAX_LENGTH]):
        label = [piece.text for piece in scan(text[: sign.start()])]
        depths = [*accumulate((word in OPENING) - (word in CLOSING) for word in label)]
        if depths and not depths[-1]:
            is_one_call = re.fullmatch(r"0{1,3}1+0", "".join(str(min(x, 1)) for x in depths))
            return text[sign.end() :] if is_one_call and _QUANTITY.fullmatch(label[0]) else ""
    return ""


def _is_new_name(label: tuple[Piece, ...], vocabulary: Vocabulary) -> bool:
    is_name = len(label) == 1 and label[0].kind in (Kind.RUN, Kind.NAME)
    return is_name and not vocabulary.split(label[0].text)


def _what_is_wrong(words: list[str]) -> str:
    if not words:
        return "nothing was typed"
    if unclosed := sum((word in OPENING) - (word in CLOSING) for word in words):
        return "a bracket is not closed" if unclosed > 0 else "a bracket is closed but not opened"
    if words.count("⟨") != words.count("⟩") or "|" in words:
        return "a | has no partner"
    if "if" in words and "else" not in words:
        return "write a condition first, as in x < 1 => x^2 < x"
    if "," in words and not any(word.startswith("#") for word in words):
        return "a comma joins nothing here; write: and"
    if not ends_an_operand(words[-1]):
        return f"something must follow the {words[-1].lstrip('$#∑')}"
    return "its signs and brackets do not fit together"


@cache
def _parser() -> "Lark":
    from lark import Lark  # late, since it takes as long as the rest of start-up

    grammar = (files("regretlab.notation") / "grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", lexer="basic")


class _Builder:
    """One method for each rule of the grammar."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def built(self, parsed: Any) -> Tree:
        values: dict[int, Any] = {}
        for rule in parsed.iter_subtrees():  # from the leaves up, and with no recursion
            parts = (str(x) if isinstance(x, str) else values[id(x)] for x in rule.children)
            values[id(rule)] = getattr(self, rule.data)(*parts)
        tree: Tree = values[id(parsed)]
        return tree

    def where(self, yes: Tree, test: Tree, no: Tree) -> Tree:
        return Tree("where", test, yes, no)

    def either(self, *parts: Tree) -> Tree:
        return Tree("or", *parts)

    def both(self, *parts: Tree) -> Tree:
        return Tree("and", *parts)

    def chain(self, *parts: Any) -> Tree:
        if "≠" in parts[1::2]:
            if len(parts) > 3:
                raise Malformed("≠ stands between two quantities, and not in a chain")
            return Tree(">", Tree("abs", parts[0] - parts[2]), ZERO)
        return related(parts[::2], parts[1::2])

    def within(self, subject: Tree, opening: str, low: Tree, high: Tree, closing: str) -> Tree:
        if opening == "{" or closing == "}":
            raise Malformed("an interval has round or square brackets")
        signs = "<=" if opening == "[" else "<", "<=" if closing == "]" else "<"
        if (low == -INFINITY) == (high == INFINITY):
            return related((low, subject, high), signs)
        return Tree(signs[0], low, subject) if high == INFINITY else Tree(signs[1], subject, high)

    def sum(self, negations: int, first: list[Factor], *rest: Any) -> Tree:
        total = negated(products.multiplied(first, self._vocabulary), negations)
        ends = [first[-1]]
        for sign, more, factors in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            term = products.multiplied(factors, self._vocabulary)
            for last in ends:
                products.check_supremum_ends(last, term)
            total, ends = Tree(sign, total, negated(term, more)), [*ends, factors[-1]]
        return total

    def signs(self, *signs: str) -> int:
        return signs.count("-")

    def last_factor(self, calls: tuple[str, ...], factor: Factor) -> list[Factor]:
        return [replace(factor, calls=calls)]

    def factors(
        self, calls: tuple[str, ...], factor: Factor, joint: tuple[str, int], rest: list[Factor]
    ) -> list[Factor]:
        following = replace(rest[0], joint=joint[0], negations=joint[1])
        return [replace(factor, calls=calls), following, *rest[1:]]

    def bound(
        self, calls: tuple[str, ...], head: Tree, negations: int, factors: list[Factor]
    ) -> list[Factor]:
        factors = [replace(factors[0], negations=negations), *factors[1:]]
        return self.last_factor(calls, products.bound(head, factors, self._vocabulary))

    def joint(self, sign: str = "", negations: int = 0) -> tuple[str, int]:
        return sign, negations

    def calls(self, *words: str) -> tuple[str, ...]:
        return tuple(self._function(word, 1) for word in words)

    def binder(self, sign: str, *over: Any) -> Tree:
        if not over:
            word, _, index = sign.partition("_") if sign.startswith("∑sum") else (sign, "", "")
            return Tree(self._function(word, 1), label=index)
        span = name(over[0][1:]) if len(over) == 1 else over[1]
        if sign in _SIDES:
            if span.op != "→" or span.args[0].op != "name":
                raise Malformed("write a limit as in lim_{n -> inf}")
            return Tree("lim", span.args[1], *_SIDES[sign], label=span.args[0].label)
        if span.op == "name":
            return Tree(_BINDERS[sign], label=span.label)
        sides = span.args[1:2] if len(span.args) == 3 else span.args
        is_range = len(span.args) < 4 and {*(span.label or span.op).split()} <= {*ORDERS}
        for variable in (side for side in sides if is_range and side.op == "name"):
            return Tree(_BINDERS[sign], span, label=variable.label)
        raise Malformed("write a range as in sup_{x > 0} or sup_{x in [0, 1]}")

    def power(self, base: Factor, negations: int, exponent: Factor) -> Factor:
        return Factor(products.raised(base, negated(exponent.tree, negations), self._vocabulary))

    def numeral(self, text: str) -> Factor:
        return Factor(number(text))

    def percent(self, text: str) -> Factor:
        return Factor(Tree("/", number(text), number(100)))

    def name(self, word: str) -> Factor:
        return Factor(name(word[1:]))

    def bracketed(self, opening: str, inner: Tree, _: str) -> Factor:
        return Factor(inner, opening)

    def absolute(self, inner: Tree) -> Factor:
        return Factor(Tree("abs", inner))

    def square_root(self, under: Factor) -> Factor:
        return Factor(Tree("sqrt", under.tree))

    def root(self, index: Factor, under: Factor) -> Factor:
        x, order, power = under.tree, index.tree.whole or 0, Tree("/", ONE, index.tree)
        if order in (2, 3):
            return Factor(Tree("sqrt" if order == 2 else "cbrt", x))
        if order % 2 and x.op != "number":  # a negative number has an odd root, but no such power
            return Factor(Tree("*", Tree("sign", x), Tree("^", Tree("abs", x), power)))
        return Factor(Tree("^", x, power))

    def fraction(self, above: Factor, below: Factor) -> Factor:
        return Factor(Tree("/", above.tree, below.tree))

    def primes(self, *primes: str) -> str:
        return "".join(primes)

    def call(self, word: str, primes: str, opening: str, *rest: Any) -> Factor:
        if primes and word[1:] not in self._vocabulary.defined:
            raise InputError("a prime differentiates only a function that has been defined")
        arguments = rest[:-1]
        tree = Tree(self._function(word, len(arguments)), *arguments, label=primes)
        return Factor(tree, opening, is_call=True)

    def conditional(self, word: str, primes: str, _: str, x: Tree, given: Tree, __: str) -> Factor:
        return self.call(word, primes, "[", Tree("|", x, given), "]")

    def _function(self, token: str, arguments: int) -> str:
        needed = self._vocabulary.functions[word := token[1:]]
        if (word, needed, arguments) == ("R", 2, 1):
            raise Ambiguous("write R(rule, mu) for a risk, or Rmax(rule) for a maximum risk")
        if arguments != needed and not 0 < -needed <= arguments:
            count = "1 argument" if needed == 1 else f"{abs(needed)} arguments"
            raise InputError(f"{word} takes {count}{' or more' if needed < 0 else ''}")
        return word
