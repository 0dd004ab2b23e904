import csv
from dataclasses import replace

import pytest

from tests.classroom import example_week, graded, hand_in

WEEK = example_week()
TITLE = WEEK.title
EXPORTS = {
    "Canvas": (
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Essay (7),Final Score\n"
        "  Points Possible,,,,,,5.00,(read only)\n"
        "Lee,Ann,31,0042,alee,S1,4,80\nRoe,Bo,32,0043,broe,S1,3,60\n",
        "31 0042 ALEE alee@x.edu",
        [
            ["LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Section", TITLE],
            ["Points Possible", "", "", "", "", "", "20"],
            ["Lee", "Ann", "31", "0042", "alee", "S1", "2"],
            ["Roe", "Bo", "32", "0043", "broe", "S1", ""],
        ],
    ),
    "Brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,Email,"
        f'"{TITLE} Points Grade <Numeric MaxPoints:50>",End-of-Line Indicator\n'
        "#0042,#alee,Lee,Ann,ann@x.edu,1,#\n#0043,#broe,Roe,Bo,bo@x.edu,9,#\n",
        "0042 #0042 alee ann@x.edu",
        [
            ["OrgDefinedId", "Username", f"{TITLE} Points Grade", "End-of-Line Indicator"],
            ["#0042", "#alee", "5", "#"],
        ],
    ),
    "Blackboard": (
        f"Last Name\tFirst Name\tUsername\tStudent ID\t{TITLE} [Total Pts: 20 Score] |88\t"
        "Essay [Total Pts: 5 Score] |89\nLee\tAnn\talee\t0042\t\t4\nRoe\tBo\tbroe\t\t7\t3\n",
        "alee 0042",
        [
            [
                "Last Name",
                "First Name",
                "Username",
                "Student ID",
                f"{TITLE} [Total Pts: 20 Score] |88",
            ],
            ["Lee", "Ann", "alee", "0042", "2"],
        ],
    ),
    "Moodle export": (
        "First name,Last name,ID number,Email address,Course total (Real),"
        "Last downloaded from this course\nAnn,Lee,0042,ann@x.edu,-,17\nBo,Roe,,bo@x.edu,-,17\n",
        "0042 ann@x.edu",
        [
            ["First name", "Last name", "Email address", TITLE],
            ["Ann", "Lee", "ann@x.edu", "2"],
            ["Bo", "Roe", "bo@x.edu", ""],
        ],
    ),
    "Moodle worksheet": (
        "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)\n"
        'Participant 9,Ann Lee,ann@x.edu,,"100,00",-\n',
        "ann@x.edu",
        [
            [
                "Identifier",
                "Full name",
                "Email address",
                "Maximum Grade",
                "Last modified (grade)",
                "Grade",
            ],
            ["Participant 9", "Ann Lee", "ann@x.edu", "100,00", "-", "10"],
        ],
    ),
}


def output(roster, typed):
    files = {"a": hand_in(WEEK, typed, "Ann Lee", tasks=1), "z": hand_in(WEEK, "zz", "Z", tasks=1)}
    return graded(WEEK, files, roster).book.to_csv()


@pytest.mark.parametrize("platform", EXPORTS)
def test_any_id_matches_and_the_file_has_only_what_the_platform_takes(platform):
    roster, ids, expected = EXPORTS[platform]
    for typed in ids.split():
        text = output(roster, typed)
        assert list(csv.reader(text.removeprefix("\ufeff").splitlines())) == expected
        assert text.startswith("\ufeff") == (platform in ("Blackboard", "Moodle export"))


@pytest.mark.parametrize(
    "roster",
    [
        "First Name,Last Name,SID,Email,Role\nAnn,Lee,,ann@x.edu,Student\n",
        "UID,UIN,Name,Role,HW1\nann@x.edu,0042,Ann Lee,Student,80\n",
    ],
)
def test_a_platform_that_imports_nothing_gets_the_plain_gradebook(roster):
    assert output(roster, "ann@x.edu").splitlines()[1].startswith("ann@x.edu,Ann Lee,2,20,graded")


def test_canvas_keeps_the_excused_and_every_other_change_is_listed():
    cells = {"1": "EX", "2": "incomplete", "3": "2.00", "4": "", "5": "B+"}
    rows = "".join(f"S{number},{number},A,{cell}\n" for number, cell in cells.items())
    files = {number: hand_in(WEEK, number, f"S{number}", tasks=1) for number in cells}
    upload = graded(WEEK, files, f"Student,ID,Section,{TITLE} (9)\n{rows}").book.upload
    assert [row[0] for row in upload.rows[2:]] == ["S2", "S3", "S4", "S5"]
    assert upload.overwrites == ["S2: incomplete → 2", "S5: B+ → 2"]
    assert list(map(str, upload.excused)) == ["S1"]


def test_brightspace_gets_a_name_that_it_allows():
    week = replace(WEEK, title='Risk, "1/2" <*+=|%> b')
    book = graded(week, {"a": hand_in(WEEK, "0042", tasks=1)}, EXPORTS["Brightspace"][0]).book
    assert book.upload.rows[0][2] == "Risk 1 2 b Points Grade"


def test_blackboard_gets_quoted_fields():
    assert output(EXPORTS["Blackboard"][0], "alee").endswith('"Lee","Ann","alee","0042","2"\r\n')


@pytest.mark.parametrize("typed", ["0042", "ann@x.edu"])
@pytest.mark.parametrize(
    "header",
    [
        "Vorname;Nachname;ID-Nummer;E-Mail-Adresse;Kurs gesamt (Punkte);Zuletzt geladen",
        "名;姓;IDナンバー;メールアドレス;コース合計 (実データ);最新ダウンロード日時",
    ],
)
def test_moodles_export_is_known_in_any_language(header, typed):
    rows = "Ann;Lee;0042;ann@x.edu;-;1798300000\nBo;Roe;0043;bo@x.edu;-;1798300000\n"
    first, ann, bo = output(f"Kurs;STAT 1\n{header}\n{rows}", typed).splitlines()
    assert first.endswith(f"{header.split(';')[3]},{TITLE}")
    assert ann.replace("0042,", "") == "Ann,Lee,ann@x.edu,2"
    assert bo.replace("0043,", "") == "Bo,Roe,bo@x.edu,"


def test_a_worksheet_in_another_language_gets_the_plain_gradebook():
    roster = "ID,Vollständiger Name,E-Mail-Adresse,Bewertung\nTeilnehmer/in9,Ann Lee,ann@x.edu,\n"
    assert output(roster, "ann@x.edu").splitlines()[1].startswith("Teilnehmer/in9,Ann Lee,2,")
