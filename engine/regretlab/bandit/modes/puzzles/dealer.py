"""A seed's puzzles, in order. In each, the arm that has been tried less looks the worse."""

import math
from collections.abc import Iterator
from itertools import count, product
from typing import Literal

import msgspec
import numpy as np

from regretlab.bandit.modes.puzzles.solution import (
    HORIZONS,
    LEAST_LOSS,
    MOST_CARDS,
    SIGMAS,
    arms_of,
    round_after,
    solve,
)
from regretlab.bandit.posterior import posterior_mean
from regretlab.limits import WholeRange
from regretlab.randomness import stable_stream
from regretlab.store.revision import Position

COUNT = WholeRange("the number of puzzles", 1, 1000)
_ANSWERS, _CARDS = 300, 301  # purposes for the seed's streams that no deal uses
_CANDIDATES = 400
_VISIBLE = 0.02  # a difference that shows in two decimals
# By whether the look pays. Putting a look off loses little, since it can be taken next round.
_FIRST_LOSS, _HARDER = {True: 0.06, False: 0.25}, 0.85
_NEAR = 1.2  # how far a loss may be from the one that is aimed at, as a ratio
# Whether the look pays in the first of a pair, and in the second; and which arm is the rarer.
_PAIRS = list(product((True, False), (True, False), (1, 2)))


def puzzles_from(seed: int) -> Iterator[Position]:
    """Each block has as many looks that pay as that do not, on each arm, so no habit scores.

    The wrong arm's loss shrinks as they go on. Some have the last one's cards, on other terms.
    """
    for pair in count():
        block, place = divmod(pair, len(_PAIRS))
        order = stable_stream(seed, _ANSWERS, block).permutation(len(_PAIRS))
        look, again, rarer = _PAIRS[order[place]]
        stream, index = stable_stream(seed, _CARDS, pair), 2 * pair
        yield (first := _fresh(look, rarer, index, stream))
        twin = _twin(first, again, rarer, _aim(again, index + 1), stream)
        yield twin or _fresh(again, rarer, index + 1, stream)


def are_twins(first: Position, second: Position) -> bool:
    return (first.arms, first.rewards) == (second.arms, second.rewards)


def _aim(look: bool, index: int) -> float:
    return LEAST_LOSS * _NEAR + (_FIRST_LOSS[look] - LEAST_LOSS * _NEAR) * _HARDER**index


def _fresh(look: bool, rarer: int, index: int, stream: "np.random.RandomState") -> Position:
    """Its terms and its counts of cards allow both answers, so that they tell nothing."""
    while True:
        horizon, sigma = int(stream.choice(HORIZONS)), float(stream.choice(SIGMAS))
        played = int(stream.randint(4, MOST_CARDS + 1))
        few = int(stream.randint(1, (played + 1) // 2))
        rows = np.array((1, 0) * few + (1,) * (played - 2 * few))  # row 0 is the rarer arm
        # Cards are rounded, so that the screen shows all there is to know.
        cards = stream.normal(stream.random((_CANDIDATES, 2))[:, rows], sigma).round(2) + 0.0
        first, second = (cards[:, rows == row].mean(axis=1) for row in (0, 1))
        round_ = round_after(played, horizon, sigma)
        ahead = round_.advantage(np.full(_CANDIDATES, few), first, second)
        gap = posterior_mean(played - few, second, sigma) - posterior_mean(few, first, sigma)
        looks_worse = (first < second - _VISIBLE) & (gap > _VISIBLE)
        hands = {
            kind: cards[looks_worse & (loss >= aim / _NEAR) & (loss <= aim * _NEAR)]
            for kind, loss in ((True, ahead), (False, -ahead))
            for aim in [_aim(kind, index)]
        }
        if all(map(len, hands.values())):
            arms: list[Literal[1, 2]] = [2 if row else 1 for row in rows]
            position = Position(horizon, sigma, tuple(arms), tuple(hands[look][0].tolist()))
            return position if rarer == 1 else position.mirrored()


def _twin(
    last: Position, look: bool, rarer: int, aim: float, stream: "np.random.RandomState"
) -> Position | None:
    """A twin has other rounds left, or other noise. About half keep the same answer."""
    best = rarer if look else 3 - rarer
    if solve(last).best_arm == best and stream.random() < 0.72:
        return None
    others = [{"horizon": rounds} for rounds in HORIZONS] + [{"sigma": sd} for sd in SIGMAS]
    twins = (msgspec.structs.replace(last, **other) for other in others)
    fitting = [
        twin
        for twin in twins
        if twin != last
        and _looks_worse(twin, rarer)
        and solve(twin).best_arm == best
        and LEAST_LOSS <= solve(twin).loss <= 4 * aim
    ]
    return min(fitting, key=lambda twin: abs(math.log(solve(twin).loss / aim)), default=None)


def _looks_worse(position: Position, arm: int) -> bool:
    arms = arms_of(position)
    return arms[arm - 1].expected < arms[2 - arm].expected - _VISIBLE
