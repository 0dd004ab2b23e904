"""The reveal's timing: the cards turn, the true means drop, and the true curves follow."""

import math
from dataclasses import dataclass

_PAUSE, _A_CARD, _ALL_CARDS, _DROP, _CURVES = 0.35, 0.35, 1.5, 0.6, 0.4  # seconds


@dataclass(frozen=True)
class Frame:
    turned: int
    fallen: float | None
    """How far the true means have dropped, once they are in sight."""
    true_curves: bool
    over: bool


def frame_at(seconds: float, cards: int) -> Frame:
    turning = min(cards * _A_CARD, _ALL_CARDS)
    since_turned = seconds - _PAUSE - turning
    if since_turned < 0:
        turned = max(math.ceil((seconds - _PAUSE) / (turning or 1) * cards), 0)
        return Frame(turned, None, true_curves=False, over=False)
    fallen = min(2 * since_turned / _DROP, 1)
    return Frame(cards, fallen, since_turned >= _DROP, since_turned >= _DROP + _CURVES)
