"""The step that asks for a formula, which is tried against the answer at many points."""

import math
from functools import lru_cache
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from regretlab.arrays import Floats
from regretlab.errors import InputError, located
from regretlab.labs.scope import Expression, Scope
from regretlab.labs.steps.base import StepResult, Verdict
from regretlab.labs.steps.near_miss import near_miss
from regretlab.labs.steps.prompts import Blank
from regretlab.labs.steps.typed import Typed
from regretlab.labs.variant import Variant, check_name
from regretlab.labs.work import Attempt
from regretlab.notation.formula import Formula, vocabulary_of
from regretlab.notation.intervals import Evaluation, apart
from regretlab.notation.reader import right_hand_side
from regretlab.notation.spelling import leniently, unambiguous
from regretlab.notation.tree import Tree
from regretlab.notation.writer import symbol
from regretlab.randomness import stable_stream
from regretlab.store.toml_files import Words

_Symbols = tuple[tuple[str, tuple[float, float] | str], ...]
_TRIAL_POINTS, _PRECISE_POINTS = 24, 2
_SIX_DIGITS, _NEARLY = 1e-6, 0.01
_ROUNDED = "Very close, but a constant seems rounded. Give it exactly, as in sqrt(2) or 1/3."


class Algebra(Typed, frozen=True, kw_only=True, tag="formula"):
    FAIR_MISSES: ClassVar[int] = 3
    answer: Words
    symbols: Annotated[dict[str, tuple[float, float] | str], Meta(min_length=1, max_length=12)]
    """Each has a range to be tried in, or is a formula in those before it."""

    def mark(self, variant: Variant, attempt: Attempt) -> Verdict:
        typed = self._read(leniently(attempt.text) if attempt.lenient else attempt.text)
        same, symbols = _loosely_same if attempt.lenient else _same, tuple(self.symbols.items())
        verdict = self._verdict(variant.scope, lambda one: same(typed, self._own(one), symbols))
        if verdict == Verdict(False) and typed.tree.decimal_digits > 1:
            values = (one(_trial_points(symbols)) for one in (typed, self._own(self.answer)))
            if np.allclose(next(values), next(values), rtol=_NEARLY, atol=0):
                return Verdict(False, _ROUNDED)
        return verdict

    def advice(self, variant: Variant, attempt: Attempt) -> str:
        typed = self._read(leniently(attempt.text) if attempt.lenient else attempt.text)
        points = _trial_points(tuple(self.symbols.items()))

        def values(tree: Tree) -> Floats:
            return np.broadcast_to(typed.evaluate(tree, points), _TRIAL_POINTS)

        return near_miss(typed.tree, self._own(self.answer).tree, points, values)

    def solution(self, variant: Variant) -> Attempt:
        return Attempt(text=unambiguous(self.answer))

    def prompt(self, variant: Variant, result: StepResult) -> Blank:
        names = (
            word if symbol(word) == word else f"{word} ({symbol(word)})" for word in self.symbols
        )
        guide = f"Use {', '.join(names)}. Any equivalent form will do."
        return Blank(result.last.text, guide, self.echo)

    def echo(self, text: str) -> str:
        return str(self._read(text))

    def give_away(self, variant: Variant) -> str:
        return f"The answer is {unambiguous(self.answer)}"

    def check(self, variant: Variant) -> None:
        def finite(expression: Expression) -> Formula:
            if not np.isfinite((formula := self._own(expression))(points)).all():
                raise InputError("it has no value at some settings of the symbols")
            return formula

        super().check(variant)
        points = _trial_points(symbols := tuple(self.symbols.items()))
        self._check_apart(finite, lambda one, other: _same(one, other, symbols))

    def _read(self, text: str) -> Formula:
        if not text.strip():
            raise InputError("a formula is needed, and nothing was typed")
        names = tuple(self.symbols)
        return _formula(right_hand_side(text, vocabulary_of(names)), names)

    def _own(self, expression: Expression) -> Formula:
        return _formula(unambiguous(str(expression)), tuple(self.symbols))


_formula = lru_cache(maxsize=1024)(Formula)


def _loosely_same(one: Formula, other: Formula, symbols: _Symbols) -> bool:
    ours, theirs = (formula(_trial_points(symbols)) for formula in (one, other))
    least = 1e-12 * np.abs(np.nan_to_num(theirs)).max()
    return bool(np.allclose(ours, theirs, rtol=_SIX_DIGITS, atol=least))


@lru_cache(maxsize=4096)
def _same(one: Formula, other: Formula, symbols: _Symbols) -> bool:
    """Exactly, unless one of them has a constant that is given to six digits or more."""
    if one.tree == other.tree:
        return True
    ours, theirs = (formula(_trial_points(symbols)) for formula in (one, other))
    if max(one.tree.decimal_digits, other.tree.decimal_digits) >= 6:
        return bool(np.allclose(theirs, ours, rtol=_SIX_DIGITS, atol=0))
    if not _loosely_same(one, other, symbols):
        return False
    # Floats cannot tell 2^n from 2^n − 1, so points where they disagree most get more digits.
    with np.errstate(all="ignore"):
        gaps = np.broadcast_to(np.nan_to_num(abs(ours / theirs - 1), nan=0), _TRIAL_POINTS)
        picked = np.argsort(-gaps, kind="stable")[:_PRECISE_POINTS]
        free = {
            word: _trial_points(symbols)[word][picked]
            for word, given in symbols
            if not isinstance(given, str)
        }
        precise = Evaluation(free, digits=400)
        return not apart(*(precise(_written_out(f.tree, symbols)) for f in (one, other))).any()


def _written_out(tree: Tree, symbols: _Symbols) -> Tree:
    for place, (word, given) in reversed(list(enumerate(symbols))):
        if isinstance(given, str):
            earlier = tuple(other for other, _ in symbols[:place])
            tree = tree.given({word: _formula(unambiguous(given), earlier).tree})
    return tree


@lru_cache(maxsize=256)
def _trial_points(symbols: _Symbols) -> dict[str, Floats]:
    """Random settings of the symbols, always the same ones."""
    stream, points = stable_stream(0), dict[str, Floats]()
    for word, given in symbols:
        with located(f"symbols.{word}"):
            check_name(word, Scope().plus(dict.fromkeys(points, 0)))
            if isinstance(given, str):
                points[word] = Formula(unambiguous(given), list(points))(points)
            elif given[0] < given[1] and math.isfinite(given[1] - given[0]):
                points[word] = stream.uniform(*given, _TRIAL_POINTS)
            else:
                raise InputError("give a lower end, then a higher one")
    return points
