"""A limit on the work that one line may cost. It counts steps, so every machine agrees."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

from regretlab.errors import InputError

# A step is about a microsecond on a laptop.
MOST_STEPS = 700_000
_Given = ParamSpec("_Given")
_Result = TypeVar("_Result")


class TooLarge(InputError):
    def __init__(self) -> None:
        super().__init__("written out in full it is too large; split it into shorter steps")


@dataclass
class _Meter:
    spent: float = 0


_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


def spend(steps: float) -> None:
    """Raises TooLarge once a budget is used up. Outside a budget it does nothing."""
    if meter := _meter.get():
        meter.spent += steps
        if meter.spent > MOST_STEPS:
            raise TooLarge


@contextmanager
def budget() -> Iterator[_Meter]:
    """Within another budget, it shares that one."""
    token = _meter.set(meter := _meter.get() or _Meter())
    try:
        yield meter
        spend(0)  # in case the work within caught TooLarge and went on
    finally:
        _meter.reset(token)


@contextmanager
def unmetered() -> Iterator[None]:
    """For work that is done once for many lines, and so is no line's own."""
    token = _meter.set(None)
    try:
        yield
    finally:
        _meter.reset(token)


def remembered(function: Callable[_Given, _Result]) -> Callable[_Given, _Result]:
    """A cache that charges for a hit what the work cost, so that no verdict depends on it."""

    @lru_cache(maxsize=2048)
    def with_cost(*args: Hashable) -> tuple[_Result, float]:
        with budget() as meter:
            before = meter.spent
            result = function(*args)  # type: ignore[arg-type, call-arg]
        cost, meter.spent = meter.spent - before, before
        return result, cost

    @wraps(function)
    def call(*args: _Given.args, **_: _Given.kwargs) -> _Result:
        result, cost = with_cost(*args)
        spend(cost)
        return result

    return call
