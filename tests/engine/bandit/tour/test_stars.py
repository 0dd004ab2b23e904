"""Winning the tour takes understanding: no fixed rule does well at it."""

import numpy as np
import pytest

from regretlab.bandit.tour.stars import Score
from regretlab.bandit.tour.tables import TABLES
from tests import tour
from tests.support import exhaustive

SITTINGS = pytest.mark.parametrize("sittings", [1, exhaustive(12)])
FIXED_RULES = [tour.look_if_close, tour.ucb, tour.etc, tour.one_key, tour.one_look]


def stars_of(player, sittings):
    seeds = range(sittings)
    return [tour.sit_unsaved(table, seed, player).score.stars for table in TABLES for seed in seeds]


@SITTINGS
def test_perfect_play_gets_three_stars_everywhere(sittings):
    assert set(stars_of(tour.perfect, sittings)) == {3}


@SITTINGS
def test_the_higher_about_averages_under_one_star(sittings):
    assert np.mean(stars_of(tour.higher_about, sittings)) < 1


@SITTINGS
@pytest.mark.parametrize("player", FIXED_RULES)
def test_no_fixed_rule_averages_more_than_two_stars(player, sittings):
    assert np.mean(stars_of(player, sittings)) <= 2


@pytest.mark.parametrize(
    ("mistakes", "stars"), [(0, 3), (0.324, 3), (0.326, 2), (0.8, 2), (1.4, 1), (1.41, 0)]
)
def test_stars_follow_the_mistakes_as_they_are_shown(mistakes, stars):
    assert Score(4, mistakes).stars == stars
