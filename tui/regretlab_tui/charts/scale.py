"""An axis fitted to its data: limits that are finite and apart, and ticks at round numbers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import assert_never

import numpy as np
from numpy.typing import ArrayLike

from regretlab.arrays import Floats
from regretlab_tui.charts.plot import Axis, Band, Bars, Dots, Guide, Layer, Line, Plot

Ticks = dict[float, str]

_HUGE = 1e300  # sums and differences of values this size are still finite
_TINY = 1e-290
_FAR = 1e6  # in axis lengths: far enough to leave a line's visible slope as it was
_MARGIN = 0.04
_ROUNDEST = (1, 2, 5)
# Less round steps must show the data this much larger to be chosen.
_STEP_DIGITS = {_ROUNDEST: 1.0, (1.5, 2.5, 3, 4, 6, 8): 1.2}


@dataclass(frozen=True)
class Scale:
    """`low` and `high` are base-10 logarithms on a log axis."""

    axis: Axis
    low: float
    high: float
    step: float | None = None
    """The distance between ticks, once that is settled."""

    @classmethod
    def fit(cls, axis: Axis, data: list[ArrayLike]) -> "Scale":
        given = [math.nan if limit is None else limit for limit in (axis.low, axis.high)]
        given_low, given_high = _transform(given, axis.log).tolist()
        followed = data if math.isnan(given_low + given_high) else []
        values = np.concatenate([[], *(_transform(part, axis.log) for part in followed)])
        values = values[~np.isnan(values)]
        low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 1.0)
        margin = _MARGIN * (high - low)
        low = low - margin if math.isnan(given_low) else given_low
        high = high + margin if math.isnan(given_high) else given_high
        if high - low <= max(1e-9 * abs(low), 1e-9 if axis.log else _TINY):
            room = max(abs(low) / 10, 1)
            low, high = (low - room if math.isnan(given_low) else low), low + room
        return cls(axis, low, high)

    def snapped_to(self, *, rows: int) -> "Scale":
        """Widened just enough that ticks fall in the middle of evenly spaced rows."""
        if self.axis.log or self.axis.names is not None or rows < 3:
            return self
        closest = 1 if rows < 6 else max(rows // 8, 2)
        options = []
        for spacing in range(closest, max(min(rows // 2, 3 * closest), closest) + 1):
            for digits, handicap in _STEP_DIGITS.items():
                about = (self.high - self.low) * spacing / rows
                for step in _steps(about, whole=self.axis.whole, digits=digits):
                    row = step / spacing
                    low = (math.floor(self.low / row + 0.5) - 0.5) * row
                    if low + rows * row >= self.high:
                        snapped = Scale(self.axis, low, low + rows * row, step)
                        options.append((row * handicap, snapped))
                        break
        return min(options, key=lambda option: option[0])[1]

    def stretched_to(self, *, columns: int, most_ticks: int) -> "Scale":
        places = _round_numbers(self.low, self.high, most_ticks, whole=self.axis.whole)
        if not self.axis.stretches or len(places) < 2:
            return self
        step = places[1] - places[0]
        column = step / max(math.floor(step * (columns - 1) / (self.high - self.low)), 1)
        return Scale(self.axis, self.low - column / 2, self.low + (columns - 0.5) * column, step)

    def unit(self, values: ArrayLike) -> Floats:
        """0 at the low limit, 1 at the high one, and NaN for what cannot be drawn."""
        span = self.high - self.low
        reach = min(_FAR * span, 4 * _HUGE)
        offsets: Floats = np.clip(_transform(values, self.axis.log) - self.low, -reach, reach)
        return offsets / span

    def ticks(self, most: int) -> Ticks:
        """Labels by unit position, for one tick at least, and about `most` at most."""
        most = max(most, 2)
        if self.axis.names is not None:
            named = zip(self.unit(range(len(self.axis.names))), self.axis.names, strict=True)
            return {float(unit): name for unit, name in named if 0 <= unit <= 1}
        if self.axis.log and math.floor(self.high) - math.ceil(self.low) >= 1:
            places = _round_numbers(self.low, self.high, most, whole=True)
            labels = [f"{10**p:g}" if -3 <= p <= 4 else f"1e{p:.0f}" for p in places]
        elif self.axis.log:
            low, high = (10 ** min(max(limit, -290), 300) for limit in (self.low, self.high))
            values = [v for v in _round_numbers(low, high, most, whole=self.axis.whole) if v > 0]
            places, labels = [math.log10(value) for value in values], _labels(values)
        elif self.step:
            places = _multiples(self.step, self.low, self.high)
            labels = _labels(places)
        else:
            places = _round_numbers(self.low, self.high, most, whole=self.axis.whole)
            labels = _labels(places)
        if not places:
            middle = (self.low + self.high) / 2
            places = [middle]
            labels = _labels([float(f"{10 ** min(middle, 300) if self.axis.log else middle:.3g}")])
        units = [min(max((place - self.low) / (self.high - self.low), 0), 1) for place in places]
        return {unit: label.replace("-", "−") for unit, label in zip(units, labels, strict=True)}


def extents(plot: Plot) -> tuple[list[ArrayLike], list[ArrayLike]]:
    """The data that each axis must hold."""
    each = list(map(_extent, plot.layers))
    return [part for x, _ in each for part in x], [part for _, y in each for part in y]


def _extent(layer: Layer) -> tuple[list[ArrayLike], list[ArrayLike]]:
    match layer:
        case Band():
            return [layer.x], [layer.low, layer.high]
        case Bars(own_scale=True):
            return [layer.x], []
        case Guide():
            return [] if layer.x is None else [layer.x], [] if layer.y is None else [layer.y]
        case Line() | Bars() | Dots():
            return [layer.x], [layer.y]
        case _:
            assert_never(layer)


def _transform(values: ArrayLike, log: bool) -> Floats:
    floats = np.asarray(values, dtype=float).ravel()
    drawable = np.isfinite(floats) & (floats > 0 if log else True)
    kept = np.where(drawable, np.clip(floats, -_HUGE, _HUGE), np.nan)
    return np.log10(kept) if log else kept


def _round_numbers(low: float, high: float, most: int, *, whole: bool) -> list[float]:
    """Multiples of the least round step that gives no more than `most`."""
    if high <= low:
        return []
    options = (_multiples(step, low, high) for step in _steps((high - low) / most, whole=whole))
    return next(option for option in options if len(option) <= most)


def _steps(about: float, *, whole: bool, digits: Sequence[float] = _ROUNDEST) -> Iterator[float]:
    """The digits × 10ᵏ, rising from just below `about`."""
    least = math.floor(math.log10(about))
    steps = (10.0**k * digit for k in count(max(least, 0) if whole else least) for digit in digits)
    return (step for step in steps if not (whole and step % 1))


def _multiples(step: float, low: float, high: float) -> list[float]:
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [multiple * step for multiple in range(first, last + 1)]


def _labels(values: list[float]) -> list[str]:
    labels = [f"{value:.11g}" for value in values]
    if any("e" in label or len(label) > 7 for label in labels):
        return [_scientific(value) if value else "0" for value in values]
    places = max((len(label.partition(".")[2]) for label in labels), default=0)
    return [f"{value:.{places}f}" if value else "0" for value in values]


def _scientific(value: float) -> str:
    digits, _, power = f"{value:.10e}".partition("e")
    return f"{digits.rstrip('0').rstrip('.')}e{int(power)}"
