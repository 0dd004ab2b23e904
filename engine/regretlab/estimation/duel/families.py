"""The priors that a player can tune, and the rules that are variations on an estimator."""

from dataclasses import replace

import numpy as np

from regretlab import priors
from regretlab.estimation import estimators
from regretlab.estimation.estimators import Estimator
from regretlab.sliders import Family, Slider

NORMAL_PRIOR = Family(
    priors.normal,
    (Slider.even("centre ν", -2, 2, 0.05, 0), Slider.widening("width τ", 0.01, 100, 0.2)),
    "Normal",
    "μ is drawn from N(ν, τ²)",
    "normal:{},{}",
)
BETA_PRIOR = Family(
    priors.beta,
    (Slider.widening("a", 0.1, 100, 1), Slider.widening("b", 0.1, 100, 1)),
    "Beta",
    "μ is drawn from Beta(a, b), which lies in [0, 1]",
    "beta:{},{}",
)


def towards(low: float, high: float) -> Family[Estimator]:
    return Family(
        lambda alpha, centre: estimators.affine.of(alpha, (1 - alpha) * centre),
        (Slider.even("α", 0, 1.2, 0.01, 0.9), Slider.even("centre c", low, high, 0.05, 0)),
        "Towards c",
        "α·x̄ + (1 − α)·c: the sample mean, pulled towards c",
        "affine:{0},(1-{0})*{1}",
    )


def clip(low: float, high: float, step: float) -> Family[Estimator]:
    lowest = Slider.even("lowest", low, high, step, low)
    highest = Slider.even("highest", low, high, step, high)
    return replace(estimators.clip.family, sliders=(lowest, highest))


def s_curve(centre: float) -> Family[Estimator]:
    text = f"{centre:g} + {{}} tanh({{}} (x - {centre:g}))"
    return Family(
        lambda *values: estimators.formula.of(text.format(*values)),
        (Slider.even("height h", 0, 1, 0.01, 1), Slider.even("steepness s", 0, 6, 0.05, 1.2)),
        "S-curve",
        f"{centre:g} + h·tanh(s·(x̄ − {centre:g})): steep in the middle, flat at the ends",
        f"formula:{text}",
    )


def formula(example: str) -> Family[Estimator]:
    return replace(estimators.formula.family, example=example)


def atoms(
    low: float, high: float, step: float, *starts: tuple[float, int], noun: str = "atom"
) -> Family[priors.Prior]:
    """One atom for each starting (place, weight)."""
    numbered = list(enumerate(starts, 1))
    place = Slider.even(noun, low, high, step, low)
    places = [replace(place, name=f"{noun} {i}", start=x, link=" at") for i, (x, _) in numbered]
    weights = [Slider.even("weight", 0, 100, 1, weight) for _, (_, weight) in numbered]
    parts = (f"{{{i}}}@{{{i + len(starts)}}}" for i in range(len(starts)))
    return Family(
        lambda *values: priors.Points.of(*np.array(values, float).reshape(2, -1)),
        (*places, *weights),
        "Atoms",
        stored_as=f"points:{','.join(parts)}",
    )


def mirrored_atoms(
    low: float, high: float, step: float, *starts: tuple[float, int]
) -> Family[priors.Prior]:
    """Each starting (place, weight) is a pair: an atom in the lower half, and its mirror image."""

    def make(*values: float) -> priors.Prior:
        places, weights = np.array(values, float).reshape(2, -1)
        both = np.append(places, low + high - places).round(10)
        return priors.Points.of(both, np.tile(weights, 2))

    rounded = ((round(place, 10), weight) for place, weight in starts)
    return Family(make, atoms(low, (low + high) / 2, step, *rounded, noun="pair").sliders)
