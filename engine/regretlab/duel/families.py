"""What a player can tune: priors, variations on an estimator, and a rule drawn by handles."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regretlab import priors, specs
from regretlab.estimation import estimators
from regretlab.estimation.estimators import Estimator
from regretlab.estimation.problem import BERNOULLI, Problem
from regretlab.limits import MEAN
from regretlab.notation.numbers import parse_number
from regretlab.notation.printing import figure
from regretlab.sliders import Family, Selection, Slider

NORMAL_PRIOR = Family(
    priors.normal,
    (Slider.even("centre ν", -2, 2, 0.05, 0), Slider.widening("width τ", 0.01, 100, 0.2)),
    "Normal",
    "μ is drawn from N(ν, τ²)",
    "normal:{},{}",
)
NARROW_NORMAL_PRIOR = replace(
    NORMAL_PRIOR, sliders=(NORMAL_PRIOR.sliders[0], Slider.widening("width τ", 0.01, 2, 0.2))
)
TYPED_NORMAL_PRIOR = Family(
    lambda width: priors.parse_prior(f"normal:0,{parse_number(width)!r}"),
    name="Any width",
    about="μ is drawn from N(0, τ²): type τ",
    stored_as="normal:0,{}",
    example="1",
    echo=lambda width: f"τ = {figure(parse_number(width))}",
)
BETA_PRIOR = Family(
    priors.beta,
    (Slider.widening("a", 0.1, 100, 1), Slider.widening("b", 0.1, 100, 1)),
    "Beta",
    "μ is drawn from Beta(a, b), which lies in [0, 1]",
    "beta:{},{}",
)
DRAW = Family(estimators.drawn.of, name="Draw", stored_as="drawn:{}")
_NOISE_BEYOND = 0.8  # how far the outer handles stand past the domain, in units of √v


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


def stepping(family: Family[Estimator], slider: Slider) -> Family[Estimator]:
    """The family with other stops for its one slider."""
    return replace(family, sliders=(slider,))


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


def _steps(problem: Problem) -> int:
    """Coins need finer steps: the best rule's risk is level, so any error raises it."""
    return 200 if problem.model == BERNOULLI else 100


@dataclass(frozen=True)
class Handles:
    """A rule drawn by handles: straight lines between them, and flat outside."""

    problem: Problem
    offsets: tuple[int, ...]
    """Each handle's x̄, in steps from the middle of the domain."""
    rises: tuple[int, ...]
    """Each handle's estimate, in steps from the middle of the domain."""
    mirrored: bool = True

    @classmethod
    def on_the_diagonal(cls, problem: Problem, count: int) -> "Handles":
        """Within their reach they start as x̄."""
        low, high = problem.domain
        beyond = 0 if problem.model == BERNOULLI else _NOISE_BEYOND * problem.sd / (high - low)
        side, reach = count // 2, _steps(problem) * (0.5 + beyond)
        offsets = tuple(round(reach * i / side) for i in range(-side, side + 1))
        return cls(problem, offsets, offsets)

    def _value(self, steps: int) -> float:
        low, high = self.problem.domain
        return round((low + high) / 2 + steps * (high - low) / _steps(self.problem), 10) + 0.0

    @cached_property
    def places(self) -> tuple[float, ...]:
        return tuple(map(self._value, self.offsets))

    @cached_property
    def heights(self) -> tuple[float, ...]:
        return tuple(map(self._value, self.rises))

    @property
    def selection(self) -> Selection[Estimator]:
        return DRAW.at(",".join(map("{:.10g}@{:.10g}".format, self.places, self.heights)))

    def restored(self, stored: str) -> "Handles | None":
        """These handles as they drew a stored rule, if they can have."""
        if specs.name_of(stored) != "drawn":
            return None
        points = specs.points(stored.partition(":")[2], "X@Y", "0.5@0.4", MEAN)
        handles = replace(self, mirrored=False)
        for index, (_, height) in enumerate(points[: len(self.offsets)]):
            handles = handles.put(index, height)
        mirrored = self.mirrored and handles.rises == tuple(-rise for rise in handles.rises[::-1])
        return replace(handles, mirrored=mirrored) if handles.selection.stored == stored else None

    def is_pinned(self, index: int) -> bool:
        """The middle handle is its own mirror image."""
        return self.mirrored and not self.offsets[index]

    @property
    def free(self) -> list[int]:
        return [index for index in range(len(self.offsets)) if not self.is_pinned(index)]

    def moved(self, index: int, steps: int) -> "Handles":
        rises, reach = list(self.rises), self.offsets[-1]
        if not self.is_pinned(index):
            rises[index] = min(max(rises[index] + steps, -reach), reach)
            if self.mirrored:
                rises[-1 - index] = -rises[index]
        return replace(self, rises=tuple(rises))

    def put(self, index: int, height: float) -> "Handles":
        step = self._value(1) - self._value(0)
        return self.moved(index, round((height - self.heights[index]) / step))

    def toggled(self) -> "Handles":
        """When mirroring comes back, each pair meets half way."""
        pairs = zip(self.rises, reversed(self.rises), strict=True)
        rises = self.rises if self.mirrored else tuple(int((own - twin) / 2) for own, twin in pairs)
        return replace(self, rises=rises, mirrored=not self.mirrored)
