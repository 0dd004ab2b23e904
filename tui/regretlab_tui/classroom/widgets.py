"""Labelled counts as bars, large enough for a projector."""

from collections.abc import Iterator, Sequence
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
    """After the label, or above it if there is a text."""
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
        return rows_of(self._tallies, width)


def rows_of(tallies: Sequence[Tally], width: int) -> list[Row]:
    return [row for one in tallies for row in ([], *_rows(one, width))][1:]


def _rows(tally: Tally, width: int) -> Iterator[Row]:
    label: Row = [(tally.label.replace("**", ""), Ink.TEXT.bold)]
    if tally.text:
        yield from wrapped([(tally.detail, Ink.MUTED)], width) * bool(tally.detail)
        yield from wrapped(label, width) + wrapped(inline(tally.text), width)
    else:
        yield from wrapped([*label, (f"  {tally.detail}", Ink.MUTED)], width)
    for number, option in enumerate(tally.options, 1):
        for place, row in enumerate(wrapped(inline(option), max(width - 5, 1))):
            yield [("     " if place else f"  {number}  ", Ink.MUTED), *row]
    for line in tally.answer.replace("**", "").splitlines():
        yield from wrapped([(f"◆ {line}", Ink.TRUTH)], width)
    span, share = max(width - 20, 1), tally.count / max(tally.out_of, 1)
    filled = max(round(share * span), tally.count > 0)
    bar: Row = [("█" * filled, tally.ink), ("░" * (span - filled), Ink.FAINT)]
    count = f"  {tally.count} of {tally.out_of}"
    figures: Row = [*bar, (f" {share:4.0%}", tally.ink.bold), (count, Ink.MUTED)]
    yield from [bar, figures, bar] if width >= _WIDE else [figures]
