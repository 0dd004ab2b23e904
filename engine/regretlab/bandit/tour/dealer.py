"""A table's deals from a seed.

Only the free cards are chosen. The means are then drawn from what those cards imply, as if the
deal had been picked out by its face-up cards alone, so the posterior and the grades stay exact.
"""

from dataclasses import replace

import numpy as np

from regretlab.bandit.deal import Deal, deal_from
from regretlab.bandit.game import Game
from regretlab.bandit.opening import Opening
from regretlab.bandit.settings import Settings
from regretlab.bandit.tour.tables import Kind, Span, Table
from regretlab.bandit.view import ArmView
from regretlab.randomness import stable_stream
from regretlab.store.seats import Seat

# Purposes for the seed's streams that no other deal uses.
_ORDER, _CARDS = 400, 401


def kinds_at(table: Table, seed: int) -> list[Kind]:
    """In the order that they are dealt. Some repay a look, and some do not."""
    stream = stable_stream(seed, _ORDER, *table.id.encode())
    while True:
        kinds = [table.kinds[i] for i in stream.permutation(len(table.kinds))[: table.length]]
        looks = sum(kind.look_pays for kind in kinds)
        is_mixed = table.length // 2 <= looks <= table.length // 2 + 1
        if (is_mixed or not table.deals) and (kinds[0].look_pays or not table.is_introduction):
            return kinds


def game_at(table: Table, seat: Seat, *, practice: bool = False) -> Game:
    kind = kinds_at(table, seat.seed)[seat.number - 1]
    stream = stable_stream(seat.seed, _CARDS, seat.number, *table.id.encode())
    seed = int(stream.randint(10**9))
    settings = Settings(horizon=kind.horizon, sigma=kind.sigma, seed=seed if practice else None)
    return Game.on(_deal(kind, settings, seed, stream), settings, seat.event)


def _deal(kind: Kind, settings: Settings, seed: int, stream: "np.random.RandomState") -> Deal:
    def cards(count: int, mean: Span) -> tuple[float, ...]:
        """Rounded, so that the screen shows all there is to know."""
        noise = stream.normal(0, kind.sigma, count)
        spread = noise - noise.sum() / max(count, 1)
        return tuple(((stream.uniform(*mean) + spread).round(2) + 0.0).tolist())

    hands = cards(kind.favourite, kind.favourite_mean), cards(kind.other, kind.other_mean)
    first, second = hands[::-1] if stream.randint(2) else hands
    opening = Opening((1,) * len(first) + (2,) * len(second), first + second)
    means = (ArmView(hand, kind.sigma).quantiles(stream.random(1)) for hand in (first, second))
    drawn = replace(settings, means=tuple(round(float(mean[0]), 9) for mean in means))  # type: ignore[arg-type]
    return replace(deal_from(seed, drawn), opening=opening)
