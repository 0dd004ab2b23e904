"""The rules of an assignment in play."""

import pytest

from regretlab.classroom.assignment import Assignment, open_assignment
from regretlab.classroom.session import AssignmentSession, Joining
from regretlab.classroom.student import Student
from regretlab.labs.step_session import Said
from tests.classroom import own_week
from tests.support import full_disk, solve_step

STUDENT = Student("../x", "[bold]x")
DEAL, LAB, LEVEL = 0, 1, 4


@pytest.fixture
def session(tmp_path):
    week = own_week()
    (path := tmp_path / "week.toml").write_text(week.sources.assignment, "utf-8")
    return AssignmentSession(week, STUDENT, path)


def work_for_5_83_points(session):
    deal, lab, level = map(session.open, (DEAL, LAB, LEVEL))
    deal.commit(2)
    deal.leave()
    lab.open(3)
    solve_step(lab.step)
    level.lock_in(level.level.families[0].at(0.6))


def handed_in(session, folder):
    session.hand_in(folder)
    return session.view().written


def test_a_student_works_hands_in_and_carries_on_elsewhere(session, tmp_path, monkeypatch):
    work_for_5_83_points(session)
    path = handed_in(session, tmp_path)
    assert (path.parent, session.view().marked.score) == (tmp_path, 5.83)

    monkeypatch.setenv("REGRETLAB_HOME", str(tmp_path / "elsewhere"))
    week, carried = open_assignment(path)
    there = AssignmentSession(week, Student("../X", "x"), path)
    assert there.view().marked.score == 0
    there.absorb(carried)
    assert (there.view().marked.score, there.open(DEAL).view().finished) == (5.83, True)
    assert [path.name for path in (tmp_path / "elsewhere").iterdir()] == ["classes"]
    assert handed_in(there, tmp_path) != path


def test_handing_in_again_replaces_only_the_students_own_file(session, tmp_path):
    path = handed_in(session, tmp_path)
    work_for_5_83_points(session)
    assert handed_in(session, tmp_path) == path
    assert Assignment.mark(*open_assignment(path)).score == 5.83
    path.write_text("my thesis")
    assert (handed_in(session, tmp_path) != path, path.read_text()) == (True, "my thesis")


def test_handing_in_twice_after_the_assignment_has_moved_leaves_one_file(session, tmp_path):
    (tmp_path / "week.toml").rename(tmp_path / "moved.toml")
    path = handed_in(session, tmp_path)
    work_for_5_83_points(session)
    handed_in(session, tmp_path)
    assert list(tmp_path.glob("*.json")) == [path]
    assert Assignment.mark(*open_assignment(path)).score == 5.83


def test_students_who_share_a_computer_share_no_work(session, tmp_path):
    work_for_5_83_points(session)
    week = session.assignment
    other = AssignmentSession(week, Student("x", "Other"), tmp_path / "week.toml").view()
    assert (other.work.deals, other.marked.score) == ({week.tasks[DEAL].key: ""}, 0)


def test_a_deal_has_no_aids_and_a_lab_withholds_its_solutions(session):
    deal, lab = session.open(DEAL), session.open(LAB)
    deal.toggle_xray()
    deal.ask_hint()
    assert (deal.view().truth, deal.view().hint) == (None, None)
    lab.open(3)
    for _ in range(3):
        lab.step.hint()
        assert lab.view().page.feedback.said is Said.HINT


def test_work_that_cannot_be_saved_can_still_be_handed_in(session, tmp_path):
    with full_disk():
        work_for_5_83_points(session)
    assert Assignment.mark(*open_assignment(handed_in(session, tmp_path))).score == 5.83


def test_an_id_with_no_work_is_a_stranger_only_beside_one_that_has_some(session, tmp_path):
    mistyped = AssignmentSession(session.assignment, Student("../y", "x"), tmp_path / "week.toml")
    assert not mistyped.view().stranger
    work_for_5_83_points(session)
    assert (session.view().stranger, mistyped.view().stranger) == (False, True)


def test_a_hand_in_is_known_to_be_out_of_date_after_joining_again(session, tmp_path, monkeypatch):
    def rejoined(student=STUDENT):
        view = Joining(session.assignment, tmp_path / "week.toml").join(student).view()
        return view.written, view.changed_since

    monkeypatch.chdir(tmp_path)
    assert rejoined() == (None, False)
    work_for_5_83_points(session)
    path = handed_in(session, tmp_path)
    assert (rejoined(), rejoined(Student("other", "x"))) == ((path, False), (None, False))
    solve_step(session.open(LAB + 1).step)
    assert rejoined() == (path, True)
