from datetime import UTC, datetime, timedelta

from regretlab.bandit import Game, Settings
from regretlab.bandit.past.history import History
from tests.support import saved


def test_the_latest_games_are_graded_first():
    for number in range(30):
        started = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=number)
        (game := Game.for_event("", Settings(horizon=5), number, started)).commit(1)
        saved(game)
    history = History()
    next(steps := history.read())
    assert [result.seed for result in history.counted] == list(range(5, 30))
    list(steps)
    assert len(history.counted) == 30
