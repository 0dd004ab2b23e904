"""What is done to both sides, between two inequalities that say the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from regretlab.checker.closed_form import closed_form
from regretlab.checker.conditions import inequalities
from regretlab.checker.findings import Unchecked
from regretlab.checker.reasons.facts import Facts, Kind, facts
from regretlab.checker.reasons.floats import Ratios
from regretlab.checker.settings import Setting
from regretlab.checker.shapes import factors, terms, tidied
from regretlab.errors import InputError
from regretlab.notation.effort import budget
from regretlab.notation.tree import TWO, ZERO, Tree, name

_Sides = tuple[Tree, ...]


@lru_cache(maxsize=4096)
def moves_between(first: Tree, second: Tree, unknown: str, setting: Setting) -> Facts | None:
    """Return the fewest that are seen to do it, or None. Both have their names written out."""
    try:
        with budget(), np.errstate(all="ignore"):
            pairs = product(*([x.args for x in inequalities(side)] for side in (first, second)))
            ways = [way for pair in pairs for way in _Move(unknown, setting).ways(*pair)]
    except (Unchecked, InputError):
        return None
    return min(ways, key=len, default=None)


@dataclass(frozen=True)
class _Move:
    unknown: str
    setting: Setting

    def ways(self, first: _Sides, second: _Sides) -> Iterator[Facts]:
        if not all(self.unknown in sides[0].names | sides[1].names for sides in (first, second)):
            return
        for pair in product(self._by_factor(first), self._by_factor(second)):
            if (used := self._direct(*pair)) is not None:
                yield used if used or pair == (first, second) else facts(Kind.CANCELLING)
        if self._is_a_collected_quadratic(first):
            yield facts(Kind.FACTORS)

    def _by_factor(self, sides: _Sides) -> list[_Sides]:
        """Against 0, a product can be compared by any factor that is written."""
        whole = [side for side in sides if side != ZERO]
        written = factors(whole[0]) if len(whole) == 1 else []
        own = [(x, ZERO) for x in written if self.unknown in x.names and len(written) > 1]
        return [sides, *own]

    def _direct(self, first: _Sides, second: _Sides) -> Facts | None:
        a, b, c, d = (closed_form(side, self.setting) for side in (*first, *second))
        ratios = Ratios(self.setting.space(a, b, c, d, name(self.unknown)), self.unknown)
        if any(ratios.equal(a, x) and ratios.equal(b, y) for x, y in ((c, d), (d, c))):
            return facts()
        before, after = b - a, d - c
        is_numeric = ratios.is_constant(after, before)
        is_scaled = ratios.equal(a * d, b * c) or ratios.equal(a * c, b * d)
        # Anything times 0 is 0, so a side that is 0 cannot show what the factor is.
        if is_scaled and (is_numeric or not any(ratios.equal(x, ZERO) for x in (a, b))):
            return facts(Kind.SCALING if ratios.is_free(after, before) else Kind.CANCELLING)
        if ratios.is_free(after, before):
            return facts(Kind.MOVING) if is_numeric else facts(Kind.MOVING, Kind.SCALING)
        logs = [Tree("ln", Tree("abs", Tree("/", y, x))) for x, y in ((a, b), (c, d))]
        for plain, logged in (after, logs[0]), (before, logs[1]):
            if ratios.is_constant(plain, logged):
                return facts(Kind.LOGARITHM)
            if ratios.is_free(plain, logged):
                return facts(Kind.LOGARITHM, Kind.SCALING)
        return facts(Kind.ROOT) if ratios.is_constant(*logs) else None

    def _is_a_collected_quadratic(self, sides: _Sides) -> bool:
        """Whether it is written as ax² + bx + c against 0, so that its roots can be read off."""
        if ZERO not in sides:
            return False
        unknown, whole = name(self.unknown), tidied(sides[0] + sides[1])
        written = (x for _, term in terms(whole) for x in factors(term))
        powers = [factor for factor in written if self.unknown in factor.names]
        return len(powers) == 2 and {*powers} == {unknown, Tree("^", unknown, TWO)}
