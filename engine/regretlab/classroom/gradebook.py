"""A class's marks, the CSV that holds them, and what the instructor is told."""

import csv
import io
import re
from dataclasses import dataclass
from datetime import UTC
from functools import cached_property

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.changes import changes
from regretlab.classroom.identity import Identities
from regretlab.classroom.names import file_names
from regretlab.classroom.pile import Finding, Person, Pile
from regretlab.classroom.platforms import Column, Upload, points_text
from regretlab.classroom.review import to_review
from regretlab.classroom.roster import Enrolled, Roster, Row
from regretlab.classroom.similarity import similar

_HEADER = ["ID", "Name", "Score", "Out of", "Status", "Handed in (UTC)"]
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads accents
_NUMBER_OR_DASH = re.compile(r"[-+]?[\d.,]*%?")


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
        return {file: files[file] for file in sorted(files) if file not in files[file].files}

    @cached_property
    def upload(self) -> Upload | None:
        if not self.roster:
            return None
        scores = {student: person.score for student, person in self.matched.items()}
        return Column(self.roster, self.assignment.title, self.assignment.points, scores).upload()

    def to_csv(self) -> str:
        text = io.StringIO()
        if not self.upload or self.upload.byte_order_mark:
            text.write(_BYTE_ORDER_MARK)
        rows = self.upload.rows if self.upload else self._plain()
        csv.writer(text).writerows(map(_inert, row) for row in rows)
        return text.getvalue()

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
        written = max(paper.hand_in.written for paper, _ in person.counted)
        when = f"{written.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
        by_task = (points_text(mark.points) for mark in person.tasks)
        return [points_text(person.score), most, status, when, *by_task]


def is_gradebook_of(assignment: Assignment, roster: Roster | None, data: bytes) -> bool:
    """Whether it has just the columns of an earlier output, so that a new one may replace it."""
    books = (Gradebook(assignment, layout, []).to_csv() for layout in (None, roster))
    return any(data.startswith(book.splitlines(keepends=True)[0].encode()) for book in books)


def _inert(cell: str) -> str:
    """Mark a cell as text if a spreadsheet would otherwise run it."""
    runs = cell.startswith(("=", "+", "-", "@", "\t", "\r")) and not _NUMBER_OR_DASH.fullmatch(cell)
    return f"'{cell}" if runs else cell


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
        return to_review(self.book.people)

    @property
    def similar(self) -> list[Finding]:
        return similar(self.identities.people)

    def rejected_from(self, student: Enrolled) -> list[str]:
        """The rejected files whose names suggest that they are this student's."""
        files = (file for file, _ in self.pile.rejected)
        return [file for file in files if file_names(file, student.name, student.ids)]
