"""The two sides' values at a counterexample, as they are shown."""

from typing import Any

from regretlab.checker.findings import Point
from regretlab.checker.shapes import without_common_terms
from regretlab.checker.space import as_points
from regretlab.checker.zeros import DIGITS, MORE_DIGITS
from regretlab.notation.intervals import Evaluation, Interval
from regretlab.notation.tree import Tree


def values_at(point: Point, left: Tree, right: Tree, least: int = DIGITS) -> tuple[str, str]:
    """With the fewest digits that tell them apart. If it would take many, with the difference."""
    from mpmath import nstr

    def shown(value: Any, digits: int) -> str:
        text: str = nstr(value, digits, min_fixed=-5, max_fixed=max(digits, 7) + 1)
        return text.replace(".0e", "e").removesuffix(".0").replace("e+", "e").replace("-", "−")

    ours, theirs = without_common_terms(left, right)
    for precision in (least, MORE_DIGITS):
        evaluation = Evaluation(as_points(point), precision)
        first, second, gap = (_middle(evaluation(tree)) for tree in (left, right, theirs - ours))
        if gap:
            break
    for digits in range(3, 13):
        if shown(first, digits) != shown(second, digits):
            return shown(first, digits), shown(second, digits)
    return shown(first, 4), f"{shown(abs(gap), 2)} {'more' if gap > 0 else 'less'}"


def _middle(interval: Interval) -> Any:
    low, high = interval[:, 0]
    return 0 * low if low <= 0 <= high else (low + high) / 2
