import math

import numpy as np
import pytest

from regretlab import InputError
from regretlab.estimation import Problem, average_risk, max_risk, risk, simulated_risk

UNIT, LINE = Problem(n=10, domain=(0, 1)), Problem(n=10)
COINS = Problem(n=16, model="bernoulli")


@pytest.mark.parametrize(
    ("name", "function", "problem"),
    [
        ("shrink:0.9", lambda x: 0.9 * x, UNIT),
        ("clip:0,1", lambda x: min(max(x, 0), 1), UNIT),
        ("hard:0.5", lambda x: x if abs(x) > 0.5 else 0, LINE),
        ("hard:0.5", lambda x: np.where(abs(x) > 0.5, x, 0), Problem(n=10_000, domain=(0, 1))),
        ("hard:30", lambda x: x * (abs(x) > 30), Problem(n=4, domain=(25, 35))),
        ("affine:0,0.5", lambda x: 0.5, UNIT),
        ("affine:0.8,0.1", lambda x: 0.8 * x + 0.1, COINS),
    ],
)
def test_a_function_agrees_with_the_closed_form_and_claims_no_ceiling(name, function, problem):
    means = [0, 0.3, 0.5, 1]
    assert risk(function, problem, means).risk == pytest.approx(risk(name, problem, means).risk)
    worst = max_risk(function, problem)
    assert worst.value == pytest.approx(max_risk(name, problem).value)
    assert (worst.is_ceiling, worst.exact) == (False, False)
    found, known = (average_risk(one, problem, "beta:2,3") for one in (function, name))
    assert found == pytest.approx(known)


@pytest.mark.parametrize(
    ("function", "cause"), [(np.median, "use simulated_risk"), (np.log, "no finite value")]
)
def test_what_is_no_function_of_the_mean_is_refused(function, cause):
    with pytest.raises(InputError, match=cause):
        risk(function, LINE, 0)


@pytest.mark.parametrize(
    ("name", "function", "problem"),
    [("median", np.median, Problem(n=5, sigma=2)), ("mean", np.mean, COINS)],
)
def test_a_function_of_all_the_draws_is_simulated(name, function, problem):
    found = simulated_risk(function, problem, [0.2, 0.5], runs=3000, seed=1)
    exact = risk(name, problem, [0.2, 0.5]).risk
    assert (abs(found.risk - exact) < 4 * found.standard_error).all()
    assert found.standard_error == pytest.approx(exact * math.sqrt(2 / 3000), rel=0.2)
