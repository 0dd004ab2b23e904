"""The public functions, which take priors by name, and estimators by name or as functions of x̄."""

from numpy.typing import ArrayLike

from regretlab.estimation.bayes import average_risk_of, bayes_risk_of
from regretlab.estimation.bias_variance import Risk, risk_of
from regretlab.estimation.estimators import parse_estimator, rule_for
from regretlab.estimation.own_rules import Function, rule_of_function
from regretlab.estimation.problem import Problem
from regretlab.estimation.rules import Rule
from regretlab.estimation.worst_case import MaxRisk, max_risk_of
from regretlab.priors import parse_prior


def _rule(estimator: str | Function, problem: Problem) -> Rule:
    if callable(estimator):
        return rule_of_function(estimator, problem)
    return rule_for(parse_estimator(estimator), problem)


def risk(estimator: str | Function, problem: Problem, mu: ArrayLike) -> Risk:
    """The exact risk at one μ or an array of them, which need not lie in the domain.

    Under bounded variance, the median's is for the worst of the stated shapes.
    """
    return risk_of(_rule(estimator, problem), problem, mu)


def max_risk(estimator: str | Function, problem: Problem) -> MaxRisk:
    """The supremum of risk over the domain. An infinite one is told from the rule's form."""
    return max_risk_of(_rule(estimator, problem), problem)


def average_risk(estimator: str | Function, problem: Problem, prior: str) -> float:
    """The mean of the estimator's risk when μ is drawn from the prior."""
    return average_risk_of(_rule(estimator, problem), problem, parse_prior(prior))


def bayes_risk(problem: Problem, prior: str) -> float:
    """The posterior mean's average risk, which no rule beats.

    Under bounded variance it is for normal data, one of the distributions allowed.
    """
    return bayes_risk_of(parse_prior(prior), problem)
