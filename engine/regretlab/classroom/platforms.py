"""The file that each learning platform takes back. None holds another assignment's marks."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from regretlab.classroom.roster import Enrolled, Roster, is_canvas, is_points_row
from regretlab.classroom.tables import Row, heading

Table = list[Row]
_NUMBER = r"\d+(?:[.,]\d+)?"
_NOT_IN_BRIGHTSPACE = re.compile(r'[,/"*<>+=|%]')
_EXCUSED = "ex", "excused"
_MOODLE_HEADINGS = {"firstname", "idnumber", "emailaddress", "institution"}


@dataclass(frozen=True)
class Upload:
    platform: str
    rows: list[Row]
    overwrites: list[str]
    """Each cell of the platform's export that importing will change."""
    byte_order_mark: bool = False
    out_of: float | None = None
    """The platform's own maximum, if the marks were scaled to it."""
    replaces_points: float | None = None
    """The points that the platform now has for the assignment, if importing will change them."""
    by_title: bool = True
    """Whether the assignment's title chooses the column that is filled."""
    excused: Sequence[Enrolled] = ()
    """Those whom the platform has excused. They are left out, so that they stay so."""
    renamed: str = ""
    """The column's name, if the platform does not allow the assignment's title."""
    quote_all: bool = False
    makes_a_text_column: bool = False


@dataclass(frozen=True)
class Column:
    """One assignment's marks, to go beside a roster."""

    roster: Roster
    title: str
    points: float
    scores: Mapping[Enrolled, float]

    def upload(self) -> Upload | None:
        """None for a roster whose platform takes no marks back, or is unknown."""
        names = set(self.roster.headings)
        if is_canvas(self.roster.headings):
            return self._canvas()
        if "endoflineindicator" in names:
            return self._brightspace()
        if names >= {"identifier", "grade", "lastmodifiedgrade"}:
            return self._moodle_worksheet()
        if "lastdownloadedfromthiscourse" in names or names >= _MOODLE_HEADINGS:
            return self._moodle()
        marked = names & {"lastaccess", "availability"} or self._place(r".*\|\d+") is not None
        return self._blackboard() if "username" in names and marked else None

    def _canvas(self) -> Upload:
        kept = range(self._places("section")[0] + 1)
        known = self._place(rf"{re.escape(self.title)}( \(\d+\))?", after=len(kept))
        excused = [x for x in self.scores if known and x.cells[known].casefold() in _EXCUSED]
        rest = replace(self, scores={x: self.scores[x] for x in self.scores if x not in excused})
        rows = rest._rows(kept, known)
        rows.insert(1, ["Points Possible", *[""] * (len(kept) - 1), points_text(self.points)])
        stated = "".join(row[known] for row in self.roster.rows if known and is_points_row(row))
        was = self._other_maximum(stated, f"^({_NUMBER})$")
        with_mark = heading(rows[0][0]) != "lastname"
        return Upload(
            "Canvas",
            rows,
            rest._overwritten(known),
            with_mark,
            replaces_points=was,
            excused=excused,
        )

    def _brightspace(self) -> Upload:
        name = " ".join(_NOT_IN_BRIGHTSPACE.sub(" ", self.title).split()) or "regretlab"
        title, renamed = f"{name} Points Grade", "" if name == self.title else name
        known = self._place(rf"{re.escape(title)}( <.*>)?")
        out_of = self._other_maximum(self._title_at(known), f"MaxPoints:({_NUMBER})")
        header, *rows = self._rows(self._places("orgdefinedid", "username"), known, out_of)
        rows = [[*header[:-1], title, "End-of-Line Indicator"], *([*row, "#"] for row in rows)]
        overwrites = self._overwritten(known, out_of)
        return Upload("Brightspace", rows, overwrites, out_of=out_of, renamed=renamed)

    def _blackboard(self) -> Upload:
        known = self._place(rf"{re.escape(self.title)}( ?\[.*])? ?\|\d+")
        out_of = self._other_maximum(self._title_at(known), f"Total Pts: (?:up to )?({_NUMBER})")
        kept = self._places("lastname", "firstname", "username", "studentid")
        rows = self._rows(kept, known, out_of)
        upload = Upload("Blackboard", rows, self._overwritten(known, out_of), True, out_of)
        return replace(upload, quote_all=True, makes_a_text_column=known is None)

    def _moodle(self) -> Upload:
        """A blank in the column that students are matched by would abort the import."""
        kept = self._places("firstname", "lastname", "surname")
        for place in self._places("idnumber", "username", "emailaddress"):
            if all(student.cells[place] for student in self.roster.students):
                kept.append(place)
        as_points = r"[^()]+" if self.roster.is_foreign else "Real"
        known = self._place(rf"([^:]+: ?)?{re.escape(self.title)} \({as_points}\)")
        return Upload("Moodle", self._rows(kept, known), self._overwritten(known), True)

    def _moodle_worksheet(self) -> Upload:
        """A worksheet is one assignment's, and Moodle refuses a mark above its maximum."""
        named = "identifier", "fullname", "emailaddress", "maximumgrade", "lastmodifiedgrade"
        stated = "".join(self.roster.students[0].cells[i] for i in self._places("maximumgrade"))
        out_of = self._other_maximum(stated, f"^({_NUMBER})$")
        rows = self._rows(self._places(*named), None, out_of)
        rows[0][-1] = "Grade"
        overwrites = self._overwritten(self._places("grade")[0], out_of)
        return Upload("Moodle", rows, overwrites, out_of=out_of, by_title=False)

    def _mark(self, student: Enrolled, out_of: float | None) -> str:
        """As it is uploaded, scaled to the platform's own maximum if it has one."""
        return points_text(self.scores[student] * (out_of / self.points if out_of else 1))

    def _rows(self, kept: Sequence[int], known: int | None, out_of: float | None = None) -> Table:
        """In a column that the platform has, a blank may erase a mark, so its row is left out."""
        rows = [[*(self.roster.header[i] for i in kept), self._title_at(known) or self.title]]
        for student in self.roster.students:
            mark = self._mark(student, out_of) if student in self.scores else ""
            if mark or known is None:
                rows.append([*(student.cells[i] for i in kept), mark])
        return rows

    def _overwritten(self, known: int | None, out_of: float | None = None) -> list[str]:
        changed = []
        for student in self.scores:
            was, now = "" if known is None else student.cells[known], self._mark(student, out_of)
            same = re.fullmatch(_NUMBER, was) and points_text(float(was.replace(",", "."))) == now
            if was not in ("", "-") and not same:
                changed.append(f"{student}: {was} → {now}")
        return changed

    def _places(self, *names: str) -> list[int]:
        return [i for i, name in enumerate(self.roster.headings) if name in names]

    def _place(self, pattern: str, after: int = 0) -> int | None:
        headings = list(enumerate(self.roster.header))[after:]
        return next((i for i, name in headings if re.fullmatch(pattern, name)), None)

    def _title_at(self, known: int | None) -> str:
        return "" if known is None else self.roster.header[known]

    def _other_maximum(self, text: str, pattern: str) -> float | None:
        most = float(stated[1].replace(",", ".")) if (stated := re.search(pattern, text)) else 0
        return most if most and self.points and most != self.points else None


def points_text(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
