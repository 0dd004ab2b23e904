"""Typed formulas, evaluated over arrays without running any code."""

import math
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regretlab.errors import InputError, quoted
from regretlab.notation.reader import check_length, read, written
from regretlab.notation.tree import ORDERS, Tree, links
from regretlab.notation.vocabulary import ARITHMETIC, Malformed, UnknownWord, Vocabulary

_Function = Callable[..., Any]
Functions = Mapping[str, tuple[_Function, int]]
"""Each function, and how many arguments it takes."""

_CONSTANTS = {"pi": math.pi, "e": math.e}
_ARITY = ARITHMETIC | {"tanh": 1, "sign": 1, "min": 2, "max": 2, "clip": 3, "where": 3}
_OPERATIONS: dict[str, _Function] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "neg": np.negative,
    "sqrt": np.sqrt,
    "cbrt": np.cbrt,
    "exp": np.exp,
    "ln": np.log,
    "abs": np.abs,
    "tanh": np.tanh,
    "sign": np.sign,
    "min": np.minimum,
    "max": np.maximum,
    "clip": np.clip,
    "Phi": np.vectorize(lambda z: math.erfc(-z / math.sqrt(2)) / 2, otypes=[float]),
    "where": lambda test, yes, no: np.where(np.isnan(test), test, np.where(test, yes, no)),
    # A comparison gives 0 or 1, and NaN if either side is undefined.
    "<": lambda a, b: np.heaviside(b - a, 0),
    "<=": lambda a, b: np.heaviside(b - a, 1),
    ">": lambda a, b: np.heaviside(a - b, 0),
    ">=": lambda a, b: np.heaviside(a - b, 1),
}
RESERVED = {*_CONSTANTS, *map(str.lower, _ARITY), "log", "if", "else", "and", "or"} - {"cbrt"}
_CHOOSERS = {"min", "max", "clip", *ORDERS}
_OTHER_NAMES = {
    **dict.fromkeys(("ceil", "ceiling", "roundup"), "round_up"),
    **dict.fromkeys(("floor", "trunc", "int"), "-round_up(-x)"),
    **dict.fromkeys(("pnorm", "cdf", "normcdf", "erf"), "Phi"),
    **dict.fromkeys(("qnorm", "ppf", "norminv", "probit"), "phi_inverse"),
    **dict.fromkeys(("ifelse", "iif"), "where"),
    "clamp": "clip",
    "sgn": "sign",
}
NUMBERS = Vocabulary()


def constant(text: str) -> float:
    """The finite value of an expression such as `1/2²` or `2√2`."""
    tree = read(text, NUMBERS)
    if not tree.ops <= {"number", "name", "neg", "sign", *"+-*/^", *ARITHMETIC}:
        raise Malformed("it is a statement")
    try:
        with np.errstate(all="raise", under="ignore"):
            return float(_value(tree, _CONSTANTS, _OPERATIONS))
    except FloatingPointError as error:
        cause = "is too large" if "overflow" in str(error) else "has no finite, real value"
        raise InputError(f"it {cause}") from None


@lru_cache(maxsize=256)
def vocabulary_of(variables: tuple[str, ...], more: tuple[tuple[str, int], ...] = ()) -> Vocabulary:
    taken = set(map(str.lower, variables))
    functions = {word: count for word, count in _ARITY.items() if word not in taken}
    return Vocabulary(variables, functions | dict(more), {"xbar": "x"})


class Formula:
    """An expression in named variables. Where it has no value, it gives NaN or infinity."""

    def __init__(
        self, text: str, variables: Collection[str], more: Functions | None = None
    ) -> None:
        """`more` adds to the functions that it may call."""
        check_length(text)
        self.text, more = text, more or {}
        self._operations = _OPERATIONS | {word: call for word, (call, _) in more.items()}
        counts = tuple((word, count) for word, (_, count) in more.items())
        self._vocabulary = vocabulary_of(tuple(variables), counts)
        try:
            self._read = read(text, self._vocabulary)
            self.tree = self._read.rebuilt(self._as_arithmetic)
        except UnknownWord as unknown:
            allowed, word = ", ".join([*variables, *_ARITY]), quoted(unknown.word)
            near = _nearest(unknown.word, text, variables, [*_ARITY, *more])
            offer = f" (did you mean {near}?)" if near else ""
            raise InputError(f"a formula cannot use {word}{offer}; it has {allowed}") from None
        except Malformed as why:
            raise InputError(f"the formula {quoted(text)} is malformed: {why}") from None
        self.variables = self.tree.names & set(variables)
        """Those that it uses."""

    def _as_arithmetic(self, part: Tree) -> Tree:
        if part.op == "chain" and len(part.args) == 3:
            return Tree("min", *map(self._as_arithmetic, links(part)))
        if part.op in ("and", "or"):
            truths = (Tree("abs", Tree("sign", arg)) for arg in part.args)
            return Tree("min" if part.op == "and" else "max", *truths)
        if part.args and part.op not in self._operations:
            raise Malformed(f"it cannot hold {part.label or part.op}")
        return part

    def __call__(self, values: Mapping[str, ArrayLike]) -> Any:
        return self._evaluate(values, self._operations)

    def evaluate(self, tree: Tree, values: Mapping[str, ArrayLike]) -> Any:
        """Another tree, in the same words."""
        with np.errstate(all="ignore"):
            return _value(tree, {**_CONSTANTS, **values}, self._operations)

    def __str__(self) -> str:
        """As it was read."""
        return written(self._read, self._vocabulary)

    def turning_values(self, values: Mapping[str, ArrayLike]) -> list[Any]:
        """Inner quantities, one of which changes sign wherever the formula jumps or bends."""
        turns: list[Any] = []

        def watched(function: _Function, chooses: bool) -> _Function:
            def call(first: Any, *rest: Any) -> Any:
                turns.extend([first - other for other in rest] if chooses else [first, *rest])
                return function(first, *rest)

            return call

        turning = _OPERATIONS.keys() - {"+", "-", "*", "neg"}
        watchers = {op: watched(_OPERATIONS[op], op in _CHOOSERS) for op in turning}
        self._evaluate(values, _OPERATIONS | watchers)
        return turns

    def is_affine_in(self, variables: Collection[str]) -> bool:
        """Whether its form alone shows it to be a constant plus multiples of these."""
        return _degree(self.tree, variables) <= 1

    def _evaluate(
        self, values: Mapping[str, ArrayLike], operations: Mapping[str, _Function]
    ) -> Any:
        with np.errstate(all="ignore"):
            return _value(self.tree, {**_CONSTANTS, **values}, operations)


def _nearest(word: str, text: str, variables: Collection[str], functions: list[str]) -> str:
    known = functions if f"{word}(" in text else [*functions, *variables]
    if (usual := _OTHER_NAMES.get(word.lower(), "")) and usual.strip("-").split("(")[0] in known:
        return usual
    return "".join(get_close_matches(word.lower(), known, n=1, cutoff=0.7))


def _value(tree: Tree, values: Mapping[str, Any], operations: Mapping[str, _Function]) -> Any:
    known: dict[Tree, Any] = {}  # the middle of a < b < c appears twice

    def of(part: Tree) -> Any:
        if not part.args:
            return values[part.label] if part.op == "name" else float(part.label)
        if part not in known:
            known[part] = operations[part.op](*map(of, part.args))
        return known[part]

    return of(tree)


def _degree(tree: Tree, variables: Collection[str]) -> float:
    if tree.names.isdisjoint(variables):
        return 0
    degrees = [_degree(arg, variables) for arg in tree.args]
    if tree.op in ("name", "neg", "+", "-"):
        return max(degrees, default=1)
    if tree.op == "*" or (tree.op == "/" and not degrees[1]):
        return sum(degrees)
    return math.inf
