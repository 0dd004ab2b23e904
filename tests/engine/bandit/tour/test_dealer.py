"""Deals with openings: what they ask, and that their grades are exact."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import integrate, stats

from regretlab.bandit import Game, Settings, grade
from regretlab.bandit.deal import deal_from
from regretlab.bandit.opening import Opening
from regretlab.bandit.tour.both_ways import both_ways
from regretlab.bandit.tour.dealer import kinds_at
from regretlab.bandit.tour.tables import DAILY_TABLE, TABLES, Kind, Table
from tests import tour
from tests.support import assert_mean_is, every, exhaustive, sampled

KINDS = list(dict.fromkeys(kind for table in TABLES for kind in table.kinds))


def deal_of(kind, seed):
    return tour.first_deal(Table("one-kind", "", "", "", (kind,)), seed)


@pytest.mark.parametrize("table", [*TABLES, DAILY_TABLE], ids=lambda table: table.id)
def test_at_every_table_some_deals_repay_a_look_and_some_do_not(table):
    for seed in range(20):
        assert {kind.look_pays for kind in kinds_at(table, seed)} == {True, False}


def test_a_newcomers_first_deal_repays_a_look():
    assert all(kinds_at(TABLES[0], seed)[0].look_pays for seed in range(20))


@pytest.mark.parametrize("table", TABLES[1:], ids=lambda table: table.id)
def test_neither_the_order_nor_the_side_of_the_favourite_gives_an_answer_away(table):
    assert {kinds_at(table, seed)[0].look_pays for seed in range(20)} == {True, False}
    assert {tour.first_deal(table, seed).view().leader for seed in range(20)} == {1, 2}


@pytest.mark.parametrize("kind", every(7, KINDS))
@pytest.mark.parametrize("deals", [1, exhaustive(6)])
def test_the_solver_looks_just_where_a_look_is_said_to_pay(kind, deals):
    for game in (deal_of(kind, seed) for seed in range(deals)):
        assert (tour.perfect(game) != game.view().leader) == kind.look_pays


@pytest.mark.parametrize("kind", sampled(KINDS, *KINDS[:2]))
def test_a_thousand_plays_agree_with_the_solver(kind):
    for seed in range(3):
        assert (both_ways(deal_of(kind, seed).view()).worth > 0) == kind.look_pays


def test_a_sound_look_usually_loses_a_little_and_sometimes_wins_a_lot():
    gains = both_ways(deal_of(TABLES[1].kinds[0], 0).view()).gains
    assert np.median(gains) < 0 < gains.mean()


def test_the_hidden_means_follow_the_posterior_of_the_free_cards():
    kind = Kind(True, 0.4, 3, 6, (0.9, 0.95), 1, (0.2, 0.3))
    ranks = []
    for seed in range(200):
        deal = deal_of(kind, seed).xray().deal
        for arm, mean in enumerate(deal.means, 1):
            cards = deal.opening.of(arm)
            centre, sd = np.mean(cards), kind.sigma / np.sqrt(len(cards))
            ranks.append(stats.truncnorm.cdf(mean, -centre / sd, (1 - centre) / sd, centre, sd))
    assert stats.kstest(ranks, "uniform").pvalue > 0.01


def test_with_two_rounds_left_the_advantage_agrees_with_quadrature():
    sigma, opening = 0.4, Opening((1, 1, 2), (0.7, 0.5, 0.45))
    settings = Settings(horizon=3, sigma=sigma)
    game = Game.on(replace(deal_from(1, settings), opening=opening), settings, "")
    hands = (0.7, 0.5, game.pull(1)), (0.45,)
    means = (np.arange(2000) + 0.5) / 2000

    def likelihood(cards):
        return np.exp(-(np.subtract.outer(means, cards) ** 2).sum(axis=1) / (2 * sigma**2))

    def value_of_pulling(own, other):
        belief, fallback = likelihood(own), np.average(means, weights=likelihood(other))

        def last_round(card):
            joint = belief / belief.sum() * stats.norm.pdf(card, means, sigma)
            return max(joint @ means, joint.sum() * fallback)

        return np.average(means, weights=belief) + integrate.quad(last_round, -3, 4)[0]

    exact = value_of_pulling(*hands) - value_of_pulling(*hands[::-1])
    assert game.advantage == pytest.approx(exact, abs=1e-4)


@pytest.mark.parametrize("deals", [60, exhaustive(600)])
def test_luck_averages_zero(deals):
    kind = Kind(True, 0.25, 6, 3, (0.55, 0.6))
    games = [tour.play_deal(deal_of(kind, seed), tour.higher_about) for seed in range(deals)]
    assert_mean_is([grading.you.luck for grading in grade([x.debrief() for x in games])], 0)


def test_free_cards_pay_nobody():
    debrief = tour.play_deal(tour.first_deal(TABLES[1], 0), tour.one_key).debrief()
    assert debrief.you.total_reward == pytest.approx(debrief.deal.tape[0].sum())


def test_the_rival_ignores_the_free_cards():
    debrief = tour.play_deal(tour.first_deal(TABLES[1], 0), tour.etc).debrief()
    assert debrief.rival.arms == debrief.you.arms
