"""Model players for the tour. Each takes what a player sees, and gives the arm to pull."""

import math

from regretlab.bandit.tour.dealer import game_at
from regretlab.bandit.tour.sitting import SittingView
from regretlab.store.seats import Seat


def higher_about(game):
    return game.view().leader


def less_seen(seen):
    return 1 if seen.arm(1).pulls <= seen.arm(2).pulls else 2


def look_if_close(game):
    seen = game.view()
    is_close = abs(seen.arm(1).expected - seen.arm(2).expected) < 0.1
    return less_seen(seen) if is_close and seen.horizon - seen.played > 4 else seen.leader


def ucb(game):
    seen = game.view()
    if not seen.arm(less_seen(seen)).pulls:
        return less_seen(seen)
    cards = seen.arm(1).pulls + seen.arm(2).pulls

    def bound(number):
        arm = seen.arm(number)
        return arm.mean + seen.sigma * math.sqrt(2 * math.log(cards) / arm.pulls)

    return max((1, 2), key=bound)


def etc(game):
    """As the rival does, it ignores the free cards."""
    seen = game.view()
    trials = seen.etc_phase.explore
    if seen.played < 2 * trials:
        return 1 + seen.played // trials
    return max((1, 2), key=lambda number: sum(seen.arm(number).taken[:trials]))


def one_key(game):
    return 1


def one_look(game):
    return higher_about(game) if game.played else 3 - game.view().leader


def perfect(game):
    return 1 if game.advantage >= 0 else 2


def play_deal(game, player):
    while not game.finished:
        game.pull(player(game))
    return game


def sit_unsaved(table, seed, player):
    seats = [Seat(table.id, seed, number + 1, table.length) for number in range(table.length)]
    deals = (play_deal(game_at(table, seat), player).debrief() for seat in seats)
    return SittingView(table, seats[-1], tuple(deals))


def play_table(sitting, player=one_key):
    """From wherever the sitting stands, to its result."""
    onward = sitting.deal
    while not isinstance(onward, SittingView):
        while not onward.game.finished:
            onward.pull(player(onward.game))
        onward = sitting.go_on()
    return onward


def first_deal(table, seed):
    return game_at(table, Seat(table.id, seed, 1, table.length))
