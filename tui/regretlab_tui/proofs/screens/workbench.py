"""A proof, one stage at a time. Lines are checked in the background as they are entered."""

import textwrap
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.widgets import Label

from regretlab import InputError
from regretlab.checker.findings import Verdict
from regretlab.checker.lines import Line
from regretlab.checker.outcomes import Outcome
from regretlab.checker.settings import Setting
from regretlab.checker.statements import reading
from regretlab.errors import Ambiguous
from regretlab.notation.reader import written
from regretlab.proofs.document import Problem, document
from regretlab.proofs.session import ProofSession
from regretlab.proofs.stages.base import Worked
from regretlab.proofs.stages.words import ExplainStage, ReasonStage
from regretlab.proofs.standing import Standing
from regretlab_tui.palette import Ink, Row
from regretlab_tui.proofs import words
from regretlab_tui.proofs.plots import both_sides
from regretlab_tui.proofs.widgets.line_box import LineBox
from regretlab_tui.proofs.widgets.margin import Checked, Margin
from regretlab_tui.proofs.widgets.sheet import Contents, Sheet
from regretlab_tui.ui.chart import Chart
from regretlab_tui.ui.exporting import export_from
from regretlab_tui.ui.line_list import LineList
from regretlab_tui.ui.page import HELP, HINT, Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import printable
from regretlab_tui.ui.prose import prose
from regretlab_tui.ui.step_strip import DONE, OPEN, StepStrip
from regretlab_tui.ui.workers import Latest


class WorkbenchScreen(Page):
    TOPIC = "proofs/workbench"
    CROWDED = True
    AUTO_FOCUS = None
    # With priority, a ? would overtake the sentence that was typed ahead of it.
    LAST_KEYS = (replace(HELP, priority=False), *Page.LAST_KEYS[1:])
    BINDINGS = [
        Binding("enter", "enter", "Submit"),
        Binding("ctrl+o", "insert", "Insert"),
        Binding("ctrl+z", "undo", "Undo"),
        HINT,
        Binding("ctrl+s", "export", "Export"),
        Binding("f8", "clear", show=False),
        Binding("pageup", "turn(-1)", show=False),
        Binding("pagedown", "turn(1)", show=False),
    ]

    def __init__(self, session: ProofSession) -> None:
        super().__init__()
        self._claim = session.claim()
        self._session, self._view = session, session.view()
        proof, self._checked = session.proof, Checked(self._view, ())
        self._editing: int | None = None
        self._left = False
        self._inserting, self._just_entered, self._draft = False, False, ""
        self._strip = StepStrip(printable(proof.title), self._open, "Stage")
        self._question, self._echo, self._status = (
            Caption(id=part) for part in ("task", "echo", "standing")
        )
        self._sheet, self._chart = Sheet(self._edit), Chart(least_height=6)
        self._margin = Margin(self._open)
        keys: dict[str, Callable[[], object]] = {
            "enter": self.action_enter,
            "question_mark": self.action_help,
            "up": lambda: self.action_select(-1),
            "down": lambda: self.action_select(1),
            "ctrl+o": self.action_insert,
            "ctrl+z": self.action_undo,
            "pageup": lambda: self.action_turn(-1),
            "pagedown": lambda: self.action_turn(1),
        }
        self._box = LineBox(keys)
        self._entry = HorizontalGroup(Label("›"), self._box, id="line")
        openings = [textwrap.shorten(x.text, 68, placeholder="…") for x in proof.stages]
        lists = {len(openings): [*openings, "**Export**", "**Leave the proof**"]}
        for index, stage in enumerate(proof.stages):
            if isinstance(stage, ReasonStage):
                lists[index] = [option.text for option in stage.options]
        self._lists = {index: LineList(texts, range(len(texts))) for index, texts in lists.items()}
        for index, options in self._lists.items():
            options.picks_cost = index < len(proof.stages)
        self._checker = Latest(self, lambda view: Checked(view, view.standings), self._show_checked)
        self._plotter = Latest(self, both_sides, self._chart.show)
        self._plotted: Outcome | None = None

    def compose_page(self) -> ComposeResult:
        yield self._strip
        with Horizontal(id="bench"):
            with Vertical(id="paper"):
                yield from (self._question, self._sheet, *self._lists.values())
                yield from (self._entry, self._echo, self._status)
                yield self._chart
            yield self._margin

    def on_mount(self) -> None:
        if trouble := self._session.kept.trouble:
            self.warn(trouble, "Not being saved")
        self._box.hold(self._session.draft)
        self._update()

    def on_unmount(self) -> None:
        self.put_aside()
        self._claim.close()

    def action_back(self) -> None:
        self.put_aside()  # now, so that the screen underneath finds it
        super().action_back()

    def put_aside(self) -> None:
        if self._left:
            return
        self._left = True
        if self._editing is not None:
            self._session.put_aside(self._draft)
        self._session.put_aside(self._box.value, self._editing, insert=self._inserting)

    @property
    def _entries(self) -> tuple[str, ...]:
        return self._view.entries[self._view.index] if self._view.stage else ()

    @property
    def _standing(self) -> Standing | None:
        """Of the open stage as it now is, if the checker has got that far."""
        index, checked = self._view.index, self._checked
        current = (
            self._view.stage and checked.standings and checked.view.entries[index] == self._entries
        )
        return checked.standings[index] if current else None

    def _lines(self) -> list[Line | str]:
        """A line keeps its verdict for as long as nothing above it changes."""
        standings, lines = self._checked.standings, list[Line | str](self._entries)
        for place, line in enumerate(standings[self._view.index].lines if standings else ()):
            if lines[place : place + 1] != [line.text]:
                break
            lines[place] = line
        return lines

    def _update(self) -> None:
        self._view = self._session.view()
        self.warn_if(self._view.not_saved)
        self._checker.ask(self._view)
        self._paint()

    def _show_checked(self, checked: Checked) -> None:
        was, self._checked = self._standing, checked
        lines = self._standing.lines if self._standing and self._just_entered else ()
        self._just_entered &= not self._standing
        if (
            lines
            and not lines[-1].outcome.accepted
            and self._editing is None
            and not self._box.value
        ):
            self._editing = len(lines) - 1
            self._box.hold(lines[-1].text, selected=True)
        if not self._view.stage and not was:
            done = [standing.done for standing in checked.standings]
            self._lists[self._view.index].cursor = [*done, True, False].index(False)
        self._paint()

    def _paint(self) -> None:
        view, stage, standing = self._view, self._view.stage, self._standing
        done = [standing.done for standing in self._checked.standings] or [False] * len(
            view.entries
        )
        self._strip.show(
            [] if self._session.is_scratchpad else [DONE if x else OPEN for x in done],
            view.index,
        )
        typed = isinstance(stage, Worked | ExplainStage)
        self._sheet.display = self._entry.display = self._echo.display = typed
        for index, options in self._lists.items():
            options.display = index == view.index
        self.set_focus(self._box if typed else self._lists[view.index], scroll_visible=False)
        text = stage.text if stage else words.tally(view, done)
        rows = prose(text, spaced=False)
        self._question.show(*rows[:-1], [*rows[-1], (f"  {words.terms(view)}", Ink.MUTED)])
        primer = words.primer(stage) if not self._entries else []
        status = words.status_row(words.status(view, standing))
        if standing and standing.ends_in_a_leap and self._editing is None:
            status.append((" ↑ and then Ctrl+O inserts a line.", Ink.MUTED))
        self._status.show(status, *primer)
        if typed:
            self._paint_sheet()
        else:
            self._mark_list(done)
        self._margin.show(Checked(view, self._checked.standings))
        self._plot(self._compared() if isinstance(stage, Worked) else None)
        self.refresh_bindings()

    def _paint_sheet(self) -> None:
        stage, setting = self._view.stage, self._view.proof.settings[self._view.index]
        heading = stage.heading(setting) if isinstance(stage, Worked) else None
        text = written(heading, setting.vocabulary) if heading else ""
        self._sheet.show(Contents(text, self._lines(), self._editing, self._inserting))
        guide = stage.guide() if isinstance(stage, Worked) else "a few sentences of your own"
        self._box.placeholder = f"type {guide}"
        self.on_input_changed()

    def _mark_list(self, done: list[bool]) -> None:
        stage, options = self._view.stage, self._lists[self._view.index]
        if isinstance(stage, ReasonStage):
            picked = ((i, x) for i, x in enumerate(stage.options) if x.text in self._entries)
            other = ("●", Ink.YOU) if stage.lacks_its_key else ("✗", Ink.LOSS)
            options.mark({i: ("✓", Ink.GAIN) if x.earns else other for i, x in picked})
        else:
            marks = [("●", Ink.GAIN) if is_done else ("○", Ink.TEXT) for is_done in done]
            options.mark(dict(enumerate([*marks, ("↓", Ink.TEXT), ("←", Ink.TEXT)])))

    def _compared(self) -> Outcome | None:
        if not (standing := self._standing):
            return self._plotted if self._entries else None
        if standing.against and self._editing is None:
            return standing.against
        place = len(standing.lines) if self._editing is None else self._editing + 1
        return next((line.outcome for line in standing.lines[:place][-1:]), None)

    def _plot(self, outcome: Outcome | None) -> None:
        if outcome != self._plotted:
            self._plotted = outcome
            self._plotter.ask(outcome)

    def _setting(self) -> Setting:
        """With the names that the lines above the box's place have defined."""
        lines = [line for line in self._lines() if isinstance(line, Line)]
        if self._editing is not None and self._editing < len(lines):
            return lines[self._editing].setting
        checked = (
            self._checked.standings[self._view.index].setting if self._checked.standings else None
        )
        return checked or self._view.proof.settings[self._view.index]

    def on_input_changed(self) -> None:
        text, row = self._box.value, Row()
        if isinstance(self._view.stage, ExplainStage):
            row = [(printable(text), Ink.MUTED)] if len(text) > self._box.size.width else []
        elif text.strip() and self._view.stage and not self._is_shown_as_unread(text):
            try:
                read_as = reading(text, self._setting(), self._entries[: self._editing])
                row = [("reads as  ", Ink.MUTED), (read_as, Ink.YOU)]
            except InputError as error:
                row = [
                    (
                        printable(str(error)),
                        Ink.RIVAL if isinstance(error, Ambiguous) else Ink.MUTED,
                    )
                ]
        elif self._editing is not None and not (self._inserting or text.strip()):
            row = [("Enter deletes this line, and ↓ leaves it.", Ink.MUTED)]
        self._echo.show(row)

    def _is_shown_as_unread(self, text: str) -> bool:
        line = None if self._editing is None else self._lines()[self._editing]
        if not isinstance(line, Line):
            return False
        return line.text == text and line.outcome.verdict is Verdict.UNREAD

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        stage = self._view.stage
        offered = {
            "select": isinstance(stage, Worked | ExplainStage) and bool(self._entries),
            "insert": self._editing is not None,
            "undo": self._view.can_undo,
            "hint": bool(stage and self._session.hints),
            "clear": self._session.can_clear,
        }
        return offered.get(action, True)

    def action_enter(self) -> None:
        stage, text = self._view.stage, self._box.value
        if not isinstance(stage, Worked | ExplainStage):
            done = self._standing and self._standing.done
            if isinstance(stage, ReasonStage) and stage.lacks_its_key:  # the pick may be changed
                done = stage.options[self._lists[self._view.index].chosen].text in self._entries
            return self.action_turn(1) if done else self.on_line_list_picked()
        if not text.strip() and self._editing is None:
            return self.action_turn(1) if self._standing and self._standing.done else None
        try:
            self._session.write(text, self._editing, insert=self._inserting)
        except InputError as error:
            return self.warn(str(error))
        self._start_afresh()
        self._just_entered = True
        return None

    def on_line_list_picked(self) -> None:
        stage, count = self._view.stage, len(self._view.entries)
        chosen = self._lists[self._view.index].chosen if self._view.index in self._lists else 0
        if isinstance(stage, ReasonStage):
            self._session.pick(chosen)
            self._update()
        elif not stage and chosen < count:
            self._open(chosen)
        elif not stage:
            (self.action_export if chosen == count else self.action_back)()

    def _start_afresh(self) -> None:
        self._just_entered = False
        draft, self._draft = "" if self._editing is None else self._draft, ""
        self._editing, self._inserting = None, False
        self._box.hold(draft)
        self._update()

    def action_select(self, step: int) -> None:
        count = len(self._entries)
        self._edit(min(max((count if self._editing is None else self._editing) + step, 0), count))

    def _edit(self, place: int) -> None:
        """What was being typed at the end is still there on coming back."""
        if self._editing is None:
            self._draft = self._box.value
        self._editing, self._inserting = place if place < len(self._entries) else None, False
        self._box.hold(self._draft if self._editing is None else self._entries[place])
        self._paint()

    def action_insert(self) -> None:
        if self._editing is not None:
            self._inserting = True
            self._box.hold("")
            self._paint()

    def action_undo(self) -> None:
        self._session.undo()
        self._start_afresh()

    def action_clear(self) -> None:
        self._session.clear()
        self._start_afresh()
        self.notify("Ctrl+Z brings it back.", title="Cleared")

    def action_hint(self) -> None:
        self._session.ask_hint()
        self._update()

    def action_turn(self, stages: int) -> None:
        self._open(self._view.index + stages)

    def _open(self, index: int) -> None:
        self.put_aside()
        self._session.open(index)
        self._left, self._editing = False, None
        self._start_afresh()
        self._box.hold(self._session.draft)

    def action_export(self) -> None:
        problem = Problem(self._session.proof, deepcopy(self._session.kept.work))
        export_from(self, f"{problem.proof.id}-proof", lambda: document([problem], title=""))
