import pytest

from regretlab.labs import check_lab
from regretlab.labs.files import bundled, bundled_texts, example_text, read_lab
from regretlab.labs.progress import LabProgress
from regretlab.labs.results import credit, step_results
from regretlab.labs.second_tries import SecondTries, grasps
from regretlab.labs.session import LabSession
from regretlab.labs.step_session import Said
from regretlab.labs.steps.base import Advice, Grasp, Off
from regretlab.labs.steps.goal import Goal
from regretlab.labs.steps.typed import Number
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt
from tests.support import solve_step

LAB = bundled("worst-gap")
IDS = [step.id for step in LAB.steps]


def at(step_id):
    session = LabSession(LabProgress.own(LAB))
    session.open(IDS.index(step_id))
    return session


def reveal(step):
    while step.view().feedback.said is not Said.SOLUTION:
        step.hint()


def miss(step, times):
    for explore in range(100, 100 + times):
        step.answer(Attempt(sliders={"explore": explore}))


@pytest.mark.parametrize(
    ("step_id", "before", "grasp"),
    [
        ("n-star", lambda step: step.hint(), Grasp.OWN),
        ("n-star", lambda step: step.answer(Attempt("1")), Grasp.OWN),
        ("n-star", reveal, Grasp.REVEALED),
        ("three", lambda step: step.answer(step.step.picking(1)), Grasp.GUESSED),
        ("minimax", lambda step: miss(step, 2), Grasp.OWN),
        ("minimax", lambda step: miss(step, 3), Grasp.GUESSED),
        ("minimax", lambda step: [miss(step, 1) for _ in range(5)], Grasp.OWN),
    ],
)
def test_how_a_step_was_done_shows_and_changes_no_mark(step_id, before, grasp):
    session = at(step_id)
    before(session.step)
    solve_step(session.step)
    assert session.view().page.grasp is at(step_id).view().grasps[IDS.index(step_id)] is grasp
    assert credit(LAB, step_results(LAB, session.progress.work)) == 0.1


def test_a_reset_does_not_make_a_revealed_step_your_own():
    session = at("n-star")
    reveal(session.step)
    solve_step(session.step)
    session.reset_step()
    solve_step(session.step)
    assert session.view().page.grasp is Grasp.REVEALED


def test_hints_that_stop_short_of_the_answer_reveal_nothing():
    session = LabSession(LabProgress.own(LAB), solutions=False)
    session.open(IDS.index("n-star"))
    for _ in range(9):
        session.step.hint()
    solve_step(session.step)
    assert session.view().page.grasp is Grasp.OWN


def test_a_revealed_step_comes_back_with_fresh_numbers_until_it_is_solved_unaided(calendar):
    calendar.set("2027-03-01T10:00+00:00")
    step = at("n-star").step
    reveal(step)
    solve_step(step)
    answers, found = [step.step.solution(step.variant).text], []
    assert SecondTries().step is None
    for day, before in ((2, reveal), (3, lambda step: None)):
        calendar.set(f"2027-03-0{day}T10:00+00:00")
        before(SecondTries().step)  # leaving and coming back forgets nothing
        solve_step(again := SecondTries().step)
        answers.append(again.step.solution(again.variant).text)
        found.append((SecondTries().step, grasps(LabProgress.own(LAB))[IDS.index("n-star")]))
    calendar.set("2027-03-09T10:00+00:00")
    assert found == [(None, Grasp.REVEALED), (None, Grasp.OWN)]
    assert (len(set(answers)), SecondTries().step) == (3, None)


def test_a_step_of_a_lab_from_a_file_comes_back_too(calendar):
    calendar.set("2027-03-01T10:00+00:00")
    lab = read_lab(text := example_text("mine"))
    session = LabSession(LabProgress.own(lab, text))
    session.open(index := next(i for i, one in enumerate(lab.steps) if isinstance(one, Number)))
    reveal(session.step)
    solve_step(session.step)
    calendar.set("2027-03-02T10:00+00:00")
    assert SecondTries().step.step == lab.steps[index]


@pytest.mark.parametrize(
    ("step_id", "wrong", "said"),
    [
        ("prove-rate", Attempt(picks=(0, 2, 1, 3, 4)), Said.NOTHING),
        ("minimax", Attempt(sliders={"explore": 100}), Said.GOAL_OPEN),
        ("peak", Attempt("sigma^2 sqrt(2/N)"), Said.EARLIER),
    ],
)
def test_what_was_said_of_an_answer_goes_when_it_is_changed(step_id, wrong, said):
    step = at(step_id).step
    step.answer(wrong)
    assert step.view().feedback.said in (Said.WRONG, Said.GOAL_MISSED)
    step.revise()
    assert step.view().feedback.said is said


@pytest.mark.parametrize(
    ("lab", "step_id", "typed", "advice"),
    [
        ("worst-gap", "peak", "sigma^2 sqrt(2/N)", Advice(Off.POWER, "σ")),
        ("worst-gap", "peak", "sigma sqrt(2)/N", Advice(Off.POWER, "N")),
        ("worst-gap", "peak", "sigma sqrt(2)", Advice(Off.POWER, "N")),
        ("worst-gap", "peak", "sigma sqrt(1/N)", Advice(Off.FACTOR)),
        ("worst-gap", "peak", "-sigma sqrt(2/N)", Advice(Off.SIGN)),
        ("worst-gap", "peak", "sigma + N", None),
        ("worst-gap", "peak", "sqrt(-N)", None),
        ("worst-gap", "peak", "0", None),
        ("shrinkage", "risk", "(1-alpha)^2 mu + alpha^2 v", Advice(Off.ONE_POWER, "μ")),
        ("shrinkage", "risk", "(1-alpha)^2 mu^2 + alpha^2", Advice(Off.ONE_POWER, "v")),
        ("shrinkage", "risk", "(1-2alpha)^2 mu^2 + alpha^2 v", Advice(Off.ONE_FACTOR, "α")),
    ],
)
def test_a_near_miss_is_told_where_to_look(lab, step_id, typed, advice):
    step = next(one for one in bundled(lab).steps if one.id == step_id)
    assert step.advice(Variant(bundled(lab), 0), Attempt(typed)) == advice


def test_dropping_the_two_is_named_for_every_student():
    step = LAB.steps[IDS.index("n-star")]
    for variant in (Variant(LAB, seed) for seed in range(40)):
        typed = f"(0.858*{variant.scope.value('sigma')}*{variant.scope.value('T')})^(2/3)"
        assert step.mark(variant, Attempt(typed)).slip == "The 2 dropped"


def test_lab_check_finds_two_slips_that_coincide_for_one_student_in_hundreds():
    values = list(range(1, 21))
    text = f"""
        id = "rare"
        title = "Rare"
        minutes = 1
        numbers = {{ a = {values}, b = {values} }}
        [[step]]
        id = "one"
        kind = "number"
        text = "?"
        whole = true
        answer = -1
        slips = [{{ answer = "100a + b", name = "One" }}, {{ answer = 1713, name = "Two" }}]
    """
    clash = "step 1 (one): slips 2: it cannot be told from slips 1 (when a = 17, b = 13)"
    assert check_lab(text) == [clash]


@pytest.mark.parametrize("name", bundled_texts())
def test_no_slider_opens_on_the_answer_to_an_earlier_step(name):
    lab, given_away = bundled(name), None
    for variant in (Variant(lab, seed) for seed in range(6)):
        answers, found = [], set()
        for step in lab.steps:
            starts = variant.snapped(step, {}).items()
            found |= {
                (step.id, key)
                for key, start in starts
                if any(abs(start - one) <= 0.02 * abs(one) for one in answers)
            }
            if isinstance(step, Number):
                answers.append(variant.scope.value(step.answer))
            elif isinstance(step, Goal) and step.sliders:
                answers += step.solution(variant).sliders.values()
        given_away = found if given_away is None else given_away & found
    assert given_away == set()


def test_a_solution_that_was_only_looked_at_comes_back_too(calendar):
    calendar.set("2027-03-01T10:00+00:00")
    reveal(at("n-star").step)
    calendar.set("2027-03-02T10:00+00:00")
    assert SecondTries().step.step.id == "n-star"
