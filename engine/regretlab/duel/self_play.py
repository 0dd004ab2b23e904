"""Rule and prior adapting to each other, slowly enough to watch."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from regretlab.arrays import Floats
from regretlab.estimation.bounds import Gauge
from regretlab.estimation.least_favourable import Pairs, mirrored
from regretlab.estimation.problem import Problem
from regretlab.estimation.worst_case import MaxRisk
from regretlab.priors import Points

_CLOSE_ENOUGH = 0.999
_PLACES = 33  # on each side of 0, where the prior may put weight
_EAGERNESS = 1.5


@dataclass(frozen=True, eq=False)
class Turn:
    number: int
    prior: Points
    means: Floats
    risk: Floats
    """The risk of the prior's posterior mean."""
    gauge: Gauge

    @property
    def final(self) -> bool:
        return (self.gauge.share or 0) >= _CLOSE_ENOUGH


def self_play(half_width: float) -> Iterator[Turn]:
    """Multiplicative weights (Freund and Schapire 1999) for one draw from N(μ, 1), to 99.9%.

    The statistician answers with the posterior mean. The adversary then scales each weight by
    how much that answer hurts there.
    """
    problem = Problem(n=1, domain=(-half_width, half_width))
    places = Pairs(np.linspace(0, half_width, _PLACES), half_width)
    finer = Pairs.for_ceiling(half_width)
    means = np.concatenate([-finer.thetas[::-1], finer.thetas])
    weights = np.append(0.5, np.ones(_PLACES - 1))  # the pair ±0 is one place
    for number in count(1):
        weights /= weights.sum()
        rule = places.reply(weights)
        hurt, curve = places.risks(rule), finer.risks(rule)
        gauge = Gauge(problem, float(weights @ hurt), MaxRisk(finer.ceiling(rule), None))
        risk = np.concatenate([curve[::-1], curve])
        yield (turn := Turn(number, mirrored(places.thetas, weights), means, risk, gauge))
        if turn.final:
            return
        weights = weights * np.exp(_EAGERNESS * (hurt / hurt.max() - 1))
