"""A limit on the work that one line may cost. It counts steps, so every machine agrees."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

from regretlab.errors import InputError

# A step is about a microsecond on a laptop.
MOST_STEPS = 700_000
_Given = ParamSpec("_Given")
_Result = TypeVar("_Result")
_Bill = dict[Hashable, float]
"""Some remembered calls, each with the steps that it took apart from the others."""


class TooLarge(InputError):
    def __init__(self) -> None:
        super().__init__("written out in full it is too large; split it into shorter steps")


@dataclass
class _Meter:
    spent: float = 0
    paid: _Bill = field(default_factory=dict)
    billed: float = 0
    """The part of what is spent that is in `paid`."""
    running: _Bill = field(default_factory=dict)
    """Of the remembered call that is under way."""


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
    """A cache that charges each line once for what the work cost, so no verdict depends on it."""

    @lru_cache(maxsize=2048)
    def with_its_bill(*args: Hashable) -> tuple[_Result, _Bill]:
        with budget() as meter:
            outer, meter.running = meter.running, {}
            before = meter.spent - meter.billed
            try:
                result = function(*args)  # type: ignore[arg-type, call-arg]
            finally:
                bill, meter.running = meter.running, outer
                outer |= bill
        bill[function, args] = meter.spent - meter.billed - before
        meter.spent = before + meter.billed
        return result, bill

    @wraps(function)
    def call(*args: _Given.args, **_: _Given.kwargs) -> _Result:
        result, bill = with_its_bill(*args)
        if meter := _meter.get():
            due = sum(steps for work, steps in bill.items() if work not in meter.paid)
            meter.paid |= bill
            meter.running |= bill
            meter.billed += due
            spend(due)
        return result

    return call
