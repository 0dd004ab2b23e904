"""Labelled counts as bars, large enough for a projector."""

from collections.abc import Iterator

from regretlab.classroom.overview import Count, Overview, Poll
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Showing, wrapped
from regretlab_tui.ui.prose import inline, unmarked

_WIDE = 120


class Tallies(Showing[Overview | Poll | list[Count]]):
    """How far the room is, a poll's votes, or a list of counts, as tall as their words need."""

    def rows(self, shown: Overview | Poll | list[Count], width: int, height: int) -> list[Row]:
        if isinstance(shown, Overview):
            return list(_room_rows(shown, width))
        if isinstance(shown, Poll):
            return list(_poll_rows(shown, width))[1:]
        return count_rows(shown, width)


def _room_rows(overview: Overview, width: int) -> Iterator[Row]:
    span, students = max(width - 34, 1), max(overview.students, 1)
    for task in overview.tasks:
        done, begun = (round(span * x / students) for x in (task.finished, task.under_way))
        begun = min(begun, span - done)
        bar: Row = [
            ("█" * done, Ink.GAIN),
            ("▒" * begun, Ink.YOU),
            ("░" * (span - done - begun), Ink.FAINT),
        ]
        figures: Row = [
            (f" {task.finished:>4} done", Ink.GAIN.bold),
            (f" {task.under_way:>4} under way", Ink.YOU),
            (f" at {task.part_done:.0%}" if task.part_done else "", Ink.YOU),
        ]
        yield [(task.title, Ink.TEXT.bold)]
        yield from [bar + figures, bar, []] if width >= _WIDE else [bar + figures]


def _poll_rows(poll: Poll, width: int) -> Iterator[Row]:
    voters = sum(votes for _, votes, _ in poll.options)
    for text, votes, came_true in poll.options:
        label = unmarked(f"◆ {text}" if came_true else text), Ink.TEXT.bold
        yield []
        yield from wrapped([label, ("  what happens" if came_true else "  ", Ink.MUTED)], width)
        yield from _bar(votes, voters, Ink.TRUTH if came_true else Ink.YOU, width)


def count_rows(counts: list[Count], width: int) -> list[Row]:
    return [row for count in counts for row in ([], *_count_rows(count, width))][1:]


def _count_rows(count: Count, width: int) -> Iterator[Row]:
    place = count.place
    if count.name:
        yield from wrapped([(place.where, Ink.MUTED)], width)
    yield from wrapped([(unmarked(count.name or place.where), Ink.TEXT.bold)], width)
    yield from wrapped(inline(place.text), width)
    for number, option in enumerate(() if count.name else place.options, 1):
        for index, row in enumerate(wrapped(inline(option), max(width - 5, 1))):
            yield [("     " if index else f"  {number}  ", Ink.MUTED), *row]
    for line in place.answer.splitlines():
        yield from wrapped([(f"◆ {unmarked(line)}", Ink.TRUTH)], width)
    yield from _bar(count.students, count.out_of, Ink.LOSS, width)


def _bar(count: int, out_of: int, ink: Ink, width: int) -> list[Row]:
    span, share = max(width - 20, 1), count / max(out_of, 1)
    filled = max(round(share * span), 1) if count else 0
    bar: Row = [("█" * filled, ink), ("░" * (span - filled), Ink.FAINT)]
    figures: Row = [*bar, (f" {share:4.0%}", ink.bold), (f"  {count} of {out_of}", Ink.MUTED)]
    return [bar, figures, bar] if width >= _WIDE else [figures]
