"""A lab with one student's numbers in it."""

import hashlib
import keyword
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Annotated, Any, Self

import numpy as np
from msgspec import Meta, structs

from regretlab.bandit.theory.explore_game import HORIZONS, ExploreGame
from regretlab.errors import InputError, located, quoted
from regretlab.labs.functions import FUNCTIONS
from regretlab.labs.scenes import Scene, SceneState, SceneView
from regretlab.labs.scenes.bandit import GameState
from regretlab.labs.scope import Expression, Scope
from regretlab.labs.work import Attempt
from regretlab.notation.formula import RESERVED
from regretlab.notation.intervals import Evaluation
from regretlab.sliders import Slider
from regretlab.store.toml_files import Id, Strict

_MOST_STOPS = 2000
_TAKEN = {*keyword.kwlist} - {"lambda"} | {*RESERVED, *FUNCTIONS}
_Choices = Annotated[tuple[float, ...], Meta(min_length=1, max_length=1000)]


class Heading(Strict, frozen=True, kw_only=True):
    """A lab without its steps."""

    id: Id
    title: Annotated[str, Meta(pattern=r"\S", max_length=60, description="1 to 60 characters")]
    minutes: Annotated[int, Meta(ge=1, le=600)]
    about: str = ""
    numbers: Annotated[dict[str, _Choices | float | str], Meta(max_length=100)] = {}
    """Each is drawn from a list for the student, or is a formula in those before it."""

    @property
    def lists(self) -> dict[str, tuple[float, ...]]:
        return {name: given for name, given in self.numbers.items() if isinstance(given, tuple)}

    def fixing(self, values: Mapping[str, float]) -> Self:
        """The same lab, in which every student draws these values."""
        fixed = {name: (value,) for name, value in values.items()}
        return structs.replace(self, numbers=self.numbers | fixed) if fixed else self


class SliderRange(Strict, frozen=True, kw_only=True):
    """From `low` to `high` by `step`, or with no step by ten round stops to each power of ten."""

    low: Expression
    high: Expression
    start: Expression
    step: Expression | None = None
    label: str = ""


class Staging(Strict, frozen=True, kw_only=True):
    """A step without its words and answers."""

    id: Id
    show: Scene | None = None
    sliders: Annotated[dict[str, SliderRange], Meta(max_length=4)] = {}


@dataclass(frozen=True, eq=False)
class Variant:
    lab: Heading
    seed: int

    def lot(self, *about: object) -> bytes:
        """The value with the least lot is drawn, so that an edit to a lab moves few draws.

        This is the rendezvous hashing of Thaler and Ravishankar (1998).
        """
        return hashlib.sha256(":".join(map(str, (self.seed, *about))).encode()).digest()

    @cached_property
    def drawn(self) -> dict[str, float]:
        """The value that the student gets from each of the lab's lists."""
        lists = self.lab.lists.items()
        return {name: min(values, key=partial(self.lot, name.lower())) for name, values in lists}

    @cached_property
    def scope(self) -> Scope:
        return _scope(*(self.lab.numbers | self.drawn).items())

    def is_zero(self, expression: Expression) -> bool:
        """Whether it is exactly zero, whatever floats say: 3 × 0.1 − 0.3 is, and Φ(−8) is not."""
        tree, scope = self.scope.tree(expression), self.scope
        for word, given in reversed(self.lab.numbers.items()):
            if word.lower() in tree.names:
                value = given if isinstance(given, str) else scope.numbers[word.lower()]
                tree = tree.given({word.lower(): scope.tree(value)})
        with np.errstate(all="ignore"):
            low, high = Evaluation({}, digits=60)(tree)[:, 0]
        return bool(low <= 0 <= high)

    def shuffled(self, step: Staging, count: int) -> list[int]:
        """An order to show options in. With more than two, it is never that of the file."""
        order = sorted(range(count), key=partial(self.lot, step.id))
        return order[::-1] if count > 2 and order == sorted(order) else order

    def sliders(self, step: Staging) -> dict[str, Slider]:
        sliders: dict[str, Slider] = {}
        for name, given in step.sliders.items():
            with located(f"sliders.{name}"):
                check_name(name, self.scope.plus(dict.fromkeys(sliders, 0)))
                sliders[name] = _slider(given.label or name, given, self.scope)
        return sliders

    def snapped(self, step: Staging, values: Mapping[str, float]) -> dict[str, float]:
        """Each slider at its nearest stop, or at its start if it is not given."""
        return {
            name: _nearest_stop(slider, values.get(name, slider.start))
            for name, slider in self.sliders(step).items()
        }

    def state(self, step: Staging, values: Mapping[str, float]) -> SceneState:
        if step.show is None:
            raise InputError("show: this step needs a scene")
        scope = self.scope.plus(self.snapped(step, values))
        with located("show"):
            return step.show.state(scope)

    def state_after(self, step: Staging, attempt: Attempt) -> SceneState:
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

    def scene(self, step: Staging, attempt: Attempt) -> SceneView | None:
        return SceneView(self.state_after(step, attempt), step.show.caption) if step.show else None

    def watching(self, step: Staging, attempt: Attempt) -> Scope:
        """The numbers, the sliders, and the quantities of the scene as the student left it."""
        if step.show is None:
            return self.scope
        numbers = self.scope.plus(self.snapped(step, attempt.sliders)).numbers
        state, readers = self.state_after(step, attempt), step.show.QUANTITIES.items()
        return Scope(numbers, {name: partial(_quantity, read, state) for name, read in readers})


def _nearest_stop(slider: Slider, value: float) -> float:
    return value if value in slider.stops else slider.stops[slider.nearest(value)]


@lru_cache(maxsize=4096)  # a class has few sets of numbers, and its sliders end in few places
def _quantity(read: Callable[[Any], float], state: SceneState) -> float:
    return read(state)


@lru_cache(maxsize=4096)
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
    if name.lower() in _TAKEN or name.lower() in scope.numbers:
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
