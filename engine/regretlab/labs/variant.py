"""A lab with one student's numbers in it."""

from __future__ import annotations

import hashlib
import keyword
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from regretlab.bandit.theory.explore_game import HORIZONS, ExploreGame
from regretlab.errors import InputError, located, quoted
from regretlab.labs.functions import FUNCTIONS
from regretlab.labs.scenes import SceneState
from regretlab.labs.scenes.bandit import GameState
from regretlab.labs.scope import Expression, Scope
from regretlab.labs.work import Attempt
from regretlab.notation.formula import RESERVED
from regretlab.notation.intervals import Evaluation
from regretlab.sliders import Slider
from regretlab.store.toml_files import Strict

if TYPE_CHECKING:
    from regretlab.labs.files import Lab
    from regretlab.labs.steps.base import Step

_MOST_STOPS = 2000


class SliderRange(Strict, frozen=True, kw_only=True):
    """From `low` to `high` by `step`, or with no step by ten round stops to each power of ten."""

    low: Expression
    high: Expression
    start: Expression
    step: Expression | None = None
    label: str = ""


@dataclass(frozen=True, eq=False)
class Variant:
    lab: Lab
    seed: int

    def lot(self, *about: object) -> bytes:
        """The value with the least lot is drawn, so that an edit to a lab moves few draws.

        This is the rendezvous hashing of Thaler and Ravishankar (1998).
        """
        return hashlib.sha256(":".join(map(str, (self.seed, *about))).encode()).digest()

    def draw(self, name: str, values: Sequence[float]) -> float:
        return min(values, key=partial(self.lot, name.lower()))

    @cached_property
    def scope(self) -> Scope:
        return _scope(
            *(
                (name, self.draw(name, given) if isinstance(given, tuple) else given)
                for name, given in self.lab.numbers.items()
            )
        )

    def is_zero(self, expression: Expression) -> bool:
        """As 3 × 0.1 − 0.3 is, whatever floats say, and as Φ(−8) is not."""
        tree, scope = self.scope.tree(expression), self.scope
        for word, given in reversed(self.lab.numbers.items()):
            if word.lower() in tree.names:
                value = given if isinstance(given, str) else scope.numbers[word.lower()]
                tree = tree.given({word.lower(): scope.tree(value)})
        with np.errstate(all="ignore"):
            low, high = Evaluation({}, digits=60)(tree)[:, 0]
        return bool(low <= 0 <= high)

    def shuffled(self, step: Step, count: int) -> list[int]:
        """Never the order in the file, if there are more than two."""
        order = sorted(range(count), key=partial(self.lot, step.id))
        return order[::-1] if count > 2 and order == sorted(order) else order

    def sliders(self, step: Step) -> dict[str, Slider]:
        sliders: dict[str, Slider] = {}
        for name, given in step.sliders.items():
            with located(f"sliders.{name}"):
                check_name(name, self.scope.plus(dict.fromkeys(sliders, 0)))
                sliders[name] = _slider(given.label or name, given, self.scope)
        return sliders

    def snapped(self, step: Step, values: Mapping[str, float]) -> dict[str, float]:
        """Each slider at its nearest stop, or at its start if it is not given."""
        return {
            name: slider.stops[slider.nearest(values.get(name, slider.start))]
            for name, slider in self.sliders(step).items()
        }

    def state(self, step: Step, values: Mapping[str, float]) -> SceneState:
        if step.show is None:
            raise InputError("show: this step needs a scene")
        scope = self.scope.plus(self.snapped(step, values))
        with located("show"):
            return step.show.state(scope)

    def state_after(self, step: Step, attempt: Attempt) -> SceneState:
        """The scene as the student left it. A game must have been played out."""
        state = self.state(step, attempt.sliders)
        if isinstance(state, GameState) and not state.moves:
            if len(attempt.text) != state.settings.horizon or attempt.text.strip("12"):
                raise InputError("play the game to its end")
            return replace(state, moves=attempt.text)
        if isinstance(state, ExploreGame):
            if len(attempt.picks) != len(HORIZONS):
                raise InputError("play the game to its end")
            for explore in attempt.picks:
                state = state.picking(explore)
        return state

    def watching(
        self, step: Step, values: Mapping[str, float], state: SceneState | None = None
    ) -> Scope:
        """The numbers, the sliders, and the quantities of the scene."""
        if step.show is None:
            return self.scope
        numbers = self.scope.plus(self.snapped(step, values)).numbers
        state = state or self.state(step, values)
        quantities = {
            name: partial(_quantity, read, state) for name, read in step.show.QUANTITIES.items()
        }
        return Scope(numbers, quantities)


@lru_cache(maxsize=4096)  # a class has few sets of numbers, and its sliders end in few places
def _quantity(read: Callable[[Any], float], state: SceneState) -> float:
    return read(state)


@lru_cache(maxsize=1024)
def _scope(*numbers: tuple[str, Expression]) -> Scope:
    scope = Scope()
    for name, given in numbers:
        with located(f"numbers.{name}"):
            check_name(name, scope)
            scope = scope.plus({name: scope.value(given)})
    return scope


def check_name(name: str, scope: Scope) -> None:
    if not re.fullmatch("[A-Za-z][A-Za-z_]*", name):
        raise InputError(f"a name has only letters and _, not {quoted(name)}")
    if name.lower() in {*keyword.kwlist} - {"lambda"} | {*RESERVED, *FUNCTIONS, *scope.numbers}:
        raise InputError(f"the name {name} is taken, and capitals make no difference")


def _slider(label: str, given: SliderRange, scope: Scope) -> Slider:
    low, high, start = map(scope.value, (given.low, given.high, given.start))
    if not (low <= start <= high and low < high and math.isfinite(high - low)):
        raise InputError(f"it needs low ≤ start ≤ high, not {low:g}, {start:g} and {high:g}")
    if given.step is None:
        if low < 1e-9:
            raise InputError("with no step its stops widen, so low must be above 0")
        slider = Slider.widening(label, low, high, start, whole=low >= 1 and low.is_integer())
    elif 0 < (high - low) / _MOST_STOPS <= (step := scope.value(given.step)) <= high - low:
        slider = Slider.even(label, low, high, step, start)
    else:
        raise InputError(f"its step must give 2 to {_MOST_STOPS} stops")
    if len(slider.stops) < 2:
        raise InputError("it has fewer than two stops")
    return slider
