import re

import pytest

from regretlab.bandit import Settings
from regretlab.bandit.debrief import margin_of
from regretlab.bandit.modes.match import Match
from regretlab.bandit.modes.match_session import MatchSession, resume_match
from regretlab.store.games import unfinished_matches
from tests.support import played_out, pull
from tests.tui.screens import match_result
from tests.tui.support import flowing, queue_keys, running, settle, shown, tap, type_text

pytestmark = pytest.mark.anyio


@pytest.mark.exhaustive
async def test_a_first_match_opens_with_the_warm_up():
    async with running() as pilot:
        await tap(pilot, "m")
        assert all(text in shown(pilot) for text in ("A warm-up deal", "Tip", "Round 1 of 15"))
        await tap(pilot, "1*15 enter enter")
        assert "Deal 1 of 3 Round 1 of 20" in flowing(pilot)
        await tap(pilot, "escape m")
        assert ("Deal 1 of 3" in shown(pilot), "Tip" in shown(pilot)) == (True, False)


async def test_a_deal_joins_the_score_after_its_reveal_and_the_last_leads_to_the_result():
    session = MatchSession(Match(7))
    async with running(session) as pilot:
        for deal in (1, 2, 3):
            await type_text(pilot, "1211" + "1" * 60)
            assert f"Deal {deal} of 3 All 20 rounds played" in flowing(pilot)
            assert not re.search(f"(deal |#){deal} ", shown(pilot))
            await tap(pilot, "enter 1*30 2*30")
            assert len(re.findall(r"(deal |#)\d ", shown(pilot).splitlines()[1])) == deal
            await tap(pilot, "enter")
        margin = margin_of(session.view().finished)
        assert f"the match by {abs(margin):.2f}" in shown(pilot)
        result = shown(pilot)
        await tap(pilot, "1*9 2*9 left*9 right*9")
        assert shown(pilot) == result


@pytest.mark.exhaustive
@pytest.mark.parametrize("rival", ["etc", "perfect"])
async def test_300_keys_typed_ahead_into_the_next_deal_lose_nothing(rival):
    horizon = 400 if rival == "etc" else 40
    moves = ("1121222" * 43)[: horizon * 3 // 4]
    async with running(MatchSession(Match(7, Settings(horizon=horizon, rival=rival)))) as pilot:
        await tap(pilot, "c 1 enter")
        queue_keys(pilot.app, ["enter", *moves])
        await settle(pilot)
        assert f"Deal 2 of 3 Round {len(moves) + 1} of" in flowing(pilot)
    assert resume_match(pytest.fail).deal.game.moves == moves


async def test_continue_returns_to_the_deal_and_its_score():
    session = played_out(MatchSession(Match(7)), "1211" + "1" * 16)
    pull(session.deal, "12")
    async with running() as pilot:
        assert all(one in shown(pilot) for one in ("Continue your match", "Deal 2 of 3, Round 3"))
        await tap(pilot, "enter")
        assert "Round 3 of 20" in shown(pilot)
        assert "ETC leads by 0.51 deal 1 ETC +0.51" in flowing(pilot)
        await pilot.resize_terminal(100, 30)
        await settle(pilot)
        assert shown(pilot).splitlines()[1].endswith("ETC +0.51 ")


async def test_continue_names_a_damaged_match():
    pull(MatchSession().deal, "1")
    (path,) = unfinished_matches()
    path.write_text("{")
    async with running() as pilot:
        await tap(pilot, "c")
        assert any(path.name in one.message for one in pilot.app._notifications)


@pytest.mark.exhaustive
async def test_the_result_reviews_a_deal_and_offers_a_harder_rival():
    async with running(match_result) as pilot:
        await tap(pilot, "down*2 enter")
        assert "True means" in shown(pilot)
        await tap(pilot, "enter")
        assert "Play a harder rival: Thompson" in shown(pilot)
        await tap(pilot, "up enter")
        assert "You vs Thompson Deal 1 of 3 Round 1 of 5" in flowing(pilot)
