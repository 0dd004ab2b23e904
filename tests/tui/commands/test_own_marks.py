"""What is undecided, and the file of marks in which an instructor decides it."""

import csv
import json
from pathlib import Path

import pytest

from regretlab.classroom.assignment import open_assignment
from regretlab.proofs.files import example_text
from regretlab.proofs.work import StageWork
from tests.classroom import hand_in, write
from tests.support import edit, refusal

GRADE = "class", "grade", "w.toml", "pile", "--out", "book.csv"
MARKS = Path("w-marks.csv")
UNCHECKED = "= E[exp(xbar^3)]"
WEEK = """
id = "w"
title = "W"
task = [{ kind = "deal", seed = 1, points = 2 }, { kind = "proof", file = "own.toml", points = 4 }]
"""


@pytest.fixture(autouse=True)
def week(tmp_path, monkeypatch):
    """Both students finish the deal, and Ann's proof rests on a line that cannot be checked."""
    monkeypatch.chdir(tmp_path)
    Path("own.toml").write_text(example_text("own"), "utf-8")
    Path("w.toml").write_text(WEEK)
    week = open_assignment(Path("w.toml"))[0]
    ann = hand_in(week, "007", "Ann", tasks=1)
    ann.proofs["own"] = {"risk": StageWork([UNCHECKED])}
    write(Path("pile/ann.json"), ann)
    write(Path("pile/bo.json"), hand_in(week, "8", "Bo", tasks=1))
    return week


@pytest.fixture
def grade(regretlab):
    def run(*flags):
        code, out, err = regretlab(*GRADE, "--json", *flags)
        assert (code, err) == (0, "")
        return json.loads(out)

    return run


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def totals():
    return {row["ID"]: row["Score"] for row in rows("book.csv")}


def test_an_undecided_total_waits_for_the_row_that_grading_writes(grade):
    (undecided,) = grade("--feedback", "pages")["undecided"]
    assert (undecided["id"], undecided["task"]) == ("007", 2)
    assert "stage 1 rests on a line" in undecided["reason"]
    assert totals() == {"007": "", "8": "2"}
    assert f"? `{UNCHECKED}`" in next(Path("pages").glob("*ann.md")).read_text("utf-8")
    grade()
    assert [(row["ID"], row["Task"], row["Points"]) for row in rows(MARKS)] == [("007", "2", "")]
    edit(MARKS, "Ann,2,,", "Ann,2,3.5,")
    for _ in range(2):
        assert grade("--feedback", "pages")["undecided"] == []
        assert totals() == {"007": "5.5", "8": "2"}
    assert "Your instructor set this" in next(Path("pages").glob("*ann.md")).read_text("utf-8")


def test_an_undecided_total_leaves_the_platforms_mark_alone(grade):
    Path("canvas.csv").write_text("Student,ID,Section,W (5)\nAnn,007,A,1\nBo,8,A,\n")
    assert grade("--roster", "canvas.csv")["overwrites"] == []
    assert [row["Student"] for row in rows("book.csv")] == ["Points Possible", "Bo"]


@pytest.mark.parametrize(
    "text",
    [
        "ID,Task,Points\n007,2,1.5\n8,1,0",
        'points;id;task;Note\r\n1,5;7;2;"zeros; gone"\r\n0;8;1;\r\n;nobody;;\r\n',
        'Week 3\n\nID\tTask\tPoints\n="007"\t2.0\t3/2\n8\t1\t0.00\n8\t1\t0\n',
    ],
)
def test_any_mark_is_overridden_from_a_file_as_people_save_it(grade, text):
    Path("mine.csv").write_text(text, "utf-16")
    grade("--marks", "mine.csv")
    assert totals() == {"007": "3.5", "8": "0"}


def test_rows_are_added_to_the_instructors_own_file_in_its_own_layout(grade):
    Path("mine.csv").write_text("Note;Points;Task;ID\nfor Zoë;1;1;8", "cp1252")
    grade("--marks", "mine.csv")
    lines = Path("mine.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["Note;Points;Task;ID", "for Zoë;1;1;8", ";;2;007"]


def test_a_student_on_the_roster_needs_no_hand_in_for_a_mark(grade):
    Path("roster.csv").write_text("ID,Name\n007,Ann\n8,Bo\n7,Cy\n")
    MARKS.write_text("ID,Task,Points\n7,1,2\n7,2,1\n")
    assert grade("--roster", "roster.csv")["missing"] == []
    assert totals() == {"007": "", "8": "2", "7": "3"}


def test_a_name_tells_apart_ids_that_a_spreadsheet_has_made_alike(grade, week):
    write(Path("pile/cy.json"), hand_in(week, "7", "Cy", tasks=1))
    MARKS.write_text("ID,Name,Task,Points\n7,Ann,2,4\n")
    grade()
    assert totals() == {"007": "6", "7": "2", "8": "2"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ID,Points\n8,1", "no header row has the columns ID, Task and Points"),
        ("ID,Task,Points\n9,1,1", "line 2: no student has the ID '9'"),
        ("ID,Task,Points\n8,0,1", "line 2: Task: tasks run from 1 to 2, not 0"),
        ("ID,Task,Points\n8,1,20", "line 2: Points: task 1 earns 0 to 2, not 20"),
        ("ID,Task,Points\n8,1,good", "line 2: Points: 'good' is not a number"),
        ("ID,Task,Points\n8,1,1,5", "line 2: it has more cells than the header"),
        ("ID,Task,Points\n8,1,1\n8,1,2", "line 3: an earlier line gives this student 1"),
    ],
)
def test_a_mistake_in_the_marks_is_named_and_nothing_is_written(regretlab, text, cause):
    Path("mine.csv").write_text(text)
    assert f"mine.csv: {cause}" in refusal(regretlab(*GRADE, "--marks", "mine.csv"))
    assert not Path("book.csv").exists()


def test_a_file_of_marks_that_is_named_must_exist(regretlab):
    assert "no such file" in refusal(regretlab(*GRADE, "--marks", "mistyped.csv"))
