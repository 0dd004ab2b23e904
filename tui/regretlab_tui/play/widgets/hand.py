"""The cards that a puzzle's player holds on one arm, and a place to click."""

from collections.abc import Callable

from regretlab.bandit.view import ArmView
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Showing, spread
from regretlab_tui.ui.phrases import counted, signed

_MARGIN = 8


class Hand(Showing[tuple[ArmView, Ink]]):
    def __init__(self, arm: int, pick: Callable[[int], object]) -> None:
        super().__init__(id=f"arm-{arm}")
        self._arm, self._pick = arm, pick

    def on_click(self) -> None:
        self._pick(self._arm)

    def rows(self, value: tuple[ArmView, Ink], width: int, height: int) -> list[Row]:
        arm, ink = value
        faces = [(signed(reward), Ink.LOSS if reward < 0 else ink) for reward in arm.rewards]
        inside = max([len("+0.00"), *(len(face) for face, _ in faces)])
        faces = [(face.center(inside), pen) for face, pen in faces]
        room = width - _MARGIN
        if len(faces) * (inside + 2) > room:
            # The earliest cards make one pile, which says how many it holds.
            face_up = max((room - len(f"│{arm.pulls} more│")) // (inside + 2), 1)
            faces[:-face_up] = [(f"{arm.pulls - face_up} more", Ink.MUTED)]
        top = spread([], [], _MARGIN)
        middle = spread([(f"Arm {self._arm}", Ink.TEXT.bold)], [], _MARGIN)
        if not faces:
            return [top, [*middle, ("No card yet.", Ink.MUTED)], []]
        for face, pen in faces:
            top.append((f"╭{'─' * len(face)}╮", ink))
            middle += [("│", ink), (face, pen), ("│", ink)]
        span = sum(len(face) + 2 for face, _ in faces) - 2
        label = f" {counted(arm.pulls, 'card')}, mean {fixed(arm.mean or 0)} "
        edge = f"╰{label.center(span, '─')}╯" if len(label) <= span else f"╰{'─' * span}╯{label}"
        return [top, middle, [(" " * _MARGIN, Ink.TEXT), (edge, ink)]]
