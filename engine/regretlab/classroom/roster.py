"""A class list: a plain one with a column of IDs, or a learning platform's export."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass, field
from itertools import islice

from charset_normalizer import from_bytes

from regretlab.classroom.names import match_key, visible
from regretlab.classroom.student import MOST_STUDENTS
from regretlab.errors import InputError, located, quoted

# Headings, in lower case and with only their letters.
_IDS = {"id", "studentid", "idnumber", "studentidnumber", "studentnumber", "studentno", "userid"}
_IDS |= {"sisuserid", "sisloginid", "login", "loginid", "username", "matriculationnumber"}
_IDS |= {"sid", "uid", "uin", "netid", "orgdefinedid", "integrationid"}
_LESSER_IDS = ("email", "emailaddress", "identifier")
_NOT_PEOPLE = {"total", "average", "manual posting", "muted"}
_STAFF = {"instructor", "ta", "teachingassistant", "teacher", "staff", "reader", "grader"}
_WHOLE_NAMES = ("name", "fullname", "studentname", "student")
_NAME_PARTS = ("firstname", "givenname", "forename", "lastname", "surname", "familyname")
# Kept as text by a spreadsheet, saved as a float, or marked as text by Brightspace.
_DRESSED_ID = re.compile(r"""="(.+)"|'(\d+)|(\d+)\.0|#(.*)""")
_FENCE = re.compile(r"(?<![^\r\n]) *(```|~~~).*?(?![^\r\n])")  # as Markdown has around a table
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_ROWS_ABOVE_HEADER = 30
_CANVAS_TEST_STUDENT = {"student test", "test student"}

Row = list[str]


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
    rows: list[Row]
    """Those below the header, as wide as it. Canvas has some that are not students."""
    students: list[Enrolled]


def read_roster(data: bytes) -> Roster:
    # Names are no prose to judge an encoding by, so none is sampled or refused for its looks.
    text = from_bytes(data, steps=1, chunk_size=1, threshold=1, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise InputError("it is not a text file; save the roster as CSV")
    try:
        header, lines = _table(_FENCE.sub("", unicodedata.normalize("NFC", str(text))))
    except csv.Error as error:
        raise InputError(f"it cannot be read as CSV ({error})") from None
    rows: list[Row] = []
    students: dict[str, Enrolled] = {}
    for line, cells in lines:
        with located(f"line {line}"):
            if any(cells[len(header) :]):
                raise InputError(
                    "it has more cells than the header; put a name with a comma in quotes"
                )
            row = (cells + [""] * len(header))[: len(header)]
            if student := _student(header, row):
                _enrol(students, student)
            rows.append(row)
    if not 1 <= len(students) <= MOST_STUDENTS:
        raise InputError(f"a roster has 1 to {MOST_STUDENTS:,} students, not {len(students):,}")
    return Roster(header, rows, list(students.values()))


def heading(cell: str) -> str:
    return re.sub("[^a-z]", "", cell.casefold())


def is_points_row(row: Row) -> bool:
    return "pointspossible" in map(heading, row)


def is_canvas(header: Row) -> bool:
    names = list(map(heading, header))
    opens = names[:2] == ["student", "id"] or names[:3] == ["lastname", "firstname", "id"]
    return opens and "section" in names


def _table(text: str) -> tuple[Row, list[tuple[int, Row]]]:
    """The header, and each row below it with its line. The separator is what yields a header."""
    for separator in ",;\t":
        file = io.StringIO(text, newline="")
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
        rows = ([" ".join(visible(cell).split()) for cell in row] for row in reader)
        for header in islice(rows, _ROWS_ABOVE_HEADER):
            names = set(map(heading, header))
            if names & {*_IDS, *_LESSER_IDS}:
                lines = [(reader.line_num, row) for row in rows if any(row) and row != header]
                used = [i for i, name in enumerate(header) if name]
                return header[used[0] : used[-1] + 1], [(n, row[used[0] :]) for n, row in lines]
    raise InputError("no header row has a column of IDs, user names or e-mail addresses")


def _student(header: Row, row: Row) -> Enrolled | None:
    cells = [(heading(name), cell) for name, cell in zip(header, row, strict=True) if cell]
    by_name = dict(cells)
    given = [cell for name, cell in cells if name in _IDS]
    given += [by_name[name] for name in _LESSER_IDS if name in by_name]
    ids = tuple(dict.fromkeys(filter(None, map(_id, given))))
    parts = " ".join(by_name[part] for part in _NAME_PARTS if part in by_name)
    name = next((by_name[whole] for whole in _WHOLE_NAMES if whole in by_name), parts)
    if is_points_row(row) or {cell.casefold() for _, cell in cells} <= _NOT_PEOPLE:
        return None
    if heading(by_name.get("role", "")) in _STAFF:
        return None
    if is_canvas(header) and (not ids or name.casefold().replace(",", "") in _CANVAS_TEST_STUDENT):
        return None
    if not ids:
        who = quoted(name or next(filter(None, row), ""))
        raise InputError(f"{who} has no ID; fill it in, or delete the row")
    return Enrolled(ids, name, row)


def _id(cell: str) -> str:
    if re.fullmatch(r"\d[.,]\d+E\+\d+", cell):
        raise InputError(f"a spreadsheet has rounded the ID {cell}; format its column as text")
    dressed = _DRESSED_ID.fullmatch(cell)
    return "".join(filter(None, dressed.groups())) if dressed else cell


def _enrol(students: dict[str, Enrolled], student: Enrolled) -> None:
    earlier = students.setdefault(match_key(student.ids[0]), student)
    if student.name and earlier.name not in ("", student.name):
        raise InputError(f"{quoted(student.name)} has the same ID as {quoted(earlier.name)}")
