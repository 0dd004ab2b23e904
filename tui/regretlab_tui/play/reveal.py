"""Timing: cards fall in a stay; in the reveal they turn, the true means drop, and curves follow."""

import math
from dataclasses import dataclass

_PAUSE, _A_CARD, _ALL_CARDS, _DROP, _CURVES = 0.35, 0.35, 1.5, 0.6, 0.4  # seconds
_A_FALLING_CARD, _ALL_FALLING = 0.06, 1.0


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


def rounds_fallen(seconds: float, rounds: int) -> int:
    """How many of the cards that a stay took are on the table by now. The first is at once."""
    return 1 + int(seconds / min(_A_FALLING_CARD, _ALL_FALLING / max(rounds, 1)))
