import subprocess
import sys

import pytest

from regretlab import clock
from regretlab.bandit.modes.match import Match
from regretlab.bandit.modes.match_session import MatchSession
from regretlab.bandit.modes.puzzles.own_moves import gather
from regretlab.bandit.modes.puzzles.session import PuzzleSession
from regretlab.bandit.modes.puzzles.solution import solve
from regretlab.bandit.tour.sitting import Sitting, daily
from regretlab.bandit.tour.tables import TABLES
from regretlab.course.marks import Marks
from regretlab.course.opening import session_for
from regretlab.course.outline import RESULTS, Activity
from regretlab.course.standing import Reached, Standing, Why
from regretlab.labs.files import bundled_texts
from regretlab.labs.step_session import Said
from regretlab.labs.steps.typed import Number
from regretlab.proofs import files as proofs
from tests import tour
from tests.support import played_out, pull, solve_step


def standing():
    list((marks := Marks()).refresh())
    return Standing(marks)


def opened(activity):
    return session_for(activity, pytest.fail)


def take_lab(name, *, revealing=0):
    session = opened(Activity("lab", name))
    while step := session.step:
        if revealing and isinstance(step.step, Number):
            revealing -= 1
            while step.view().feedback.said is not Said.SOLUTION:
                step.hint()
        solve_step(step)
        session.turn(1)


def write_proof(name):
    session = opened(Activity("proof", name))
    for index, stage in enumerate(session.proof.stages):
        session.kept.change(lambda work, s=stage: work.at(s.id).entries.extend(s.solved()))
        assert session.view().standings[index].done


def play_daily():
    tour.play_table(daily(clock.today(), pytest.fail), tour.perfect)


def answer_own_moves(right):
    session = PuzzleSession()
    while (view := session.view()).own:
        best = solve(view.position).best_arm
        session.answer(best if right else 3 - best)
        session.go_on()


def test_the_outline_follows_the_labs_names_a_proof_once_and_all_of_it_opens():
    labs = list(dict.fromkeys(result.lab for result in RESULTS))
    assert labs == [name for name in bundled_texts() if name in labs]
    listed = [name for result in RESULTS for name in result.proofs]
    assert len(listed) == len(set(listed))
    for result in RESULTS:
        assert all(result.lab in proofs.bundled(name).heading.labs for name in result.proofs)
        assert not isinstance(opened(result.game), str)


@pytest.mark.exhaustive
def test_a_week_with_a_flight_over_the_date_line(calendar):
    def morning(when):
        calendar.set(f"2027-03-{when}")
        now = standing()
        return now.suggestion.why, now.streak.length, now.moves_due, now.steps_due

    def suggested():
        return standing().suggestion.opens

    assert morning("01T09:00-08:00") == (Why.NEW_HERE, 0, 0, 0)
    played_out(MatchSession(Match(7)), *["12" * 10] * 3)
    gather()
    assert suggested() == Activity("table")
    tour.play_table(Sitting.begin(TABLES[-1]), tour.perfect)
    assert suggested() == Activity("lab", "skill-or-luck")
    take_lab("skill-or-luck", revealing=1)
    assert [cell.reached for cell in standing().course[0]] == [
        Reached.DONE,
        Reached.SHAKY,
        Reached.NOT_BEGUN,
    ]
    assert suggested() == Activity("daily")
    play_daily()
    assert suggested() == Activity("proof", "regret-is-gap-times-pulls")

    assert morning("02T20:00-08:00") == (Why.KEEP_THE_STREAK, 1, 3, 1)
    play_daily()
    assert suggested() == Activity("puzzles")
    answer_own_moves(right=True)
    assert suggested() == Activity("again")
    solve_step(opened(suggested()).step)
    write_proof(suggested().name)
    assert {cell.reached for cell in standing().course[0]} == {Reached.DONE}

    assert morning("04T08:00+11:00") == (Why.KEEP_THE_STREAK, 2, 3, 0)
    play_daily()
    answer_own_moves(right=False)
    assert suggested() == Activity("level", "friendly-mean")

    assert morning("05T08:00+11:00") == (Why.KEEP_THE_STREAK, 3, 3, 0)
    pull(daily(clock.today(), pytest.fail).deal, "12")
    assert suggested() == Activity("resume")
    tour.play_table(daily(clock.today(), pytest.fail), tour.perfect)
    answer_own_moves(right=True)

    # The flight back lands on the 4th, whose deal and puzzles are done.
    assert morning("04T21:00-08:00") == (Why.COURSE, 4, 0, 0)
    assert morning("06T09:00-08:00") == (Why.KEEP_THE_STREAK, 4, 1, 0)
    pull(MatchSession().deal, "1")
    assert morning("09T09:00-08:00") == (Why.OWN_MOVES, 0, 1, 0)


def test_a_table_of_the_tour_is_not_counted_as_a_match():
    tour.play_table(Sitting.begin(TABLES[0]), tour.one_key)
    assert standing().course[0][0].reached is Reached.NOT_BEGUN


def test_the_course_goes_on_from_the_lab_that_was_taken_last():
    take_lab("any-distribution")
    assert standing().frontier.opens == Activity("proof", "any-distribution")


def test_a_lab_left_half_done_for_its_proof_is_offered_again():
    solve_step(opened(Activity("lab", "any-distribution")).step)
    proof = opened(Activity("proof", "any-distribution"))
    for index, stage in enumerate(proof.proof.stages):
        proof.open(index)
        for line in stage.solved():
            proof.write(line)
    assert standing().frontier.opens == Activity("lab", "any-distribution")


def test_the_map_is_read_from_its_cache_without_numpy(home):
    take_lab("any-distribution")
    assert Standing().course[9][1].reached is Reached.BEGUN
    standing()
    script = (
        "import sys; from regretlab.course.standing import Standing; now = Standing(); "
        "now.suggestion; print(now.course[9][1].reached.name, 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "DONE False\n"
    (home / "course-cache.json").write_text("{")
    assert standing().course[9][1].reached is Reached.DONE
