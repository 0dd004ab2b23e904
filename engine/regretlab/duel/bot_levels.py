"""The levels about the bandit. Their ids name stored files, so they never change."""

from regretlab.duel.bot import BotLevel, Leg, worst_loss
from regretlab.sliders import Slider


def _wall(furthest: int, start: int = 9) -> Slider:
    return Slider.even("wall", 1, furthest, 1, start)


def _bar(highest: int, step: float, start: int = 5) -> Slider:
    return Slider.even("bar", 1, highest, step, start)


_WALL_ALONE = Leg(horizon=100, wall=_wall(25, start=20), best=9)
_WALL_AND_BAR = Leg(horizon=100, wall=_wall(50), bar=_bar(10, 0.5, start=10), best=5.055)

BEST_WALL = _WALL_ALONE.best_bot

WALL = BotLevel(
    id="the-wall",
    title="The wall",
    legs=(_WALL_ALONE,),
    par=worst_loss(BEST_WALL),
    bars=(13, 11.1, 10.5),
    brief="Your bot gets 100 pulls of two noisy arms. It tests them in pairs, one pull of each, up "
    "to the wall. Then it keeps the arm in the lead. Place the wall.",
    hint="If many games keep the worse arm, the wall is too early. If none do, and the race was "
    "over long before, it is too late.",
    lesson="This bot is explore-then-commit. A close race needs a late wall and a plain one an "
    "early wall, so wherever yours stands, the adversary picks the other.",
    always_teaches=True,
)
BAR = BotLevel(
    id="the-bar",
    title="The bar",
    legs=(_WALL_AND_BAR,),
    par=worst_loss(_WALL_AND_BAR.best_bot),
    bars=(10, 8.4, 7.7),
    brief="No wall alone loses less than 10.4. Here is a second handle: the bot also stops testing "
    "as soon as either arm's lead reaches the bar. Beat every wall.",
    hint="Let the bar end the plain races. Then the wall is free to wait for the close ones.",
    lesson="This is the lead rule. The race itself says when to stop: soon if the gap is wide, "
    "late if it is narrow. A wall must choose before it has seen anything.",
    always_teaches=True,
)
LONGER_GAMES = BotLevel(
    id="longer-games",
    title="Longer games",
    legs=(
        Leg(horizon=250, wall=_wall(50), best=17),
        Leg(horizon=1000, wall=_wall(100), best=41),
        Leg(horizon=4000, wall=_wall(200), best=101),
        Leg(horizon=250, bar=_bar(14, 0.5), best=8.494),
        Leg(horizon=1000, bar=_bar(32, 1), best=17.84),
        Leg(horizon=4000, bar=_bar(60, 1), best=36.5),
    ),
    par=1,
    bars=(0.8, 0.9, 0.96),
    brief="Does the bar's edge last? For games of 250, 1,000 and 4,000 pulls, build a bot with "
    "only a wall, and then one with only a bar. You get three turns at each.",
    hint="In a game four times as long, the best wall stands about two and a half times as far, "
    "and the best bar twice as high.",
    lesson="To halve its loss per pull, a wall needs a game 8 times as long, and a bar only 4 "
    "times. Over T pulls it falls as T^(−1/3) for walls, T^(−1/2) for bars.",
    always_teaches=True,
)
HORIZONS = sorted({leg.horizon for leg in LONGER_GAMES.legs})
LEVELS = (WALL, BAR, LONGER_GAMES)
