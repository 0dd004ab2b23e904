"""The class's overview, worked out again as hand-ins arrive."""

from contextlib import suppress
from pathlib import Path

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.identity import Identities
from regretlab.classroom.overview import Overview, overview_of
from regretlab.classroom.pile import Pile
from regretlab.classroom.room import hand_ins_in
from regretlab.classroom.submissions import Submissions
from regretlab.classroom.tasks import TaskMark


class Watch:
    def __init__(self, assignment: Assignment, place: Path, skip: list[Path]) -> None:
        self._assignment, self._place, self._skip = assignment, hand_ins_in(place), skip
        self._marks: dict[object, tuple[TaskMark, ...]] = {}
        self._stamps = self._read_stamps()
        self.overview = self._work_out()

    @property
    def awaits_work(self) -> bool:
        """Whether it is an empty folder, as a room's is before anyone has joined."""
        return self._place.is_dir() and not self._stamps

    def refresh(self) -> Overview:
        """Only the students whose files have changed are marked again. Safe in another thread."""
        if (stamps := self._read_stamps()) != self._stamps:
            self._stamps = stamps
            self.overview = self._work_out()
        return self.overview

    def _read_stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for path in self._place.rglob("*") if self._place.is_dir() else [self._place]:
            with suppress(OSError):  # it was being replaced
                stamps[path] = (status := path.stat()).st_mtime_ns, status.st_size
        return stamps

    def _stamp_of(self, name: str) -> object:
        """A file within a zip has none of its own."""
        return self._stamps.get(self._place / name) or tuple(self._stamps.values())

    def _work_out(self) -> Overview:
        pile = Pile(self._assignment, Submissions(self._place, self._skip))
        marks: dict[object, tuple[TaskMark, ...]] = {}
        for person in Identities(pile.papers, None, {}).people:
            edition = person.student, *((x.file, self._stamp_of(x.file)) for x in person.papers)
            marks[edition] = self._marks.get(edition) or person.tasks
        self._marks = marks
        return overview_of(self._assignment, list(marks.values()))
