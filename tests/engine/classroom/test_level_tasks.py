from pathlib import Path

import pytest

from regretlab.classroom.assignment import read_assignment
from regretlab.classroom.session import AssignmentSession
from regretlab.classroom.student import Student
from regretlab.duel.level import DuelProgress, Entry
from tests.bouts import built
from tests.classroom import hand_in


def week(name):
    task = f'kind = "level"\nname = "{name}"\nmedal = "silver"\npoints = 4'
    return read_assignment(f'id = "w"\ntitle = "W"\n[[task]]\n{task}\n', str)


@pytest.mark.parametrize(
    ("name", "choice", "points"),
    [
        ("the-wall", "lead:inf,8", 4),
        ("the-wall", "lead:inf,12", 0),
        ("the-wall", "lead:5,25", 0),
        ("the-bar", "lead:5,25", 4),
        ("longer-games", "lead:inf,17", 0),
        ("chips", "points:0@4,0.5@2,1@4", 4),
    ],
)
def test_a_bot_or_chips_are_marked_from_the_entry(name, choice, points):
    work = hand_in(assignment := week(name), "1", tasks=0)
    work.levels[name] = Entry(choice)
    assert assignment.mark(work).score == points


def test_an_assignments_bout_resumes_apart_from_the_students_own():
    def opened():
        return AssignmentSession(week("the-wall"), Student("1", "A"), Path("w.toml")).open(0)

    built(opened(), wall=5)
    assert opened().turn == (1, 6)
    assert not DuelProgress().is_under_way("the-wall")
