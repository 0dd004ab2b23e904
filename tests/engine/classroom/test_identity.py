import pytest

from regretlab.classroom.names import Fit, name_fit
from tests.classroom import example_week, graded, hand_in

WEEK = example_week()
ROSTER = "ID,Name,Email\n101,Ann Lee,al@x.edu\n102,Bo Roe,br@x.edu\n250,Cy Poe,cp@x.edu\n"


def work(student_id, name, tasks=1, minutes=0):
    return hand_in(WEEK, student_id, name, tasks=tasks, minutes=minutes)


def by_roster(found):
    return {student.name: result.score for student, result in found.book.matched.items()}


@pytest.mark.parametrize(
    ("one", "other", "fit"),
    [
        ("Müller, Zoë", "zoe muller", Fit.SAME),
        ("Åsa O’Neil", "Asa O'Neil", Fit.SAME),
        ("A. Lee", "Ann Marie Lee", Fit.SHORTENED),
        ("Zoe Mueller", "Zoë Müller", Fit.MISSPELT),
        ("Student 1", "Student 2", Fit.NONE),
        ("Ann Lee", "Bo Lee", Fit.NONE),
        ("王伟", "王芳", Fit.NONE),
    ],
)
def test_how_well_names_fit(one, other, fit):
    assert name_fit(one, other) == name_fit(other, one) == fit


@pytest.mark.parametrize(("own", "other"), [(2, 0), (1, 2)])
def test_the_rosters_name_decides_whose_an_id_is(own, other):
    files = {"ann": work("101", "Lee, Ann", own), "bo": work("101", "Bo Roe", other, minutes=5)}
    found, worth = graded(WEEK, files, ROSTER), [0, 2, 7]
    assert by_roster(found) == {"Ann Lee": worth[own]}
    assert [one.files for one in found.identities.conflicts] == [["ann", "bo"]]
    assert found.book.unknown[0].repair == "--same bo=102"
    assert "101 (in conflict)" in found.book.to_csv()
    for typed in ("bo", "101"):
        repaired = graded(WEEK, files, ROSTER, {typed: "102"})
        assert by_roster(repaired) == {"Ann Lee": worth[own], "Bo Roe": worth[other]}
        assert not repaired.identities.conflicts


def test_with_no_roster_each_name_keeps_its_own_mark():
    found = graded(WEEK, {"a": work("1", "Ann Lee", 2), "b": work("1", "Bo Roe", minutes=1)})
    scores = {one.student.name: one.score for one in found.book.graded}
    assert (scores, len(found.identities.conflicts)) == ({"Ann Lee": 7, "Bo Roe": 2}, 1)


def test_an_absent_classmates_name_is_not_credited_to_the_owner_of_the_id():
    found = graded(WEEK, {"b": work("101", "Bo Roe"), "c": work("250", "Nick Name")}, ROSTER)
    assert by_roster(found) == {"Cy Poe": 2}
    assert [one.files for one in found.identities.other_names] == [["c"]]
    assert [one.files for one in found.identities.conflicts] == [["b"]]


def test_each_task_counts_from_the_file_that_did_best_whatever_id_it_has():
    first, second = work("101", "Ann Lee", 2), work("AL@x.edu", "A. Lee", 3, minutes=5)
    del second.labs["skill-or-luck"]
    found = graded(WEEK, {"1": first, "2": second, "3": work("al", "Ann", 0, 9)}, ROSTER)
    assert by_roster(found) == {"Ann Lee": sum(task.points for task in WEEK.tasks[:3])}
    assert list(found.book.superseded) == ["3"]
    assert found.identities.conflicts == []


@pytest.mark.parametrize(("typed", "name"), [("205", "Nick Name"), ("999", "cy poe"), ("25", "C")])
def test_a_mistyped_id_gets_a_suggestion_and_keeps_its_own_numbers(typed, name):
    files = {"a": work("101", "Ann Lee"), "c": work(typed, name, 3)}
    (unknown,) = graded(WEEK, files, ROSTER).book.unknown
    assert unknown.likely.name == "Cy Poe"
    full = sum(task.points for task in WEEK.tasks[:3])
    assert by_roster(graded(WEEK, files, ROSTER, {typed: "cp@x.edu"}))["Cy Poe"] == full


def test_two_files_under_one_of_two_namesakes_are_a_conflict():
    files = {"a": work("101", "Ann Lee"), "b": work("101", "Ann Lee", 2)}
    (conflict,) = graded(WEEK, files, ROSTER + "300,Ann Lee,\n").identities.conflicts
    assert (conflict.files, "--same FILE=300" in conflict.reason) == (["a", "b"], True)
