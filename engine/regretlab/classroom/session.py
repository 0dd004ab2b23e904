"""An assignment in play: its tasks, their marks so far, and handing in."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from regretlab.classroom.assignment import Assignment, Marked
from regretlab.classroom.hand_in import HAND_IN_FORMAT, HandIn
from regretlab.classroom.student import Student
from regretlab.classroom.tasks.base import TaskSession
from regretlab.classroom.work import ClassWork
from regretlab.errors import InputError
from regretlab.store import files


@dataclass(frozen=True)
class AssignmentView:
    assignment: Assignment
    work: HandIn
    troubles: tuple[str, ...]
    """Files that cannot be read."""
    written: Path | None
    """The file last handed in."""
    changed_since: bool
    stranger: bool
    """Work on this assignment is saved here, but none under this ID, which may be mistyped."""

    @cached_property
    def marked(self) -> Marked:
        """Marking is slow, and may be done in another thread."""
        return self.assignment.mark(self.work)


class AssignmentSession:
    def __init__(self, assignment: Assignment, student: Student, opened_from: Path) -> None:
        self.assignment, self.student, self._opened_from = assignment, student, opened_from
        folder = files.data_folder() / "classes" / assignment.id / student.file_stem
        seed = assignment.seed_for(student)
        self._folder, self._stem = folder, f"{assignment.id}-{student.file_stem}"
        self._work = ClassWork(folder, seed, show_solutions=assignment.show_solutions)
        self._written: Path | None = None
        self._handed_in: HandIn | None = None

    def open(self, index: int) -> TaskSession:
        """That task's own session."""
        return self.assignment.tasks[index].open(self._work)

    def view(self) -> AssignmentView:
        assignment, now, troubles = self.assignment, datetime.now(UTC), []
        work = HandIn(assignment.id, self.student, now, {}, {}, {}, assignment.sources)
        for task in assignment.tasks:
            try:
                task.collect(self._work, work)
            except InputError as error:
                troubles.append(str(error))
        changed = bool(self._handed_in and replace(self._handed_in, written=now) != work)
        started = [*self._folder.parent.glob("id-*")]
        stranger = bool(started) and self._folder not in started
        return AssignmentView(assignment, work, tuple(troubles), self._written, changed, stranger)

    def hand_in(self, folder: Path) -> None:
        """It replaces only this student's earlier hand-in. Raises OSError if it cannot write."""
        path = files.free_name(folder / f"{self._stem}.json", self._may_replace)
        view = self.view()
        files.write(path, HAND_IN_FORMAT.encode(view.work))
        self._written, self._handed_in = path, view.work

    def recall_hand_in(self, folder: Path) -> None:
        """Find the one that was written there earlier, so as to say when it is out of date."""
        own = []
        for path in folder.glob(f"{self._stem}*.json"):
            with suppress(InputError):
                if self._is_own(hand_in := files.read(path, HAND_IN_FORMAT.decode)):
                    own.append((path, hand_in))
        if own:
            self._written, self._handed_in = max(own, key=lambda pair: pair[1].written)

    def absorb(self, hand_in: HandIn) -> None:
        """Carry on from a hand-in, keeping whatever is here too."""
        for task in self.assignment.tasks:
            with suppress(OSError, InputError):  # it is held in memory, and the next save warns
                task.absorb(self._work, hand_in)

    def absorb_if_own(self, data: bytes) -> bool:
        """Whether this is the student's earlier hand-in, which may now be replaced without loss."""
        earlier = HAND_IN_FORMAT.decode(data)
        if own := self._is_own(earlier):
            self.absorb(earlier)
        return own

    def _is_own(self, hand_in: HandIn) -> bool:
        return (hand_in.assignment, hand_in.student.key) == (self.assignment.id, self.student.key)

    def _may_replace(self, path: Path) -> bool:
        with suppress(OSError):  # the file that was opened may have been moved since
            if path.samefile(self._opened_from):
                return False
        with suppress(InputError):
            return files.read(path, self.absorb_if_own)
        return False


@dataclass
class Joining:
    """An assignment that may not yet know its student."""

    assignment: Assignment
    file: Path
    student_id: str = ""
    name: str = ""
    session: AssignmentSession | None = None

    def join(self, student: Student) -> AssignmentSession:
        self.student_id, self.name = student.id, student.name
        self.session = AssignmentSession(self.assignment, student, self.file)
        self.session.recall_hand_in(Path.cwd())
        return self.session
