"""Estimating a mean μ under squared error: risk, worst cases, priors and minimax bounds.

Estimators and priors are named as on the command line: "shrink:0.9", "normal:0,1".
An estimator may also be a Python function.
"""

from regretlab.estimation.bias_variance import Risk
from regretlab.estimation.bounds import Minimax, minimax
from regretlab.estimation.by_name import average_risk, bayes_risk, max_risk, risk
from regretlab.estimation.own_rules import SimulatedRisk, simulated_risk
from regretlab.estimation.problem import Problem
from regretlab.estimation.tails import sample_size, sample_size_bound, tail_bound, tail_probability
from regretlab.estimation.worst_case import MaxRisk

__all__ = [
    "MaxRisk",
    "Minimax",
    "Problem",
    "Risk",
    "SimulatedRisk",
    "average_risk",
    "bayes_risk",
    "max_risk",
    "minimax",
    "risk",
    "sample_size",
    "sample_size_bound",
    "simulated_risk",
    "tail_bound",
    "tail_probability",
]
