import csv
import io
import random

import pytest

from regretlab import InputError
from regretlab.classroom.roster import read_roster

PEOPLE = [("007", "Müller, Zoë"), ("ab12", "José Núñez"), ("0420", "Åsa O’Neil")]


def saved(rows, delimiter=",", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def people_in(data):
    return [(one.ids[0], one.name) for one in read_roster(data).students]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        [("ID", "Name"), *PEOPLE],
        [
            ("Statistics 501; spring, 2026",),
            (),
            (" student  id ", "FULL NAME"),
            (),
            *PEOPLE,
            ("", ""),
        ],
        [("", "Name", "Email", "ID Number", ""), *(("", n, "x@y", i, "") for i, n in PEOPLE)],
        [("ID", "Name"), *((f'="{i}"', f" {n} ") for i, n in PEOPLE), ("ID", "Name"), PEOPLE[0]],
    ],
    ids=["clean", "title and blanks", "other columns", "kept as text, and repeated"],
)
def test_a_roster_as_people_save_it(rows, delimiter, encoding):
    assert people_in(saved(rows, delimiter, encoding)) == PEOPLE


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("fence", ["```", "~~~"])
def test_a_markdown_fence_is_no_student(fence, end):
    table = saved([("ID", "Name"), *PEOPLE], lineterminator=end)
    assert people_in(f"{fence}csv{end}".encode() + table + fence.encode()) == PEOPLE


def test_small_rosters_in_many_languages_keep_their_letters():
    western = [
        "Zoë",
        "José",
        "Núñez",
        "Müller",
        "Søren",
        "François",
        "Ólafur",
        "Ann",
        "Lee",
        "Šimon",
    ]
    others = ["Łukasz", "Nguyễn", "王伟", "Ольга", "Çağrı", "محمد", "Δήμητρα", "김민준", "Dvořák"]
    rng = random.Random(0)
    for _ in range(150):
        for names, encoding in ((western, "cp1252"), (western + others, "utf-8")):
            people = [(f"{i:03}", " ".join(rng.sample(names, 2))) for i in range(rng.randint(1, 6))]
            assert people_in(saved([("ID", "Name"), *people], encoding=encoding)) == people


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["ÉÉ Þórður", "Gößl Määttä", "Ó\xa0Ægir"])
def test_a_roster_that_looks_nothing_like_prose_keeps_its_letters(name, encoding):
    rows = [("ID", "Name", "A", "B"), ('="001"', name, "-", "#")]
    assert people_in(saved(rows, ";", encoding)) == [("001", " ".join(name.split()))]


def test_an_id_saved_as_a_float_and_a_rearranged_canvas_export():
    assert people_in(b"ID,Student\n,Points Possible\n501.0,Ann\n") == [("501", "Ann")]


def test_first_and_last_names_are_joined():
    assert people_in(b"Surname,First name,Username\nLee,Ann,al1\n") == [("al1", "Ann Lee")]


@pytest.mark.parametrize("mark", "\u200b\u200e\ufeff\u2060")
def test_an_invisible_character_changes_neither_the_encoding_nor_an_id(mark):
    rows = [("ID", "Name"), *((i + mark, mark + name) for i, name in PEOPLE)]
    assert people_in(saved(rows)) == PEOPLE


def test_a_row_needs_no_name_and_staff_are_not_students():
    rows = b"Name,Email,Role\n,a@x.edu,Student\nBo,b@x.edu,TA\nCy,c@x.edu,\n"
    assert people_in(rows) == [("a@x.edu", ""), ("c@x.edu", "Cy")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no header row"),
        (b"007,Ann\n", "no header row"),
        (b"PK\x03\x04" + bytes(range(256)) * 4, "save it as CSV"),
        (b"ID,Name\n", "not 0"),
        (b"ID,Name\n1,Lee, Ann\n", "line 2: it has more cells"),
        (b"ID,Name\n1,Ann\n\n,Bo\n", "line 4: 'Bo' has no ID"),
        (b"ID,Name\n1,Ann\n1,Bo\n", "line 3: 'Bo' has the same ID as 'Ann'"),
        (b"ID,Name\n1.23E+11,Ann\n", "has rounded the ID"),
        (saved([("ID", "Name"), *((i, "x") for i in range(2001))]), "not 2,001"),
    ],
    ids=range(9),
)
def test_what_is_unclear_is_refused_by_line(data, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(data)
