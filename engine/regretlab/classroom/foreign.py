"""A roster whose headings are not English, read by the cells that match the hand-ins."""

import re
from collections.abc import Collection

from regretlab.classroom.names import Fit, match_key, name_fit
from regretlab.classroom.student import Student
from regretlab.classroom.tables import Row, Table, heading, tables_in

_LEAST_SHARE = 0.1
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_SECONDS_SINCE_1970 = re.compile(r"\d{10}")


def widest_table(text: str) -> Table | None:
    """With no heading to know it by, the header is the first row that has the most cells."""
    tables = tables_in(text, any)
    rows = (row for table in tables for row in (table.header, *(row for _, row in table.lines)))
    most = max((sum(map(bool, row)) for row in rows), default=1)
    return next(tables_in(text, lambda row: sum(map(bool, row)) == most), None)


def headings_by_cells(table: Table, students: Collection[Student]) -> Row | None:
    """Give each column that can be told its English heading. None if no column holds IDs."""
    width, names = len(table.header), {match_key(x.id): x.name for x in students}
    rows = [(row + [""] * width)[:width] for _, row in table.lines]
    if any(match_key(cell) in names or _EMAIL.fullmatch(cell) for cell in table.header):
        return None
    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    headings = [_heading_of(cells, names.keys()) for cells in columns]
    places = [place for place, name in enumerate(headings) if name]
    if not places:
        return None
    known = [(row, names[key]) for row in rows for i in places if (key := _key(row[i], names))]
    parts = [i for i in range(width) if not headings[i] and _holds_names(i, known)]
    for place, name in zip(parts, ("firstname", "lastname"), strict=False):
        headings[place] = name
    stamps = set(columns[-1])
    if len(stamps) == 1 and not headings[-1] and _SECONDS_SINCE_1970.fullmatch(stamps.pop()):
        headings[-1] = "lastdownloadedfromthiscourse"  # which ends Moodle's export in any language
    return [name or heading(cell) for name, cell in zip(headings, table.header, strict=True)]


def _heading_of(cells: Row, typed: Collection[str]) -> str:
    """Marks repeat and IDs do not, so a mark that equals someone's ID is not taken for one."""
    if not cells or len(set(cells)) < len(cells):
        return ""
    if all(map(_EMAIL.fullmatch, cells)):
        return "emailaddress"
    matches = sum(match_key(cell) in typed for cell in cells)
    return "idnumber" if matches > _LEAST_SHARE * min(len(cells), len(typed)) else ""


def _key(cell: str, typed: Collection[str]) -> str:
    key = match_key(cell)
    return next((given for given in (key, key.partition("@")[0]) if given in typed), "")


def _holds_names(place: int, known: list[tuple[Row, str]]) -> bool:
    fitting = sum(name_fit(row[place], name) >= Fit.SHORTENED for row, name in known)
    return fitting > 0 and 2 * fitting >= len(known)
