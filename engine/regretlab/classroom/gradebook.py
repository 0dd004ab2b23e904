"""Each person's best mark for each task, and the CSV that holds them."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Self

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.identity import Person
from regretlab.classroom.marking import Marked, total
from regretlab.classroom.pile import Paper
from regretlab.classroom.platforms import Column, Upload, overwritten, points_text, upload_for
from regretlab.classroom.roster import Enrolled, Roster, Row
from regretlab.classroom.tasks import TaskMark

_HEADER = ["ID", "Name", "Score", "Out of", "Status", "Handed in (UTC)"]
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads accents
_NUMBER_OR_DASH = re.compile(r"[-+]?[\d.,]*%?")


@dataclass(frozen=True, eq=False)
class Result:
    person: Person
    counted: tuple[tuple[Paper, TaskMark], ...]
    """For each task, the file that did best in it."""

    @classmethod
    def of(cls, person: Person, marks: Mapping[Paper, Marked]) -> Self:
        """Of files that tie in a task, the best overall counts, and then the latest."""
        papers = sorted(person.papers, key=lambda one: (marks[one].score, one.hand_in.written))
        by_task = zip(*([(one, mark) for mark in marks[one].tasks] for one in papers), strict=True)
        return cls(
            person, tuple(max(tries[::-1], key=lambda one: one[1].share) for tries in by_task)
        )

    @property
    def tasks(self) -> tuple[TaskMark, ...]:
        return tuple(mark for _, mark in self.counted)

    @property
    def score(self) -> float:
        return total(self.tasks)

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
    """In the order of the IDs."""

    @classmethod
    def of(cls, assignment: Assignment, roster: Roster | None, results: Iterable[Result]) -> Self:
        ordered = sorted(results, key=lambda one: (one.person.student.key, one.score))
        return cls(assignment, roster, ordered)

    @cached_property
    def matched(self) -> dict[Enrolled, Result]:
        return {one.person.enrolled: one for one in self.results if one.person.enrolled}

    @property
    def unknown(self) -> list[Result]:
        return [one for one in self.results if self.roster and not one.person.enrolled]

    @property
    def graded(self) -> list[Result]:
        """All but those who gave a classmate's ID."""
        return [one for one in self.results if not (self.roster and one.person.in_conflict)]

    @property
    def missing(self) -> list[Enrolled]:
        return [one for one in self._enrolled if one not in self.matched]

    @property
    def superseded(self) -> list[str]:
        """The files that add nothing to their student's mark."""
        files = ((paper.file, one) for one in self.results for paper in one.person.papers)
        return sorted(file for file, result in files if file not in result.files)

    @cached_property
    def upload(self) -> Upload | None:
        return upload_for(self.roster, self._column) if self.roster else None

    @cached_property
    def overwrites(self) -> list[str]:
        roster, upload = self.roster, self.upload
        return list(overwritten(roster, self._column, upload)) if roster and upload else []

    @property
    def _column(self) -> Column:
        scores = {student: result.score for student, result in self.matched.items()}
        return Column(self.assignment.title, self.assignment.points, scores)

    @property
    def _enrolled(self) -> list[Enrolled]:
        return self.roster.students if self.roster else []

    def to_csv(self) -> str:
        upload, text = self.upload or Upload("", self._plain(), True), io.StringIO()
        csv.writer(text).writerows(map(_inert, row) for row in upload.rows)
        return _BYTE_ORDER_MARK * upload.byte_order_mark + text.getvalue()

    def moved_since(self, earlier: bytes) -> list[str]:
        """Each mark in an earlier output, perhaps edited by hand, that differs in this one."""
        texts = earlier.decode("utf-8-sig", "replace"), self.to_csv().removeprefix(_BYTE_ORDER_MARK)
        before, now = map(self._scores_in, texts)
        moved = ((who, was, now.get(who, "")) for who, was in before.items())
        return [
            f"{who}: {was or 'none'} → {score or 'none'}"
            for who, was, score in moved
            if was != score
        ]

    def _scores_in(self, text: str) -> dict[str, str]:
        header, *rows = [*csv.reader(io.StringIO(text, newline=""))] or [[]]
        last = len(header) - 1 - (header[-1:] == ["End-of-Line Indicator"])
        place = last if self.upload else _HEADER.index("Score")
        return (
            {" ".join(row[: min(place, 3)]).strip(): row[place] for row in rows if row[place:]}
            if header
            else {}
        )

    def _plain(self) -> list[Row]:
        rows = [[*_HEADER, *(task.title for task in self.assignment.tasks)]]
        for one in self._enrolled:
            result = self.matched.get(one)
            name = one.name or (result.person.student.name if result else "")
            rows.append([one.ids[0], name, *self._cells(result, "graded" if result else "missing")])
        for result in self.unknown if self.roster else self.results:
            student, status = (
                result.person.student,
                "not on the roster" if self.roster else "graded",
            )
            student_id = student.id
            if result.person.in_conflict:
                status = "ID in conflict"
                student_id += " (in conflict)" * bool(self.roster)  # so that no look-up finds it
            rows.append([student_id, student.name, *self._cells(result, status)])
        return rows

    def _cells(self, result: Result | None, status: str) -> Row:
        most = points_text(self.assignment.points)
        if result is None:
            return ["", most, status, "", *[""] * len(self.assignment.tasks)]
        when = f"{result.written.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
        by_task = (points_text(one.points) for one in result.tasks)
        return [points_text(result.score), most, status, when, *by_task]


def is_gradebook_of(assignment: Assignment, roster: Roster | None, data: bytes) -> bool:
    """Whether it has just the columns of an earlier output, so that a new one may replace it."""
    books = (Gradebook(assignment, one, []).to_csv() for one in (None, roster))
    return any(data.startswith(book.splitlines(keepends=True)[0].encode()) for book in books)


def _inert(cell: str) -> str:
    """So that a spreadsheet shows it, and does not run it."""
    runs = cell.startswith(("=", "+", "-", "@", "\t", "\r")) and not _NUMBER_OR_DASH.fullmatch(cell)
    return f"'{cell}" if runs else cell
