"""An author's mistakes, found by working a lab through with many students' numbers."""

from collections.abc import Iterable, Iterator
from itertools import islice, product

from msgspec.structs import replace

from regretlab.errors import InputError, located, quoted
from regretlab.labs.files import Lab, read_lab, step_name
from regretlab.labs.scenes.bandit import GameScene, PickScene
from regretlab.labs.scope import Expression
from regretlab.labs.steps.base import Question, Step
from regretlab.labs.steps.goal import Goal
from regretlab.labs.steps.typed import Number
from regretlab.labs.variant import Variant

SEEDS = 50
_MOST_CHOICES = 2000


def check_lab(text: str) -> list[str]:
    """Every mistake in a lab's TOML, each with its step and field. A sound lab has none."""
    try:
        lab = read_lab(text)
        return mistakes_in(lab) or _coincidences(lab)
    except InputError as error:
        return [str(error)]


def mistakes_in(lab: Lab, seeds: Iterable[int] = range(SEEDS)) -> list[str]:
    """With these seeds' numbers, and with every listed value."""
    return _first_in_each_step(lab, _trials(lab, seeds))


def mistakes_met_by(lab: Lab, seeds: Iterable[int]) -> list[str]:
    """With these seeds' numbers alone."""
    return _first_in_each_step(lab, (Variant(lab, seed) for seed in seeds))


def _coincidences(lab: Lab) -> list[str]:
    """Two slips may give one number for just one choice of the numbers, so each is tried."""
    lists = {name: given for name, given in lab.numbers.items() if isinstance(given, tuple)}
    found = []
    for number, step in enumerate(lab.steps, 1):
        if isinstance(step, Number) and step.slips:
            used = _names_behind(lab, [step.answer, *(slip.answer for slip in step.slips)])
            varied = {name: given for name, given in lists.items() if name.lower() in used}
            for values in islice(product(*varied.values()), _MOST_CHOICES):
                chosen = {name: (value,) for name, value in zip(varied, values, strict=True)}
                variant = Variant(replace(lab, numbers=lab.numbers | chosen), 0)
                try:
                    step.check(variant)
                except InputError as error:
                    found.append(f"{step_name(number, step.id)}: {error} (when {_drawn(variant)})")
                    break
    return found


def _names_behind(lab: Lab, expressions: list[Expression]) -> set[str]:
    scope = Variant(lab, 0).scope
    used = {name for one in expressions for name in scope.names_in(one)}
    for name, given in reversed(lab.numbers.items()):
        if name.lower() in used and isinstance(given, str):
            used |= scope.names_in(given)
    return used


def _first_in_each_step(lab: Lab, trials: Iterable[Variant]) -> list[str]:
    try:
        variants = {tuple(one.scope.numbers.values()): one for one in trials}
    except InputError as error:
        return [str(error)]
    found = []
    for number, step in enumerate(lab.steps, 1):
        for index, variant in enumerate(variants.values()):
            try:
                _check_form(step, lab.steps[: number - 1])
                _check_step(variant, step, thorough=not index)
            except InputError as error:
                drawn = f" (when {_drawn(variant)})" if index else ""
                found.append(f"{step_name(number, step.id)}: {error}{drawn}")
                break
    return found


def _trials(lab: Lab, seeds: Iterable[int]) -> Iterator[Variant]:
    """A variant for each seed, then one for each listed value that none of them drew."""
    drawn = [Variant(lab, seed) for seed in seeds]
    yield from drawn
    for name, given in lab.numbers.items():
        if isinstance(given, tuple):
            seen = {variant.draw(name, given) for variant in drawn}
            for value in (value for value in given if value not in seen):
                yield Variant(replace(lab, numbers=lab.numbers | {name: (value,)}), 0)


def _drawn(variant: Variant) -> str:
    names = (name for name, given in variant.lab.numbers.items() if isinstance(given, tuple))
    return ", ".join(f"{name} = {variant.scope.value(name):g}" for name in names)


def _check_form(step: Step, earlier: tuple[Step, ...]) -> None:
    if any(other.id == step.id for other in earlier):
        raise InputError("id: an earlier step has the same id")
    if step.sliders and (step.show is None or isinstance(step.show, GameScene | PickScene)):
        raise InputError("sliders: they need a scene under show, other than a game")


def _check_step(variant: Variant, step: Step, *, thorough: bool) -> None:
    for field, text in step.texts():
        with located(field):
            variant.scope.text(text)
    if step.show:
        _check_scene(variant, step, thorough=thorough)
    step.check(variant)
    right = step.solution(variant)
    if isinstance(step, Question):
        step.worked(variant)
    state = variant.state_after(step, right) if step.show else None
    for number, claim in enumerate(step.claims, 1):
        with located(f"claims {number}"):
            if not variant.watching(step, right.sliders, state).value(claim):
                raise InputError(f"{quoted(claim)} is false")


def _check_scene(variant: Variant, step: Step, *, thorough: bool) -> None:
    """With the sliders at their start, and each at both its ends."""
    assert step.show is not None
    sliders = variant.sliders(step)
    if isinstance(step, Goal) or step.claims:
        own = variant.scope.plus(dict.fromkeys(sliders, 0)).numbers
        for name in own.keys() & step.show.QUANTITIES.keys():
            raise InputError(f"show: {name} is a quantity of this scene; rename your own {name}")
    ends = [{name: slider.stops[end]} for name, slider in sliders.items() for end in (0, -1)]
    for values in [{}, *ends]:
        state = variant.state(step, values)
        if thorough:
            with located("show"):
                step.show.check(state)  # type: ignore[arg-type]
