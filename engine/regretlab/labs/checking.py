"""An author's mistakes, found by working a lab through with many students' numbers."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, product

from msgspec.structs import replace

from regretlab.errors import InputError, located, quoted, refusal
from regretlab.labs.files import VERSION, Lab, step_name, steps_in
from regretlab.labs.scenes.bandit import GameScene, PickScene
from regretlab.labs.scope import Scope
from regretlab.labs.steps.base import Question, Step
from regretlab.labs.steps.goal import Goal
from regretlab.labs.steps.typed import Number
from regretlab.labs.variant import Variant, check_name
from regretlab.store.toml_files import converted, faults_in, toml_table

SEEDS = 50
_MOST_CHOICES = 2000
_STAND_INS = 3.0, 0.37


@dataclass(frozen=True)
class Mistake:
    fault: str
    when: dict[str, float] = field(default_factory=dict, compare=False)
    """The numbers with which it shows, unless it shows with the first that are tried."""

    def __str__(self) -> str:
        values = ", ".join(f"{name} = {value:g}" for name, value in self.when.items())
        return f"{self.fault} (when {values})" if values else self.fault


def check_lab(text: str) -> list[str]:
    """Every mistake in a lab's TOML, each with its step and field. A sound lab has none."""
    try:
        table = toml_table(text, "lab", VERSION)
    except InputError as error:
        return [str(error)]
    in_heading = faults_in({name: value for name, value in table.items() if name != "step"}, Lab)
    steps, in_steps = steps_in(table)
    faults = [*in_heading.values(), *in_steps]
    if "numbers" in in_heading:
        return faults
    heading = {"id": "any", "title": "-", "minutes": 1, "numbers": table.get("numbers", {})}
    lab: Lab = replace(converted(heading, Lab), steps=steps)
    broken = _broken_numbers(lab)
    mistakes = mistakes_in(_mended(lab, broken, _STAND_INS[0]), coincidences=True)
    if broken:  # a mistake that shows whatever the broken numbers are is not their doing
        again = mistakes_in(_mended(lab, broken, _STAND_INS[1]), coincidences=True)
        mistakes = [mistake for mistake in mistakes if mistake in again]
    return faults + list(map(str, [*broken.values(), *mistakes]))


def mistakes_in(
    lab: Lab, seeds: Iterable[int] = range(SEEDS), *, coincidences: bool = False
) -> list[Mistake]:
    """Try these seeds' numbers, and then each listed value that none of them drew."""
    variants = [Variant(lab, seed) for seed in seeds]
    for name, values in lab.lists.items():
        seen = {variant.drawn[name] for variant in variants if variant.lab is lab}
        variants += [Variant(lab.fixing({name: x}), 0) for x in values if x not in seen]
    return mistakes_with(lab, variants, coincidences=coincidences)


def mistakes_with(
    lab: Lab, variants: Iterable[Variant], *, coincidences: bool = False
) -> list[Mistake]:
    """Each step's mistakes, with the first of these sets of numbers that shows any."""
    try:
        distinct = {tuple(variant.scope.numbers.values()): variant for variant in variants}
    except InputError as error:
        return [Mistake(str(error))]
    mistakes = []
    for number, step in enumerate(lab.steps, 1):
        own = list(map(Mistake, _form_faults(step, lab.steps[: number - 1])))
        for index, variant in enumerate(distinct.values()):
            if faults := dict.fromkeys(_step_faults(variant, step, thorough=not index)):
                own += [Mistake(fault, variant.drawn if index else {}) for fault in faults]
                break
        if coincidences and not own and isinstance(step, Number) and step.slips:
            own += islice(_coincidences(lab, step), 1)
        mistakes += [Mistake(f"{step_name(number, step.id)}: {x.fault}", x.when) for x in own]
    return mistakes


def _broken_numbers(lab: Lab) -> dict[str, Mistake]:
    """What is wrong with each number, by name. One that rests on a broken one is not blamed."""
    broken: dict[str, Mistake | None] = {}
    for count, name in enumerate(lab.numbers, 1):
        so_far = replace(lab, numbers=dict(islice(lab.numbers.items(), count)), steps=())
        faults = [mistakes_in(_mended(so_far, broken, value)) for value in _STAND_INS]
        if any(faults):
            broken[name] = faults[0][0] if all(faults) else None
    return {name: mistake for name, mistake in broken.items() if mistake}


def _mended(lab: Lab, broken: Collection[str], value: float) -> Lab:
    """Give each broken number this value, or leave it out if its name is what is broken."""
    numbers: dict[str, tuple[float, ...] | float | str] = {}
    for name, given in lab.numbers.items():
        if name not in broken:
            numbers[name] = given
        elif not refusal(partial(check_name, name, Scope().plus(dict.fromkeys(numbers, 0)))):
            numbers[name] = value
    return replace(lab, numbers=numbers)


def _coincidences(lab: Lab, step: Number) -> Iterator[Mistake]:
    """Two slips may give one number for just one choice of the numbers, so each is tried."""
    scope, keys = Variant(lab, 0).scope, [step.answer, *(slip.answer for slip in step.slips)]
    used = {name for key in keys for name in scope.names_in(key)}
    for name, given in reversed(lab.numbers.items()):
        if name.lower() in used and isinstance(given, str):
            used |= scope.names_in(given)
    varied = {name: values for name, values in lab.lists.items() if name.lower() in used}
    for values in islice(product(*varied.values()), _MOST_CHOICES):
        variant = Variant(lab.fixing(dict(zip(varied, values, strict=True))), 0)
        for fault in _own_faults(variant, step):
            yield Mistake(fault, variant.drawn if varied else {})


def _form_faults(step: Step, earlier: tuple[Step, ...]) -> Iterator[str]:
    if any(other.id == step.id for other in earlier):
        yield "id: an earlier step has the same id"
    if step.sliders and (step.show is None or isinstance(step.show, GameScene | PickScene)):
        yield "sliders: they need a scene under show, other than a game"


def _step_faults(variant: Variant, step: Step, *, thorough: bool) -> Iterator[str]:
    """What rests on a part that is at fault is left unchecked."""
    fill = variant.scope.text
    in_texts = [fault for at, text in step.texts() for fault in refusal(partial(fill, text), at)]
    in_scene = refusal(partial(_check_scene, variant, step, thorough=thorough))
    in_answers = [] if in_scene and isinstance(step, Goal) else _own_faults(variant, step)
    yield from in_texts + in_scene + in_answers
    if in_scene or in_answers:
        return
    if isinstance(step, Question) and not in_texts:
        yield from refusal(partial(step.worked, variant))
    for number, claim in enumerate(step.claims, 1):
        yield from refusal(partial(_check_claim, variant, step, claim), f"claims {number}")


def _own_faults(variant: Variant, step: Step) -> list[str]:
    try:
        return list(step.faults(variant))
    except InputError as error:
        return [str(error)]


def _check_claim(variant: Variant, step: Step, claim: str) -> None:
    if not variant.watching(step, step.solution(variant)).value(claim):
        raise InputError(f"{quoted(claim)} is false")


def _check_scene(variant: Variant, step: Step, *, thorough: bool) -> None:
    """Try it with the sliders at their start, and with each at both its ends."""
    if step.show is None:
        return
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
