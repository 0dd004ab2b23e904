"""A view cannot be changed: not by a screen, and not by what its session does next."""

from dataclasses import FrozenInstanceError, fields

import pytest

from regretlab.bandit import Game
from regretlab.bandit.modes.match_session import MatchSession
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.bandit.theory.explore_game import ExploreSession
from regretlab.classroom.session import AssignmentSession
from regretlab.classroom.student import Student
from regretlab.duel.campaign import LEVELS
from regretlab.duel.level import DuelProgress
from regretlab.duel.session import open_level
from regretlab.labs.files import example_text, read_lab
from regretlab.labs.progress import LabProgress
from regretlab.labs.session import LabSession
from tests.classroom import example_week
from tests.support import played_out, solve_step


def game():
    session = SavedGame(Game())
    return session.view, lambda: session.pull(1)


def match():
    session = MatchSession()
    return session.view, lambda: played_out(session, "12" * 10)


def choosing_n():
    session = ExploreSession(1)
    return session.view, lambda: session.go_on(9)


def level():
    session = open_level(LEVELS[1], DuelProgress())
    return session.view, lambda: session.lock_in(LEVELS[1].families[0].start)


def target():
    session = open_level(next(one for one in LEVELS if one.id == "adversary"), DuelProgress())
    return lambda: session.target(0), lambda: session.go_on(0)


def lab():
    session = LabSession(LabProgress.own(read_lab(example_text("mine"))))
    return session.view, session.go_on


def step():
    session = LabSession(LabProgress.own(read_lab(example_text("mine"))))
    session.open(5)
    return session.step.view, lambda: solve_step(session.step)


def assignment():
    session = AssignmentSession(example_week(), Student("1", "Ann"), None)
    deal = session.open(0)
    return session.view, lambda: (deal.pull(1), deal.leave())


def test_an_assignments_view_outlasts_the_first_answer_in_a_lab():
    session = AssignmentSession(example_week(), Student("1", "Ann"), None)
    before = repr(view := session.view())
    solve_step(session.open(1).step)
    assert repr(view) == before


@pytest.mark.parametrize(
    "activity", [game, match, choosing_n, level, target, lab, step, assignment]
)
def test_a_view_is_frozen(activity):
    look, act = activity()
    view = look()
    for field in fields(view):
        with pytest.raises(FrozenInstanceError):
            setattr(view, field.name, None)
    before = repr(view)
    act()
    assert repr(view) == before != repr(look())
