"""A rule drawn by handles: straight lines between them, and flat outside."""

from dataclasses import dataclass, replace
from functools import cached_property

from regretlab.estimation import estimators
from regretlab.estimation.estimators import Estimator
from regretlab.estimation.problem import BERNOULLI, Problem
from regretlab.sliders import Family, Selection

DRAW = Family(estimators.drawn.of, name="Draw", stored_as="drawn:{}")
_NOISE_BEYOND = 0.8  # how far the outer handles stand past the domain, in units of √v


def _steps(problem: Problem) -> int:
    """Coins need finer steps: the best rule's risk is level, so any error raises it."""
    return 200 if problem.model == BERNOULLI else 100


@dataclass(frozen=True)
class Handles:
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
