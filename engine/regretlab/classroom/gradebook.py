"""Each person's best mark for each task, and the CSV that holds them."""

import csv
import io
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.identity import Person
from regretlab.classroom.marking import Marked
from regretlab.classroom.pile import Paper
from regretlab.classroom.platforms import Column, Upload, points_text
from regretlab.classroom.roster import Enrolled, Roster, Row
from regretlab.classroom.tasks import TaskMark

_HEADER = ["ID", "Name", "Score", "Out of", "Status", "Handed in (UTC)"]
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads accents
_NUMBER_OR_DASH = re.compile(r"[-+]?[\d.,]*%?")


@dataclass(frozen=True, eq=False)
class Result:
    person: Person

    @cached_property
    def counted(self) -> list[tuple[Paper, TaskMark]]:
        """For each task, the file that did best in it; then the best overall; then the latest."""
        papers = sorted(self.person.papers, key=lambda p: (p.marked.score, p.hand_in.written))
        by_paper = ([(paper, mark) for mark in paper.marked.tasks] for paper in reversed(papers))
        return [max(tries, key=lambda pair: pair[1].share) for tries in zip(*by_paper, strict=True)]

    @property
    def tasks(self) -> tuple[TaskMark, ...]:
        return tuple(mark for _, mark in self.counted)

    @property
    def score(self) -> float:
        return Marked(self.tasks).score

    @property
    def files(self) -> list[str]:
        return sorted({paper.file for paper, _ in self.counted})

    @property
    def written(self) -> datetime:
        return max(paper.hand_in.written for paper, _ in self.counted)


@dataclass(frozen=True)
class Gradebook:
    assignment: Assignment
    roster: Roster | None
    results: list[Result]
    """They are in the order of the IDs."""

    @cached_property
    def matched(self) -> dict[Enrolled, Result]:
        return {result.person.enrolled: result for result in self.results if result.person.enrolled}

    @property
    def unknown(self) -> list[Result]:
        return [result for result in self.results if self.roster and not result.person.enrolled]

    @property
    def graded(self) -> list[Result]:
        """All but those who gave a classmate's ID."""
        if not self.roster:
            return self.results
        return [result for result in self.results if not result.person.in_conflict]

    @property
    def missing(self) -> list[Enrolled]:
        return [student for student in self._enrolled if student not in self.matched]

    @property
    def superseded(self) -> dict[str, Result]:
        """The files that add nothing to their student's mark, in order, each with that mark."""
        files = {paper.file: result for result in self.results for paper in result.person.papers}
        return {file: files[file] for file in sorted(files) if file not in files[file].files}

    @cached_property
    def upload(self) -> Upload | None:
        if not self.roster:
            return None
        scores = {student: result.score for student, result in self.matched.items()}
        return Column(self.roster, self.assignment.title, self.assignment.points, scores).upload()

    @property
    def overwrites(self) -> list[str]:
        return self.upload.overwrites if self.upload else []

    @property
    def _enrolled(self) -> list[Enrolled]:
        return self.roster.students if self.roster else []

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
        for enrolled in self._enrolled:
            result = self.matched.get(enrolled)
            name = enrolled.name or (result.person.student.name if result else "")
            status = "graded" if result else "missing"
            rows.append([enrolled.ids[0], name, *self._cells(result, status)])
        for result in self.unknown if self.roster else self.results:
            student_id = result.person.student.id
            status = "not on the roster" if self.roster else "graded"
            if result.person.in_conflict:
                status = "ID in conflict"
                if self.roster:  # so that no look-up finds it
                    student_id += " (in conflict)"
            rows.append([student_id, result.person.student.name, *self._cells(result, status)])
        return rows

    def _cells(self, result: Result | None, status: str) -> Row:
        most = points_text(self.assignment.points)
        if result is None:
            return ["", most, status, "", *[""] * len(self.assignment.tasks)]
        when = f"{result.written.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
        by_task = (points_text(mark.points) for mark in result.tasks)
        return [points_text(result.score), most, status, when, *by_task]


def is_gradebook_of(assignment: Assignment, roster: Roster | None, data: bytes) -> bool:
    """Whether it has just the columns of an earlier output, so that a new one may replace it."""
    books = (Gradebook(assignment, layout, []).to_csv() for layout in (None, roster))
    return any(data.startswith(book.splitlines(keepends=True)[0].encode()) for book in books)


def _inert(cell: str) -> str:
    """Mark a cell as text if a spreadsheet would otherwise run it."""
    runs = cell.startswith(("=", "+", "-", "@", "\t", "\r")) and not _NUMBER_OR_DASH.fullmatch(cell)
    return f"'{cell}" if runs else cell
