"""One arm at the table: what it may pay, the cards that say so, and a place to click.

The two lie one above the other on the same scale, so that their hills can be compared by eye.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regretlab.bandit.view import COVERAGE, ArmView, View
from regretlab_tui.palette import MARKERS, Ink, Row
from regretlab_tui.play.widgets.beliefs import hill
from regretlab_tui.ui.painted import Showing, length, spread
from regretlab_tui.ui.phrases import counted, percent, signed

_LABELS, _CARD, _LEAST_HILL, _MOST_CARDS = 23, 8, 60, 6
_DOTS = "─·:⁝"
_PLAIN, _NEWEST = "╭─╮│╰╯", "┏━┓┃┗┛"


@dataclass(frozen=True)
class AtTheTable:
    seen: View
    truth: float | None = None
    fallen: float = 1
    """How much of the way down the truth has dropped."""

    @property
    def is_live(self) -> bool:
        return self.seen.played < self.seen.horizon


class ArmPanel(Showing[AtTheTable]):
    def __init__(self, number: int, pull: Callable[[int], object]) -> None:
        super().__init__(id=f"arm-{number}")
        self._number, self._pull = number, pull

    def show(self, value: AtTheTable | None) -> None:
        if value != self.value:  # the table is shown again when the estimate arrives
            super().show(value)

    def on_click(self) -> None:
        self._pull(self._number)

    def rows(self, now: AtTheTable, width: int, height: int) -> list[Row]:
        seen, arm = now.seen, now.seen.arm(self._number)
        is_newest = now.is_live and seen.arms[-1:] == (self._number,)
        places = min(max((width - _LABELS - _LEAST_HILL) // (2 * _CARD), 1), _MOST_CARDS)
        span, leader = max(width - _LABELS - places * _CARD - 3, 2), seen.arm(seen.leader)
        is_behind = now.is_live and self._number != seen.leader and leader.pulls
        slopes = hill(arm, span, max(height - 1, 1), leader.expected if is_behind else 1)
        picture = [*slopes, _axis(arm, span, is_newest)]
        if now.truth is not None:
            column = min(int(now.truth * span), span - 1)
            picture[round(now.fallen * len(slopes))][column] = MARKERS[Ink.TRUTH], Ink.TRUTH.bold
        labels = _to_the_foot(self._labels(now, arm, height), height)
        cards = _to_the_foot(_cards(arm, places, is_newest) if now.is_live else [], height)
        ends: list[tuple[str, str]] = [*[("", "  ")] * len(slopes), ("0 ", " 1")]
        return [
            [*spread(label, [(low, Ink.MUTED)], _LABELS), *cells, (f"{high} ", Ink.MUTED), *card]
            for label, cells, card, (low, high) in zip(labels, picture, cards, ends, strict=False)
        ]

    def _labels(self, now: AtTheTable, arm: ArmView, height: int) -> list[Row]:
        seen, number = now.seen, self._number
        pays = (f"about {arm.expected:.2f}" if arm.pulls else "untried", Ink.TEXT.bold)
        rows: list[Row] = [
            [(f" Arm {number} ", Ink.TEXT.badge), (" ", Ink.TEXT), pays],
            [
                (
                    f"from {counted(arm.pulls, 'card')}" if arm.pulls else "anything, 0 to 1",
                    Ink.MUTED,
                )
            ],
        ]
        if height > 6 and arm.pulls:
            rows.append([("{:.0%}: {:.2f} to {:.2f}".format(COVERAGE, *arm.interval), Ink.MUTED)])
        if now.truth is not None:
            rows.append([(f"◆ truly {now.truth:.2f}", Ink.TRUTH.bold)] if now.fallen == 1 else [])
        elif not (now.is_live and (seen.played or seen.opening)):
            rows.append([])
        elif number == seen.leader:
            does = " switches to it" if seen.arms[-1:] == (3 - number,) else " sticks with it"
            rows.append([("Space", Ink.YOU.bold), (does, Ink.YOU)])
        else:
            rows.append(
                [(f"{percent(seen.chance_the_other_is_better)} chance it's best", Ink.GAIN)]
            )
        return [*rows, []] if height > len(rows) else rows


def _to_the_foot(rows: list[Row], height: int) -> list[Row]:
    return [[]] * (height - len(rows)) + rows


def _axis(arm: ArmView, span: int, is_newest: bool) -> Row:
    """A dot for each card. Those beyond 0 or 1 pile up at the ends."""
    places = (np.array(arm.rewards) * span).clip(0, span - 1).astype(int)
    counts = np.bincount(places, minlength=span).tolist()
    cells: Row = [
        (_DOTS[min(counts[place], 3)], Ink.TEXT if counts[place] else Ink.FAINT)
        for place in range(span)
    ]
    if is_newest:
        cells[places[-1]] = MARKERS[Ink.YOU], Ink.TEXT.bold
    return cells


def _cards(arm: ArmView, places: int, is_newest: bool) -> list[Row]:
    """The latest that were taken. A free card would pass for one that was won."""
    rows: list[Row] = [[], [], []]
    cards = arm.taken[-places:]
    for place, card in enumerate(cards, 1):
        is_lit = is_newest and place == len(cards)
        frame, edge = (_NEWEST, Ink.TEXT) if is_lit else (_PLAIN, Ink.FAINT)
        ink = Ink.LOSS if card < 0 else Ink.TEXT if is_lit else Ink.MUTED
        face: Row = [(signed(card), ink.bold if is_lit else ink)]
        line = frame[1] * length(face)
        rows[0].append((frame[0] + line + frame[2], edge))
        rows[1] += [(frame[3], edge), *face, (frame[3], edge)]
        rows[2].append((frame[4] + line + frame[5], edge))
    return rows
