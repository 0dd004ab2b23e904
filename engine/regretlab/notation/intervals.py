"""A tree's value as an interval that rounding cannot have escaped (Moore, 1966).

The same rules run on arrays of floats, and on mpmath's numbers for the close calls.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regretlab.arrays import Floats
from regretlab.errors import InputError
from regretlab.notation.effort import spend
from regretlab.notation.tree import ONE, ORDERS, Tree

Interval = NDArray[Any]
"""Row 0 is the lower end at each point, and row 1 the upper. NaN is unknown."""
Mask = NDArray[np.bool_]
Points = Mapping[str, Floats]
_OUTWARD = np.array([[-1], [1]])
_LEAST_OUTWARD = _OUTWARD * 1e-290
_MODEST = 1e12
_HIGHEST_PLAIN_POWER = 40
# Of each operation, against an addition.
_COSTS = {"*": 2, "/": 4, "^": 3, "Phi": 5}
_COSTS |= dict.fromkeys(("exp", "ln", "tanh", "cbrt", "floor", "ceil", *ORDERS), 3)


@dataclass(frozen=True)
class _Numbers:
    of: Callable[[Any], Any]
    """From a numeral, or from floats, each taken as the decimal that it prints as."""
    rounding: Any
    flat_beyond: float
    """An exponential this far out may be lost beside another term."""
    constants: Mapping[str, Any]
    functions: Mapping[str, Callable[..., Any]]


@cache
def _floats() -> _Numbers:
    from scipy.special import ndtr

    functions: dict[str, Callable[..., Any]]
    functions = {"sqrt": np.sqrt, "cbrt": np.cbrt, "exp": np.exp, "ln": np.log, "tanh": np.tanh}
    functions |= {"floor": np.floor, "ceil": np.ceil, "sign": np.sign, "Phi": ndtr}
    functions |= {"inverse": np.reciprocal, "ln1p": np.log1p}
    return _Numbers(np.float64, 5e-16, 12, {"pi": np.pi, "e": np.e}, functions)


@cache
def _precise(digits: int) -> _Numbers:
    from mpmath import mp

    context = mp.clone()  # its own, since threads share it
    context.dps = digits

    def each(function: Callable[[Any], Any], largest: float | None = None) -> Any:
        """Beyond `largest` the result's exponent alone would fill the memory."""

        def guarded(x: Any) -> Any:
            too_large = context.isnan(x) or (largest and abs(x) > largest)
            return context.nan if too_large else function(context.mpf(x))

        return np.frompyfunc(guarded, 1, 1)

    def rising_from_0(function: Callable[[Any], Any], largest: float) -> Any:
        """Beyond `largest` it is known only to lie between its value there and its limit."""

        def both_ends(x: Interval) -> Interval:
            below, above = x < -largest, x > largest
            values: Interval = each(function)(np.select([below, above], [-largest, largest], x))
            values[0, below[0]], values[1, above[1]] = context.zero, function(context.inf)
            return values

        return both_ends

    functions = {"sqrt": each(context.sqrt), "ln": each(context.ln), "sign": each(context.sign)}
    functions |= {"floor": each(context.floor), "ceil": each(context.ceil)}
    functions["tanh"] = each(context.tanh, 1e40)
    functions |= {"exp": rising_from_0(context.exp, 1e40), "Phi": rising_from_0(context.ncdf, 1e20)}
    functions["ln1p"] = each(lambda x: context.log1p(x) if x > -1 else context.nan)
    functions["cbrt"] = each(lambda x: context.sign(x) * context.cbrt(abs(x)))
    functions["inverse"] = each(lambda x: 1 / x if x else context.nan)
    of = np.frompyfunc(lambda x: context.mpf(str(x)), 1, 1)
    constants = {"pi": +context.pi, "e": +context.e}
    return _Numbers(of, context.mpf(10) ** (2 - digits), digits / 2, constants, functions)


@cache
def _outward(digits: int | None, times: int) -> Interval:
    numbers = _precise(digits) if digits else _floats()
    return np.array([[-times * numbers.rounding], [times * numbers.rounding]])


def precisely(values: Floats, digits: int) -> NDArray[Any]:
    """As numbers whose sums keep so many digits."""
    precise: NDArray[Any] = _precise(digits).of(values)
    return precise


class Evaluation:
    """Of trees at some points: in floats, or to so many `digits`. Call it under `np.errstate`.

    A comparison or a floor can hang on a difference that is within rounding. At a point of modest
    size that is guessed to be a tie, and elsewhere the result spans both answers.
    """

    def __init__(self, points: Points, digits: int | None = None, *, guess: bool = True) -> None:
        self._may_guess, self._digits = guess, digits
        self._points, self._numbers = points, _precise(digits) if digits else _floats()
        self._known: dict[Tree, Interval] = {}
        self.count = max(map(len, points.values()), default=1)
        self._steps = 25 + self.count * (18 + digits / 40 if digits else 0.015)
        self._steps_in_a_tail = (digits or 0) ** 2 / 8
        self.guessed: Mask = np.zeros(self.count, bool)
        self._exponents: list[Interval] = []

    @property
    def saturated(self) -> Mask:
        """Where an exponential or Φ is so far out that it may be lost beside another term."""
        far_out = (abs(x[0]) > self._numbers.flat_beyond for x in self._exponents)
        return reduce(np.logical_or, far_out, np.zeros(self.count, bool))

    def is_zero(self, x: Interval) -> Mask:
        """Where it is 0 within rounding, and nothing small is likely to be hiding there."""
        narrow: Mask = _has_zero(x) & (x[1] - x[0] < self._numbers.rounding**0.5)
        if not narrow.any():
            return narrow
        sizes = [abs(values) for values in self._points.values()]
        modest = [(size == 0) | ((size > 1 / _MODEST) & (size < _MODEST)) for size in sizes]
        return reduce(np.logical_and, modest, narrow & ~self.saturated)

    def __call__(self, tree: Tree) -> Interval:
        value = self._of(tree)
        return value if value.shape[1] == self.count else np.broadcast_to(value, (2, self.count))

    def _of(self, tree: Tree) -> Interval:
        if (value := self._known.get(tree)) is None:
            spend(self._steps * _COSTS.get(tree.op, 1))
            value = self._known[tree] = self._computed(tree)
        return value

    def _computed(self, tree: Tree) -> Interval:
        numbers = self._numbers
        if tree.op == "number":
            value = np.full((2, 1), numbers.of(tree.label))
            return value if tree.whole is not None else self._wider(value)
        if tree.op == "name":
            given = self._points.get(tree.label)
            if given is None and tree.label not in numbers.constants:
                raise InputError(f"it rests on {tree.label}, which has no range in this line")
            return self._wider(
                numbers.constants[tree.label] if given is None else numbers.of(given)
            )
        if tree.op == "^":
            return self._power(*tree.args)
        if tree.op == "ln":
            return self._sharpened(self._apply("ln", self._of(tree.args[0])), tree.args[0])
        return self._apply(tree.op, *map(self._of, tree.args))

    def _wider(self, ends: Any, times: int = 1) -> Interval:
        wider: Interval = ends + abs(ends) * _outward(self._digits, times)
        return wider if self._digits else wider + _LEAST_OUTWARD

    def _apply(self, op: str, x: Interval, *more: Interval) -> Interval:
        match op, more:
            case "+", [y]:
                return self._wider(x + y)
            case "-", [y]:
                return self._wider(x - y[::-1])
            case "neg", []:
                return -x[::-1]
            case "*", [y] if (x[0] > 0).all() and (y[0] > 0).all():
                return self._wider(x * y)
            case "*", [y]:
                corners = np.concatenate([x * y, x * y[::-1]])
                return self._wider(self._unless(_unknown(corners), _hull(corners)))
            case "/", [y]:
                return self._apply("*", x, self._inverse(y))
            case "abs", []:
                return self._unless(
                    _unknown(x), np.where(_has_zero(x), [[0], [1]], 1) * _hull(abs(x))
                )
            case "min" | "max", _:
                pick = np.minimum if op == "min" else np.maximum
                unknown = reduce(np.logical_or, map(_unknown, (x, *more)))
                return self._unless(unknown, reduce(pick, more, x))
            case "clip", [low, high]:
                return self._apply("min", self._apply("max", x, low), high)
            case "Ind", []:
                return x
            case "roughly", []:
                return np.asarray(x + _OUTWARD * abs(x) * 1e-12)
            case "where", [yes, no]:
                chosen = np.where((x[0] > 0) | (x[1] < 0), yes, no)
                return self._unless(_unknown(x) | (_has_zero(x) & (x[1] - x[0] > 0.5)), chosen)
            case "<" | "<=" | ">" | ">=", [y]:
                return self._is_positive(self._apply("-", *((x, y) if ">" in op else (y, x))), op)
        return self._rising(op, x)

    def _is_positive(self, lead: Interval, sign: str) -> Interval:
        surely, perhaps = lead[0] > 0, lead[1] >= 0
        tie = self._guess(lead)
        ends = np.where(tie, "=" in sign, [surely, perhaps])
        return self._unless(np.asarray((lead != lead).any(axis=0)), self._numbers.of(ends * 1.0))

    def _guess(self, x: Interval) -> Mask:
        tie = self.is_zero(x) & self._may_guess
        self.guessed = self.guessed | tie
        return tie

    def _rising(self, op: str, x: Interval) -> Interval:
        function = self._numbers.functions[op]
        if op in ("exp", "Phi", "tanh"):
            self._exponents.append(x * x / 2 if op == "Phi" else x)
        if op == "Phi" and self._steps_in_a_tail:  # many digits are slowest this far out
            spend(
                self._steps_in_a_tail * np.where((abs(x[0]) > 5) & (abs(x[0]) < 80), 1, 0.1).sum()
            )
        if op in ("sqrt", "ln"):
            unknown = _unknown(x) | (x[1] < 0 if op == "sqrt" else x[0] <= 0)
            x = self._unless(unknown, np.maximum(x, 0))
        if op in ("floor", "ceil"):
            nearest = function(x)[1 if op == "floor" else 0]
            x = np.where(self._guess(x - nearest), nearest, x)
        # The tail of the CDF in floats is good to 13 digits.
        return self._wider(function(x), 2000 if op == "Phi" else 2)

    def _inverse(self, x: Interval) -> Interval:
        return self._wider(self._numbers.functions["inverse"](self._unless(_has_zero(x), x[::-1])))

    def _sharpened(self, log: Interval, of: Tree) -> Interval:
        """The logarithm of 1 + x keeps a tiny x, which the sum itself has lost."""
        if of.op not in ("+", "-") or of.args[0] != ONE:
            return log
        x = self._of(of.args[1]) if of.op == "+" else -self._of(of.args[1])[::-1]
        is_small = (abs(x) < 0.5).all(axis=0)
        return np.where(
            is_small, self._wider(self._numbers.functions["ln1p"](x * is_small), 2), log
        )

    def _power(self, raised: Tree, exponent: Tree) -> Interval:
        if exponent.op == "neg":
            return self._inverse(self._power(raised, exponent.args[0]))
        base = self._of(raised)
        if (whole := exponent.whole) is not None and whole <= _HIGHEST_PLAIN_POWER:
            return self._wider((base if whole % 2 else self._apply("abs", base)) ** whole, 2)
        spend(5 * self._steps)
        power, size = self._of(exponent), self._apply("abs", base)
        zero, negative = _has_zero(base), base[1] < 0
        log = self._wider(self._numbers.functions["ln"](np.where(zero, 1, size)), 2)
        result = self._rising("exp", self._apply("*", self._sharpened(log, raised), power))
        if zero.any():
            is_one = _has_zero(power) & (power[1] - power[0] < 1e-9)
            reach = np.where(power[0] > 0.99, size[1] ** 0.99, size[1] ** 0.25)
            near_zero = np.where(is_one, 1, _OUTWARD * reach)
            unknown = (size[1] > 1e-9) | (~is_one & (power[0] < 0.25))
            result = np.where(zero, self._unless(unknown, near_zero), result)
        if negative.any():
            floor = self._numbers.functions["floor"]
            nearest = floor(power[1])
            odd = negative & (floor(nearest / 2) * 2 != nearest)
            unclear = negative & ~((nearest >= power[0]) & (power[1] - power[0] < 0.5))
            result = self._unless(unclear, np.where(odd, -result[::-1], result))
        return result

    def _unless(self, unknown: Mask, x: Interval) -> Interval:
        return np.where(unknown, self._numbers.of("nan"), x) if unknown.any() else x


def _unknown(x: Interval) -> Mask:
    """Floats carry a NaN along by themselves, but mpmath's is lost in a minimum."""
    return np.asarray((x != x).any(axis=0) if x.dtype == object else False)


def _has_zero(x: Interval) -> Mask:
    mask: Mask = (x[0] <= 0) & (x[1] >= 0)
    return mask


def _hull(values: Interval) -> Interval:
    return np.array([values.min(axis=0), values.max(axis=0)])


def apart(one: Interval, other: Interval) -> Mask:
    mask: Mask = (one[0] > other[1]) | (one[1] < other[0])
    return mask
