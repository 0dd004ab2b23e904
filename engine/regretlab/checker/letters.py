"""A person's own letters: the t of `for t > 0`, and the x of g(x) or of sup_x."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile

from regretlab.checker.clauses import Pieces, text_of
from regretlab.checker.closed_form import closed_condition, worked_out
from regretlab.checker.comparison import check_defined
from regretlab.checker.findings import Unchecked
from regretlab.checker.settings import Setting
from regretlab.checker.space import Symbol, within
from regretlab.checker.suppositions import ranged_by
from regretlab.errors import InputError
from regretlab.notation.reader import read_pieces
from regretlab.notation.spelling import GREEK
from regretlab.notation.tree import MIRRORED, ZERO, Tree, name, related
from regretlab.notation.vocabulary import CONSTANTS, Vocabulary
from regretlab.notation.writer import symbol

# The threshold of a tail bound, and the rate in Chernoff's method.
_POSITIVE_UNLESS_STATED = "t", "lambda"
_RANGE = re.compile(r"(?:^|(?<=and ))(?:\S+ <=? )?(\w+) (?:[<>]=?|∈|in) ")
_MOST_LETTERS = 6


def with_letters_of(condition: Pieces, setting: Setting, *, afresh: bool = False) -> Setting:
    """With each new letter to which the condition gives a range, or `afresh` each own letter."""
    again = setting.letters - setting.taken.keys() if afresh else frozenset()
    new = [x for x in _RANGE.findall(text_of(condition)) if x in again or _is_free(x, setting)]
    if not new:
        return setting
    vocabulary = replace(setting.vocabulary, symbols=(*setting.vocabulary.symbols, *new))
    for span in _conjuncts(read_pieces(condition, vocabulary)):
        if (word := ranged_by(span)) in new:
            new.remove(word)
            closed = span if "inf" in span.names else closed_condition(span, setting)
            setting = _with_letter(setting, within(Symbol(word), closed))
    return setting


def with_implied_letter(word: str, setting: Setting, *, in_a_function: bool) -> Setting | None:
    """A function's parameter is real, or positive if the function needs that.

    A new letter in a function's own formula, as the a of g(x) = ln x − ax², is positive.
    """
    bodies = [body for parameters, body in setting.functions.values() if word in parameters]
    is_positive = word in _POSITIVE_UNLESS_STATED or (in_a_function and not bodies)
    if not _is_free(word, setting) or not (bodies or is_positive):
        return None
    real = _with_letter(setting, Symbol(word))
    if not is_positive and all(_is_defined(body, real) for body in bodies):
        return real
    return _with_letter(setting, Symbol(word, ZERO))


def with_bound_letters(pieces: Pieces, setting: Setting) -> Vocabulary:
    """The vocabulary in which to read `sup_{x > 0} …`, whose x means nothing outside it."""
    bound = re.findall(r"\b(?:sup|inf|max|min|lim) _ \{ (?:\S+ <=? )?(\w+) ", text_of(pieces))
    new = [word for word in bound if _is_a_letter(word) and not setting.vocabulary.meaning(word)]
    vocabulary = setting.vocabulary
    return replace(vocabulary, symbols=(*vocabulary.symbols, *new)) if new else vocabulary


def stated_range(ranged: Symbol) -> Tree | None:
    (low, high), letter = ("<=" if closed else "<" for closed in ranged.closed), name(ranged.name)
    if ranged.low and ranged.high:
        return related((ranged.low, letter, ranged.high), (low, high))
    if ranged.high:
        return Tree(high, letter, ranged.high)
    return Tree(MIRRORED[low], letter, ranged.low) if ranged.low else None


def narrow_range(words: Collection[str], setting: Setting) -> Tree | None:
    """Of a letter among these that is neither real nor just positive, so that a line shows it."""
    for ranged in (setting.symbols[word] for word in sorted(setting.letters.intersection(words))):
        if (ranged.high or ranged.low not in (None, ZERO)) and ranged.name not in setting.taken:
            return stated_range(ranged)
    return None


def _is_a_letter(word: str) -> bool:
    return (word in GREEK or bool(re.fullmatch("[A-Za-z]", word))) and word not in CONSTANTS


def _is_free(word: str, setting: Setting) -> bool:
    """A z is not the random Z, and a t is not the horizon, once it is given a range."""
    meaning = setting.vocabulary.meaning(word)
    is_other_case = meaning != word and (word == "t" or meaning in {"Z", *setting.declared})
    return _is_a_letter(word) and (not meaning or is_other_case)


def _conjuncts(condition: Tree) -> list[Tree]:
    is_both = condition.op == "and"
    return [x for part in condition.args for x in _conjuncts(part)] if is_both else [condition]


def _with_letter(setting: Setting, ranged: Symbol) -> Setting:
    if len(setting.letters - {ranged.name}) == _MOST_LETTERS:
        raise InputError(f"a derivation may have {_MOST_LETTERS} letters of its own")
    earlier = takewhile(lambda word: word != ranged.name, setting.symbols)
    if ranged.needs - {*earlier, *CONSTANTS}:
        raise InputError(f"the range of {symbol(ranged.name)} may use only earlier symbols")
    lettered = setting.with_letter(ranged)
    if not lettered.space(name(ranged.name)).allows_some():
        raise InputError(f"no value of {symbol(ranged.name)} is in that range")
    return lettered


def _is_defined(body: Tree, setting: Setting) -> bool:
    try:
        value = worked_out(body, setting).value
    except Unchecked:
        return True
    return bool(setting.strangers_in(value)) or check_defined(setting.space(value), value).sound
