"""Scenes from the duel, and the two views that only labs have."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeVar

from regretlab.errors import InputError
from regretlab.estimation import Problem
from regretlab.estimation.bayes import average_risk_of, bayes_risk_of
from regretlab.estimation.bias_variance import Risk, risk_of
from regretlab.estimation.curves import Window, bayes_reply, risk_curve
from regretlab.estimation.estimators import Estimator, parse_estimator, rule_for
from regretlab.estimation.problem import BERNOULLI, CHANCE, SIGMA
from regretlab.estimation.rules import Rule
from regretlab.estimation.sampling import Sampling
from regretlab.estimation.tails import EPSILON
from regretlab.estimation.updating import SEEN, Updating, conjugate
from regretlab.estimation.worst_case import MaxRisk, max_risk_of
from regretlab.labs.scenes.base import BaseScene, Quantities
from regretlab.labs.scope import Expression, Scope
from regretlab.limits import MEAN, RealRange
from regretlab.priors import Beta, Prior, parse_prior

_Value = TypeVar("_Value")
_REACH = RealRange("the reach", 1e-9, 1e9)


def _needed(field: str, value: _Value | None) -> _Value:
    if value is None:
        raise InputError(f"that quantity needs the scene to have the field {field}")
    return value


def _interval(scope: Scope) -> Callable[[Any], Window | None]:
    return lambda ends: ends and (scope.value(ends[0]), scope.value(ends[1]))


class _Estimation(BaseScene, frozen=True, kw_only=True):
    model: Literal["normal", "bernoulli", "bounded-variance"] = "normal"
    n: Expression = "n"
    sigma: Expression = "sigma"
    domain: tuple[Expression, Expression] | None = None

    def _problem(self, scope: Scope) -> Problem:
        return Problem(
            n=self._read("n", scope.whole),
            model=self.model,
            sigma=None if self.model == BERNOULLI else self._read("sigma", scope.value),
            domain=self._read("domain", _interval(scope)),
        )


@dataclass(frozen=True)
class RuleState:
    estimator: Estimator
    problem: Problem
    window: Window | None
    at: float | None
    prior: Prior | None
    split: bool

    @property
    def rule(self) -> Rule:
        return rule_for(self.estimator, self.problem)

    @property
    def there(self) -> Risk:
        return risk_of(self.rule, self.problem, _needed("at", self.at))

    @property
    def worst(self) -> MaxRisk:
        return max_risk_of(self.rule, self.problem)

    @property
    def average(self) -> float:
        return average_risk_of(self.rule, self.problem, _needed("prior", self.prior))


class RuleScene(_Estimation, frozen=True, kw_only=True, tag="rule"):
    rule: str
    window: tuple[Expression, Expression] | None = None
    at: Expression | None = None
    prior: str | None = None
    split: bool = False

    QUANTITIES: ClassVar[Quantities] = {
        "risk": lambda state: float(state.there.risk),
        "bias": lambda state: float(state.there.bias),
        "variance": lambda state: float(state.there.variance),
        "max_risk": lambda state: state.worst.value,
        "ceiling": lambda state: worst.value if (worst := state.worst).is_ceiling else math.inf,
        "average_risk": lambda state: state.average,
    }

    def state(self, scope: Scope) -> RuleState:
        window = self._read("window", _interval(scope))
        if window and not MEAN.check(window[0]) < MEAN.check(window[1]):
            raise InputError("window: its lower end comes first")
        return RuleState(
            self._read("rule", scope.parsed(parse_estimator)),
            self._problem(scope),
            window,
            None if self.at is None else self._read("at", scope.value),
            self._read("prior", scope.parsed(parse_prior)) if self.prior else None,
            self.split,
        )

    def check(self, state: RuleState) -> None:
        self._read("rule", lambda _: risk_curve(state.estimator, state.problem, state.window))
        self._read("at", lambda at: at is None or state.there)
        self._read("prior", lambda prior: prior and state.average)


@dataclass(frozen=True)
class PriorState:
    prior: Prior
    problem: Problem
    gauge: bool


class PriorScene(_Estimation, frozen=True, kw_only=True, tag="prior"):
    prior: str
    gauge: bool = True

    QUANTITIES: ClassVar[Quantities] = {
        "bayes_risk": lambda state: bayes_risk_of(state.prior, state.problem),
        "floor": lambda state: bayes_reply(state.prior, state.problem).gauge.floor or 0,
        "gauge": lambda state: bayes_reply(state.prior, state.problem).gauge.share or 0,
    }

    def state(self, scope: Scope) -> PriorState:
        prior = self._read("prior", scope.parsed(parse_prior))
        return PriorState(prior, self._problem(scope), self.gauge)

    def check(self, state: PriorState) -> None:
        self._read("prior", lambda _: bayes_reply(state.prior, state.problem))


class SamplesScene(BaseScene, frozen=True, kw_only=True, tag="samples"):
    reach: Expression
    rule: str = "mean"
    mu: Expression = "mu"
    n: Expression = "n"
    sigma: Expression = "sigma"
    epsilon: Expression | None = None

    QUANTITIES: ClassVar[Quantities] = {
        "risk": lambda state: float(state.exact.risk),
        "bias": lambda state: float(state.exact.bias),
        "variance": lambda state: float(state.exact.variance),
        "chance": lambda state: state.chance,
        "bound": lambda state: state.bound,
    }

    def state(self, scope: Scope) -> Sampling:
        return Sampling(
            self._read("rule", scope.parsed(parse_estimator)),
            Problem(n=self._read("n", scope.whole), sigma=self._read("sigma", scope.value)),
            self._read("mu", lambda mu: MEAN.check(scope.value(mu))),
            self._read("reach", lambda reach: _REACH.check(scope.value(reach))),
            self._read("epsilon", lambda e: None if e is None else EPSILON.check(scope.value(e))),
        )

    def check(self, state: Sampling) -> None:
        self._read("rule", lambda _: (state.estimates, state.epsilon and state.chance))


class PosteriorScene(BaseScene, frozen=True, kw_only=True, tag="posterior"):
    prior: str
    mu: Expression = "mu"
    n: Expression = "n"
    sigma: Expression = "sigma"

    QUANTITIES: ClassVar[Quantities] = {
        "mean": lambda state: state.posterior.mean,
        "variance": lambda state: state.posterior.variance,
        "data_weight": lambda state: state.data_weight,
    }

    def state(self, scope: Scope) -> Updating:
        prior = self._read("prior", scope.parsed(lambda text: conjugate(parse_prior(text))))
        coins = isinstance(prior, Beta)
        return Updating(
            prior,
            self._read("mu", lambda mu: (CHANCE if coins else MEAN).check(scope.value(mu))),
            0.5 if coins else self._read("sigma", lambda sigma: SIGMA.check(scope.value(sigma))),
            self._read("n", lambda n: SEEN.check(scope.whole(n))),
        )


EstimationScene = RuleScene | PriorScene | SamplesScene | PosteriorScene
EstimationState = RuleState | PriorState | Sampling | Updating
