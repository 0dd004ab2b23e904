"""The lines written so far, each with its verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual import events
from textual.geometry import Size

from regretlab.checker.findings import Verdict
from regretlab.checker.lines import Line
from regretlab.checker.outcomes import Note
from regretlab.checker.reasons.words import objection, reason
from regretlab.checker.words import says
from regretlab.notation.reader import written
from regretlab.proofs.words import line_says
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Written, wrapped
from regretlab_tui.ui.phrases import printable

_MARGIN, _GAP = 5, 3
_MARKS = {
    Verdict.START: (" ", Ink.TEXT),
    Verdict.HOLDS: ("✓", Ink.GAIN),
    Verdict.FAILS: ("✗", Ink.LOSS),
    Verdict.UNDEFINED: ("✗", Ink.LOSS),
    Verdict.UNCHECKED: ("?", Ink.RIVAL),
    Verdict.UNREAD: ("?", Ink.RIVAL),
}


@dataclass(frozen=True)
class Contents:
    heading: str = ""
    lines: Sequence[Line | str] = ()
    """Text stands for a paragraph, or for a line that is still being checked."""
    cursor: int | None = None
    inserting: bool = False


class Sheet(Written):
    """If they do not all fit, it shows the line that is being edited, or else the last."""

    def __init__(self, picked: Callable[[int], object]) -> None:
        super().__init__()
        self._picked, self._page = picked, Contents()

    def show(self, contents: Contents) -> None:
        self._page = contents
        self.repaint()
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def write(self, width: int, height: int) -> list[Row]:
        return [row for _, row in self._in_view(width, height)]

    def on_click(self, event: events.Click) -> None:
        for place, _ in self._in_view(*self.size)[event.y :][:1]:
            if place is not None:
                self._picked(place)

    def _in_view(self, width: int, height: int) -> list[tuple[int | None, Row]]:
        rows, cursor = self._rows(width), self._page.cursor
        edited = [
            index for index, (place, _) in enumerate(rows) if cursor is not None and place == cursor
        ]
        first = max(min((edited or [len(rows)])[-1] + 2, len(rows)) - height, 0)
        shown = rows[first : first + height]
        if first and height > 2:
            shown[0] = (None, [("     ⋮", Ink.MUTED)])
        return shown

    def _rows(self, width: int) -> list[tuple[int | None, Row]]:
        page, rows = self._page, list[tuple[int | None, Row]]()

        def add(place: int | None, margin: Row, row: Row) -> None:
            for part in wrapped(row, max(width - _MARGIN, 20)):
                rows.append((place, [*margin, *part]))
                margin = [(" " * _MARGIN, Ink.TEXT)]

        blank: Row = [(" " * _MARGIN, Ink.TEXT)]
        if page.heading:
            add(None, blank, [(page.heading, Ink.TRUTH.bold)])
        for place, line in enumerate(page.lines):
            here = place == page.cursor
            if here and page.inserting:
                add(place, [("›    ", Ink.YOU.bold)], [("a new line goes here", Ink.MUTED)])
            pointer = ("›" if here and not page.inserting else " ", Ink.YOU.bold)
            if isinstance(line, str):
                add(place, [pointer, ("    ", Ink.TEXT)], [(printable(line), Ink.TEXT)])
                continue
            outcome = line.outcome
            astray = not outcome.counts or outcome.note in (Note.ON_THE_SIDE, Note.ADRIFT)
            mark, ink = ("!", Ink.RIVAL) if astray else _MARKS[outcome.verdict]
            if line.resumes:
                above = written(line.resumes.tree, line.resumes.setting.vocabulary)
                add(place, blank, [(above, Ink.MUTED)])
            as_typed = not line.is_read and (not outcome.accepted or outcome.note)
            text = printable(line.text.partition("#")[0] if as_typed else line.read_as)
            row: Row = [(text, Ink.TEXT if outcome.accepted else ink)]
            if line.remark:
                row.append((("   " if text else "") + printable(f"# {line.remark}"), Ink.MUTED))
            if outcome.accepted and outcome.note:
                row.append((f"   {says(outcome)}", Ink.RIVAL if astray else Ink.MUTED))
            if line.why and line.why.is_leap:
                ink = Ink.RIVAL
            reason_rows = _with_its_reason(row, printable(reason(line.why)), width - _MARGIN)
            add(place, [pointer, (f" {mark}  ", ink.bold)], reason_rows[0])
            for below in reason_rows[1:]:
                add(place, blank, below)
            if amiss := objection(line.why):
                add(place, blank, [(printable(amiss), Ink.RIVAL)])
            if not outcome.accepted and (here or place == len(page.lines) - 1):
                add(place, blank, [(printable(line_says(line)), Ink.TEXT)])
        return rows


def _with_its_reason(row: Row, text: str, width: int) -> list[Row]:
    """A reason stands at the right edge: beside its step if it fits there, and else under it."""
    room = width - sum(cell_len(part) for part, _ in row)
    if not text:
        return [row]
    if room < cell_len(text) + _GAP:
        return [row, [(" " * (width - cell_len(text)) + text, Ink.TEAL)]]
    return [[*row, (" " * (room - cell_len(text)) + text, Ink.TEAL)]]
