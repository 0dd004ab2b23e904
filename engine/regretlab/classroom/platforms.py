"""The file that each learning platform takes back. None holds another assignment's marks."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from regretlab.classroom.roster import Enrolled, Roster, Row, heading, is_canvas, is_points_row

_NUMBER = r"\d+(?:[.,]\d+)?"


@dataclass(frozen=True)
class Column:
    """One assignment's marks."""

    title: str
    points: float
    scores: Mapping[Enrolled, float]

    def mark(self, student: Enrolled, out_of: float | None) -> str:
        """As it is uploaded, scaled to the platform's own maximum if it has one."""
        return points_text(self.scores[student] * (out_of / self.points if out_of else 1))


@dataclass(frozen=True)
class Upload:
    platform: str
    rows: list[Row]
    byte_order_mark: bool = False
    out_of: float | None = None
    """The platform's own maximum, if the marks were scaled to it."""
    replaces_points: float | None = None
    """The points that the platform now has for the assignment, if importing will change them."""
    fills: int | None = None
    """The place of the roster's column that it fills, if the platform has one already."""
    by_title: bool = True
    """Whether the assignment's title chooses that column."""


def upload_for(roster: Roster, column: Column) -> Upload | None:
    """None for a roster whose platform takes no marks back, or is unknown."""
    names = set(map(heading, roster.header))
    layouts: dict[Callable[[Roster, Column], Upload], bool] = {
        _canvas: is_canvas(roster.header),
        _brightspace: "endoflineindicator" in names,
        _moodle_worksheet: {"identifier", "grade", "lastmodifiedgrade"} <= names,
        _moodle: "lastdownloadedfromthiscourse" in names
        or {"firstname", "idnumber", "emailaddress", "institution"} <= names,
        _blackboard: "username" in names
        and bool(names & {"lastaccess", "availability"} or _place(roster, r".*\|\d+") is not None),
    }
    return next((write(roster, column) for write, fits in layouts.items() if fits), None)


def overwritten(roster: Roster, column: Column, upload: Upload) -> Iterator[str]:
    """Each mark in the platform's export that importing will change."""
    if upload.fills is None:
        return
    for student in column.scores:
        was, now = roster.rows[student.row][upload.fills], column.mark(student, upload.out_of)
        if re.fullmatch(_NUMBER, was) and points_text(float(was.replace(",", "."))) != now:
            yield f"{student}: {was} → {now}"


def points_text(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _canvas(roster: Roster, column: Column) -> Upload:
    kept = list(range(list(map(heading, roster.header)).index("section") + 1))
    known = _place(roster, rf"{re.escape(column.title)}( \(\d+\))?", after=len(kept))
    header, *rows = _table(roster, column, kept, known, column.title)
    possible = ["Points Possible", *[""] * (len(kept) - 1), points_text(column.points)]
    stated = "".join(row[known] for row in roster.rows if known and is_points_row(row))
    was = _other_maximum(re.fullmatch(f"({_NUMBER})", stated), column)
    with_mark = heading(header[0]) != "lastname"
    return Upload("Canvas", [header, possible, *rows], with_mark, replaces_points=was, fills=known)


def _brightspace(roster: Roster, column: Column) -> Upload:
    title = f"{column.title} Points Grade"
    known = _place(roster, rf"{re.escape(title)}( <.*>)?")
    out_of = _maximum(roster, known, f"MaxPoints:({_NUMBER})", column)
    keys = _places(roster, "orgdefinedid", "username")
    header, *rows = _table(roster, column, keys, known, title, out_of)
    header[-1:] = title, "End-of-Line Indicator"
    return Upload(
        "Brightspace", [header, *([*row, "#"] for row in rows)], out_of=out_of, fills=known
    )


def _blackboard(roster: Roster, column: Column) -> Upload:
    known = _place(roster, rf"{re.escape(column.title)}( ?\[.*])? ?\|\d+")
    out_of = _maximum(roster, known, f"Total Pts: (?:up to )?({_NUMBER})", column)
    kept = _places(roster, "lastname", "firstname", "username", "studentid")
    rows = _table(roster, column, kept, known, column.title, out_of)
    return Upload("Blackboard", rows, True, out_of, fills=known)


def _moodle(roster: Roster, column: Column) -> Upload:
    """A blank in the column that students are matched by would abort the import."""
    kept = _places(roster, "firstname", "lastname", "surname")
    for place in _places(roster, "idnumber", "username", "emailaddress"):
        if all(roster.rows[student.row][place] for student in roster.students):
            kept.append(place)
    known = _place(roster, rf"([^:]+: )?{re.escape(column.title)} \(Real\)")
    return Upload("Moodle", _table(roster, column, kept, known, column.title), True, fills=known)


def _moodle_worksheet(roster: Roster, column: Column) -> Upload:
    """A worksheet is one assignment's, and Moodle refuses a mark above its maximum."""
    named = "identifier", "fullname", "emailaddress", "maximumgrade", "lastmodifiedgrade"
    first = roster.rows[roster.students[0].row]
    given = "".join(first[place] for place in _places(roster, "maximumgrade"))
    out_of = _other_maximum(re.fullmatch(f"({_NUMBER})", given), column)
    rows = _table(roster, column, _places(roster, *named), None, "Grade", out_of)
    return Upload("Moodle", rows, out_of=out_of, fills=_places(roster, "grade")[0], by_title=False)


def _table(
    roster: Roster,
    column: Column,
    kept: list[int],
    known: int | None,
    title: str,
    out_of: float | None = None,
) -> list[Row]:
    """In a column that the platform has, a blank may erase a mark, so such a row is left out."""
    rows = [[*(roster.header[i] for i in kept), title if known is None else roster.header[known]]]
    for student in roster.students:
        cells = [roster.rows[student.row][i] for i in kept]
        if student in column.scores:
            rows.append([*cells, column.mark(student, out_of)])
        elif known is None:
            rows.append([*cells, ""])
    return rows


def _places(roster: Roster, *names: str) -> list[int]:
    return [i for i, name in enumerate(roster.header) if heading(name) in names]


def _place(roster: Roster, pattern: str, after: int = 0) -> int | None:
    headings = list(enumerate(roster.header))[after:]
    return next((i for i, name in headings if re.fullmatch(pattern, name)), None)


def _maximum(roster: Roster, known: int | None, pattern: str, column: Column) -> float | None:
    title = "" if known is None else roster.header[known]
    return _other_maximum(re.search(pattern, title), column)


def _other_maximum(stated: re.Match[str] | None, column: Column) -> float | None:
    most = float(stated[1].replace(",", ".")) if stated else 0
    return most if most and column.points and most != column.points else None
