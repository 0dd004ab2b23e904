"""A class's marks, the CSV that holds them, and what the instructor is told."""

import csv
import io
from dataclasses import dataclass
from datetime import UTC
from functools import cached_property

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.changes import changes
from regretlab.classroom.identity import Identities
from regretlab.classroom.names import FileNames
from regretlab.classroom.own_marks import Undecided
from regretlab.classroom.pile import Finding, Person, Pile
from regretlab.classroom.platforms import Column, Upload, points_text
from regretlab.classroom.review import suspect_keys
from regretlab.classroom.roster import Enrolled, Roster
from regretlab.classroom.similarity import similar
from regretlab.classroom.tables import BYTE_ORDER_MARK, Row, csv_text

_HEADER = ["ID", "Name", "Score", "Out of", "Status", "Handed in (UTC)"]


@dataclass(frozen=True)
class Gradebook:
    assignment: Assignment
    roster: Roster | None
    people: list[Person]
    """They are in the order of the IDs."""

    @cached_property
    def matched(self) -> dict[Enrolled, Person]:
        return {person.enrolled: person for person in self.people if person.enrolled}

    @property
    def unknown(self) -> list[Person]:
        return [person for person in self.people if self.roster and not person.enrolled]

    @property
    def graded(self) -> list[Person]:
        """All but those who gave a classmate's ID."""
        if not self.roster:
            return self.people
        return [person for person in self.people if not person.in_conflict]

    @property
    def missing(self) -> list[Enrolled]:
        enrolled = self.roster.students if self.roster else []
        return [student for student in enrolled if student not in self.matched]

    @property
    def superseded(self) -> dict[str, Person]:
        """The files that add nothing to their student's mark, in order, each with that mark."""
        files = {paper.file: person for person in self.people for paper in person.papers}
        return {file: files[file] for file in sorted(files) if file not in ("", *files[file].files)}

    @cached_property
    def undecided(self) -> list[Undecided]:
        """These students have no total until the instructor has marked these tasks."""
        marks = ((x, n, mark) for x in self.people for n, mark in enumerate(x.tasks, 1))
        return [Undecided(person, n, mark) for person, n, mark in marks if mark.undecided]

    @cached_property
    def upload(self) -> Upload | None:
        if not self.roster:
            return None
        scores = {row: person.score for row, person in self.matched.items() if not person.undecided}
        return Column(self.roster, self.assignment.title, self.assignment.points, scores).upload()

    def to_csv(self) -> str:
        if not (upload := self.upload):
            return BYTE_ORDER_MARK + csv_text(self._plain())
        text = csv_text(upload.rows, quote_all=upload.quote_all)
        return BYTE_ORDER_MARK + text if upload.byte_order_mark else text

    def moved_since(self, earlier: bytes) -> list[str]:
        """Each mark in an earlier output, perhaps edited by hand, that differs in this one."""
        before, now = self._scores_in(earlier), self._scores_in(self.to_csv().encode())
        moved = (who for who in before if before[who] != now.get(who, ""))
        return [f"{who}: {before[who] or 'none'} → {now.get(who) or 'none'}" for who in moved]

    def _scores_in(self, data: bytes) -> dict[str, str]:
        text = data.decode("utf-8-sig", "replace")
        header, *rows = [*csv.reader(io.StringIO(text, newline=""))] or [[]]
        last = len(header) - (2 if header[-1:] == ["End-of-Line Indicator"] else 1)
        place = last if self.upload else _HEADER.index("Score")
        scored = (row for row in rows if header and row[place:])
        return {" ".join(row[: min(place, 3)]).strip(): row[place] for row in scored}

    def _plain(self) -> list[Row]:
        rows = [[*_HEADER, *(task.title for task in self.assignment.tasks)]]
        for enrolled in self.roster.students if self.roster else ():
            person = self.matched.get(enrolled)
            name = enrolled.name or (person.student.name if person else "")
            status = "graded" if person else "missing"
            rows.append([enrolled.ids[0], name, *self._cells(person, status)])
        for person in self.unknown if self.roster else self.people:
            student_id = person.student.id
            status = "not on the roster" if self.roster else "graded"
            if person.in_conflict:
                status = "ID in conflict"
                if self.roster:  # so that no look-up finds it
                    student_id += " (in conflict)"
            rows.append([student_id, person.student.name, *self._cells(person, status)])
        return rows

    def _cells(self, person: Person | None, status: str) -> Row:
        most = points_text(self.assignment.points)
        if person is None:
            return ["", most, status, "", *[""] * len(self.assignment.tasks)]
        times = [paper.hand_in.written for paper in person.papers if paper.file in person.files]
        when = f"{max(times).astimezone(UTC):%Y-%m-%d %H:%M:%S}" if times else ""
        by_task = ("" if mark.undecided else points_text(mark.points) for mark in person.tasks)
        if person.undecided:
            return ["", most, "undecided" if status == "graded" else status, when, *by_task]
        return [points_text(person.score), most, status, when, *by_task]


def is_gradebook_of(assignment: Assignment, roster: Roster | None, data: bytes) -> bool:
    """Whether it has just the columns of an earlier output, so that a new one may replace it."""
    books = (Gradebook(assignment, layout, []).to_csv() for layout in (None, roster))
    return any(_header_of(data) == _header_of(book.encode()) for book in books)


def _header_of(data: bytes) -> bytes:
    return data.partition(b"\r\n")[0].removeprefix(BYTE_ORDER_MARK.encode()).replace(b'"', b"")


class Grading:
    """A class's gradebook, and all that is to be said about it."""

    def __init__(self, pile: Pile, identities: Identities, assignment: Assignment) -> None:
        self.pile, self.identities = pile, identities
        people = sorted(identities.people, key=lambda person: (person.student.key, person.score))
        self.book = Gradebook(assignment, identities.roster, people)

    @property
    def changed(self) -> list[Finding]:
        return changes(self.book.people, self.pile.papers)

    @property
    def to_review(self) -> list[Finding]:
        return list(suspect_keys(self.book.people))

    @property
    def similar(self) -> list[Finding]:
        return similar(self.identities.people)

    @property
    def earlier(self) -> list[str]:
        """The files with work from an earlier release, which is marked by that release's rules."""
        return sorted(paper.file for paper in self.pile.papers if paper.hand_in.has_earlier_work)

    def rejected_from(self, student: Enrolled) -> list[str]:
        """The rejected files whose names suggest that they are this student's."""
        return self._rejected.naming(student.name, student.ids)

    @cached_property
    def _rejected(self) -> FileNames:
        return FileNames(file for file, _ in self.pile.rejected)
