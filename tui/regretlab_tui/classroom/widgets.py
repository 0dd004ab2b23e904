"""Labelled counts as bars, large enough for a projector."""

from collections.abc import Iterator

from regretlab.classroom.overview import Count, Poll
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Showing, wrapped
from regretlab_tui.ui.prose import inline, unmarked

_WIDE = 120


class Tallies(Showing[Poll | list[Count]]):
    """A poll's votes, or a list of counts, as tall as their words need."""

    answers = False

    def rows(self, shown: Poll | list[Count], width: int, height: int) -> list[Row]:
        if isinstance(shown, Poll):
            return list(_poll_rows(shown, width, self.answers))[1:]
        return count_rows(shown, width, self.answers)


def _poll_rows(poll: Poll, width: int, answers: bool) -> Iterator[Row]:
    voters = sum(votes for _, votes, _ in poll.options)
    for text, votes, came_true in poll.options:
        marked = came_true and answers
        label = unmarked(f"◆ {text}" if marked else text), Ink.TEXT.bold
        yield []
        yield from wrapped([label, ("  what happens" if marked else "  ", Ink.MUTED)], width)
        yield from _bar(votes, voters, Ink.TRUTH if marked else Ink.YOU, width)


def count_rows(counts: list[Count], width: int, answers: bool) -> list[Row]:
    return [row for count in counts for row in ([], *_count_rows(count, width, answers))][1:]


def _count_rows(count: Count, width: int, answers: bool) -> Iterator[Row]:
    place = count.place
    if count.name:
        yield from wrapped([(place.where, Ink.MUTED)], width)
    yield from wrapped([(unmarked(count.name or place.where), Ink.TEXT.bold)], width)
    yield from wrapped(inline(place.text), width)
    for number, option in enumerate(() if count.name else place.options, 1):
        for index, row in enumerate(wrapped(inline(option), max(width - 5, 1))):
            yield [("     " if index else f"  {number}  ", Ink.MUTED), *row]
    for line in place.answer.splitlines() if answers else ():
        yield from wrapped([(f"◆ {unmarked(line)}", Ink.TRUTH)], width)
    yield from _bar(count.students, count.out_of, Ink.LOSS, width)


def _bar(count: int, out_of: int, ink: Ink, width: int) -> list[Row]:
    span, share = max(width - 20, 1), count / max(out_of, 1)
    filled = max(round(share * span), 1) if count else 0
    bar: Row = [("█" * filled, ink), ("░" * (span - filled), Ink.FAINT)]
    figures: Row = [*bar, (f" {share:4.0%}", ink.bold), (f"  {count} of {out_of}", Ink.MUTED)]
    return [bar, figures, bar] if width >= _WIDE else [figures]
