"""A proof being written: which stage is open, its lines, undoing, and hints."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property

from regretlab.checker.clauses import LONGEST_LINE
from regretlab.checker.lines import MOST_LINES
from regretlab.errors import InputError
from regretlab.notation.reader import check_length
from regretlab.proofs.files import Proof, scratchpad
from regretlab.proofs.marking import standing_of
from regretlab.proofs.stages.base import Posed, Stage, Worked
from regretlab.proofs.stages.words import ExplainStage, ReasonStage
from regretlab.proofs.standing import Standing
from regretlab.proofs.work import LONGEST_ENTRY, WORK_FORMAT, ProofWork, StageWork
from regretlab.store import files
from regretlab.store.claims import claim
from regretlab.store.kept import Kept


@dataclass(frozen=True)
class Hint:
    text: str
    number: int
    count: int
    is_line: bool
    """It is a line of the solution."""


@dataclass(frozen=True)
class ProofView:
    proof: Proof
    index: int
    """Past the last stage is the summary."""
    entries: tuple[tuple[str, ...], ...]
    """Of every stage."""
    hint: Hint | None
    can_undo: bool
    not_saved: str
    earlier: tuple[tuple[str, ...], ...]
    """The entries of each stage that were made under an earlier release."""
    warns_of_solution: bool
    """The next hint is a line of the solution, and would give up the stage's mark."""
    saw_solution: bool

    @property
    def stage(self) -> Stage | None:
        return self.proof.stages[self.index] if self.index < len(self.entries) else None

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """It is slow, and safe in another thread."""
        return tuple(map(self.standing, range(len(self.entries))))

    def standing(self, index: int) -> Standing:
        return standing_of(self.proof, index, self.entries[index], self.earlier[index])


@dataclass(frozen=True)
class _Edit:
    index: int
    place: int
    old: tuple[str, ...]
    new: tuple[str, ...]

    def apply(self, work: StageWork) -> None:
        work.entries[self.place : self.place + len(self.old)] = self.new
        work.stamp()


class ProofSession:
    def __init__(self, proof: Proof, kept: Kept[ProofWork], *, solutions: bool = True) -> None:
        """It opens where work left off. Without `solutions`, no hint gives a line."""
        self.proof, self.kept, self._solutions = proof, kept, solutions
        self._edits: list[_Edit] = []
        self._not_saved = ""
        entries = kept.work.entries(proof)
        last = max((index for index, lines in enumerate(entries) if lines), default=0)
        more = entries[last] and last + 1 < len(entries)
        self.open(last)
        self.open(last + bool(more and self.view().standing(last).done))

    @classmethod
    def own(cls, proof: Proof, *, bundled: bool = True) -> "ProofSession":
        return cls(proof, own_work(proof, "" if bundled else "other"))

    @classmethod
    def scratch(cls, setting: str) -> "ProofSession":
        return cls(proof := scratchpad(setting), own_work(proof, "scratch"))

    @property
    def is_scratchpad(self) -> bool:
        return type(self.proof.stages[0]) is Worked

    def open(self, index: int) -> None:
        self._index = min(max(index, 0), len(self.proof.stages) - self.is_scratchpad)
        self._hint: Hint | None = None
        self._warned = False

    def claim(self) -> ExitStack:
        """Be its only writer until that is closed. Raises InputError if another copy is."""
        held, before = claim(self.kept.path, "This proof"), self.kept.work
        self.kept.reload()
        if self.kept.work != before:  # another copy has written since, so nothing can be undone
            self._edits.clear()
        return held

    def turn(self, stages: int) -> None:
        self.open(self._index + stages)

    def write(self, text: str, place: int | None = None, *, insert: bool = False) -> None:
        """At the end, or in place of an entry, or before it. No text deletes the entry.

        Raises InputError, and changes nothing, past a limit.
        """
        entries, text = self._entries, " ".join(text.split())
        check_length(text, LONGEST_LINE if isinstance(self._stage, Worked) else LONGEST_ENTRY)
        place = len(entries) if place is None else place
        old, new = entries[place : place + (not insert)], (text,) if text else ()
        if len(entries) + len(new) - len(old) > MOST_LINES:
            raise InputError(f"a stage may have {MOST_LINES} lines; delete some")
        self._edit(_Edit(self._index, place, old, new))
        if self.draft and not old:
            self.put_aside("")

    @property
    def draft(self) -> str:
        stages = self.proof.stages[self._index :]
        return self.kept.work.stages.get(stages[0].id, StageWork()).draft if stages else ""

    def put_aside(self, typed: str, place: int | None = None, *, insert: bool = False) -> None:
        """On leaving a stage. Half a line waits there; a paragraph is entered as it stands.

        `place` and `insert` say where it was being typed, as for `write`.
        """
        typed = typed.strip()[:LONGEST_ENTRY]
        if self._index == len(self.proof.stages):
            return
        is_untouched = place is not None and (not typed or typed in self._entries)
        if is_untouched:
            return
        if isinstance(self._stage, ExplainStage):
            with suppress(InputError):  # it is full
                self.write(typed, place, insert=insert)
        elif typed != self.draft and (place is None or not self.draft):
            self._change(lambda work: setattr(work, "draft", typed))

    def pick(self, option: int) -> None:
        """A reason, unless the right one has been found. A pick that has been judged is final."""
        stage, entries = self._stage, self._entries
        if not isinstance(stage, ReasonStage):
            return
        text = stage.options[option].text
        if stage.lacks_its_key:
            self._edit(_Edit(self._index, 0, entries, (text,)))
        elif not self.view().standing(self._index).done:
            others = (entry for entry in entries if entry != text)
            self._change(_Edit(self._index, 0, entries, (*others, text)).apply)
            if not stage.options[option].earns and text not in entries:
                self._change(lambda work: work.picked.append(text))

    @property
    def can_clear(self) -> bool:
        stage = self.view().stage
        return bool(stage) and (not isinstance(stage, ReasonStage) or stage.lacks_its_key)

    def clear(self) -> None:
        if self.can_clear:
            self._edit(_Edit(self._index, 0, self._entries, ()))

    def undo(self) -> None:
        if self._edits:
            last = self._edits.pop()
            self.open(last.index)
            self._change(_Edit(last.index, last.place, last.new, last.old).apply)

    @property
    def hints(self) -> list[tuple[str, bool]]:
        stage = self._stage
        lines = stage.solution if isinstance(stage, Posed) and self._solutions else ()
        return [(text, False) for text in stage.hints] + [(text, True) for text in lines]

    def ask_hint(self) -> None:
        """Show the next one, or each again in turn. One that costs the mark is asked for twice."""
        if self._index == len(self.proof.stages) or not (hints := self.hints):
            return
        work = self.kept.work.at(self._stage.id)
        text, is_line = hints[seen := work.hints % len(hints)]
        costs = is_line and not (work.saw_solution or self.view().standing(self._index).done)
        if costs and not self._warned:
            self._hint, self._warned = None, True
            return
        self._hint, self._warned = Hint(text, seen + 1, len(hints), is_line), False

        def note(work: StageWork) -> None:
            work.hints += 1
            work.saw_solution |= costs

        self._change(note)

    def view(self) -> ProofView:
        stages = self.kept.work.of(self.proof)
        return ProofView(
            self.proof,
            self._index,
            self.kept.work.entries(self.proof),
            self._hint,
            bool(self._edits),
            self._not_saved,
            earlier=tuple(tuple(work.earlier) for work in stages),
            warns_of_solution=self._warned,
            saw_solution=any(work.saw_solution for work in stages[self._index :][:1]),
        )

    @property
    def _stage(self) -> Stage:
        return self.proof.stages[self._index]

    @property
    def _entries(self) -> tuple[str, ...]:
        return self.kept.work.entries(self.proof)[self._index]

    def _edit(self, edit: _Edit) -> None:
        if edit.old != edit.new:
            self._edits.append(edit)
            self._hint, self._warned = None, False
            self._change(edit.apply)

    def _change(self, change: Callable[[StageWork], object]) -> None:
        stage_id = self._stage.id
        self._not_saved = files.failure_of(
            lambda: self.kept.change(lambda work: change(work.at(stage_id)))
        )


def entries_in(text: str) -> list[str]:
    """Return a file's lines as the workbench would take them."""
    entries = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if not entries:
        raise InputError("the file is empty")
    if len(entries) > MOST_LINES:
        raise InputError(f"a stage may have {MOST_LINES} lines, not {len(entries):,}")
    return entries


def own_work(proof: Proof, folder: str = "") -> Kept[ProofWork]:
    return Kept(
        files.data_folder() / "proofs" / folder / f"{proof.id}.json", WORK_FORMAT, ProofWork()
    )
