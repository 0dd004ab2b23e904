import pytest
from regretlab.bandit.modes.daily import daily

from regretlab import clock
from regretlab.store.streak import streak
from tests.support import commit

HOME, EAST, WEST = "-08:00", "+11:00", "-10:00"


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
        commit(daily(clock.today(), pytest.fail), 1)
    calendar.set(f"2027-03-{now}")
    assert streak().length == length
