"""The bundled labs, worked through for 50 students each."""

from collections import deque

import numpy as np
import pytest

from regretlab import InputError
from regretlab.bandit import Settings
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.arena.sweeps import sweep_of
from regretlab.bandit.policies import Perfect
from regretlab.course.outline import RESULTS
from regretlab.labs import check_lab
from regretlab.labs.checking import mistakes_with
from regretlab.labs.files import bundled, bundled_texts, example_text
from regretlab.labs.glossary import glossary, search
from regretlab.labs.scenes.bandit import GameState
from regretlab.labs.steps.algebra import Algebra
from regretlab.labs.steps.base import Question
from regretlab.labs.steps.goal import Goal
from regretlab.labs.steps.options import Choice, Order, Prediction, WrongLine
from regretlab.labs.steps.typed import Number
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt
from regretlab.notation.prose import pieces
from tests.matches import Deals
from tests.support import assert_mean_is, sampled

each_lab = pytest.mark.parametrize("name", bundled_texts())


def is_right(variant, step, attempt):
    try:
        return step.mark(variant, attempt).right
    except InputError:
        return False


@pytest.mark.exhaustive
@each_lab
def test_lab_check_finds_no_mistake_and_no_false_claim(name):
    assert check_lab(bundled_texts()[name]) == []


@each_lab
def test_one_student_meets_no_mistake_and_no_false_claim(name):
    lab = bundled(name)
    assert mistakes_with(lab, [Variant(lab, 0)]) == []


def test_the_example_is_sound():
    assert check_lab(example_text("Week 3: Ünï.code")) == []


@each_lab
@pytest.mark.parametrize("students", sampled([2, 50], 2))
def test_solutions_pass_while_blanks_slips_and_other_options_fail(name, students):
    lab = bundled(name)
    for seed in range(100, 100 + students):
        variant = Variant(lab, seed)
        for step in (step for step in lab.steps if isinstance(step, Question)):
            assert is_right(variant, step, step.solution(variant)), step.id
            assert not is_right(variant, step, Attempt()), step.id
            for slip in getattr(step, "slips", ()):
                typed = (
                    slip.answer
                    if isinstance(step, Algebra)
                    else repr(variant.scope.value(slip.answer))
                )
                verdict = step.mark(variant, Attempt(text=typed))
                assert (verdict.right, verdict.slip) == (False, slip.name), step.id
            if isinstance(step, Choice | WrongLine):
                verdicts = [step.mark(variant, step.picking(i)) for i in range(len(step.options))]
                assert sum(verdict.right for verdict in verdicts) == 1
                assert all(verdict.says for verdict in verdicts), step.id
            if isinstance(step, Order):
                shown = Attempt(picks=tuple(variant.shuffled(step, len(step.lines))))
                assert not is_right(variant, step, shown)


@pytest.mark.parametrize("name", dict.fromkeys(result.lab for result in RESULTS))
def test_each_lab_on_the_map_is_an_experiment_with_staged_hints_and_numbers_that_vary(name):
    lab = bundled(name)
    assert (lab.id, 10 <= lab.minutes <= 15) == (name, True)
    assert {Prediction, Goal, Number} <= {type(step) for step in lab.steps}
    assert len({tuple(Variant(lab, seed).scope.numbers.values()) for seed in range(50)}) > 12
    for step in lab.steps:
        if isinstance(step, Number | Algebra):
            assert (len(step.hints), bool(step.working), bool(step.slips)) == (2, True, True), (
                step.id
            )
        elif isinstance(step, Question):
            assert step.hints, step.id


def contest_in(lab, step_id):
    step = next(step for step in bundled(lab).steps if step.id == step_id)
    return Variant(bundled(lab), 0).state(step, {}).contest


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("step", "slopes"), [("rates", [-1 / 3, 0, 0, -0.5]), ("others", [-0.5, -0.5, -0.5])]
)
def test_what_the_last_lab_says_of_slopes_and_par(step, slopes):
    (sweep,) = deque(sweep_of(contest_in("beyond-etc", step), [100, 500, 3000], Progress()), 1)
    assert sweep.slopes == pytest.approx(slopes, abs=0.12)
    assert (sweep.worst_average_regret[:, 0] > sweep.pars[100] / 100).all()


@pytest.mark.exhaustive
def test_what_the_labs_say_of_luck_and_of_greedy():
    deals = Deals(50, 0.5, 4000)
    greedy, ucb = (deals.play(policy)[0].sum(axis=1) for policy in ("greedy", "ucb"))
    assert [np.median(greedy), greedy.mean()] == pytest.approx([0.1, 1], abs=0.12)
    assert [np.median(ucb), ucb.mean()] == pytest.approx([0.5, 0.6], abs=0.06)
    games = (GameState(Settings(), deal).played_by(Perfect()).game for deal in range(500))
    assert_mean_is([game.debrief().margin < 0 for game in games], 0.31)


def test_the_glossary_has_every_term_that_a_lab_introduces():
    stressed = {
        "fewest",
        "first",
        "widest",
        "narrowest",
        "atoms",
        "that",
        "every",
        "less",
        "some",
        "average",
        "maximum",
    }
    stressed |= {"the bound", "the uniform bound", "fewer mistakes"}
    for name in bundled_texts():
        for step in bundled(name).steps:
            text = " ".join(f"{step.text} {getattr(step, 'explain', '')}".split())
            for term in {part.lower() for part, bold in pieces(text) if bold} - stressed:
                assert search(term), term


@pytest.mark.parametrize(
    ("query", "first"),
    [("RISK", "Risk"), ("epsilon greedy", "ε-greedy"), ("xbar", "Sample mean x̄"), ("phi", "Φ")],
)
def test_a_search_puts_the_term_itself_first(query, first):
    assert search(query)[0] == first
    assert (len(search("")), search("zebra")) == (len(glossary()), [])
