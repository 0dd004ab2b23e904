import numpy as np
import pytest

from regretlab import InputError
from regretlab.duel.chips import PLACES, Stacks
from regretlab.duel.estimation_levels import ANY_RULE, CHIPS
from regretlab.duel.level import DuelProgress, Entry, Medal
from regretlab.duel.session import open_level
from regretlab.estimation import max_risk
from tests.support import assert_mean_is

WINNING = Stacks.at([0] * 3 + [0.5] * 4 + [1] * 3)


def opened():
    return open_level(CHIPS, DuelProgress())


def test_the_miss_is_what_simulated_games_give():
    (session := opened()).lock_in(WINNING)
    answer, rng = session.bout.strikes[-1], np.random.default_rng(0)
    means = rng.choice(np.repeat(PLACES, WINNING.counts), 50_000)
    guesses = answer.bayes.reply.rule(rng.normal(means, CHIPS.problem.sd))
    assert_mean_is((guesses - means) ** 2, session.bout.score.value)


@pytest.mark.parametrize(
    "places", [[0.5] * 10, [0, 1] * 5, [place for place in PLACES if place != 0.5]]
)
def test_the_obvious_placings_win_nothing(places):
    assert CHIPS.score(Entry(Stacks.at(places).stored)).medal is Medal.NONE


def test_moving_chips_to_where_the_rule_is_weakest_finds_gold():
    (session := opened()).lock_in(Stacks.at([0, 1] * 5))
    while not session.bout.reveal:
        answer = session.bout.strikes[-1]
        held = [index for index, count in enumerate(session.stacks.counts) if count]
        session.take_back(min(held, key=lambda index: answer.bayes.reply.at(PLACES[index])))
        session.put(PLACES.index(answer.weakest))
        session.lock_in(session.stacks)
    assert session.bout.score.medal is Medal.GOLD


def test_the_floor_lies_under_the_players_own_rule():
    entry, progress = Entry("clip:0,1"), DuelProgress()
    progress.record(ANY_RULE, entry, ANY_RULE.score(entry))
    (session := opened()).lock_in(WINNING)
    floor = session.bout.reveal
    assert floor.answer.miss < floor.yours.worst.value == max_risk("clip:0,1", CHIPS.problem).value


def test_there_are_ten_chips_and_all_must_be_down():
    session = opened()
    session.take_back(0)
    for _ in range(9):
        session.put(3)
    with pytest.raises(InputError, match="you still hold 1"):
        session.lock_in(session.stacks)
    session.put(4)
    with pytest.raises(InputError, match="Take one back"):
        session.put(4)


@pytest.mark.parametrize(
    "choice", ["", "normal:0,1", "points:0@5,1@6", "points:0.05@10", "points:0@11,1@-1"]
)
def test_an_entry_that_is_not_ten_chips_is_refused(choice):
    with pytest.raises(InputError, match="is not 10 chips"):
        CHIPS.score(Entry(choice))
