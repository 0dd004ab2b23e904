"""Winning the tour takes understanding: no fixed rule does well at it."""

from collections import defaultdict
from itertools import product

import numpy as np
import pytest

from regretlab.bandit.tour.stars import Score
from regretlab.bandit.tour.tables import TABLES
from tests import tour
from tests.support import exhaustive

FIXED_RULES = [tour.look_if_close, tour.ucb, tour.etc, tour.one_key, tour.one_look]


@pytest.mark.parametrize(("tables", "sittings"), [(TABLES[:2], 1), exhaustive(TABLES, 6)])
def test_perfect_play_gets_every_star_and_no_fixed_rule_comes_near(tables, sittings):
    stars = defaultdict(list)
    players = [tour.perfect, tour.higher_about, *FIXED_RULES]
    for table, seed, player in product(tables, range(sittings), players):  # they share each solve
        stars[player].append(tour.sit_unsaved(table, seed, player).score.stars)
    assert set(stars[tour.perfect]) == {3}
    assert np.mean(stars[tour.higher_about]) < 1
    assert max(np.mean(stars[rule]) for rule in FIXED_RULES) <= 2


@pytest.mark.exhaustive
@pytest.mark.parametrize("table", [TABLES[3], TABLES[5]], ids=lambda table: table.id)
def test_a_threshold_on_the_chance_that_is_shown_fails_long_shots_and_thick_fog(table):
    stars = [tour.sit_unsaved(table, seed, tour.one_in_five).score.stars for seed in range(8)]
    assert np.mean(stars) <= 2


@pytest.mark.parametrize(
    ("mistakes", "stars"), [(0, 3), (0.324, 3), (0.326, 2), (0.8, 2), (1.4, 1), (1.41, 0)]
)
def test_stars_follow_the_mistakes_as_they_are_shown(mistakes, stars):
    assert Score(4, mistakes).stars == stars
