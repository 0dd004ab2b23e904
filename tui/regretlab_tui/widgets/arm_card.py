"""One arm: what has been seen of it, and a place to click."""

from dataclasses import dataclass

from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from regretlab.bandit import Debrief, View
from regretlab.bandit.view import COVERAGE, ArmView
from regretlab_tui.palette import MARKERS, Ink
from regretlab_tui.phrases import counted, fixed, signed
from regretlab_tui.widgets.lines import from_cells, spread

_TEXT_ROWS = 3
_EIGHTHS = " ▁▂▃▄▅▆▇█"


@dataclass(frozen=True)
class _Face:
    arm: ArmView
    just_pulled: bool
    true_mean: float | None


class ArmCard(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Pulled(Message):
        arm: int

    def __init__(self, number: int) -> None:
        super().__init__(id=f"arm-{number}")
        self._number = number
        self._face: _Face | None = None

    def show(self, view: View, truth: Debrief | None, *, committing: bool) -> None:
        number, arm = self._number, view.arm(self._number)
        just_pulled = view.arms[-1:] == (number,)
        self._face = _Face(arm, just_pulled, truth.means[number - 1] if truth else None)
        self.set_class(just_pulled and view.rewards[-1] >= 0, "-gain")
        self.set_class(just_pulled and view.rewards[-1] < 0, "-loss")
        self.set_class(committing, "-committing")
        self.border_title = f"Commit to arm {number}" if committing else f"Arm {number}"
        low, high = arm.interval
        belief = f"{COVERAGE:.0%} sure: {low:.2f} to {high:.2f}"
        self.border_subtitle = _revealed(truth, number) if truth else Content(belief)
        self.refresh()

    def on_click(self) -> None:
        self.post_message(self.Pulled(self._number))

    def render(self) -> Content:
        if self._face is None:
            return Content()
        face, (width, height) = self._face, self.size
        if face.arm.pulls:
            history = [_recent(face.arm, width), *_bars(face.arm, width, height - _TEXT_ROWS)]
        else:
            keys = f"{self._number}, {'←→'[self._number - 1]} or a click pulls it"
            history = [Content.styled(keys.center(width), Ink.MUTED)]
        return Content("\n").join([_summary(face, width), _gauge(face, width), *history])


def _revealed(truth: Debrief, number: int) -> Content:
    pulls = counted(truth.rival.arms.count(number), "pull")
    return Content.assemble(
        (f"◆ true {truth.means[number - 1]:.2f}", Ink.TRUTH), "  ", (f"▲ ETC {pulls}", Ink.RIVAL)
    )


def _summary(face: _Face, width: int) -> Content:
    arm = face.arm
    if arm.mean is None:
        return Content.styled("Not pulled yet", Ink.MUTED)
    left = Content.assemble(
        counted(arm.pulls, "pull"), ("  mean ", Ink.MUTED), (fixed(arm.mean), Ink.YOU.bold)
    )
    last = arm.rewards[-1]
    if not face.just_pulled:
        return left
    if last < 0:
        badge = Content.styled(f" {MARKERS[Ink.LOSS]} lost {-last:.2f} ", Ink.LOSS.badge)
    else:
        badge = Content.styled(f"won {last:.2f} ", Ink.GAIN.bold)
    return spread(left, badge, width)


def _gauge(face: _Face, width: int) -> Content:
    """The scale from 0 to 1, with the interval, x̄ and, under x-ray, the true mean."""
    length = max(width - 4, 2)

    def cell(value: float) -> int:
        return min(max(int(value * length), 0), length - 1)

    low, high = map(cell, face.arm.interval)
    cells = [("▒", Ink.YOU) if low <= i <= high else ("─", Ink.FAINT) for i in range(length)]
    if (mean := face.arm.mean) is not None:
        cells[cell(mean)] = ("«" if mean < 0 else "»" if mean > 1 else "●", Ink.TEXT)
    if face.true_mean is not None:
        cells[cell(face.true_mean)] = (MARKERS[Ink.TRUTH], Ink.TRUTH)
    return Content.assemble(("0 ", Ink.MUTED), from_cells(cells), (" 1", Ink.MUTED))


def _recent(arm: ArmView, width: int) -> Content:
    """The latest rewards that fit, newest last."""
    shown: list[Content] = []
    room = width - 1
    for reward in reversed(arm.rewards):
        text = f" {signed(reward)}"
        room -= len(text)
        if room < 0:
            shown.append(Content.styled("…", Ink.MUTED))
            break
        shown.append(Content.styled(text, Ink.LOSS if reward < 0 else Ink.MUTED))
    return Content.assemble(*reversed(shown)).pad_left(width - sum(map(len, shown)))


def _bars(arm: ArmView, width: int, height: int) -> list[Content]:
    """Where there is room, the latest rewards as bars: gains rise and losses hang."""
    if height < 3:
        return []
    below = height // 3
    per_row = (1 + 2 * arm.sigma) / (height - below)
    rewards = arm.rewards[-(width // 2) :]
    rows = []
    for level in range(height - below - 1, -below - 1, -1):
        cells = [(" " * (width - 2 * len(rewards)), Ink.GAIN)]
        for reward in rewards:
            if level >= 0:
                eighths = round(8 * (reward / per_row - level))
                least = 1 if level == 0 and reward >= 0 else 0
                cells.append((" " + _EIGHTHS[min(max(eighths, least), 8)], Ink.GAIN))
            else:
                halves = round(2 * (-reward / per_row + level + 1))
                least = 1 if level == -1 and reward < 0 else 0
                cells.append((" " + " ▀█"[min(max(halves, least), 2)], Ink.LOSS))
        rows.append(from_cells(cells))
    return rows
