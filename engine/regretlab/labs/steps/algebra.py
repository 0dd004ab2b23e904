"""The step that asks for a formula, which is tried against the answer at many points."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from regretlab.arrays import Floats
from regretlab.errors import InputError, located
from regretlab.labs.scope import Expression, Scope, as_the_author_means
from regretlab.labs.steps.base import Advice, Off, StepResult, Verdict
from regretlab.labs.steps.prompts import Blank
from regretlab.labs.steps.typed import Typed
from regretlab.labs.variant import Variant, check_name
from regretlab.labs.work import Attempt
from regretlab.notation.formula import Formula, vocabulary_of
from regretlab.notation.intervals import Evaluation, apart
from regretlab.notation.reader import right_hand_side
from regretlab.notation.tree import Tree, number
from regretlab.notation.writer import symbol
from regretlab.randomness import stable_stream
from regretlab.store.toml_files import Words

_Symbols = tuple[tuple[str, tuple[float, float] | str], ...]
_TRIAL_POINTS, _PRECISE_POINTS = 24, 2
_SIX_DIGITS, _NEARLY = 1e-6, 0.01
_POWERS, _FACTORS = (2, 0.5, -1, 0, 3, -2, -0.5), (2, 0.5, 4, 0.25, -1)
_MOST_PARTS = 80


class Algebra(Typed, frozen=True, kw_only=True, tag="formula"):
    FAIR_MISSES: ClassVar[int] = 3
    SHOWN: ClassVar[tuple[str, ...]] = ("symbols",)
    answer: Words = ""
    symbols: Annotated[dict[str, tuple[float, float] | str], Meta(min_length=1, max_length=12)]
    """Each has a range to be tried in, or is a formula in those before it."""

    def mark(self, variant: Variant, attempt: Attempt) -> Verdict:
        typed = self._read(attempt.text)
        symbols, right = tuple(self.symbols.items()), self._own(self.answer)
        verdict = self._verdict(variant.scope, lambda own: _same(typed, self._own(own), symbols))
        if not (verdict.right or verdict.slip) and typed.tree.decimal_digits > 1:
            points = _trial_points(symbols)
            if np.allclose(typed(points), right(points), rtol=_NEARLY, atol=0):
                return Verdict(False, advice=Advice(Off.ROUNDED_CONSTANT))
        return verdict

    def check_is_readable(self, variant: Variant, attempt: Attempt) -> None:
        self._read(attempt.text)

    def advice(self, variant: Variant, attempt: Attempt) -> Advice | None:
        points = _trial_points(tuple(self.symbols.items()))
        return _near_miss(self._read(attempt.text), self._own(self.answer).tree, points)

    def solution(self, variant: Variant) -> Attempt:
        return Attempt(text=as_the_author_means(self.answer))

    def prompt(self, variant: Variant, result: StepResult) -> Blank:
        aliases = {word for word, meaning in self.symbols.items() if meaning in self.symbols}
        symbols = {word: symbol(word) for word in self.symbols if word not in aliases}
        names = (word if sign == word else f"{word} ({sign})" for word, sign in symbols.items())
        guide = f"Use {', '.join(names)}. Any equivalent form will do."
        return Blank(result.last.text, guide, self.echo)

    def echo(self, text: str) -> str:
        return str(self._read(text))

    def give_away(self, variant: Variant) -> str:
        return f"The answer is {as_the_author_means(self.answer)}"

    def faults(self, variant: Variant) -> Iterator[str]:
        def finite(expression: Expression) -> Formula:
            if not np.isfinite((formula := self._own(expression))(points)).all():
                raise InputError("it has no value at some settings of the symbols")
            return formula

        yield from super().faults(variant)
        points = _trial_points(symbols := tuple(self.symbols.items()))
        yield from self._key_faults(finite, partial(_same, symbols=symbols))

    def _read(self, text: str) -> Formula:
        if not text.strip():
            raise InputError("a formula is needed, and nothing was typed")
        names = tuple(self.symbols)
        return _formula(right_hand_side(text, vocabulary_of(names)), names)

    def _own(self, expression: Expression) -> Formula:
        return _formula(as_the_author_means(str(expression)), tuple(self.symbols))


_formula = lru_cache(maxsize=1024)(Formula)


@lru_cache(maxsize=4096)
def _same(first: Formula, second: Formula, symbols: _Symbols) -> bool:
    """They must agree exactly, unless either has a constant that is given to six digits or more."""
    if first.tree == second.tree:
        return True
    points = _trial_points(symbols)
    ours, theirs = first(points), second(points)
    if max(first.tree.decimal_digits, second.tree.decimal_digits) >= 6:
        return bool(np.allclose(theirs, ours, rtol=_SIX_DIGITS, atol=0))
    if not np.allclose(ours, theirs, _SIX_DIGITS, 1e-12 * np.abs(np.nan_to_num(theirs)).max()):
        return False
    # Floats cannot tell 2^n from 2^n − 1, so points where they disagree most get more digits.
    with np.errstate(all="ignore"):
        gaps = np.broadcast_to(np.nan_to_num(abs(ours / theirs - 1), nan=0), _TRIAL_POINTS)
        picked = np.argsort(-gaps, kind="stable")[:_PRECISE_POINTS]
        free = {word: points[word][picked] for word, given in symbols if isinstance(given, tuple)}
        precise = Evaluation(free, digits=400)
        return not apart(*(precise(_written_out(f.tree, symbols)) for f in (first, second))).any()


def _written_out(tree: Tree, symbols: _Symbols) -> Tree:
    for place, (word, given) in reversed(list(enumerate(symbols))):
        if isinstance(given, str):
            earlier = tuple(other for other, _ in symbols[:place])
            tree = tree.given({word: _formula(as_the_author_means(given), earlier).tree})
    return tree


@lru_cache(maxsize=256)
def _trial_points(symbols: _Symbols) -> dict[str, Floats]:
    """Random settings of the symbols, always the same ones."""
    stream, points = stable_stream(0), dict[str, Floats]()
    for word, given in symbols:
        with located(f"symbols.{word}"):
            check_name(word, Scope().plus(dict.fromkeys(points, 0)))
            if isinstance(given, str):
                points[word] = Formula(as_the_author_means(given), list(points))(points)
            elif given[0] < given[1] and math.isfinite(given[1] - given[0]):
                points[word] = stream.uniform(*given, _TRIAL_POINTS)
            else:
                raise InputError("give a lower end, then a higher one")
    return points


def _near_miss(typed: Formula, answer: Tree, points: Mapping[str, Floats]) -> Advice | None:
    """Where to look in a formula that is off by a factor or a power. It never says by which."""

    def values(tree: Tree) -> Floats:
        return np.broadcast_to(typed.evaluate(tree, points), _TRIAL_POINTS)

    ours, theirs = values(answer), values(typed.tree)
    if not np.isfinite(theirs).all():
        return None
    with np.errstate(all="ignore"):
        ratio = theirs / ours
        if _level(ratio):
            return Advice(Off.SIGN if np.allclose(ratio, -1) else Off.FACTOR)
        for word, at in points.items():
            power = np.log(abs(ratio[1] / ratio[0])) / np.log(abs(at[1] / at[0]))
            if _level(abs(ratio) / abs(at) ** power):
                return Advice(Off.POWER, symbol(word))
    for tree, target in ((typed.tree, ours), (answer, theirs)):
        for word, fault, changed in _one_change(tree) if tree.size <= _MOST_PARTS else ():
            if word in points and np.allclose(values(changed), target, rtol=1e-7, atol=0):
                return Advice(fault, symbol(word))
    return None


def _level(values: Floats) -> bool:
    return bool(np.isfinite(values[0]) and values[0] and np.allclose(values, values[0], 1e-7, 0))


def _one_change(tree: Tree) -> Iterator[tuple[str, Off, Tree]]:
    """A symbol, what is changed about it in one place, and the tree that results."""
    if tree.op == "name":
        yield from ((tree.label, Off.ONE_POWER, Tree("^", tree, number(k))) for k in _POWERS)
    if len(tree.names) == 1:
        (word,) = tree.names
        yield from ((word, Off.ONE_FACTOR, number(k) * tree) for k in _FACTORS)
    for place, arg in enumerate(tree.args):
        for word, fault, changed in _one_change(arg):
            args = (*tree.args[:place], changed, *tree.args[place + 1 :])
            yield word, fault, Tree(tree.op, *args, label=tree.label)
