"""Labelled counts as bars, large enough for a projector."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Written, wrapped
from regretlab_tui.ui.prose import inline, unmarked

_WIDE = 120


@dataclass(frozen=True)
class Tally:
    label: str
    count: int
    out_of: int
    ink: Ink
    detail: str = ""
    """It goes after the label, or above it if there is a text."""
    text: str = ""
    """It goes under the label, in full."""
    answer: str = ""
    options: Sequence[str] = ()


class Tallies(Written):
    """A list of tallies, as tall as its words need."""

    _tallies: Sequence[Tally] = ()

    def show(self, tallies: Sequence[Tally]) -> None:
        self._tallies = tallies
        self.repaint()
        self.refresh(layout=True)

    def write(self, width: int, height: int) -> list[Row]:
        return rows_of(self._tallies, width)


def rows_of(tallies: Sequence[Tally], width: int) -> list[Row]:
    return [row for tally in tallies for row in ([], *_rows(tally, width))][1:]


def _rows(tally: Tally, width: int) -> Iterator[Row]:
    label: Row = [(unmarked(tally.label), Ink.TEXT.bold)]
    if tally.text:
        if tally.detail:
            yield from wrapped([(tally.detail, Ink.MUTED)], width)
        yield from wrapped(label, width) + wrapped(inline(tally.text), width)
    else:
        yield from wrapped([*label, (f"  {tally.detail}", Ink.MUTED)], width)
    for number, option in enumerate(tally.options, 1):
        for place, row in enumerate(wrapped(inline(option), max(width - 5, 1))):
            yield [("     " if place else f"  {number}  ", Ink.MUTED), *row]
    for line in map(unmarked, tally.answer.splitlines()):
        yield from wrapped([(f"◆ {line}", Ink.TRUTH)], width)
    span, share = max(width - 20, 1), tally.count / max(tally.out_of, 1)
    filled = max(round(share * span), tally.count > 0)
    bar: Row = [("█" * filled, tally.ink), ("░" * (span - filled), Ink.FAINT)]
    count = f"  {tally.count} of {tally.out_of}"
    figures: Row = [*bar, (f" {share:4.0%}", tally.ink.bold), (count, Ink.MUTED)]
    yield from [bar, figures, bar] if width >= _WIDE else [figures]
