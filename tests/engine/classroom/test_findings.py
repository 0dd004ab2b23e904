from copy import deepcopy

import pytest

from regretlab.classroom.assignment import read_assignment
from regretlab.classroom.feedback import page
from regretlab.classroom.names import FileNames
from regretlab.classroom.student import Student
from tests.classroom import example_week, graded, hand_in, own_week

OWN = own_week()


def edited(old, new):
    lab, week = OWN.sources.labs["own.toml"], OWN.sources.assignment
    assert old in lab + week
    return read_assignment(week.replace(old, new), lambda _: lab.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("rounds = 50", "rounds = 60", "now has 60 with σ = 0.5. It affects Ann (2 → 0 points)"),
        ('medal = "bronze"', 'medal = "gold"', "asked for bronze and now asks for gold"),
        (
            '"two-costs"',
            '"coins"',
            "ETC's two costs is no longer in the assignment. It affects Ann (",
        ),
        ('"two-costs"', '"coins"', "was not in the assignment as handed out"),
    ],
)
def test_a_changed_task_is_reported_with_whom_it_affects(old, new, said):
    now = edited(old, new)
    files = {"old": hand_in(OWN, "1", "Ann"), "new": hand_in(now, "2", "Bo")}
    changed = graded(now, files).changed
    assert any(said in one.reason for one in changed), changed
    assert all(one.files == ["old"] for one in changed)


def test_an_edited_answer_names_its_step_and_the_mark_that_it_lowers():
    step = next(one for one in OWN.tasks[1].lab.steps if hasattr(one, "tolerance"))
    now = edited(f'answer = "{step.answer}"', f'answer = "17 ({step.answer})"')
    found = graded(now, {"a": hand_in(OWN, "1", "Ann")})
    (change,) = found.changed
    assert page(now, found.book.people[0]).count("Edited since you got it") == 1
    assert f"step {step.id} edited. It affects Ann (5 → " in change.reason


def test_only_those_whose_marks_move_are_named():
    now = edited("rounds = 50", "rounds = 60")
    files = {f"{n}": hand_in(OWN, f"s{n}", f"Idle {n}", tasks=0) for n in range(6)}
    files |= {name: hand_in(OWN, name, name, tasks=1) for name in ("Zed", "Ann", "Redo")}
    files["again"] = hand_in(now, "Redo", "Redo", tasks=1, minutes=5)
    (change,) = graded(now, files).changed
    assert change.reason.endswith("affects Ann, Zed (2 → 0 points). No mark moves for 7 students")


@pytest.mark.parametrize(
    ("file", "theirs"),
    [
        ("roebo_4411_90210_week.json", True),
        ("Bo Roe_1234_assignsubmission_file_/work.pdf", True),
        ("week-id-s1002.json", True),
        ("week-id-s10021.json", False),
        ("Bo Lee_77_/roe.json", False),
    ],
)
def test_a_rejected_file_is_traced_to_a_student_by_its_name(file, theirs):
    assert bool(FileNames([file]).naming("Roe, Bo", ["s1002", "77"])) is theirs


def test_a_comment_or_the_title_changes_no_task():
    for now in (edited("[[step]]", "# a note\n[[step]]"), edited(OWN.title, "Week 1")):
        assert graded(now, {"a": hand_in(OWN, "1", tasks=1)}).changed == []


def test_in_a_class_of_forty_only_the_copy_is_listed():
    week = example_week()
    files = {f"{number}": hand_in(week, f"s{number}", f"Name {number}") for number in range(40)}
    files["copy"] = deepcopy(files["7"])
    files["copy"].student = Student("s99", "Copier")
    files["again"] = deepcopy(files["8"])
    assert [one.files for one in graded(week, files).similar] == [["7", "copy"]]


def test_students_who_got_everything_right_and_played_by_the_book_are_not_listed():
    week = example_week()
    files = {f"{number}": hand_in(week, f"s{number}", f"Name {number}") for number in range(3)}
    for one in files.values():
        one.deals, one.levels = dict.fromkeys(one.deals, "12" * 5 + "2" * 40), files["0"].levels
        for step in (step for steps in one.labs.values() for step in steps.values()):
            del step.attempts[:-1]
    assert graded(week, files).similar == []
