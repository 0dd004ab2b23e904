"""The table, the reveal and the verdicts, as they are shown."""

import random
import re

import pytest

from regretlab.bandit import Game, Settings, estimate_regret
from regretlab.bandit.session import GameSession
from regretlab_tui.play.reveal import frame_at
from regretlab_tui.play.widgets.commentary import during_play
from regretlab_tui.play.words import verdicts
from regretlab_tui.ui.painted import length
from tests.support import RIVALS, exhaustive, played, pull, sampled, twin
from tests.tui.support import flowing, running, shown, tap, type_text, until_shown

pytestmark = pytest.mark.anyio


async def pictures(game, moves, size):
    """With colours, and of each chart."""
    found = []
    async with running(game, size) as pilot:
        for keys in (*moves, "v", "v"):
            await tap(pilot, keys)
            found.append(pilot.app.export_screenshot(simplify=True))
    return found


@pytest.mark.parametrize("rival", sampled(RIVALS, "etc", "thompson"))
@pytest.mark.parametrize("seed", sampled(range(4), 0))
async def test_two_deals_with_the_same_visible_history_look_the_same(rival, seed):
    rng = random.Random(f"{rival} {seed}")
    moves = "".join(rng.choices("12", (rng.random(), rng.random()), k=rng.randint(7, 15)))
    game = played(moves, horizon=16, rival=rival, seed=seed)
    other, size = twin(game, seed + 100), ((80, 24), (160, 48))[seed % 2]
    assert other.xray().means != game.xray().means
    stop = len(moves) - (4 if seed else 1)
    one, two = [
        await pictures(Game.branching_from(each.xray(), stop), moves[stop:], size)
        for each in (game, other)
    ]
    assert one == two


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("1", "ETC is trying arm 1: card 1 of 3"),
        ("1111", "ETC is trying arm 2: card 1 of 3"),
        ("11122211", "ETC has settled on arm 1, which paid it more"),
        ("11111112", "you did not see 2 trial cards."),
    ],
)
@pytest.mark.exhaustive
async def test_the_table_says_what_etc_is_doing(moves, words):
    async with running(played(moves, horizon=20, seed=12, means=(1, 0))) as pilot:
        assert words in shown(pilot)


@pytest.mark.parametrize("rival", sampled(RIVALS, "etc", "greedy", "thompson"))
@pytest.mark.parametrize("horizon", [20, exhaustive(200)])
def test_no_line_of_commentary_is_cut_short_at_80_columns(rival, horizon):
    rng = random.Random(0)
    for seed, lean in enumerate((0, 0.1, 0.5, 1) * 2):
        terms = Settings(horizon=horizon, sigma=(0.5, 10)[seed // 4], rival=rival)
        session = GameSession(Game.for_event("match", terms, seed), lambda: None)
        for _ in range(4):
            now = pull(session, [1 + (rng.random() < lean) for _ in range(horizon // 5)])
            rows = during_play(now, (now.seen, estimate_regret(now.seen)), None, [], 78, 4)
            assert max(map(length, rows)) <= 78, rows


@pytest.mark.exhaustive
@pytest.mark.parametrize("size", [(80, 24), (80, 40), (160, 48)])
async def test_the_longest_verdicts_are_whole(size):
    game = played("12" + "1" * 48, sigma=10, rival="thompson", seed=0)
    async with running(game, size) as pilot:
        await tap(pilot, "enter")
        assert "Arm 1 does pay more, but you could not know." in flowing(pilot)
        await tap(pilot, "v" * (size == (80, 24)))
        assert "True pseudo-regret" in shown(pilot)
        await tap(pilot, "d")
        assert "Luck: what the cards added or took" in shown(pilot)


@pytest.mark.parametrize("cards", [0, 1, 4, 1000])
def test_a_reveal_turns_every_card_before_the_truth_and_is_brief(cards):
    frames = [frame_at(step / 100, cards) for step in range(301)]
    turned = [frame.turned for frame in frames]
    assert (turned[0], turned, frames[0].over, frames[-1].over) == (0, sorted(turned), False, True)
    assert {frame.turned for frame in frames if frame.fallen is not None} == {cards}


@pytest.mark.exhaustive
async def test_a_reveal_plays_to_its_verdicts_by_itself(seconds_a_frame):
    seconds_a_frame(0.005)
    async with running(played("1212", horizon=5, seed=1), (80, 30)) as pilot:
        await tap(pilot, "2")
        await until_shown(pilot, "Money", "Costliest", "◆ truly", "True pseudo-regret")


async def test_without_animations_the_verdicts_come_at_once():
    async with running(Game(Settings(horizon=5))) as pilot:
        pilot.app.animation_level = "none"
        await tap(pilot, "1*5")
        assert "Costliest" in shown(pilot)


async def test_a_burst_of_pulls_neither_skips_the_reveal_nor_leaves_the_verdicts():
    async with running(Game(Settings(horizon=8, seed=12))) as pilot:
        await type_text(pilot, "12" * 150)
        await tap(pilot, "left*9 right*9")
        assert "turns its cards over" in shown(pilot)
        assert not any(word in shown(pilot) for word in ("Money", "◆"))
        await tap(pilot, "enter")
        verdicts = shown(pilot)
        await tap(pilot, "1*9 2*9 left*9 right*9")
        assert ("Costliest" in verdicts, shown(pilot)) == (True, verdicts)


@pytest.mark.parametrize(
    ("rival", "horizon"), [("etc", 3), ("etc", 1000), exhaustive("perfect", 3)]
)
@pytest.mark.exhaustive
async def test_the_shortest_and_longest_games_play_to_their_verdicts(rival, horizon):
    game = Game(Settings(horizon=horizon, rival=rival, seed=3))
    async with running(game) as pilot:
        await tap(pilot, f"2*{horizon // 2} 1*{horizon - horizon // 2 - 1}")
        assert f"Round {horizon} of {horizon}" in shown(pilot)
        await tap(pilot, "2 enter")
        assert verdicts.money(game.debrief().margin, game.settings.policy.TITLE)[0] in shown(pilot)


@pytest.mark.parametrize(
    ("seed", "words"), [(1, "You never tried the other arm"), (0, "The deal was easy")]
)
@pytest.mark.exhaustive
async def test_holding_one_key_is_not_praised(seed, words, regretlab):
    async with running(Game(Settings(seed=seed))) as pilot:
        await tap(pilot, "c 1 enter")
        said = [flowing(pilot)]
        await tap(pilot, "d")
        said.append(flowing(pilot))
    said.append(" ".join(regretlab("play", "--seed", seed, "--moves", "1" * 50)[1].split()))
    assert [(words in text, "played better" in text) for text in said] == [(True, False)] * 3


def test_a_match_of_easy_deals_is_named_as_such(regretlab):
    said = (regretlab("match", "--seed", seed, "--moves", "111,111")[1] for seed in range(30))
    assert any("The deals were easy" in " ".join(text.split()) for text in said)


@pytest.mark.exhaustive
async def test_the_better_move_is_told_from_the_better_arm(regretlab):
    moves, seed = "1" * 50, 978961955
    async with running(played(moves, seed=seed)) as pilot:
        await tap(pilot, "enter")
        said = [flowing(pilot)]
        await tap(pilot, "d m")
        said.append(flowing(pilot))
    said.append(" ".join(regretlab("play", "--seed", seed, "--moves", moves)[1].split()))
    assert all(re.search(r"arm 1 = [\d.]+ \(better arm\)", text) for text in said[1:])
    for text in said:
        assert "Pulling arm 2 was the better move" in text
        assert "Arm 1 does pay more, but you could not know." in text
        assert "was better" not in text


async def test_every_chart_opens_before_the_first_card_with_and_without_xray():
    async with running(Game(Settings(seed=1))) as pilot:
        for kind in ("Estimated", "True"):
            await tap(pilot, "v")
            assert f"{kind} average pseudo-regret" in shown(pilot)
            await tap(pilot, "v v x")
            assert "win more money" in shown(pilot)


@pytest.mark.exhaustive
async def test_a_short_screen_shows_the_true_means_or_a_chart_under_the_verdicts():
    def in_view():
        return "◆ truly" in shown(pilot), "worse arm's cost" in shown(pilot)

    async with running(Game(Settings(horizon=12, seed=1))) as pilot:
        await tap(pilot, "c 1 enter")
        assert in_view() == (True, False)
        await tap(pilot, "v")
        assert in_view() == (False, True)
        await tap(pilot, "v v v")
        assert in_view() == (True, False)
        await pilot.resize_terminal(100, 30)
        await pilot.pause()
        assert in_view() == (True, True)
