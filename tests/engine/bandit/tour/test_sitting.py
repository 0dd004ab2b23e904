"""A sitting is saved, resumed and scored from its games."""

import pytest

from regretlab.bandit import Game, Settings
from regretlab.bandit.past.history import History
from regretlab.bandit.past.saved_game import read_game
from regretlab.bandit.tour.sitting import Sitting, SittingView, enter_table, next_table
from regretlab.bandit.tour.stars import best_scores
from regretlab.bandit.tour.tables import TABLES
from regretlab.store.games import all_games, finished_games
from tests import tour
from tests.support import commit, pull, saved

FIRST, SECOND = TABLES[:2]


def best():
    return best_scores(History().read_all())


def test_it_resumes_from_every_view_without_having_been_left():
    sitting, onward = Sitting.begin(FIRST), None
    seed = sitting.seat.seed
    while not isinstance(onward, SittingView):
        shown = pull(sitting.deal, "12")
        sitting = enter_table(FIRST, pytest.fail)
        assert sitting.deal.view().race == shown.race
        commit(sitting.deal, 1)
        if sitting.seat.is_last:
            onward = sitting.go_on()
        else:
            sitting = enter_table(FIRST, pytest.fail)
    assert onward.seat.seed == seed
    assert len(onward.finished) == len(finished_games()) == FIRST.length


def test_a_table_deals_afresh_each_time():
    seeds = {tour.play_table(enter_table(FIRST, pytest.fail)).seat.seed for _ in range(2)}
    assert len(seeds) == 2


def test_an_untouched_table_leaves_nothing_behind():
    sitting = Sitting.begin(FIRST)
    sitting.deal.view()
    sitting.leave()
    assert all_games() == []


def test_a_saved_deal_is_reviewed_with_its_opening():
    view = tour.play_table(Sitting.begin(FIRST))
    reviewed = {read_game(path).debrief().deal.opening for path in finished_games()}
    assert reviewed == {debrief.deal.opening for debrief in view.finished}


def test_the_best_sitting_keeps_its_stars():
    tour.play_table(Sitting.begin(FIRST), tour.perfect)
    tour.play_table(Sitting.begin(FIRST))
    assert best()[FIRST.id].stars == 3


def test_a_chosen_seed_earns_no_stars():
    assert tour.play_table(Sitting.begin(FIRST, seed=1), tour.perfect).practice
    assert best() == {}


def test_one_hint_costs_the_sitting_its_stars():
    sitting = Sitting.begin(FIRST)
    sitting.deal.ask_hint()
    assert tour.play_table(sitting, tour.perfect).practice
    assert best() == {}


def test_a_deal_whose_file_is_lost_does_not_improve_the_score():
    sitting = Sitting.begin(FIRST)
    commit(sitting.deal, 1)
    sitting.leave()
    finished_games()[0].unlink()
    assert tour.play_table(enter_table(FIRST, pytest.fail), tour.perfect).practice
    assert best() == {}


def test_the_next_table_is_the_first_not_played_through():
    assert next_table() == FIRST
    tour.play_table(Sitting.begin(FIRST))
    assert next_table() == SECOND


def test_games_of_the_ladder_still_count_as_past_games():
    (game := Game.for_event("ladder-etc", Settings(horizon=5))).commit(1)
    saved(game)
    assert [result.event for result in History().read_all()] == ["ladder-etc"]
