"""A class list: a plain one with a column of IDs, or a learning platform's export."""

from collections.abc import Collection
from dataclasses import dataclass, field

from regretlab.classroom.foreign import headings_by_cells, widest_table
from regretlab.classroom.names import match_key
from regretlab.classroom.student import MOST_STUDENTS, Student
from regretlab.classroom.tables import Row, Table, decoded, heading, id_in, tables_in
from regretlab.errors import InputError, located, quoted

# Headings, in lower case and with only their letters.
_IDS = {"id", "studentid", "idnumber", "studentidnumber", "studentnumber", "studentno", "userid"}
_IDS |= {"sisuserid", "sisloginid", "login", "loginid", "username", "matriculationnumber"}
_IDS |= {"sid", "uid", "uin", "netid", "orgdefinedid", "integrationid"}
_LESSER_IDS = ("email", "emailaddress", "identifier")
_ANY_ID = {*_IDS, *_LESSER_IDS}
_NOT_PEOPLE = {"total", "average", "manual posting", "muted"}
_STAFF = {"instructor", "ta", "teachingassistant", "teacher", "staff", "reader", "grader"}
_WHOLE_NAMES = ("name", "fullname", "studentname", "student")
_NAME_PARTS = ("firstname", "givenname", "forename", "lastname", "surname", "familyname")
_CANVAS_TEST_STUDENT = {"student test", "test student"}


@dataclass(frozen=True)
class Enrolled:
    ids: tuple[str, ...]
    name: str
    """It may be blank."""
    cells: Row = field(compare=False)

    def __str__(self) -> str:
        return self.name or self.ids[0]


@dataclass(frozen=True)
class Roster:
    header: Row
    headings: Row
    """What each column holds: its English heading, in lower case and with only its letters."""
    rows: list[Row]
    """Those below the header, as wide as it. Canvas has some that are not students."""
    students: list[Enrolled]

    @property
    def is_foreign(self) -> bool:
        return self.headings != list(map(heading, self.header))


def read_roster(data: bytes, handed_in: Collection[Student] = ()) -> Roster:
    """If its headings lead to none of those who handed in, its cells are searched for them."""
    text, typed = decoded(data), {match_key(student.id) for student in handed_in}
    table = next(tables_in(text, lambda row: _ANY_ID & {*map(heading, row)}), None)
    if table and (not typed or _names_any(table, typed)):
        return _roster(table, list(map(heading, table.header)))
    other = table or widest_table(text)
    if other and (headings := headings_by_cells(other, handed_in)) and _finds_more(other, headings):
        return _roster(other, headings)
    if table:
        return _roster(table, list(map(heading, table.header)))
    raise InputError(
        "no header row has a column of IDs, user names or e-mail addresses, "
        "and no column has the IDs that students gave"
    )


def _names_any(table: Table, typed: set[str]) -> bool:
    places = [i for i, name in enumerate(table.header) if heading(name) in _ANY_ID]
    cells = (row[i] for _, row in table.lines for i in places if row[i:])
    return any(match_key(cell) in typed for cell in cells)


def _finds_more(table: Table, headings: Row) -> bool:
    """Whether cells show IDs in a column whose own heading does not."""
    pairs = zip(map(heading, table.header), headings, strict=True)
    return any(new in _ANY_ID and own not in _ANY_ID for own, new in pairs)


def _roster(table: Table, headings: Row) -> Roster:
    rows: list[Row] = []
    students: dict[str, Enrolled] = {}
    for line, cells in table.lines:
        with located(f"line {line}"):
            rows.append(row := table.filled(cells))
            if student := _student(headings, row):
                _enrol(students, student)
    if not 1 <= len(students) <= MOST_STUDENTS:
        raise InputError(f"a roster has 1 to {MOST_STUDENTS:,} students, not {len(students):,}")
    return Roster(table.header, headings, rows, list(students.values()))


def is_points_row(row: Row) -> bool:
    return "pointspossible" in map(heading, row)


def is_canvas(headings: Row) -> bool:
    opens = headings[:2] == ["student", "id"] or headings[:3] == ["lastname", "firstname", "id"]
    return opens and "section" in headings


def _student(headings: Row, row: Row) -> Enrolled | None:
    cells = [(name, cell) for name, cell in zip(headings, row, strict=True) if cell]
    by_name = dict(cells)
    given = [cell for name, cell in cells if name in _IDS]
    given += [by_name[name] for name in _LESSER_IDS if name in by_name]
    ids = tuple(dict.fromkeys(filter(None, map(id_in, given))))
    parts = " ".join(by_name[part] for part in _NAME_PARTS if part in by_name)
    name = next((by_name[whole] for whole in _WHOLE_NAMES if whole in by_name), parts)
    if is_points_row(row) or {cell.casefold() for _, cell in cells} <= _NOT_PEOPLE:
        return None
    if heading(by_name.get("role", "")) in _STAFF:
        return None
    if is_canvas(headings) and (
        not ids or name.casefold().replace(",", "") in _CANVAS_TEST_STUDENT
    ):
        return None
    if not ids:
        who = quoted(name or next(filter(None, row), ""))
        raise InputError(f"{who} has no ID; fill it in, or delete the row")
    return Enrolled(ids, name, row)


def _enrol(students: dict[str, Enrolled], student: Enrolled) -> None:
    earlier = students.setdefault(match_key(student.ids[0]), student)
    if student.name and earlier.name not in ("", student.name):
        raise InputError(f"{quoted(student.name)} has the same ID as {quoted(earlier.name)}")
