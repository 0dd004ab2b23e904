"""The rules of a lab in play."""

import json
from unittest.mock import ANY

import pytest

from regretlab.labs.files import bundled, bundled_texts, example_text, read_lab
from regretlab.labs.progress import LabProgress
from regretlab.labs.session import LabSession
from regretlab.labs.step_session import Said, StepSession
from regretlab.labs.steps.base import Advice, Off, Question, Text
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt, StepWork
from tests.support import commit, full_disk, solve_step

EXAMPLE = read_lab(example_text("mine"))
PREDICTION, GOAL, NUMBER, ORDER = 1, 2, 3, 6
V = Variant(EXAMPLE, 3).scope.value("v")


@pytest.fixture
def opened(tmp_path):
    def at(index=None, lab=EXAMPLE, seed=3, **options):
        session = LabSession(LabProgress(lab, tmp_path / "work.json", seed), **options)
        if index is not None:
            session.open(index)
        return session

    return at


def answered(session, **attempt):
    session.step.answer(Attempt(**attempt))
    return session.view().page


def hints(session, count):
    return [session.step.hint() or session.view().page.feedback for _ in range(count)]


def completed(session):
    for index, step in enumerate(session.lab.steps):
        assert session.view().index == index
        if not isinstance(step, Text):
            session.go_on()
            assert (session.view().index, session.view().page.done) == (index, False)
            solve_step(session.step)
        session.go_on()
    return session


@pytest.mark.parametrize("name", bundled_texts())
def test_each_lab_can_be_completed_and_stays_so(name, opened):
    view = completed(opened(lab=bundled(name))).view()
    assert all(view.done)
    assert view.page.asked == view.page.solved == view.page.unaided > 0
    assert opened(lab=bundled(name)).view() == view


def test_slips_hints_and_unreadable_answers(opened, tmp_path):
    session = opened(NUMBER)
    unread = answered(session, text="1,500").feedback
    assert (unread.said, "write 1500 or 1.5" in unread.text) == (Said.UNREAD, True)
    slip = answered(session, text=f"{V}/2").feedback
    assert (slip.said, slip.text.startswith("α for α². Variance scales")) == (Said.WRONG, True)
    first, second, solution = hints(session, 3)
    assert (first.hint, second.hint, solution.said) == ((1, 2), (2, 2), Said.SOLUTION)
    assert (first.text[:16], solution.text[:6]) == ("There is no bias", "0.5² ×")
    work = json.loads((tmp_path / "work.json").read_text("utf-8"))["steps"]
    assert work == {"compute": {"attempts": [{"text": f"{V}/2"}], "hints": 3, "edited": ANY}}


def test_solutions_can_be_withheld(opened):
    session = opened(NUMBER, solutions=False)
    assert [one.hint for one in hints(session, 3)] == [(1, 2), (2, 2), (1, 2)]
    session.open(ORDER)
    assert "hint" not in session.view().page.actions
    assert hints(session, 1)[0].said is Said.NOTHING


def test_a_prediction_hides_its_scene_until_it_is_made(opened):
    session = opened(PREDICTION)
    assert session.view().page.scene is None
    session.step.answer(session.step.step.picking(0))
    page = session.view().page
    assert (page.scene is None, page.done, page.feedback.said) == (False, True, Said.OUTCOME)


def test_sliders_that_miss_their_goal_are_only_counted(opened):
    session = opened(GOAL)
    assert answered(session, sliders={"alpha": 1.1}).feedback.said is Said.GOAL_MISSED
    assert not session.progress.work.steps  # that is where the slider starts
    answered(session, sliders={"alpha": 1.2})
    assert list(session.progress.work.steps.values()) == [StepWork(misses=1)]
    assert answered(session, sliders={"alpha": 0.9}).feedback.said is Said.GOAL_REACHED


def test_a_wrong_order_keeps_the_sound_lines(opened):
    session = opened(ORDER)
    page = answered(session, picks=(0, 2, 1))
    assert page.feedback.advice == Advice(Off.SECOND_LINE, 1)
    assert (page.prompt.order, page.prompt.placed) == ((0, 2, 1), 1)
    assert answered(session, picks=(0, 1, 2)).feedback.said is Said.RIGHT


def test_a_lab_reopens_in_the_middle_of_its_game_and_a_lost_goal_is_replayed(opened):
    lab = bundled("skill-or-luck")
    game = opened(lab=lab).step.game
    for arm in (1, 2, 1):
        game.pull(arm)
    game.toggle_xray()
    assert game.view().truth is None
    session = opened(lab=lab)
    assert session.step.game.view().seen.arms == (1, 2, 1)
    session.turn(9)
    for arm in (1, 2) * 15:
        session.step.game.pull(arm)
    page = session.view().page
    assert (page.feedback.said, "replay" in page.actions) == (Said.GAME_LOST, True)
    session.step.replay()
    assert session.step.game.view().seen.played == 0


def test_a_game_is_recorded_by_the_first_view_after_it_ends(opened):
    session = opened(lab=(lab := bundled("skill-or-luck")))
    commit(session.step.game, 2)
    assert session.view().done[0]
    again = opened(lab=lab)
    assert (again.view().index, again.progress.work.at("play").attempts) == (
        1,
        [Attempt(text="2" * 30)],
    )


def test_reset_reopens_one_step(opened):
    session = completed(opened())
    session.turn(-1)
    session.reset_step()
    assert session.view().done == (True,) * 7 + (False,)
    assert opened().view().index == 7


def test_starting_again_erases_every_answer(opened):
    session = completed(opened())
    session.start_again()
    for view in (session.view(), opened().view()):
        assert (view.index, view.done) == (0, (False,) * 8)


def test_a_failed_save_warns_and_the_next_one_catches_up(opened):
    session = opened(NUMBER)
    with full_disk():
        assert answered(session, text=f"{V}/4").done
        session.open(ORDER)
        assert "No space" in session.view().not_saved
    answered(session, picks=(0, 1, 2))
    assert (session.view().not_saved, sum(opened().view().done)) == ("", 2)


def test_a_step_kind_with_no_mark_raises_and_is_never_marked_right(tmp_path):
    """Question stands for one: a subclass made here would be offered to every later lab."""
    step, progress = Question(id="one", text="?"), LabProgress(EXAMPLE, tmp_path / "work.json")
    with pytest.raises(NotImplementedError):
        StepSession(progress, step, solutions=False).answer(Attempt(text="anything"))
    with pytest.raises(NotImplementedError):
        step.result(Variant(EXAMPLE, 3), StepWork([Attempt(text="anything")]))
    assert progress.work.steps == {}
