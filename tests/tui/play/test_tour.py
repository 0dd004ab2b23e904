"""The tour and the daily deal, as they are shown."""

import json
import re
from datetime import date

import pytest

from regretlab.bandit import Game
from regretlab.bandit.past.saved_game import read_game
from regretlab.bandit.tour.sitting import Sitting, daily
from regretlab.bandit.tour.tables import TABLES
from regretlab.store.games import all_games
from regretlab.store.streak import streak
from regretlab_tui.play.words import tour as words
from tests import tour
from tests.support import edited, refusal
from tests.tui.support import flowing, running, shown, tap

pytestmark = pytest.mark.anyio

FIRST = TABLES[0]


async def test_enter_seats_a_new_player_at_the_first_table():
    async with running() as pilot:
        await tap(pilot, "enter")
        assert "First cards Deal 1 of 3 Round 1 of" in flowing(pilot)


async def test_a_deal_ends_with_its_opening_played_both_ways_and_a_table_with_its_idea():
    async with running(Sitting.begin(FIRST, 3)) as pilot:
        for _ in range(FIRST.length):
            assert FIRST.idea not in flowing(pilot)
            await tap(pilot, "c 1 enter")
            assert "The same start, played 1,000 times" in shown(pilot)
            await tap(pilot, "enter")
        assert FIRST.idea in flowing(pilot)


async def test_a_table_shows_no_lead_in_money():
    async with running(Sitting.begin(FIRST, 3)) as pilot:
        await tap(pilot, "1 2 1")
        assert not re.search("leads? |Tied", shown(pilot))


async def test_space_plays_on_while_the_arm_leads():
    async with running(sitting := Sitting.begin(FIRST, 3)) as pilot:
        pilot.app.animation_level = "none"
        await tap(pilot, "space")
        assert sitting.deal.game.played > 1


@pytest.mark.exhaustive
async def test_two_deals_with_the_same_opening_look_the_same():
    def change_the_truth(stored):
        deal = stored["deal"]
        deal["means"] = [1 - mean for mean in deal["means"]]
        deal["tape"] = [row[:2] + [-card for card in row[2:]] for row in deal["tape"]]

    game, pictures = tour.first_deal(TABLES[1], 1), []
    for each in (game, Game.from_json(edited(game, change_the_truth))):
        async with running(each) as pilot:
            await tap(pilot, "1 2 2 1")
            pictures.append(pilot.app.export_screenshot(simplify=True))
    assert pictures[0] == pictures[1]


async def test_the_tour_shows_the_stars_that_were_won():
    tour.play_table(Sitting.begin(FIRST), tour.perfect)
    async with running("tour") as pilot:
        assert "★★★" in next(row for row in shown(pilot).splitlines() if FIRST.title in row)


@pytest.mark.exhaustive
async def test_a_hint_on_the_daily_deal_asks_first():
    async with running() as pilot:
        await tap(pilot, "d h")
        assert "practice, for good" in shown(pilot)
        await tap(pilot, "escape y")
        assert not read_game(all_games()[0]).practice


def test_a_shared_daily_result_tells_nothing_of_the_arms():
    view = tour.play_table(daily(date(2027, 1, 5), pytest.fail), tour.perfect)
    shared = "regretlab daily 2027-01-05 ★★★ ●●● mistakes cost 0.00"
    assert words.to_share(view, streak()) == shared


def as_json(regretlab, *arguments):
    code, out, err = regretlab("tour", *arguments, "--json")
    assert (code, err) == (0, "")
    return json.loads(out)


def test_the_command_lists_the_tables(regretlab):
    assert as_json(regretlab)["tables"][0] == {"id": "first-cards", "title": "First cards"}


def test_the_command_prints_the_deals_without_their_truth(regretlab):
    deals = as_json(regretlab, "--table", 2, "--seed", 5)["deals"]
    assert [set(deal) for deal in deals] == [{"horizon", "sigma", "opening"}] * 4
    opening = tour.first_deal(TABLES[1], 5).view().opening
    assert deals[0]["opening"] == {"arms": [*opening.arms], "rewards": [*opening.rewards]}


def test_the_command_plays_a_table_as_the_screen_does(regretlab):
    view = tour.play_table(Sitting.begin(FIRST, 5), tour.one_look)
    moves = ",".join("".join(map(str, debrief.you.arms)) for debrief in view.finished)
    result = as_json(regretlab, "--table", 1, "--seed", 5, "--moves", moves)
    assert result["stars"] == view.score.stars
    assert result["mistakes"] == pytest.approx(view.score.mistakes)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--table 9 --json", "from 1 to 8"),
        ("--table 1 --moves 111", "--seed"),
        ("--table 1 --seed 1 --moves 111", "the table has 3"),
        ("--table 1 --seed 1 --moves 111,111,111", "has 3 moves, not"),
    ],
)
def test_the_command_names_what_is_wrong(regretlab, arguments, cause):
    assert cause in refusal(regretlab("tour", *arguments.split()))
