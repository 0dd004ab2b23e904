import pytest

from regretlab import InputError
from regretlab.bandit import Settings, best_explore
from regretlab.bandit.theory.lead import best_lead
from regretlab.duel.bot import WALKS, Fault, Games, Loss
from regretlab.duel.bot_levels import BAR, LEVELS, LONGER_GAMES, WALL
from regretlab.duel.level import DuelProgress, Entry, Medal
from regretlab.duel.session import open_level
from tests.bouts import BEST_LONGER_BOTS, built, heeding
from tests.support import sampled

LEGS = {f"{level.id}-{index}": leg for level in LEVELS for index, leg in enumerate(level.legs)}


def opened(level):
    return open_level(level, DuelProgress())


@pytest.mark.parametrize("name", sampled(LEGS, "the-wall-0", "the-bar-0", "longer-games-3"))
def test_each_legs_best_setting_is_the_engines(name):
    leg = LEGS[name]
    terms = {"horizon": leg.horizon, "sigma": 1}
    best = best_lead(**terms).lead if leg.bar else best_explore(**terms).minimax
    assert leg.best == pytest.approx(best, rel=2e-3)


@pytest.mark.parametrize(
    ("level", "handles", "fault"),
    [
        (WALL, {"wall": 3}, Fault.EARLY_WALL),
        (WALL, {"wall": 20}, Fault.LATE_WALL),
        (BAR, {"wall": 9, "bar": 5}, Fault.EARLY_WALL),
        (BAR, {"wall": 30, "bar": 2}, Fault.LOW_BAR),
        (BAR, {"wall": 30, "bar": 10}, Fault.HIGH_BAR),
    ],
)
def test_a_strike_names_what_went_wrong(level, handles, fault):
    assert built(opened(level), **handles).fault is fault


def test_a_late_wall_is_struck_with_the_widest_gap_and_an_early_one_with_less():
    session = opened(WALL)
    assert built(session, wall=10).games.gap == 1
    assert built(session, wall=8).games.gap == pytest.approx(0.53, abs=0.005)


def test_the_score_is_the_exact_loss_at_the_strike():
    strike = built(session := opened(BAR), wall=12, bar=4)
    assert session.bout.score.value == pytest.approx(8.83306394)
    assert strike.loss.total == pytest.approx(8.83306394)


@pytest.mark.parametrize("level", [WALL, BAR], ids=lambda level: level.id)
def test_a_player_who_only_heeds_each_strike_finds_gold(level):
    assert heeding(opened(level)).bout.score.medal is Medal.GOLD


def test_no_wall_wins_a_medal_unless_the_bar_comes_down():
    scores = (BAR.score(Entry(f"lead:10,{wall}")) for wall in range(1, 51))
    assert {score.medal for score in scores} == {Medal.NONE}


def test_no_bar_wins_silver_unless_the_wall_moves():
    scores = (BAR.score(Entry(f"lead:{bar:g},9")) for bar in BAR.legs[0].bar.stops)
    assert max(score.medal for score in scores) is Medal.BRONZE


def test_about_the_right_share_of_the_games_shown_end_wrongly():
    bot = WALL.legs[0].bot(wall=1)
    wrong = (Games.typical(bot, 0.5, seed=1).final_leads < 0).sum()
    assert wrong == pytest.approx(WALKS * Loss.of(bot, 0.5).wrong, abs=1.5)


def test_moved_handles_cut_the_same_walks():
    struck = built(session := opened(BAR), wall=40, bar=9).games
    session.put(bar=2)
    assert session.games().walks is struck.walks
    assert (session.games().stops < struck.stops).all()


def test_handles_stop_at_their_ends_and_a_missing_one_stays_out_of_reach():
    session = opened(WALL)
    session.move(wall=99, bar=-99)
    assert (session.bot.explore, session.bot.lead) == (25, float("inf"))


@pytest.mark.parametrize("choice", ["", "ucb", "lead:5,50", "lead:inf,26", "lead:inf,9 lead:inf,9"])
def test_a_bot_that_the_handles_cannot_make_is_refused(choice):
    with pytest.raises(InputError):
        WALL.score(Entry(choice))


def test_a_leg_ends_after_three_turns_and_the_next_starts_from_its_best():
    session = opened(LONGER_GAMES)
    for wall in (9, 13, 40):
        built(session, wall=wall)
    with pytest.raises(InputError, match="finished"):
        built(session, wall=17)
    session.next_leg()
    assert (session.bot.horizon, session.bot.explore, session.turn) == (1000, 13, (0, 3))


def test_longer_games_resume_in_the_same_leg():
    built(session := opened(LONGER_GAMES), wall=17)
    session.next_leg()
    built(session, wall=17)
    resumed = opened(LONGER_GAMES)
    assert (resumed.bot, resumed.turn) == (session.bot, (1, 3))


def test_the_players_own_scores_draw_the_two_slopes():
    session = opened(LONGER_GAMES)
    for handle in BEST_LONGER_BOTS:
        session.next_leg()
        built(session, **handle)
    assert session.bout.reveal.walls.slope == pytest.approx(-1 / 3, abs=0.04)
    assert session.bout.reveal.bars.slope == pytest.approx(-1 / 2, abs=0.01)
    assert DuelProgress().best(LONGER_GAMES).medal is Medal.GOLD


def test_the_bots_for_a_short_game_win_nothing_in_longer_ones():
    kept = " ".join(["lead:inf,9"] * 3 + [f"lead:5,{pairs}" for pairs in (125, 500, 2000)])
    assert LONGER_GAMES.score(Entry(kept)).medal is Medal.NONE


def test_a_stored_bot_is_a_policy_that_can_be_played():
    built(opened(BAR), wall=30, bar=5)
    assert Settings(horizon=100, rival=DuelProgress().best_entry(BAR).choice).rival == "lead:5,30"


def test_longer_games_have_no_score_until_every_bot_is_struck():
    session = open_level(LONGER_GAMES, DuelProgress())
    for handle in BEST_LONGER_BOTS[:-1]:
        built(session, **handle)
        session.next_leg()
    assert DuelProgress().best(LONGER_GAMES) is None
    built(session, **BEST_LONGER_BOTS[-1])
    assert DuelProgress().best(LONGER_GAMES).medal is Medal.GOLD
