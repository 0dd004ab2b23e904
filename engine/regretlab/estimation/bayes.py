"""Risk averaged over a prior, and the posterior mean, whose average is the least."""

import math
from typing import assert_never

import numpy as np
from scipy.special import xlog1py, xlogy

from regretlab.arrays import Floats
from regretlab.errors import InputError
from regretlab.estimation import quadrature
from regretlab.estimation.bias_variance import bias_variance, check_flips
from regretlab.estimation.problem import BERNOULLI, Problem
from regretlab.estimation.rules import Affine, Curved, Median, Piecewise, Rule
from regretlab.normal import normal_density
from regretlab.priors import Beta, Normal, Points, Prior

_BLOCK = 500_000
_SLIVER = 4.0**-18  # the end of a Beta's range that is kept as one atom
_STANDARD_EDGES = np.linspace(-14, 14, 29)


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


def bayes_risk_of(prior: Prior, problem: Problem) -> float:
    check_suits(prior, problem)
    if reply := conjugate_reply(prior, problem):
        return average_risk_of(reply, problem, prior)
    if problem.model == BERNOULLI:
        check_flips(problem.n)
    elif isinstance(prior, Beta):
        return _expected_posterior_variance(prior, problem.sd)
    return average_risk_of(posterior_mean(prior, problem), problem, prior)


def lies_within(prior: Prior, problem: Problem) -> bool:
    """Only then is its Bayes risk a floor on the minimax risk."""
    return problem.domain[0] <= prior.support[0] and prior.support[1] <= problem.domain[1]


def average_risk_of(rule: Rule, problem: Problem, prior: Prior) -> float:
    check_suits(prior, problem)
    if isinstance(rule, Affine):
        at_mean = bias_variance(rule, problem, np.array([prior.mean]))[2, 0]
        coins = problem.model == BERNOULLI
        curvature = rule.shortfall**2 - (rule.slope**2 / problem.n if coins else 0)
        return max(float(at_mean + curvature * prior.variance), 0)
    places, log_weights = atoms_of(prior, _cuts(rule, problem, prior))
    shares = np.exp(log_weights) * bias_variance(rule, problem, places)[2]
    in_tail = max(shares[:10].sum(), shares[-10:].sum())
    if isinstance(prior, Normal) and in_tail > 1e-9 * shares.sum() + 1e-20 * problem.v:
        raise InputError("the risk grows so fast that its average is infinite, or too large")
    return float(shares.sum() / np.exp(log_weights).sum())


def _cuts(rule: Rule, problem: Problem, prior: Prior) -> Floats:
    """Panel edges wherever the rule's risk may change faster than the prior's density."""
    if isinstance(prior, Points):
        return np.empty(0)
    if problem.model == BERNOULLI:
        check_flips(problem.n)
        chances: Floats = np.sin(np.arange(0, math.pi / 2, 2 * problem.sd)) ** 2
        return chances
    reach = quadrature.REACH * problem.sd
    edges = panel_edges(prior)
    span = np.linspace(edges[0] - reach, edges[-1] + reach, 2001)
    match rule:
        case Piecewise():
            turns = np.array(rule.knots)
        case Curved() if rule.regime:
            turns = quadrature.turning_points(rule.regime, span)
        case Curved(opaque=True):
            return span[:: max(int(2 * problem.sd / (span[1] - span[0])), 1)]
        case Curved():  # the minimax rule, which varies only across its domain
            turns = np.linspace(*problem.domain, 11)
        case Affine() | Median():
            return np.empty(0)
        case _:
            assert_never(rule)
    # Beyond the noise's reach a formula may still bend, on any scale up to the prior's.
    doublings = max(math.log2(np.ptp(span) / problem.sd + 1) - 4, 0)
    further = problem.sd * 16 * 2.0 ** np.arange(doublings)
    beyond = turns[:, None] + np.concatenate([-further, further])
    return np.concatenate([quadrature.around(turns, problem.sd), beyond.ravel()])


def _expected_posterior_variance(prior: Beta, sd: float) -> float:
    """∫ Var(μ | x̄) over the marginal of x̄, each x̄ meeting only the prior within its reach."""
    low, high = prior.support
    if sd < 1e-10 * max(abs(low), abs(high)):
        raise InputError(f"σ/√n = {sd:.3g} is too small beside this prior to integrate accurately")
    # The marginal is smooth on the scale of the noise, and away from the ends, of the prior too.
    outline = np.round(panel_edges(prior) / sd) * sd
    landmarks = quadrature.around(np.array([low, prior.mean, high]), sd, 1)
    x, x_weights = quadrature.gauss_between(np.union1d(outline, landmarks))
    places, log_weights = atoms_of(prior, quadrature.around(x, sd))
    weights, total = np.exp(log_weights), 0.0
    for block, index, density in quadrature.windows(places, x, sd):
        joint = weights[index] * density
        offsets = places[index] - x[block, None].clip(low, high)
        centre = (joint * offsets).sum(axis=1) / (joint.sum(axis=1) + 1e-300)
        total += x_weights[block] @ (joint * (offsets - centre[:, None]) ** 2).sum(axis=1)
    return float(total)


def panel_edges(prior: Normal | Beta) -> Floats:
    """They follow the bulk, and shrink towards an end where the density is rough."""
    if isinstance(prior, Normal):
        return prior.mean + math.sqrt(prior.variance) * _STANDARD_EDGES
    return prior.support[0] + prior.width * _unit_edges(prior)


def atoms_of(prior: Prior, cuts: Floats) -> tuple[Floats, Floats]:
    """Cut a prior into atoms, which turns every integral over it into a sum.

    It gives sorted places and the logarithms of their probabilities. Panels also split at `cuts`.
    """
    match prior:
        case Points():
            return prior.places, np.log(prior.weights)
        case Normal():
            # In standard units, since the prior may be narrower than floating point at its mean.
            sd = math.sqrt(prior.variance)
            edges = np.union1d(_STANDARD_EDGES, ((cuts - prior.mean) / sd).clip(-14, 14))
            z, weights = quadrature.gauss_between(edges)
            return prior.mean + sd * z, np.log(weights * normal_density(z) + 1e-300)
        case Beta():
            unit_cuts = ((cuts - prior.support[0]) / prior.width).clip(_SLIVER, 1 - _SLIVER)
            u, weights = quadrature.gauss_between(np.union1d(_unit_edges(prior), unit_cuts))
            first, last = (
                power * math.log(_SLIVER) - math.log(power) - prior.log_normaliser
                for power in (prior.a, prior.b)
            )
            logs = np.concatenate([[first], np.log(weights) + prior.unit_log_density(u), [last]])
            return prior.support[0] + prior.width * np.concatenate([[0], u, [1]]), logs
        case _:
            assert_never(prior)


def _unit_edges(prior: Beta) -> Floats:
    spread = np.array([*range(-8, 9), -12, 12, -18, 18, -27, 27]) * math.sqrt(prior.variance)
    bulk = (prior.mean - prior.support[0] + spread) / prior.width
    graded = 4.0 ** -np.arange(1, 19)
    ends = [graded if prior.a % 1 else [0], 1 - graded if prior.b % 1 else [1]]
    edges = np.concatenate([bulk, np.linspace(0, 1, 5), *ends])
    return np.unique(edges.clip(_SLIVER, 1 - _SLIVER))
