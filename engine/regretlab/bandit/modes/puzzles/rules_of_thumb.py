"""Cheap rules for answering a puzzle, and how far ahead of a coin each of them is in a run."""

from collections.abc import Sequence

import numpy as np

from regretlab.bandit.modes.puzzles.solution import arms_of
from regretlab.store.revision import Position

_LOOK_IF_CLOSE_EXTRA = 15  # its weight beyond another rule's, since players find it first


def _say_look(position: Position) -> list[bool]:
    """Whether each rule of thumb would pull the arm with fewer cards. "Look if close" is first."""
    rarer, favourite = sorted(arms_of(position), key=lambda arm: arm.pulls)
    assert rarer.mean is not None
    assert favourite.mean is not None
    to_beat = favourite.expected
    gap, raw_gap = to_beat - rarer.expected, favourite.mean - rarer.mean
    return [
        gap <= 0.1 and position.left > 4,
        rarer.interval[1] > favourite.interval[1],  # the hill that reaches further
        *(gap <= most for most in (0.04, 0.06, 0.08, 0.1, 0.12, 0.14, 0.16)),
        *(raw_gap <= most for most in (0.1, 0.2, 0.4)),
        *(to_beat <= most for most in (0.35, 0.5, 0.65)),
        *(rarer.pulls <= most for most in (1, 2, 3)),
        *(favourite.pulls > least for least in (8, 12, 16)),
        *(position.left > least for least in (3, 6, 12, 18, 24, 32)),
        *(position.sigma > least for least in (0.25, 0.5)),
    ]


class Scoreboard:
    """Each rule's right answers less its wrong ones. Below zero, its opposite is ahead."""

    def __init__(self) -> None:
        # Every rule has some truth in it. Without this head start, it would win the first few.
        self._leads = np.ones(1)

    def deal_fairest(self, candidates: Sequence[Position], look: bool) -> Position:
        """Choose, and count, the one that leaves the rules most nearly level.

        `look` is the answer to all of them. The fourth power goes after the longest leads first.
        """
        advice = np.array([_say_look(position) for position in candidates])
        leads = self._leads + np.where(advice == look, 1, -1)
        imbalance = (leads**4).sum(axis=1) + _LOOK_IF_CLOSE_EXTRA * leads[:, 0] ** 4
        fairest = int(imbalance.argmin())
        self._leads = leads[fairest]
        return candidates[fairest]
