from datetime import date

from regretlab.bandit import Game
from regretlab.bandit.modes.daily import DailyResult, daily_game
from regretlab_tui.play.words.daily import to_share
from tests.support import edited, perfectly

FLAWLESS = (" ".join(["●" * 10] * 5), "50 best moves of 50; mistakes cost 0.00")


def shared(game):
    return to_share(DailyResult.of(game))


def test_perfect_play_is_shared_alike_whatever_its_moves():
    days = [perfectly(daily_game(date(2027, 1, day))) for day in (5, 6)]
    assert days[0].moves != days[1].moves
    assert shared(days[0]) == ("regretlab daily 2027-01-05", *FLAWLESS)
    assert shared(days[1]) == ("regretlab daily 2027-01-06", *FLAWLESS)


def test_the_lines_to_share_do_not_tell_which_arm_was_played():
    (held := daily_game(date(2027, 1, 5))).commit(1)
    mirrored = Game.from_json(
        edited(daily_game(date(2027, 1, 5)), lambda g: g["deal"]["tape"].reverse())
    )
    mirrored.commit(2)
    assert shared(held) == shared(mirrored)
    assert shared(held)[1:] != FLAWLESS
