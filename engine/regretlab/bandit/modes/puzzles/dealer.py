"""A seed's puzzles, in order. In each, the arm that has been tried less looks the worse.

The answers are drawn first. Each puzzle is then chosen, from many with that answer, to set back
whichever rules of thumb have done best so far.
"""

from collections.abc import Iterator
from itertools import count, islice, product
from typing import Literal

import numpy as np
from msgspec.structs import replace

from regretlab.bandit.modes.puzzles.rules_of_thumb import Scoreboard
from regretlab.bandit.modes.puzzles.solution import (
    CARDS_SEEN,
    HORIZONS,
    LEAST_LOSS,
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
_TERMS_TRIED = 8
_TERMS_TRIED_FIRST = 2  # each may need a table to be solved, while the player waits
_HANDS_DRAWN = 200
_RARER_CARDS = (1, 1, 1, 2, 2, 3, 4, 5)  # with more than two, a look seldom pays
_VISIBLE = 0.02  # a difference that shows in two decimals
# By whether the look pays. A larger loss needs a gap so narrow, or so wide, that it tells.
_FIRST_LOSS, _HARDER = {True: 0.045, False: 0.07}, 0.9
_NEAR = 1.3  # how far a loss may be from the one that is aimed at, as a ratio
# Twins that keep their answer are the easier to find, so only this share is looked for.
_SAME_ANSWER_TWINS = 0.45
# Whether the look pays in the first of a pair, and in the second; and which arm is the rarer.
_PAIRS = list(product((True, False), (True, False), (1, 2)))


def puzzles_from(seed: int) -> Iterator[Position]:
    """Each block has as many looks that pay as that do not, on each arm, so no habit scores.

    The wrong arm's loss shrinks as they go on. Some have the last one's cards, on other terms.
    """
    scores = Scoreboard()
    for pair in count():
        block, place = divmod(pair, len(_PAIRS))
        order = stable_stream(seed, _ANSWERS, block).permutation(len(_PAIRS))
        look, again, rarer = _PAIRS[order[place]]
        stream, index = stable_stream(seed, _CARDS, pair), 2 * pair
        first = scores.deal_fairest(_fresh(look, index, stream), look)
        yield first if rarer == 1 else first.mirrored()
        twins = []
        if again != look or stream.random() < _SAME_ANSWER_TWINS:
            twins = _twins(first, again, index + 1)
        second = scores.deal_fairest(twins or _fresh(again, index + 1, stream), again)
        yield second if rarer == 1 else second.mirrored()


def are_twins(first: Position, second: Position) -> bool:
    return (first.arms, first.rewards) == (second.arms, second.rewards)


def _aim(look: bool, index: int) -> float:
    return LEAST_LOSS * _NEAR + (_FIRST_LOSS[look] - LEAST_LOSS * _NEAR) * _HARDER**index


def _fresh(look: bool, index: int, stream: "np.random.RandomState") -> list[Position]:
    """Candidates on various terms. Here and below, arm 1 is the rarer."""
    attempts = (_on_random_terms(look, _aim(look, index), stream) for _ in count())
    batches = islice(filter(None, attempts), _TERMS_TRIED if index else _TERMS_TRIED_FIRST)
    return [position for batch in batches for position in batch]


def _on_random_terms(look: bool, aim: float, stream: "np.random.RandomState") -> list[Position]:
    """The narrowest and the widest gap that have this answer, if these terms allow it at all."""
    horizon, sigma = int(stream.choice(HORIZONS)), float(stream.choice(SIGMAS))
    played = int(stream.choice([seen for seen in CARDS_SEEN if seen < horizon]))
    few = int(stream.choice([seen for seen in _RARER_CARDS if 2 * seen < played]))
    many = played - few
    means = np.sort(stream.random((_HANDS_DRAWN, 2))).repeat([few, many], axis=1)
    # Cards are rounded, so that the screen shows all there is to know.
    hands = stream.normal(means, sigma).round(2) + 0.0
    rarer, favourite = hands[:, :few].mean(axis=1), hands[:, few:].mean(axis=1)
    gap = posterior_mean(many, favourite, sigma) - posterior_mean(few, rarer, sigma)
    looks_worse = (rarer < favourite - _VISIBLE) & (gap > _VISIBLE)
    round_ = round_after(played, horizon, sigma)
    edge = round_.advantage(np.full(_HANDS_DRAWN, few), rarer, favourite)
    loss = edge if look else -edge
    fitting = np.flatnonzero(looks_worse & (loss >= aim / _NEAR) & (loss <= aim * _NEAR))
    if not fitting.size:
        return []
    extremes = np.unique(fitting[[gap[fitting].argmin(), gap[fitting].argmax()]])
    arms: list[Literal[1, 2]] = [1 if card < few else 2 for card in range(played)]
    return [Position(horizon, sigma, tuple(arms), tuple(hand)) for hand in hands[extremes].tolist()]


def _twins(last: Position, look: bool, index: int) -> list[Position]:
    """Candidates with the same cards, and other rounds left or other noise."""
    twins = [replace(last, horizon=horizon) for horizon in HORIZONS if horizon > len(last.arms)]
    twins += [replace(last, sigma=sigma) for sigma in SIGMAS]
    return [
        twin
        for twin in twins
        if twin != last
        and _first_looks_worse(twin)
        and solve(twin).best_arm == (1 if look else 2)
        and LEAST_LOSS <= solve(twin).loss <= 2.5 * _aim(look, index)
    ]


def _first_looks_worse(position: Position) -> bool:
    first, second = arms_of(position)
    return first.expected < second.expected - _VISIBLE
