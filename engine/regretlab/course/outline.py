"""Each result of the course, and where it is played, understood and proved."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "lab",
    "proof",
    "level",
    "table",
    "match",
    "deal",
    "daily",
    "puzzles",
    "again",
    "resume",
    "assignment",
]


@dataclass(frozen=True)
class Activity:
    """Something that a front end can open."""

    kind: Kind
    name: str = ""


@dataclass(frozen=True)
class Result:
    claim: str
    game: Activity
    invitation: str
    """To play that game."""
    lab: str
    proofs: tuple[str, ...]
    bout: str = ""
    """A quick bout that poses the same problem as its game."""
    rungs: tuple[str, ...] = ()
    """The events of stored ladder games that count as having played it."""


def _level(name: str) -> Activity:
    return Activity("level", name)


RESULTS = (
    Result(
        "Regret is the gap times the bad pulls",
        Activity("match"),
        "Play a match against explore-then-commit",
        "skill-or-luck",
        ("regret-is-gap-times-pulls",),
    ),
    Result(
        "Risk is bias² plus variance",
        _level("friendly-mean"),
        "Beat the sample mean, in the duel",
        "bias-and-variance",
        ("bias-and-variance",),
    ),
    Result(
        "Half the error takes four times the draws",
        Activity("puzzles"),
        "Judge what a few cards prove, in the puzzles",
        "buying-accuracy",
        ("tail-bound", "sample-size"),
    ),
    Result(
        "ETC pays to explore, and to commit wrongly",
        Activity("table", "old-favourite"),
        "Weigh a look against its price, on the tour",
        "two-costs",
        ("etc-regret",),
        rungs=("rung-etc", "ladder-etc"),
    ),
    Result(
        "ETC's worst regret per round is T^(−1/3)",
        Activity("deal"),
        "Play one long deal against ETC",
        "worst-gap",
        ("gap-bound", "worst-gap"),
    ),
    Result(
        "On the line, shrinking can be made to lose",
        _level("real-line"),
        "Face an adversary on the whole line, in the duel",
        "shrinkage",
        ("shrinkage-risk", "where-shrinkage-wins", "shrinkage-on-the-line"),
    ),
    Result(
        "On [0, 1], shrinking beats the mean",
        _level("one-knob"),
        "Fence the adversary in, in the duel",
        "shrinkage",
        ("shrinkage-on-an-interval",),
        "bout-n10-sd1-0-to-1",
    ),
    Result(
        "The posterior mean has least average risk",
        _level("close-the-gap"),
        "Pick a prior and see its best reply, in the duel",
        "posterior-mean",
        ("posterior-mean", "normal-posterior"),
    ),
    Result(
        "The sample mean is minimax",
        _level("raise-the-floor"),
        "Raise the floor, in the duel",
        "ceiling-and-floor",
        ("mean-is-minimax",),
    ),
    Result(
        "It stays minimax for any distribution",
        _level("any-distribution"),
        "Let the adversary pick the distribution, in the duel",
        "any-distribution",
        ("any-distribution",),
    ),
    Result(
        "For a coin, a flat risk curve is minimax",
        _level("coins"),
        "Flatten a coin's risk curve, in the duel",
        "coins",
        ("beta-rule", "minimax-coin"),
    ),
    Result(
        "Adapting beats even the best fixed N",
        Activity("table", "final"),
        "Adapt to each deal, in the tour's final",
        "beyond-etc",
        ("best-exploration",),
        rungs=("rung-ucb", "ladder-ucb"),
    ),
)
