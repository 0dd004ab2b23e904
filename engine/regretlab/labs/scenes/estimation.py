"""Scenes from the duel, and the two views that only labs have."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeVar

from regretlab import estimation
from regretlab.errors import InputError, located
from regretlab.estimation import Problem
from regretlab.estimation.duel.readings import Window, read_prior, read_rule
from regretlab.estimation.problem import BERNOULLI, CHANCE, SIGMA
from regretlab.estimation.sampling import Sampling
from regretlab.estimation.tails import EPSILON
from regretlab.estimation.updating import SEEN, Updating, conjugate
from regretlab.labs.scenes.base import BaseScene, Readings
from regretlab.labs.scope import Expression, Scope
from regretlab.limits import MEAN, RealRange
from regretlab.priors import Beta, parse_prior

_Value = TypeVar("_Value")
_REACH = RealRange("the reach", 1e-9, 1e9)


def _needed(field: str, value: _Value | None) -> _Value:
    if value is None:
        raise InputError(f"that reading needs the scene to have the field {field}")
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
class RuleStage:
    rule: str
    problem: Problem
    window: Window | None
    at: float | None
    prior: str | None
    split: bool

    @property
    def there(self) -> estimation.Risk:
        return estimation.risk(self.rule, self.problem, _needed("at", self.at))

    @property
    def ceiling(self) -> float:
        """Infinite unless it is proved."""
        worst = estimation.max_risk(self.rule, self.problem)
        return worst.value if worst.is_ceiling else float("inf")


class RuleScene(_Estimation, frozen=True, kw_only=True, tag="rule"):
    rule: str
    window: tuple[Expression, Expression] | None = None
    at: Expression | None = None
    prior: str | None = None
    split: bool = False

    READINGS: ClassVar[Readings] = {
        "risk": lambda stage: float(stage.there.risk),
        "bias": lambda stage: float(stage.there.bias),
        "variance": lambda stage: float(stage.there.variance),
        "max_risk": lambda stage: estimation.max_risk(stage.rule, stage.problem).value,
        "ceiling": lambda stage: stage.ceiling,
        "average_risk": lambda stage: estimation.average_risk(
            stage.rule, stage.problem, _needed("prior", stage.prior)
        ),
    }

    def stage(self, scope: Scope) -> RuleStage:
        window = self._read("window", _interval(scope))
        if window and not MEAN.check(window[0]) < MEAN.check(window[1]):
            raise InputError("window: its lower end comes first")
        return RuleStage(
            self._read("rule", scope.spec),
            self._problem(scope),
            window,
            None if self.at is None else self._read("at", scope.value),
            self.prior and self._read("prior", scope.spec),
            self.split,
        )

    def rehearse(self, stage: RuleStage) -> None:
        self._read("rule", lambda _: read_rule(stage.rule, stage.problem, stage.window))
        for field, reading in (("at", "risk"), ("prior", "average_risk")):
            if getattr(stage, field) is not None:
                with located(field):
                    self.READINGS[reading](stage)


@dataclass(frozen=True)
class PriorStage:
    prior: str
    problem: Problem
    gauge: bool


class PriorScene(_Estimation, frozen=True, kw_only=True, tag="prior"):
    prior: str
    gauge: bool = True

    READINGS: ClassVar[Readings] = {
        "bayes_risk": lambda stage: estimation.bayes_risk(stage.problem, stage.prior),
        "floor": lambda stage: read_prior(stage.prior, stage.problem).gauge.floor or 0,
        "gauge": lambda stage: read_prior(stage.prior, stage.problem).gauge.share or 0,
    }

    def stage(self, scope: Scope) -> PriorStage:
        return PriorStage(self._read("prior", scope.spec), self._problem(scope), self.gauge)

    def rehearse(self, stage: PriorStage) -> None:
        self._read("prior", lambda _: read_prior(stage.prior, stage.problem))


class SamplesScene(BaseScene, frozen=True, kw_only=True, tag="samples"):
    reach: Expression
    rule: str = "mean"
    mu: Expression = "mu"
    n: Expression = "n"
    sigma: Expression = "sigma"
    epsilon: Expression | None = None

    READINGS: ClassVar[Readings] = {
        "risk": lambda stage: float(stage.exact.risk),
        "bias": lambda stage: float(stage.exact.bias),
        "variance": lambda stage: float(stage.exact.variance),
        "chance": lambda stage: stage.chance,
        "bound": lambda stage: stage.bound,
    }

    def stage(self, scope: Scope) -> Sampling:
        return Sampling(
            self._read("rule", scope.spec),
            Problem(n=self._read("n", scope.whole), sigma=self._read("sigma", scope.value)),
            self._read("mu", lambda mu: MEAN.check(scope.value(mu))),
            self._read("reach", lambda reach: _REACH.check(scope.value(reach))),
            self._read("epsilon", lambda e: None if e is None else EPSILON.check(scope.value(e))),
        )

    def rehearse(self, stage: Sampling) -> None:
        self._read("rule", lambda _: (stage.estimates, stage.epsilon and stage.chance))


class PosteriorScene(BaseScene, frozen=True, kw_only=True, tag="posterior"):
    prior: str
    mu: Expression = "mu"
    n: Expression = "n"
    sigma: Expression = "sigma"

    READINGS: ClassVar[Readings] = {
        "mean": lambda stage: stage.posterior.mean,
        "variance": lambda stage: stage.posterior.variance,
        "data_weight": lambda stage: stage.data_weight,
    }

    def stage(self, scope: Scope) -> Updating:
        prior = self._read("prior", lambda text: conjugate(parse_prior(scope.spec(text))))
        coins = isinstance(prior, Beta)
        return Updating(
            prior,
            self._read("mu", lambda mu: (CHANCE if coins else MEAN).check(scope.value(mu))),
            0.5 if coins else self._read("sigma", lambda sigma: SIGMA.check(scope.value(sigma))),
            self._read("n", lambda n: SEEN.check(scope.whole(n))),
        )
