"""Named numbers, and the formulas and text that are worked out from them."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar, cast

from regretlab.errors import InputError, quoted
from regretlab.labs.functions import FUNCTIONS, whole
from regretlab.notation.formula import Formula
from regretlab.notation.printing import figure
from regretlab.notation.tree import Tree, number
from regretlab.notation.writer import spelled_out

Expression = float | str
"""A number, or a formula."""

_Value = TypeVar("_Value")
_BRACES = re.compile(r"\{\{|}}|\{([^{}]*)}|[{}]")


@dataclass(frozen=True)
class Scope:
    """Names are in lower case, since formulas ignore case."""

    numbers: Mapping[str, float] = field(default_factory=dict)
    quantities: Mapping[str, Callable[[], float]] = field(default_factory=dict)
    """These are worked out only if they are used."""

    def plus(self, numbers: Mapping[str, float]) -> "Scope":
        return Scope({**self.numbers, **{name.lower(): x for name, x in numbers.items()}})

    def value(self, expression: Expression) -> float:
        if isinstance(value := expression, str):
            formula = _formula(value, (*self.numbers, *self.quantities))
            needed = formula.variables - self.numbers.keys()
            known = {**self.numbers, **{name: self.quantities[name]() for name in needed}}
            value = _value(formula, tuple((name, known[name]) for name in formula.variables))
        if math.isnan(value):
            raise InputError(f"{quoted(str(expression))} has no value")
        return value

    def tree(self, expression: Expression) -> Tree:
        """Its tree, in which each call to the engine is replaced by its rough value."""
        if not isinstance(expression, str):
            return number(expression)

        def work_out(part: Tree) -> Tree:
            if part.op not in FUNCTIONS:
                return part
            return Tree("roughly", number(self.value(spelled_out(part, marked=True))))

        return _formula(expression, (*self.numbers, *self.quantities)).tree.rebuilt(work_out)

    def names_in(self, expression: Expression) -> frozenset[str]:
        return _formula(str(expression), (*self.numbers, *self.quantities)).variables

    def whole(self, expression: Expression) -> int:
        return whole(self.value(expression))

    def text(self, template: str) -> str:
        """Replace each {formula} by its value, as a person would write it."""
        return self._filled(template, _for_people)

    def parsed(self, parse: Callable[[str], _Value]) -> Callable[[str], _Value]:
        """A reader for the name of a rule, prior or policy, with each {formula} in full."""
        in_full = "{:.12g}".format
        return lambda template: cast(_Value, _parsed(parse, self._filled(template, in_full)))

    def _filled(self, template: str, write: Callable[[float], str]) -> str:
        def fill(braces: re.Match[str]) -> str:
            if braces[1] is not None:
                return write(self.value(braces[1]))
            if len(braces[0]) == 1:
                raise InputError(f"a {braces[0]} has no partner; write two of them to show one")
            return braces[0][0]

        return _BRACES.sub(fill, template)


def as_the_author_means(formula: str) -> str:
    """In a lab file, φ is Φ and · always multiplies. A student who types either is asked.

    A power is spelt ^, because a solution shows the formula in prose, where ** is bold.
    """
    return re.sub("[φϕ]", "Φ", formula).replace("·", "×").replace("**", "^")


def _for_people(value: float) -> str:
    """A whole number keeps every digit, with no comma, so that it can be typed back."""
    if value.is_integer() and abs(value) < 1e9:
        return f"{value:z.0f}".replace("-", "−")
    return figure(value)


@lru_cache(maxsize=1024)
def _parsed(parse: Callable[[str], object], text: str) -> object:
    return parse(text)


@lru_cache(maxsize=65536)  # students' numbers come from short lists
def _value(formula: Formula, values: tuple[tuple[str, float], ...]) -> float:
    return float(formula(dict(values)))


@lru_cache(maxsize=4096)
def _formula(text: str, names: tuple[str, ...]) -> Formula:
    return Formula(as_the_author_means(text), names, FUNCTIONS)
