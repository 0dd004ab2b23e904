"""The rules of a match, and of the deal that comes before the first."""

import json
import os
from dataclasses import replace

import pytest

from regretlab.bandit import Game, Settings
from regretlab.bandit.modes.match import Match
from regretlab.bandit.modes.match_session import (
    MatchSession,
    resume_latest,
    resume_match,
    start_from_home,
)
from regretlab.bandit.occasion import Occasion
from regretlab.bandit.past.history import History
from regretlab.bandit.past.saved_game import SavedGame, read_game
from regretlab.bandit.warm_up import Tip, first_game
from regretlab.store.games import finished_games, latest_bookmark, unfinished_matches
from tests.support import commit, full_disk, played, played_out, pull, saved

SHORT = Match(7, Settings(horizon=5))


def in_deal_2(moves="21"):
    session = played_out(MatchSession(SHORT), "12111")
    pull(session.deal, moves)
    return session


def history():
    return sorted(read_game(path).moves for path in finished_games())


def test_a_match_is_three_different_deals_of_20_rounds_and_each_counts():
    view = played_out(MatchSession(), *["12" * 10] * 3).view()
    assert (view.over, len({one.seed for one in view.finished})) == (True, 3)
    list((results := History()).read())
    assert (len(results.counted), resume_match(pytest.fail)) == (3, None)


def test_a_chosen_seed_deals_the_same_cards_as_practice():
    chosen = replace(SHORT, settings=Settings(horizon=5, seed=SHORT.seed))
    own, friends = (played_out(MatchSession(m), *["12111"] * 3).view() for m in (SHORT, chosen))
    for mine, theirs in zip(own.finished, friends.finished, strict=True):
        assert (mine.you.rewards, mine.practice, theirs.practice) == (
            theirs.you.rewards,
            False,
            True,
        )


def test_only_going_on_leaves_a_deal_and_only_once_it_is_over():
    session = MatchSession(SHORT)
    pull(session.deal, "12")
    session.go_on()
    assert pull(session.deal, "1" * 300).seen.arms == (1, 2, 1, 1, 1)
    assert session.view().finished == ()
    session.go_on()
    session.go_on()
    assert (len(session.view().finished), session.deal.view().seen.played) == (1, 0)


def test_it_resumes_from_every_view_without_having_been_left():
    """As after a kill. Each deal still joins the history once."""
    session = MatchSession(SHORT)
    for moves in ("12111", "22222", "12212"):
        for move in moves:
            shown = pull(session.deal, move)
            session = resume_match(pytest.fail)
            assert session.deal.view().race == shown.race
        session.go_on()
        if not session.view().over:
            session = resume_match(pytest.fail)
    assert (session.view().over, history()) == (True, ["12111", "12212", "22222"])


def test_an_aid_is_remembered_and_marks_only_its_own_deal():
    deal = in_deal_2().deal
    deal.toggle_xray()
    deal.leave()
    view = played_out(resume_match(pytest.fail), "111", "11111").view()
    assert [one.practice for one in view.finished] == [False, True, False]


def test_two_copies_on_one_match_lose_nothing():
    first = in_deal_2()
    second = resume_match(pytest.fail)
    played_out(first, "111")
    played_out(second, "222")
    assert (history(), len(unfinished_matches())) == (["12111", "21111", "21222"], 2)


DAMAGE = {
    "cut short": lambda stored: json.dumps(stored)[:60],
    "newer": lambda stored: json.dumps(stored | {"version": 99}),
    "no deals": lambda stored: json.dumps(stored | {"played": []}),
    "too many deals": lambda stored: json.dumps(stored | {"deals": 1}),
    "a bad seed": lambda stored: json.dumps(stored | {"seed": -1}),
    "a third arm": lambda stored: json.dumps(stored).replace('"12111"', '"12113"'),
    "a deal left early": lambda stored: json.dumps(stored).replace('"12111"', '"121"'),
    "a deal too long": lambda stored: json.dumps(stored).replace('"21"', '"211111"'),
    "an unknown rival": lambda stored: json.dumps(stored).replace('"etc"', '"oracle"'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_match_is_named_and_left_alone_and_the_one_before_resumes(damage):
    pull(MatchSession(SHORT).deal, "222")
    (sound,) = unfinished_matches()
    in_deal_2()
    (path,) = set(unfinished_matches()) - {sound}
    path.write_text(text := DAMAGE[damage](json.loads(path.read_text())))
    os.utime(sound, (1, 1))
    assert latest_bookmark()
    assert resume_match((reports := []).append).deal.game.moves == "222"
    assert ([path.name in report for report in reports], path.read_text()) == ([True], text)


def test_a_full_disk_warns_and_the_next_save_catches_up():
    session = MatchSession(SHORT)
    with full_disk():
        played_out(session, "12111")
        assert "No space" in pull(session.deal, "2").not_saved
    assert not pull(session.deal, "1").not_saved
    assert (resume_match(pytest.fail).deal.game.moves, history()) == ("21", ["12111"])


def test_an_untouched_match_leaves_nothing_behind():
    session = MatchSession()
    session.deal.view()
    session.leave()
    assert resume_latest(pytest.fail) is None


def test_continue_takes_the_later_of_a_match_and_a_game():
    in_deal_2()
    os.utime(*unfinished_matches(), (1, 1))
    saved(played("1", horizon=9))
    commit(game := resume_latest(pytest.fail), 1)
    assert (game.game.played, resume_latest(pytest.fail).deal.game.moves) == (9, "21")


@pytest.mark.parametrize("moves", ["", "1", "1" * 15])
def test_the_first_deal_comes_once_however_far_it_was_played(moves):
    saved(played("121"))
    first = start_from_home(pytest.fail)
    assert pull(first, moves).occasion is Occasion.WARM_UP
    assert first.view().practice
    first.leave()
    assert isinstance(start_from_home(pytest.fail), MatchSession)


@pytest.mark.parametrize("deals", [["1"], ["12111"] * 3])
def test_whoever_has_played_a_match_gets_no_first_deal(deals):
    played_out(MatchSession(SHORT), *deals)
    assert isinstance(start_from_home(pytest.fail), MatchSession)


def test_the_first_deal_misleads_and_following_its_tips_wins_it():
    session, tips = SavedGame(first_game()), []
    while tip := session.view().tip:
        tips.append(tip[0])
        session.pull(tip[1])
    truth = session.view().truth
    assert truth.deal.tape[0, 0] > truth.deal.tape[1, 0]
    assert (truth.better_arm, truth.margin > 0) == (2, True)
    assert {Tip.TAKE_A_CARD, Tip.LOOK_AGAIN, Tip.THE_LOOK_PAID, Tip.CASH_IN} <= set(tips)


def test_the_first_deals_seed_brings_no_tips_by_itself():
    view = SavedGame(Game(first_game().settings)).view()
    assert view.occasion is Occasion.FREE_PLAY
    assert view.tip is None


def test_harder_rivals_play_on_the_same_terms_and_count():
    match, rivals = Match(1, Settings(horizon=30, sigma=2, rival="etc:4", seed=1), deals=2), []
    while match := match.against_a_harder_rival():
        rivals.append(match.settings.rival)
        assert (match.deals, match.settings) == (2, Settings(horizon=30, sigma=2, rival=rivals[-1]))
    assert rivals == ["thompson", "epsilon:0.1", "ucb", "greedy", "perfect"]


def test_a_harder_rival_is_offered_only_to_a_winner():
    offers = set()
    for seed in range(8):
        match = Match(seed, Settings(horizon=5), deals=1)
        view = played_out(MatchSession(match), "11111").view()
        offers.add((view.finished[0].margin > 0, view.harder_match is not None))
    assert offers == {(True, True), (False, False)}


def test_a_rival_that_cannot_play_on_these_terms_is_not_offered():
    assert Match(1, Settings(horizon=1000, rival="greedy")).against_a_harder_rival() is None


def test_home_goes_back_to_the_match_under_way():
    (session := MatchSession()).deal.pull(2)
    session.leave()
    again = start_from_home(pytest.fail)
    assert (again.match, again.deal.game.moves) == (session.match, "2")
