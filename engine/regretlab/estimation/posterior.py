"""The posterior mean: the best reply to a prior."""

import numpy as np
from scipy.special import xlog1py, xlogy

from regretlab.arrays import Floats
from regretlab.errors import InputError
from regretlab.estimation.atoms import atoms_of
from regretlab.estimation.problem import BERNOULLI, Problem
from regretlab.estimation.rules import Affine, Curved
from regretlab.priors import Beta, Normal, Prior

_BLOCK = 500_000


def check_suits(prior: Prior, problem: Problem) -> None:
    low, high = prior.support
    if problem.model == BERNOULLI and (low < 0 or high > 1):
        raise InputError(
            "a prior with mass outside [0, 1] does not suit the bernoulli model: "
            "no coin has such a chance"
        )


def conjugate_reply(prior: Prior, problem: Problem) -> Affine | None:
    """The posterior mean, if it is affine in x̄."""
    if isinstance(prior, Normal):
        return Affine.blend(prior.variance, problem.v, prior.mean)
    if isinstance(prior, Beta) and problem.model == BERNOULLI and prior.support == (0, 1):
        return Affine.blend(problem.n, prior.a + prior.b, prior.mean)
    return None


def posterior_mean(prior: Prior, problem: Problem) -> Affine | Curved:
    """Its cost grows with the prior's width in units of √v."""
    check_suits(prior, problem)
    if reply := conjugate_reply(prior, problem):
        return reply
    low, high = prior.support
    cuts = np.arange(low, high, problem.sd) if isinstance(prior, Beta) else np.empty(0)
    places, log_weights = atoms_of(prior, cuts)

    def log_likelihood(x: Floats) -> Floats:
        if problem.model != BERNOULLI:
            return -((x - places) ** 2) / (2 * problem.v)
        # The floor stands in for −∞, so that data which the prior rules out still get an answer.
        return np.maximum(problem.n * (xlogy(x, places) + xlog1py(1 - x, -places)), -1e300)

    def function(x: Floats) -> Floats:
        estimates = []
        for block in np.array_split(x[:, None], len(x) * len(places) // _BLOCK + 1):
            logs = log_likelihood(block) + log_weights
            weights = np.exp((logs - logs.max(axis=1, keepdims=True)).clip(min=-600))
            estimates.append(weights @ places / weights.sum(axis=1))
        return np.concatenate(estimates)

    return Curved(function)
