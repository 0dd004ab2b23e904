import csv
import json
import tarfile
import zipfile
from pathlib import Path

import pytest

from regretlab.classroom.assignment import open_assignment
from regretlab.classroom.student import Student
from regretlab.labs.work import Attempt
from tests.classroom import hand_in, write
from tests.support import edit

WEEK, PILE, BOOK = Path("week.toml"), Path("pile"), Path("marks.csv")
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (88),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Müller, Zoë",501,007,zm1,A,9.00,90
"Lee, Ann",502,008,al2,A,-1.00,0
"Roe, Bo",503,009,502,A,,
"Student, Test",504,,9f2c,A,,
"""


@pytest.fixture
def week(regretlab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert regretlab("class", "new", WEEK)[0] == 0
    PILE.mkdir()
    return open_assignment(WEEK)[0]


@pytest.fixture
def grade(regretlab):
    def run(*flags, pile=PILE):
        code, out, err = regretlab("class", "grade", WEEK, pile, "--out", BOOK, "--json", *flags)
        assert (code, err) == (0, "")
        return json.loads(out)

    return run


def scores(report):
    return {student["id"]: student["score"] for student in report["students"]}


def gradebook():
    assert BOOK.read_bytes().startswith(b"\xef\xbb\xbf")
    with BOOK.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_from_class_new_to_the_gradebook(week, grade, regretlab):
    write(PILE / "a.json", hand_in(week, "007", "Zoë Müller"))
    write(PILE / "deep/er/renamed.txt", hand_in(week, "B2", "=SUM(A1)", tasks=2))
    partial = hand_in(week, "-3", tasks=2)
    del (
        partial.labs["skill-or-luck"]["luck"].attempts[-1],
        partial.labs["skill-or-luck"]["perfect-loses"],
    )
    partial.deals = {seed: moves[:-1] for seed, moves in partial.deals.items()}
    write(PILE / "c.json", partial)
    regretlab("class", "hand-in", WEEK, "--id", "idle", "--name", "I", "--out", PILE / "d.json")
    assert scores(grade()) == {"007": 20, "B2": 7, "-3": round(5 * 6 / 7, 2), "idle": 0}
    assert [row[:4] for row in gradebook()] == [
        ["ID", "Name", "Score", "Out of"],
        ["-3", "A Student", "4.29", "20"],
        ["007", "Zoë Müller", "20", "20"],
        ["B2", "'=SUM(A1)", "7", "20"],
        ["idle", "I", "0", "20"],
    ]


def test_nothing_stored_is_trusted_but_answers_and_moves(week, grade):
    path = write(PILE / "a.json", hand_in(week, "1", tasks=1))
    forged = json.loads(path.read_text("utf-8")) | {"score": 20, "done": True}
    forged["sources"]["assignment"] = forged["sources"]["assignment"].replace(
        "points = 2", "points = 20"
    )
    forged["levels"] = {"friendly-mean": {"choice": "affine:0,0.3", "medal": 3}}
    path.write_text(json.dumps(forged))
    copied = hand_in(week, "2")
    copied.student = Student("3", "Copier")
    write(PILE / "b.json", copied)
    found = scores(grade())
    assert (found["1"], found["3"] < 20) == (2, True)


def test_correcting_the_title_or_points_voids_nothing(week, grade):
    write(PILE / "a.json", hand_in(week, "1"))
    edit(WEEK, "Explore then commit", "Week 1")
    edit(WEEK, "points = 3", "points = 4.5")
    assert scores(grade()) == {"1": 21.5}


def test_a_zip_as_a_platform_delivers_it(week, grade, tmp_path):
    newest = write(tmp_path / "new.json", hand_in(week, "ab1", tasks=1, minutes=5)).read_bytes()
    older = write(tmp_path / "old.json", hand_in(week, "AB1")).read_bytes()
    with zipfile.ZipFile("inner.zip", "w") as inner:
        inner.write(write(tmp_path / "x.json", hand_in(week, "2")), "x.json")
    with zipfile.ZipFile("pile.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write("inner.zip")
        for name, data in {
            "../../a_late.json": newest.decode().encode("utf-16"),
            "z/resubmitted (2).json": older,
            "cut.json": newest[:200],
            "other.json": newest.replace(week.id.encode(), b"another"),
            "future.json": newest.replace(b'"version":3', b'"version":9'),
            "notes.pdf": b"%PDF-1.4",
            "bomb.json": b" " * 10_000_001,
            "__MACOSX/._x.json": b"\0",
        }.items():
            archive.writestr(name, data)
    before = set(tmp_path.rglob("*"))
    report = grade(pile="pile.zip")
    assert (scores(report), report["superseded"]) == (
        {"ab1": 20, "2": 20},
        ["../../a_late.json"],
    )
    reasons = {one["file"]: one["reason"] for one in report["rejected"]}
    expected = {"bomb.json": "10 MB", "cut.json": "damaged", "future.json": "newer regretlab"}
    expected |= {"notes.pdf": "not a hand-in", "other.json": "another assignment"}
    assert list(reasons) == list(expected)
    assert all(expected[name] in reason for name, reason in reasons.items())
    assert set(tmp_path.rglob("*")) - before == {tmp_path / BOOK}


def test_a_plain_roster_reports_missing_and_unknown_students(week, grade):
    Path("roster.csv").write_text("Name;ID\nZoë;007\nAnn;8\n", "cp1252")
    for student in ("007", "008"):
        write(PILE / f"{student}.json", hand_in(week, student))
    report = grade("--roster", "roster.csv")
    assert (report["missing"], [one["id"] for one in report["unknown"]]) == (["Ann"], ["008"])
    assert "leading zeros" in report["unknown"][0]["reason"]
    assert [(*row[:3], row[4]) for row in gradebook()[1:]] == [
        ("007", "Zoë", "20", "graded"),
        ("8", "Ann", "", "missing"),
        ("008", "A Student", "20", "not on the roster"),
    ]


def test_a_canvas_export_comes_back_with_this_assignments_column_alone(week, grade):
    Path("canvas.csv").write_text(CANVAS, "utf-8")
    write(PILE / "a.json", hand_in(week, "007", tasks=1))
    write(PILE / "b.json", hand_in(week, "ZM1", minutes=1))
    write(PILE / "c.json", hand_in(week, "502"))
    write(PILE / "d.json", hand_in(week, "008", tasks=2))
    report = grade("--roster", "canvas.csv")
    assert (report["missing"], len(report["students"])) == (["Roe, Bo"], 3)
    assert report["superseded"] == ["a.json"]
    assert report["unknown"][0]["reason"].startswith("this ID belongs to Lee, Ann and to Roe, Bo")
    assert gradebook() == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", week.title],
        ["Points Possible", "", "", "", "", "20"],
        ["Müller, Zoë", "501", "007", "zm1", "A", "20"],
        ["Lee, Ann", "502", "008", "al2", "A", "7"],
        ["Roe, Bo", "503", "009", "502", "A", ""],
    ]
    edit(WEEK, week.title, "Quiz 1")
    BOOK.unlink()
    assert grade("--roster", "canvas.csv")["replaces_points"] == 10
    assert [row[5:] for row in gradebook()] == [["Quiz 1 (88)"], ["20"], ["20"], ["7"]]


@pytest.mark.parametrize("title", ["Week 3", "Quiz 1"])
def test_only_an_earlier_gradebook_is_replaced(week, grade, regretlab, title):
    edit(WEEK, week.title, title)
    Path("canvas.csv").write_text(CANVAS, "utf-8")
    grade()
    annotated = BOOK.read_bytes().replace(b"\r\n", b",Exam\r\n")
    assert grade("--roster", "canvas.csv") == grade("--roster", "canvas.csv")
    for own in (annotated, f"ID,Name,Exam,{title}\n1,Ann,90,\n".encode()):
        BOOK.write_bytes(own)
        code, _, err = regretlab("class", "grade", WEEK, PILE, "--out", BOOK)
        assert (code, "not an earlier gradebook" in err, BOOK.read_bytes()) == (2, True, own)


def test_a_lab_that_fails_with_one_students_numbers_is_reported(week, regretlab):
    lab = 'id = "own"\ntitle = "Own"\nminutes = 1\n[numbers]\na = {0}\nb = {0}\n[[step]]\n'
    step = 'id = "one"\nkind = "number"\ntext = "?"\nanswer = "sqrt(5 - a + b)"\n'
    Path("own.toml").write_text(lab.format(list(range(1, 8))) + step)
    WEEK.write_text('id = "w"\ntitle = "W"\n[[task]]\nkind = "lab"\nfile = "own.toml"\npoints = 1')
    assignment = open_assignment(WEEK)[0]
    for number in range(150):
        write(PILE / f"{number}.json", hand_in(assignment, str(number), tasks=0))
    code, _, err = regretlab("class", "grade", WEEK, PILE, "--out", BOOK)
    assert code == 0
    assert "may have cost marks: own.toml: step 1 (one): answer" in err
    assert "a = 7, b = 1" in err


def test_no_input_is_overwritten(week, regretlab):
    mine = write(PILE / "a.json", hand_in(week, "1"))
    roster = Path("roster.csv")
    roster.write_text("ID,Name,Score,Out of,Status,Handed in (UTC)\n1,Ann\n")
    before = [path.read_bytes() for path in (WEEK, mine, roster)]
    for out in (WEEK, mine, PILE / ".." / roster):
        assert regretlab("class", "grade", WEEK, PILE, "--roster", roster, "--out", out)[0] == 2
    for file, student in ((WEEK, "2"), (mine, "1")):
        assert (
            regretlab("class", "hand-in", file, "--id", student, "--name", "x", "--out", mine)[0]
            == 2
        )
    assert regretlab("class", "new", WEEK)[0] == 2
    assert [path.read_bytes() for path in (WEEK, mine, roster)] == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"two-costs"', '"two-cost"', "task 3: name: 'two-cost' is not a lab"),
        ('name = "two-costs"', 'file = "no.toml"', "task 3: no.toml: no such file"),
        ('"two-costs"', '"worst-gap"', "task 4: an earlier task is worst-gap too"),
        ('"friendly-mean"', '"boss"', "task 5: name: 'boss' is not a level"),
        ("rounds = 50", "rounds = 500", "task 1: rounds: games of more than 200"),
        ("points = 2", "points = -2", "task 1: points: Expected `float` >= 0"),
        ('kind = "deal"', 'kind = "game"', "it cannot be 'game'; choose lab, proof, deal"),
    ],
)
def test_a_mistake_in_an_assignment_is_named(week, regretlab, old, new, cause):
    edit(WEEK, old, new)
    code, _, err = regretlab("class", "grade", WEEK, PILE, "--out", BOOK)
    assert (code, cause in err) == (2, True), err


def test_a_hand_in_is_carried_on_elsewhere_by_its_owner_alone(week, grade, regretlab, home):
    regretlab("lab", "new", "own.toml")
    edit(WEEK, 'name = "skill-or-luck"', 'file = "own.toml"')
    week = open_assignment(WEEK)[0]
    carried = write(Path("away/carried.json"), hand_in(week, "../x", tasks=2))
    flags = ["--name", "x", "--out", PILE / "again.json"]
    assert "belongs to the ID" in regretlab("class", "hand-in", carried, "--id", "y", *flags)[2]
    regretlab("class", "hand-in", carried, "--id", "../X", *flags)
    assert scores(grade()) == {"../X": 7}
    assert [path.name for path in home.iterdir()] == ["classes"]


def test_a_roster_that_matches_nobody_is_an_error_that_offers_the_repair(week, grade, regretlab):
    Path("roster.csv").write_text("ID,Name\n1234,Ann Lee\n")
    write(PILE / "a.json", hand_in(week, "1243", "Ann Lee"))
    code, _, err = regretlab("class", "grade", WEEK, PILE, "--out", BOOK, "--roster", "roster.csv")
    assert (code, BOOK.exists()) == (2, False)
    assert "If that is Ann Lee, add --same 1243=1234" in err
    (student,) = grade("--roster", "roster.csv", "--same", "1243=1234")["students"]
    assert (student["roster_id"], gradebook()[1][:3]) == ("1234", ["1234", "Ann Lee", "20"])


@pytest.mark.parametrize(
    ("same", "cause"),
    [("1", "give TYPED=ROSTER"), ("1=9", "nobody on the roster"), ("7=1", "no hand-in has")],
)
def test_a_repair_that_cannot_be_made_is_refused(week, regretlab, same, cause):
    Path("roster.csv").write_text("ID,Name\n1,Ann\n")
    write(PILE / "a.json", hand_in(week, "1", "Ann", tasks=1))
    flags = "--roster", "roster.csv", "--same", same
    code, _, err = regretlab("class", "grade", WEEK, PILE, "--out", BOOK, *flags)
    assert (code, cause in err) == (2, True)


def test_feedback_pages_are_rewritten_unless_the_instructor_has_added_to_them(week, grade):
    work = hand_in(week, "7", "Ann *Lee*", tasks=2)
    work.labs["skill-or-luck"]["luck"].attempts[:] = [Attempt(text="123`45")]
    work.labs["skill-or-luck"]["luck"].attempts.append(Attempt(text="12345"))
    write(PILE / "a.json", work)
    for _ in range(2):
        assert grade("--feedback", PILE / "pages")["rejected"] == []
    (page,) = (PILE / "pages").iterdir()
    text = page.read_text("utf-8")
    assert r"Ann \*Lee\*, ID 7: **6.29 of 20 points**" in text
    assert text.count("### Step ") == len(week.tasks[1].lab.steps)
    assert text.count("*Not begun.*") == 3
    assert "- ✗ `12345`\n\n**Solution:**" in text
    assert "**What happens:** " in text
    page.write_text(edited := text + "See me.", "utf-8")
    edit(WEEK, "show_solutions = true", "show_solutions = false")
    assert grade("--feedback", PILE / "pages")["stale_feedback"] == [str(page)]
    (second,) = set((PILE / "pages").iterdir()) - {page}
    assert page.read_text("utf-8") == edited
    assert not any(word in second.read_text("utf-8") for word in ("Solution", "**What happens"))


def test_a_feedback_page_saved_on_windows_is_still_up_to_date(week, grade):
    write(PILE / "a.json", hand_in(week, "7", tasks=1))
    grade("--feedback", "pages")
    (page,) = Path("pages").iterdir()
    page.write_text(page.read_text("utf-8") + "Well done.\n", "utf-8-sig", newline="\r\n")
    assert grade("--feedback", "pages")["stale_feedback"] == []


def test_a_pack_stands_alone_and_one_without_answers_cannot_grade(week, regretlab):
    regretlab("lab", "new", "own.toml")
    edit(WEEK, 'name = "skill-or-luck"', 'file = "own.toml"')
    assert regretlab("class", "pack", WEEK, "--out", "week.pack", "--no-answers")[0] == 0
    assert regretlab("class", "pack", WEEK, "--out", "own.toml")[0] == 2
    Path("own.toml").unlink()
    flags = "--id", "1", "--name", "Ann", "--out", PILE / "a.json"
    assert (
        "0 of 15 points, and 5 more marked later"
        in regretlab("class", "hand-in", "week.pack", *flags)[1]
    )
    code, _, err = regretlab("class", "grade", "week.pack", PILE, "--out", BOOK)
    assert (code, "a pack with no answers" in err) == (2, True)


def test_the_printed_report_has_every_finding(week, regretlab):
    Path("roster.csv").write_text("ID,Name\n1,Ann Lee\n2,Bo Roe\n3,Cy Poe\n")
    write(PILE / "a.json", original := hand_in(week, "1", "Ann Lee"))
    write(PILE / "b.json", hand_in(week, "1", "Bo Roe", tasks=1))
    original.student = Student("3", "Cy Poe")
    write(PILE / "c.json", original)
    edit(WEEK, "points = 3", "points = 4")
    out = regretlab("class", "grade", WEEK, PILE, "--out", BOOK, "--roster", "roster.csv")[1]
    for said in ("--same b.json=2", "Conflicts", "Ann Lee, Cy Poe (3 → 4 points)", "Worth a look"):
        assert said in out


@pytest.mark.parametrize("roster", [(), ("--roster", "canvas.csv")])
def test_grading_again_names_each_mark_that_it_changes(week, grade, roster):
    Path("canvas.csv").write_text(CANVAS, "utf-8")
    write(PILE / "a.json", hand_in(week, "007", "Zoë Müller", tasks=2))
    assert grade(*roster)["moved"] == grade(*roster)["moved"] == []
    BOOK.write_bytes(BOOK.read_bytes().replace(b",7", b",13.5", 1))
    (moved,) = grade(*roster)["moved"]
    assert ("Zoë" in moved, moved.endswith(": 13.5 → 7")) == (True, True)


def test_a_download_for_another_assignment_is_named_and_erases_no_mark(week, grade, regretlab):
    write(PILE / "a.json", hand_in(week, "1", "Ann", tasks=1))
    assert grade()["wrote"]
    marks = BOOK.read_bytes()
    WEEK.write_text(WEEK.read_text("utf-8").replace(week.id, "other"), "utf-8")
    report = grade()
    assert (report["wrote"], report["moved"], len(report["rejected"])) == (False, [], 1)
    said = regretlab("class", "grade", WEEK, PILE, "--out", BOOK)[1]
    assert f"for the assignment '{week.id}', but your file's id is 'other'" in said
    assert ("left as it was" in said, BOOK.read_bytes()) == (True, marks)


def test_a_changed_deal_is_reported_with_the_seed_that_was_played(week, grade):
    write(PILE / "a.json", hand_in(week, "1", "Ann", tasks=1))
    seed = week.tasks[0].key
    WEEK.write_text(WEEK.read_text("utf-8").replace(f"seed = {seed}", "seed = 7"), "utf-8")
    added, dropped = (one["reason"] for one in grade()["changed"])
    assert ("(seed 7) was not" in added, f"(seed {seed}) is no longer" in dropped) == (True, True)


def test_packing_warns_of_a_mistake_that_few_students_would_meet(week, regretlab):
    regretlab("lab", "new", "own.toml")
    edit(WEEK, 'name = "skill-or-luck"', 'file = "own.toml"')
    edit(Path("own.toml"), "n = [4, 5, 8, 10]", f"n = {list(range(4, 24))}")
    edit(Path("own.toml"), "sigma = [1.5, 2]", f"sigma = {[x / 10 for x in range(15, 35)]}")
    flags = "class", "pack", WEEK, "--out", "week.pack"
    assert regretlab(*flags)[::2] == (0, "")
    edit(Path("own.toml"), '"0.5 v"', '"0.25 v (1 + abs(n - 7) + 10 abs(sigma - 2))"')
    code, _, err = regretlab(*flags)
    assert (code, "own.toml: step 4" in err, "n = 7, sigma = 2" in err) == (0, True, True)


def test_marks_that_an_import_would_overwrite_are_listed(week, grade, regretlab):
    for student in ("007", "008", "009"):
        write(PILE / f"{student}.json", hand_in(week, student, tasks=1))
    Path("canvas.csv").write_text(CANVAS, "utf-8")
    assert grade("--roster", "canvas.csv")["overwrites"] == []
    BOOK.unlink()
    filled = CANVAS.replace("Quiz 1 (88)", f'"{week.title} (88)"').replace("-1.00", "2.00")
    Path("canvas.csv").write_text(filled, "utf-8")
    assert grade("--roster", "canvas.csv")["overwrites"] == ["Müller, Zoë: 9.00 → 2"]
    said = regretlab("class", "grade", WEEK, PILE, "--out", BOOK, "--roster", "canvas.csv")[1]
    assert f"Importing it changes 1 mark in '{week.title}'" in said


def test_a_worksheet_is_not_said_to_have_other_columns(week, regretlab):
    write(PILE / "a.json", hand_in(week, "ann@x.edu", tasks=1))
    Path("sheet.csv").write_text(
        "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)\n"
        "Participant 9,Ann Lee,ann@x.edu,7,20,-\n"
    )
    said = regretlab("class", "grade", WEEK, PILE, "--out", BOOK, "--roster", "sheet.csv")[1]
    assert ("changes 1 mark in the worksheet." in said, "new column" in said) == (True, False)


def test_a_mark_where_there_was_none_is_listed_too(week, grade):
    Path("canvas.csv").write_text(CANVAS, "utf-8")
    for student in ("007", "008"):
        write(PILE / f"{student}.json", hand_in(week, student, tasks=1))
        moved = grade("--roster", "canvas.csv")["moved"]
    assert moved == ["Lee, Ann 502 008: none → 2"]


def test_a_file_is_taken_for_what_it_is_and_not_for_its_name(week, grade):
    good = write(PILE / "named.zip", hand_in(week, "1", tasks=1))
    (PILE / "Week_ann_attempt_2027-01-05-10-00-00.txt").write_text("Name: Ann (ann)\nFiles:")
    with tarfile.open(PILE / "work.tar.gz", "w:gz") as archive:
        archive.add(good)
    with zipfile.ZipFile(PILE / "essay.json", "w") as archive:
        archive.writestr("[Content_Types].xml", "")
    report = grade()
    assert scores(report) == {"1": 2}
    assert {x["file"]: x["reason"] for x in report["rejected"]} == {
        "essay.json": "not a hand-in: it is an office document",
        "work.tar.gz": "it is a gzip archive, and only zip files are opened; unpack it",
    }


def test_a_new_blackboard_column_is_said_to_be_text(week, regretlab):
    write(PILE / "a.json", hand_in(week, "ann", tasks=1))
    Path("board.csv").write_text("Username,Last Access\nann,\n")
    said = regretlab("class", "grade", WEEK, PILE, "--out", BOOK, "--roster", "board.csv")[1]
    assert "text, worth 0 points" in said
