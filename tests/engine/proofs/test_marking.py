"""What a stage earns: after a solution, after wrong picks, and under an earlier release."""

import json

import pytest

from regretlab.proofs.files import bundled
from regretlab.proofs.marking import mark_proof, share_of
from regretlab.proofs.session import ProofSession

RISK = "= (1 - alpha)^2 mu^2 + alpha^2 v"


def marks(session):
    return mark_proof(session.proof, session.kept.work)


def solve(session):
    for line in session.view().stage.solved():
        session.write(line)


def after_hints(count):
    session = ProofSession.own(bundled("shrinkage-risk"))
    for _ in range(count):
        session.ask_hint()
    return session


def stored_under_version_1(home, name, **stages):
    (home / "proofs").mkdir(parents=True)
    stored = {"format": "regretlab.proof-work", "version": 1, "stages": stages}
    (home / "proofs" / f"{name}.json").write_text(json.dumps(stored))
    return ProofSession.own(bundled(name))


def test_the_student_is_told_before_a_solution_is_shown():
    view = after_hints(3).view()
    assert view.warns_of_solution
    assert view.hint is None


@pytest.mark.parametrize(("asked", "share"), [(2, 1), (3, 1), (4, 0)])
def test_only_a_line_of_the_solution_gives_up_the_mark(asked, share):
    solve(session := after_hints(asked))
    assert marks(session)[0].share == share


def test_a_solution_is_free_once_the_stage_is_finished():
    solve(session := after_hints(0))
    for _ in range(4):
        session.ask_hint()
    assert marks(session)[0].share == 1


@pytest.mark.parametrize(("picks", "share"), [([1], 1), ([0, 0, 1], 0.5), ([0, 2, 1], 0)])
def test_each_wrong_pick_costs_its_share_and_cannot_be_taken_back(picks, share):
    (session := ProofSession.own(bundled("regret-is-gap-times-pulls"))).open(1)
    for pick in picks:
        session.clear()
        session.undo()
        session.pick(pick)
    assert marks(session)[1].share == share


def test_a_solution_that_an_earlier_release_showed_costs_nothing(home):
    solve(session := stored_under_version_1(home, "shrinkage-risk", risk={"hints": 4}))
    assert marks(session)[0].share == 1


def test_wrong_picks_under_an_earlier_release_cost_nothing(home):
    options = bundled("regret-is-gap-times-pulls").stages[1].options
    picks = {"entries": [options[place].text for place in (0, 2, 1)]}
    mark = marks(stored_under_version_1(home, "regret-is-gap-times-pulls", noise=picks))[1]
    assert mark.share == 1
    assert mark.earlier


@pytest.mark.parametrize(("lines", "share"), [(["2v = v + v", RISK], 1), ([RISK, RISK], 0)])
def test_earlier_lines_count_if_they_work_their_way_to_the_goal(home, lines, share):
    session = stored_under_version_1(home, "shrinkage-risk", risk={"entries": lines})
    assert marks(session)[0].share == share
    assert session.view().standings[0].done == share


def test_lines_added_to_earlier_work_are_judged_by_todays_rules(home):
    session = stored_under_version_1(home, "shrinkage-risk", risk={"entries": [RISK]})
    session.write("2v = v + v")
    assert marks(session)[0].share == 0


def test_an_optional_stage_earns_nothing_and_costs_nothing():
    solve(session := ProofSession.own(bundled("where-shrinkage-wins")))
    assert share_of(marks(session)) == 1


def test_a_stage_that_is_now_optional_keeps_what_it_earned(home):
    lines = {"entries": bundled("where-shrinkage-wins").stages[1].solution}
    assert share_of(marks(stored_under_version_1(home, "where-shrinkage-wins", solve=lines))) == 0.5


def test_an_earlier_answer_with_no_working_still_earns_nothing(home):
    lines = {"entries": [bundled("where-shrinkage-wins").stages[1].goal]}
    assert share_of(marks(stored_under_version_1(home, "where-shrinkage-wins", solve=lines))) == 0
