"""The instructor's own marks: a CSV file that settles what is undecided and overrides the rest."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.identity import Identities
from regretlab.classroom.names import Fit, match_key, name_fit
from regretlab.classroom.pile import Paper, Person
from regretlab.classroom.platforms import points_text
from regretlab.classroom.student import Student
from regretlab.classroom.tables import (
    BYTE_ORDER_MARK,
    Row,
    csv_text,
    decoded,
    heading,
    id_in,
    tables_in,
)
from regretlab.classroom.tasks import TaskMark
from regretlab.errors import InputError, located, quoted
from regretlab.notation.numbers import parse_number, parse_whole_number

_NEEDED = {"id", "task", "points"}
_BLANK = csv_text([["ID", "Name", "Task", "Points", "So far", "Out of", "Reason"]])


@dataclass(frozen=True)
class Undecided:
    person: Person
    task: int
    """Its number, from 1."""
    mark: TaskMark

    @property
    def reason(self) -> str:
        return f"{self.mark.task.title}: {'; '.join(self.mark.doubts)}"


class OwnMarks:
    def __init__(self, data: bytes = b"") -> None:
        self._text = decoded(data) if data.strip() else _BLANK
        tables = tables_in(self._text, lambda row: set(map(heading, row)) >= _NEEDED)
        if not (table := next(tables, None)):
            raise InputError("no header row has the columns ID, Task and Points")
        self._table, self._headings = table, list(map(heading, table.header))
        self._listed: set[tuple[Person, int]] = set()
        """Each student and task that has a row, filled in or not."""

    def apply(self, identities: Identities, assignment: Assignment) -> None:
        """Give each student their marks. One on the roster needs no hand-in for that."""
        students = _Students(identities, assignment)
        for line, cells in self._table.lines:
            with located(f"line {line}"):
                row = dict(zip(self._headings, self._table.filled(cells), strict=True))
                if row["points"]:
                    self._settle(students.named_in(row), row, assignment)
                else:
                    self._note_blank(students, row)

    def with_rows_for(self, undecided: list[Undecided]) -> str | None:
        """Return the file with a row added for each of these that lacks one, if any does."""
        lacking = (x for x in undecided if (x.person, x.task) not in self._listed)
        if not (rows := list(map(self._row, lacking))):
            return None
        above = self._text.rstrip("\r\n") + "\r\n"
        return BYTE_ORDER_MARK + above + csv_text(rows, self._table.separator)

    def _settle(self, person: Person, row: dict[str, str], assignment: Assignment) -> None:
        with located("Task"):
            number = parse_whole_number(row["task"])
            if not 1 <= number <= len(assignment.tasks):
                raise InputError(f"tasks run from 1 to {len(assignment.tasks)}, not {number}")
        with located("Points"):
            points, most = parse_number(row["points"]), assignment.tasks[number - 1].points
            if not 0 <= points <= most:
                raise InputError(f"task {number} earns 0 to {most:g}, not {points:g}")
        if (earlier := person.settled.setdefault(number - 1, points)) != points:
            raise InputError(f"an earlier line gives this student {earlier:g} for task {number}")
        self._listed.add((person, number))

    def _note_blank(self, students: "_Students", row: dict[str, str]) -> None:
        with suppress(InputError):  # it gives no mark, so it can give no wrong one
            for person in students.handed_in(row):
                self._listed.add((person, parse_whole_number(row["task"])))

    def _row(self, undecided: Undecided) -> Row:
        student, mark = undecided.person.known_as, undecided.mark
        cells = {
            "id": student.id,
            "name": student.name,
            "task": str(undecided.task),
            "sofar": points_text(mark.earned),
            "outof": points_text(mark.task.points),
            "reason": undecided.reason,
        }
        return [""] * self._table.margin + [cells.get(name, "") for name in self._headings]


class _Students:
    """Finds whom a row means, though a spreadsheet may have dropped its ID's leading zeros."""

    def __init__(self, identities: Identities, assignment: Assignment) -> None:
        self._identities, self._assignment = identities, assignment
        self._by_id: dict[str, list[Person]] = defaultdict(list)
        for person in identities.people:
            self._index(person)

    def named_in(self, row: dict[str, str]) -> Person:
        given = id_in(row["id"])
        if len(people := self.handed_in(row)) > 1:
            names = " or ".join(person.student.name for person in people)
            raise InputError(f"the ID {quoted(given)} may be {names}; say which in a Name column")
        if people:
            return people[0]
        if len(owners := self._identities.register.owners(given)) != 1:
            raise InputError(f"no student has the ID {quoted(given)}")
        for person in self._identities.people:
            if person.enrolled == owners[0]:
                return person
        student = Student(owners[0].ids[0][:100], str(owners[0])[:100])
        sources, now = self._assignment.sources, datetime.now(UTC)
        nothing = HandIn(self._assignment.id, student, now, {}, {}, {}, sources)
        self._identities.people.append(person := Person([Paper("", nothing, self._assignment)]))
        person.enrolled = owners[0]
        self._index(person)
        return person

    def handed_in(self, row: dict[str, str]) -> list[Person]:
        key, name = match_key(id_in(row["id"])), row.get("name", "")
        near = self._by_id.get(key.lstrip("0"), []) if key else []
        if named := [x for x in near if name_fit(name, x.student.name) is Fit.SAME]:
            near = named
        elif owners := self._identities.register.owners(key):
            return [person for person in near if person.enrolled in owners]
        return [person for person in near if key in _keys_of(person)] or near

    def _index(self, person: Person) -> None:
        for key in {key.lstrip("0") for key in _keys_of(person)}:
            self._by_id[key].append(person)


def _keys_of(person: Person) -> set[str]:
    ids = [paper.student.id for paper in person.papers]
    ids += person.enrolled.ids if person.enrolled else ()
    return {*map(match_key, ids), *(match_key(given).partition("@")[0] for given in ids)}
