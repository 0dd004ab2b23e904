"""An assignment in play: its tasks, their marks so far, and handing in."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from regretlab import clock
from regretlab.classroom.assignment import Assignment, Marked, open_assignment
from regretlab.classroom.hand_in import HAND_IN_FORMAT, PACK_FORMAT, HandIn
from regretlab.classroom.student import Student, id_key
from regretlab.classroom.tasks.base import TaskSession
from regretlab.classroom.work import ClassWork
from regretlab.errors import InputError
from regretlab.store import files, joined
from regretlab.store.joined import Joined, Member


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
        folder = joined.folder_of(assignment.id) / student.file_stem
        seed = assignment.seed_for(student)
        self._folder, self._stem = folder, f"{assignment.id}-{student.file_stem}"
        self._work = ClassWork(folder, seed, show_solutions=assignment.show_solutions)
        self._written: Path | None = None
        self._handed_in: HandIn | None = None

    def open(self, index: int) -> TaskSession:
        """That task's own session."""
        self._note(handed_in=False)
        return self.assignment.tasks[index].open(self._work)

    def view(self) -> AssignmentView:
        """Its `work` is the student's hand-in as it would be written now."""
        assignment, now, troubles = self.assignment, datetime.now(UTC), []
        work = HandIn(assignment.id, self.student, now, {}, {}, {}, assignment.sources)
        for task in assignment.tasks:
            try:
                task.collect(self._work, work)
            except InputError as error:
                troubles.append(str(error))
        changed = bool(self._handed_in and self._handed_in.lacks_some_of(work))
        started = [*self._folder.parent.glob("id-*")]
        stranger = bool(started) and self._folder not in started
        return AssignmentView(assignment, work, tuple(troubles), self._written, changed, stranger)

    def hand_in(self, folder: Path) -> None:
        """It replaces only this student's earlier hand-in. Raises OSError if it cannot write."""
        path = files.free_name(folder / f"{self._stem}.json", self._may_replace)
        work = self.view().work
        files.write(path, HAND_IN_FORMAT.encode(work))
        self.note_hand_in(path, work)

    def copy_of_hand_in(self) -> tuple[Path, str]:
        """Return a file's name and its text."""
        return Path(f"{self._stem}.json"), HAND_IN_FORMAT.encode(self.view().work)

    def note_hand_in(self, path: Path, work: HandIn) -> None:
        self._written, self._handed_in = path, work
        self._note(handed_in=True)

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
        """Carry on from a hand-in, and keep the newer edit of each step and stage."""
        for task in self.assignment.tasks:
            with suppress(OSError, InputError):  # it is held in memory, and the next save warns
                task.absorb(self._work, hand_in)

    def absorb_if_own(self, data: bytes) -> bool:
        """Whether this is the student's earlier hand-in, which may now be replaced without loss."""
        earlier = HAND_IN_FORMAT.decode(data)
        if own := self._is_own(earlier):
            self.absorb(earlier)
        return own

    def _note(self, *, handed_in: bool) -> None:
        """Tell the home screen whether to lead with the assignment."""
        record, member = joined.load(self.assignment.id), Member(self.student.name, handed_in)
        if record and record.members.get(self.student.key, member) != member:
            record.members[self.student.key] = member
            with suppress(OSError):
                joined.save(record)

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
    wanted: str = ""
    """The KIND/NAME of a task that was asked for from the course, until it is opened."""
    practising: bool = False
    """Whoever is at the keyboard has chosen to do such tasks outside the assignment."""
    is_collected: bool = False
    """In a served room the student is known, and their work is handed in for them."""

    @classmethod
    def again(cls, assignment_id: str) -> "Joining":
        """Open the copy that was kept on joining. It does not assume who is at the keyboard."""
        path = _kept_pack(assignment_id)
        return cls(open_assignment(path)[0], path)

    def name_of(self, student_id: str) -> str:
        """The name under which that ID joined on this computer, if it did."""
        record = joined.load(self.assignment.id)
        member = record.members.get(id_key(student_id)) if record else None
        return member.name if member else ""

    def join(self, student: Student) -> AssignmentSession:
        self.student_id, self.name, self.practising = student.id, student.name, False
        self.session = AssignmentSession(self.assignment, student, self.file)
        self.session.recall_hand_in(Path.cwd())
        with suppress(OSError):  # the first task that cannot be saved says so
            self._remember(student)
        return self.session

    def take_wanted(self) -> int | None:
        """Return the place of the task that was asked for, once."""
        wanted, self.wanted = self.wanted, ""
        activities = [task.activity for task in self.assignment.tasks]
        return activities.index(wanted) if wanted and wanted in activities else None

    def _remember(self, student: Student) -> None:
        assignment, earlier = self.assignment, joined.load(self.assignment.id)
        members = earlier.members if earlier else {}
        handed_in = student.key in members and members[student.key].handed_in
        members[student.key] = Member(student.name, handed_in)
        activities = [task.activity for task in assignment.tasks if task.activity]
        files.save(_kept_pack(assignment.id), PACK_FORMAT.encode(assignment.sources))
        joined.save(Joined(assignment.id, assignment.title, clock.now(), activities, members))


def _kept_pack(assignment_id: str) -> Path:
    return joined.folder_of(assignment_id) / "pack.json"
