from datetime import date

import pytest

from regretlab import clock
from regretlab.bandit import Game, Settings
from regretlab.bandit.tour.sitting import SittingView, daily
from regretlab.store.streak import streak
from tests.support import commit, pull, saved
from tests.tour import play_table

HOME, EAST, WEST = "-08:00", "+11:00", "-10:00"
DAY = date(2027, 1, 5)


@pytest.mark.parametrize(
    ("played", "now", "length"),
    [
        ([], "01T09:00" + HOME, 0),
        (["01T23:50" + HOME, "02T00:10" + HOME], "02T09:00" + HOME, 2),
        (["01T09:00" + HOME, "02T09:00" + HOME], "03T23:59" + HOME, 2),
        (["01T09:00" + HOME, "02T23:59" + HOME], "04T00:01" + HOME, 0),
        (["01T23:50" + HOME, "03T00:10" + HOME], "03T09:00" + HOME, 1),
        # A flight over the date line has no 2nd.
        (["01T20:00" + HOME], "03T08:00" + EAST, 1),
        (["01T20:00" + HOME, "03T08:00" + EAST, "04T08:00" + EAST], "04T09:00" + EAST, 3),
        (["01T09:00" + HOME, "05T08:00" + EAST], "05T09:00" + EAST, 1),
        # The flight back lands on a day that is over.
        (["01T09:00" + EAST, "02T09:00" + EAST], "01T22:00" + WEST, 2),
    ],
)
def test_the_streak(calendar, played, now, length):
    for when in played:
        calendar.set(f"2027-03-{when}")
        play_table(daily(clock.today(), pytest.fail))
    calendar.set(f"2027-03-{now}")
    assert streak().length == length


def single_deal(day):
    """A daily deal as it was stored when it was one long game."""
    return Game.for_event(f"daily-{day}", Settings(), 1)


def test_a_streak_of_single_deals_carries_on(calendar):
    for day in ("03", "04"):
        calendar.set(f"2027-01-{day}T09:00{HOME}")
        (game := single_deal(clock.today())).commit(1)
        saved(game)
    calendar.set(f"2027-01-05T09:00{HOME}")
    play_table(daily(DAY, pytest.fail))
    assert streak().length == 3


def test_a_single_deal_left_unfinished_is_still_that_days_one_try():
    (game := single_deal(DAY)).pull(2)
    saved(game)
    assert len(play_table(daily(DAY, pytest.fail)).finished) == 1
    assert daily(DAY, pytest.fail).finished[0].you.arms[0] == 2


def test_a_day_counts_only_once_its_last_deal_is_played(calendar):
    calendar.set(f"2027-01-05T09:00{HOME}")
    commit(daily(DAY, pytest.fail).deal, 1)
    assert streak().length == 0


def test_there_is_one_try_and_then_only_its_result():
    pull(daily(DAY, pytest.fail).deal, "1")
    resumed = daily(DAY, pytest.fail)
    assert resumed.deal.game.moves == "1"
    score = play_table(resumed).score
    assert isinstance(result := daily(DAY, pytest.fail), SittingView)
    assert result.score == score


def test_the_deals_are_fixed_by_the_date():
    today, again, tomorrow = (
        daily(date(2027, 1, day), pytest.fail).deal.game.view() for day in (5, 5, 6)
    )
    assert today == again != tomorrow


def test_xray_before_the_first_move_marks_it_for_good():
    sitting = daily(DAY, pytest.fail)
    sitting.deal.toggle_xray()
    sitting.leave()
    assert play_table(daily(DAY, pytest.fail)).practice
