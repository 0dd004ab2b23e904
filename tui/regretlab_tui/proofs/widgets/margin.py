"""Beside the open stage, where there is room: its symbols, and the stages before it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from textual import events

from regretlab.checker.lines import Line, argument_in
from regretlab.notation.reader import written
from regretlab.proofs.legend import Meaning, legend
from regretlab.proofs.session import ProofView
from regretlab.proofs.stages.base import Worked
from regretlab.proofs.stages.words import ReasonStage
from regretlab.proofs.standing import Standing
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Showing, wrapped
from regretlab_tui.ui.phrases import printable
from regretlab_tui.ui.prose import inline

_INDENT: Row = [("   ", Ink.TEXT)]
_Placed = tuple[int | None, Row]
"""The stage that a row belongs to, and the row."""


@dataclass(frozen=True)
class Checked:
    view: ProofView
    standings: Sequence[Standing]


class Margin(Showing[Checked]):
    def __init__(self, picked: Callable[[int], object]) -> None:
        super().__init__()
        self._picked = picked

    def rows(self, checked: Checked, width: int, height: int) -> list[Row]:
        return [row for _, row in _fitted(checked, width, height)]

    def on_click(self, event: events.Click) -> None:
        for stage, _ in (_fitted(self.value, *self.size) if self.value else [])[event.y :][:1]:
            if stage is not None:
                self._picked(stage)


def _fitted(checked: Checked, width: int, height: int) -> list[_Placed]:
    """The earliest stages give way when there are too many rows."""
    view, top = checked.view, list[Row]()
    if about := view.proof.heading.about:
        top += [_rule("The aim", width), *wrapped(inline(about), width), []]
    if isinstance(stage := view.stage, Worked):
        top += _symbols(legend(stage, view.proof.settings[view.index]), width)
    earlier = [
        [(index, row) for row in _stage(view, index, standing, width)]
        for index, standing in enumerate(checked.standings[: view.index])
    ]
    if earlier:
        top.append(_rule("So far", width))
    while len(earlier) > 1 and len(top) + sum(map(len, earlier)) > height:
        del earlier[0]
    return [*((None, row) for row in top), *(row for stage in earlier for row in stage)]


def _symbols(meanings: list[Meaning], width: int) -> list[Row]:
    left = max([9, *(len(x.typed) for x in meanings)])
    listed: list[Row] = [[(f"{x.typed:<{left}} ", Ink.TEAL), (x.said, Ink.TEXT)] for x in meanings]
    rows = [part for row in listed for part in wrapped(row, width)]
    return [_rule("Symbols, and how to type them", width), *rows, []] if rows else []


def _rule(title: str, width: int) -> Row:
    return [(f"{title} ", Ink.RIVAL.bold), ("─" * (width - len(title) - 1), Ink.FAINT)]


def _in_full(line: Line) -> str:
    """With what it goes on from, where that is not the line above."""
    if not (above := line.resumes):
        return line.read_as
    return f"{written(above.tree, above.setting.vocabulary)} {line.read_as}"


def _stage(view: ProofView, index: int, standing: Standing, width: int) -> Iterator[Row]:
    stage, setting = view.proof.stages[index], view.proof.settings[index]
    rows: list[Row] = [[(printable(" ".join(stage.text.replace("**", "").split())), Ink.MUTED)]]
    if isinstance(stage, Worked):
        lines = [_in_full(line) for line in argument_in(standing.lines) if line.statements]
        if lines and (start := stage.heading(setting)):
            rows.append([(written(start, setting.vocabulary), Ink.TRUTH)])
    else:
        lines = list(view.entries[index]) if standing.done else []
        lines = lines[-1:] if isinstance(stage, ReasonStage) else lines
    rows += [[(printable(line), Ink.TEXT)] for line in lines]
    lead: Row = [(f"{index + 1:<3}", Ink.GAIN.bold if standing.done else Ink.MUTED)]
    for part in (part for row in rows for part in wrapped(row, max(width - len("   "), 20))):
        yield [*lead, *part]
        lead = _INDENT
    yield []
