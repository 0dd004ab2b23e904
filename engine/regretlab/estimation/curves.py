"""A rule's risk curve, and the Bayes rule's in reply to a prior."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regretlab.arrays import Floats
from regretlab.errors import InputError
from regretlab.estimation.bayes import bayes_risk_of, conjugate_reply, lies_within, posterior_mean
from regretlab.estimation.bias_variance import bias_variance, risk_at, split_at
from regretlab.estimation.bounds import Gauge
from regretlab.estimation.estimators import Estimator, rule_for
from regretlab.estimation.problem import BERNOULLI, BOUNDED_VARIANCE, Problem
from regretlab.estimation.rules import Affine, Median, Piecewise, Rule
from regretlab.estimation.shapes import SHAPES
from regretlab.estimation.worst_case import MaxRisk, max_risk_of
from regretlab.priors import Normal, Prior
from regretlab.sliders import Selection

Window = tuple[float, float]

Graph = tuple[Floats, Floats]
_POINTS = 161
_FEW_FLIPS = 100


@dataclass(frozen=True, eq=False)
class RiskCurve:
    """A rule's risk across the means in view."""

    problem: Problem
    rule: Rule
    means: Floats
    bias: Floats
    variance: Floats
    risk: Floats

    @classmethod
    def of(cls, rule: Rule, problem: Problem, window: Window) -> "RiskCurve":
        means = np.linspace(*window, _POINTS)
        if isinstance(rule, Piecewise):  # its peaks may be narrower than the spacing
            near = np.add.outer(rule.knots, np.linspace(-4, 4, 25) * problem.sd)
            means = np.union1d(means, near.clip(*window))
        return cls(problem, rule, means, *bias_variance(rule, problem, means))

    @property
    def window(self) -> Window:
        return float(self.means[0]), float(self.means[-1])

    @property
    def all_but_flat(self) -> bool:
        return bool(np.ptp(self.risk) <= 1e-3 * self.risk.max())

    @cached_property
    def worst(self) -> MaxRisk:
        return max_risk_of(self.rule, self.problem)

    @cached_property
    def baseline(self) -> Floats:
        """x̄'s risk at the same means."""
        return risk_at(Affine.of(1), self.problem, self.means)

    @cached_property
    def graph(self) -> Graph | None:
        """Values of x̄ and the estimate at each, unless the rule needs the draws themselves."""
        if isinstance(self.rule, Median):
            return None
        problem, (low, high) = self.problem, self.window
        if problem.model == BERNOULLI:
            x = np.unique(np.linspace(0, problem.n, _POINTS).round()) / problem.n
        else:
            margin = 2 * problem.sd if problem.bounded else 0
            x = np.linspace(low - margin, high + margin, 2 * _POINTS)
        return x, self.rule(x)

    @property
    def by_shape(self) -> dict[str, float] | None:
        """The risk under each shape, if the adversary picks one and μ makes no difference."""
        if self.problem.model != BOUNDED_VARIANCE or not self.worst.constant:
            return None
        return {shape: self.at(0, shape) for shape in SHAPES}

    @property
    def peak_in_view(self) -> tuple[float, float]:
        """The μ with the highest risk, and that risk."""
        index = np.flatnonzero(self.risk >= self.risk.max() * (1 - 1e-9))[-1]
        return round(float(self.means[index]), 10), float(self.risk[index])

    def at(self, mean: float, shape: str | None = None) -> float:
        return split_at(self.rule, self.problem, mean, shape)[2]


@dataclass(frozen=True, eq=False)
class BayesReply:
    """A prior, its posterior mean, and what the two of them prove."""

    prior: Prior
    reply: RiskCurve
    bayes_risk: float
    gauge: Gauge
    """Its floor is None if the prior has mass outside the domain."""


def window_for(problem: Problem, reach: float = 2) -> Window:
    """The domain, cut where it is endless at a power of two that shows `reach` each side of 0."""
    return problem.cut_at(2.0 ** math.ceil(math.log2(max(reach, 5 * problem.sd))))


def risk_curve(
    estimator: Estimator, problem: Problem, window: Window | None = None, with_worst: bool = False
) -> RiskCurve:
    """`with_worst` finds the maximum now, along with any refusal, and not when first asked for."""
    curve = RiskCurve.of(rule_for(estimator, problem), problem, window or window_for(problem))
    if with_worst:
        _ = curve.worst
    return curve


def bayes_reply(prior: Prior, problem: Problem) -> BayesReply:
    """The ceiling is the reply's, or x̄'s on an endless domain, where the reply's is infinite."""
    reach = abs(prior.mean) + 2.5 * math.sqrt(prior.variance) if isinstance(prior, Normal) else 0
    window = window_for(problem, max(reach, 2))
    reply = RiskCurve.of(posterior_mean(prior, problem), problem, window)
    ceiling = max_risk_of(Affine.of(1), problem)
    if problem.bounded and reply.worst.is_ceiling:
        ceiling = reply.worst
    bayes = bayes_risk_of(prior, problem)
    floor = bayes if lies_within(prior, problem) else None
    return BayesReply(prior, reply, bayes, Gauge(problem, floor, ceiling))


def is_quick(selection: Selection[object], problem: Problem) -> bool:
    """Whether its risk curve, or its refusal, takes far less than a frame."""
    try:
        chosen = selection.made
    except InputError:
        return True
    if isinstance(chosen, Estimator):
        return not chosen.kind.slow and (problem.model != BERNOULLI or problem.n <= _FEW_FLIPS)
    return isinstance(chosen, Prior) and conjugate_reply(chosen, problem) is not None
