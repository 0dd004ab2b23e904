"""A person's own estimators: a typed formula, or a Python function of x̄ or of all the draws."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regretlab.arrays import Floats
from regretlab.errors import InputError, quoted
from regretlab.estimation.problem import BERNOULLI, BOUNDED_VARIANCE, CHANCE, Problem
from regretlab.estimation.rules import Affine, Curved
from regretlab.limits import LARGEST, MEAN, WholeRange
from regretlab.notation.formula import Formula
from regretlab.randomness import fresh_seed

Function = Callable[[Any], Any]

_RUNS = WholeRange("the number of runs", 2, 10**7)
_SEED = WholeRange("the seed", 0, 10**15)
_DRAWS = WholeRange("n, for a simulated risk,", 1, 10**6)


def how_it_reads(text: str) -> str:
    return str(Formula(text.strip(), ["x", "n", "k", "sigma"]))


def rule_of_formula(text: str, problem: Problem) -> Affine | Curved:
    coins = problem.model == BERNOULLI
    formula = Formula(text.strip(), ["x", "n", "k" if coins else "sigma"])

    def values(x: Floats) -> dict[str, ArrayLike]:
        return {"x": x, "n": float(problem.n), "sigma": problem.sigma, "k": np.round(x * problem.n)}

    if formula.is_affine_in({"x", "k"}):
        # At x = i the real part is the intercept and the imaginary part the slope, unmixed.
        line = complex(formula(values(np.array(1j))))
        if not max(abs(line.real), abs(line.imag)) <= LARGEST or math.isnan(line.real + line.imag):
            raise InputError(f"the formula {quoted(formula.text)} is undefined or too large")
        # 0.7x + 0.2x + 0.1x is x̄, whatever rounding says.
        return Affine.of(1 if abs(line.imag - 1) < 4e-16 else line.imag, line.real)

    def function(x: Floats) -> Floats:
        estimates: Floats = np.broadcast_to(formula(values(x)), x.shape)
        if (bad := ~(np.abs(estimates) < 1e100)).any():
            where = x[bad][np.abs(x[bad]).argmin()]
            fault = "is undefined" if np.isnan(estimates[bad]).any() else "blows up"
            raise InputError(f"the formula {fault} near x = {where:.3g}, where x̄ can land")
        return estimates

    def regime(x: Floats) -> Floats:
        inner = [np.broadcast_to(v, x.shape) for v in formula.turning_values(values(x))]
        return np.nan_to_num(np.sign([np.ones_like(x), *inner]), nan=2)

    return Curved(function, regime)


def rule_of_function(function: Function, problem: Problem) -> Curved:
    """It may be written for arrays, or for one number with `if` and `max`."""
    if problem.model == BOUNDED_VARIANCE:
        raise InputError(f"the {problem.model} model takes affine rules and the median, by name")

    def estimates(x: Floats) -> Floats:
        with np.errstate(all="ignore"):
            values = _at_each(function, x.ravel()).reshape(x.shape)
        if (bad := ~(np.abs(values) < 1e100)).any():
            where = x[bad][np.abs(x[bad]).argmin()]
            raise InputError(f"the function has no finite value near x̄ = {where:.3g}")
        return values

    return Curved(estimates, opaque=True)


def _at_each(function: Function, x: Floats) -> Floats:
    try:
        values = np.asarray(function(x.copy()), dtype=float)
    except (TypeError, ValueError):
        return np.array([function(place) for place in x.tolist()], dtype=float)
    if values.shape == x.shape:
        return values
    ends = (np.asarray(function(x[[end]]), dtype=float) for end in (x.argmin(), x.argmax()))
    if values.shape or any(end != values for end in ends):
        raise InputError(
            "the function must give one estimate for each x̄; "
            "for a function of all n draws, use simulated_risk"
        )
    return np.full(x.shape, values)


@dataclass(frozen=True, eq=False)
class SimulatedRisk:
    """Each is shaped like the μ asked about."""

    risk: Floats
    standard_error: Floats


def simulated_risk(
    estimator: Function,
    problem: Problem,
    mu: ArrayLike,
    *,
    runs: int = 20_000,
    seed: int | None = None,
) -> SimulatedRisk:
    """The mean squared error of a function from an array of n draws to one estimate.

    Every μ gets the same noise, so a curve of them is smooth.
    """
    if not callable(estimator):
        raise InputError("simulated_risk takes a function of the draws; risk takes a name")
    if problem.model == BOUNDED_VARIANCE:
        raise InputError(f"the {problem.model} model has no one distribution to simulate")
    means, coins = np.asarray(mu, dtype=float), problem.model == BERNOULLI
    runs, n = _RUNS.check(runs), _DRAWS.check(problem.n)
    seed = fresh_seed() if seed is None else _SEED.check(seed)
    rows = np.empty((2, means.size))
    for index, mean in enumerate(map((CHANCE if coins else MEAN).check, means.ravel().tolist())):
        rng = np.random.default_rng(seed)
        if coins:
            samples = ((rng.random(n) < mean).astype(float) for _ in range(runs))
        else:
            samples = (rng.normal(mean, problem.sigma, n) for _ in range(runs))
        estimates = np.array([estimator(sample) for sample in samples], dtype=float)
        if estimates.shape != (runs,) or not np.isfinite(estimates).all():
            raise InputError("the function must give one finite number for the n draws")
        errors = (estimates - mean) ** 2
        rows[:, index] = errors.mean(), errors.std(ddof=1) / np.sqrt(runs)
    return SimulatedRisk(*rows.reshape(2, *means.shape))
