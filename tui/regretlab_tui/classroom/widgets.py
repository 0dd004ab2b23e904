"""Labelled counts as bars, large enough for a projector."""

from collections.abc import Sequence
from dataclasses import dataclass

from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Written, wrapped
from regretlab_tui.ui.prose import inline

_WIDE = 120


@dataclass(frozen=True)
class Tally:
    label: str
    count: int
    out_of: int
    ink: Ink
    detail: str = ""
    """After the label."""
    text: str = ""
    """Under it, in full."""
    answer: str = ""
    options: Sequence[str] = ()


class Tallies(Written):
    """As tall as its words need."""

    _tallies: Sequence[Tally] = ()

    def show(self, tallies: Sequence[Tally]) -> None:
        self._tallies = tallies
        self.repaint()
        self.refresh(layout=True)

    def write(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        for one in self._tallies:
            span, share = max(width - 20, 1), one.count / max(one.out_of, 1)
            filled = max(round(share * span), one.count > 0)
            bar: Row = [("█" * filled, one.ink), ("░" * (span - filled), Ink.FAINT)]
            count = f"  {one.count} of {one.out_of}"
            figures: Row = [*bar, (f" {share:4.0%}", one.ink.bold), (count, Ink.MUTED)]
            label: Row = [
                (one.label.replace("**", ""), Ink.TEXT.bold),
                (f"  {one.detail}", Ink.MUTED),
            ]
            rows += [[]] * bool(rows)
            if len(one.label) + len(one.detail) + 2 > width:
                rows += wrapped([(one.detail, Ink.MUTED)], width) * bool(one.detail)
                del label[1]
            rows += wrapped(label, width)
            rows += wrapped(inline(one.text), width) if one.text else []
            for number, option in enumerate(one.options, 1):
                first, *more = wrapped(inline(option), max(width - 5, 1))
                rows += [[(f"  {number}  ", Ink.MUTED), *first]]
                rows += [[("     ", Ink.MUTED), *row] for row in more]
            for line in one.answer.replace("**", "").splitlines():
                rows += wrapped([(f"◆ {line}", Ink.TRUTH)], width)
            rows += [bar, figures, bar] if width >= _WIDE else [figures]
        return rows
