"""A prior turning into a posterior as draws arrive: normal draws, or coin flips."""

import math
from dataclasses import dataclass
from functools import cached_property

from regretlab.arrays import Floats
from regretlab.errors import InputError
from regretlab.limits import WholeRange
from regretlab.priors import Beta, Normal, Prior
from regretlab.randomness import stable_stream

SEEN = WholeRange("the number of draws", 0, 100_000)


@dataclass(frozen=True)
class Updating:
    prior: Normal | Beta
    truth: float
    sigma: float
    seen: int

    @cached_property
    def draws(self) -> Floats:
        """More draws only extend the earlier ones."""
        stream = stable_stream(4)
        if isinstance(self.prior, Beta):
            return (stream.random(self.seen) < self.truth).astype(float)
        return self.truth + self.sigma * stream.standard_normal(self.seen)

    @property
    def sample_mean(self) -> float:
        return float(self.draws.mean()) if self.seen else math.nan

    @property
    def posterior(self) -> Normal | Beta:
        prior, total = self.prior, float(self.draws.sum())
        if isinstance(prior, Beta):
            return Beta(prior.a + total, prior.b + self.seen - total)
        variance = 1 / (1 / prior.variance + self.seen / self.sigma**2)
        return Normal(variance * (prior.mean / prior.variance + total / self.sigma**2), variance)

    @property
    def data_weight(self) -> float:
        """The posterior mean's weight on x̄. The rest is on the prior's mean."""
        prior = self.prior
        worth = prior.a + prior.b if isinstance(prior, Beta) else self.sigma**2 / prior.variance
        return self.seen / (self.seen + worth)

    @property
    def window(self) -> tuple[float, float]:
        if isinstance(self.prior, Beta):
            return 0, 1
        spread = math.sqrt(self.prior.variance)
        ends = (self.prior.mean - 3 * spread, self.prior.mean + 3 * spread)
        return min(ends[0], self.truth - spread), max(ends[1], self.truth + spread)


def conjugate(prior: Prior) -> Normal | Beta:
    if isinstance(prior, Normal) or (isinstance(prior, Beta) and prior.support == (0, 1)):
        return prior
    raise InputError("it must be normal:MEAN,SD or beta:A,B")
