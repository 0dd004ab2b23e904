import json
import shlex
import sys

import pytest

from regretlab.bandit.modes.match_session import MatchSession, resume_match
from regretlab.store.games import all_games, unfinished_matches
from regretlab_tui.commands import fullscreen
from tests.support import pull, refusal

MOVES = "12111,22222,12212"


@pytest.fixture
def text(regretlab):
    def of(line):
        code, out, err = regretlab(*shlex.split(line))
        assert (code, err) == (0, "")
        return " ".join(out.split())

    return of


def test_each_deal_is_what_play_gives_and_the_margin_is_their_sum(text, home):
    result = json.loads(text(f"match --seed 7 --moves {MOVES} --json"))
    for deal, moves in zip(result["deals"], MOVES.split(","), strict=True):
        assert deal == json.loads(text(f"play --seed {deal['seed']} --moves {moves} --json"))
    margins = (one["you"]["total_reward"] - one["rival"]["total_reward"] for one in result["deals"])
    assert (result["margin"], result["seed"]) == (pytest.approx(sum(margins)), 7)
    assert (all_games(), unfinished_matches()) == ([], [])


def test_the_winner_follows_the_margin_in_json_and_in_words(text):
    words = {"you": "You win the match by", "rival": "ETC wins the match by", "tie": "A tie"}
    winners = set()
    for seed in range(8):
        line = f"match --seed {seed} --moves 121,122"
        result = json.loads(text(f"{line} --json"))
        margin = result["margin"]
        winners.add(winner := result["winner"])
        assert (winner == "you", winner == "rival") == (margin > 0, margin < 0)
        assert words[winner] in text(line)
    assert winners == set(words)


def test_the_command_for_a_friend_gives_the_same_match(text):
    first = text("match --sigma 2 --rival ucb --moves 1211,2122")
    again = text(first.partition("Same match: regretlab ")[2] + " --moves 1211,2122")
    assert again.replace(" practice", "") == first != again


def test_a_long_match_has_a_winner_and_no_grades(text):
    result = json.loads(text(f"match --moves {'12' * 500},{'1' * 1000} --json"))
    assert ["par" in deal for deal in result["deals"]] == [False, False]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--json", "--json needs --moves"),
        ("--resume --seed 1", "takes no other flag"),
        ("--moves 121,131", "deal 2: move 2 is"),
        ("--moves 121,,121", "deal 2"),
        ("--moves 121,1212", "deal 2 has 4 moves, not 3"),
        ("--moves 121 --horizon 20", "deal 1 has 3 moves, not 20"),
        ("--moves 121,121 --deals 3", "has 2 deals, but --deals is 3"),
        ("--moves " + "121," * 10, "the number of deals"),
        ("--deals 0", "--deals"),
        ("--horizon 2", "--horizon"),
        ("--sigma 0", "--sigma"),
        ("--seed -1", "--seed"),
        ("--rival oracle", "--rival"),
        ("--rival etc:10", "--rival"),
        ("", "match --moves"),
    ],
)
def test_bad_input_is_refused_in_one_line(regretlab, line, words):
    assert words in refusal(regretlab("match", *line.split()))


def test_a_damaged_match_is_named(regretlab):
    pull(MatchSession().deal, "1")
    (path,) = unfinished_matches()
    path.write_text("{")
    assert path.name in refusal(regretlab("match", "--resume"))


def test_a_refusal_to_resume_without_a_terminal_loses_nothing(regretlab):
    pull(MatchSession().deal, "12")
    assert "terminal" in refusal(regretlab("match", "--resume"))
    assert resume_match(pytest.fail).deal.game.moves == "12"


@pytest.mark.parametrize(
    ("line", "event", "rounds"),
    [
        ("play --seed 5", "", 50),
        ("play", "", 50),
        ("match --seed 5", "match", 20),
        ("match", "match", 20),
    ],
)
def test_no_command_gives_a_new_player_the_first_deal(regretlab, monkeypatch, line, event, rounds):
    opened = []
    monkeypatch.setattr(fullscreen, "require_terminal", lambda *_: None)
    monkeypatch.setattr(fullscreen, "run", lambda start: sys.exit(opened.append(start)))
    regretlab(*line.split())
    game = getattr(opened[0], "deal", opened[0]).game
    assert (game.event, game.settings.horizon, game.practice) == (event, rounds, "seed" in line)
