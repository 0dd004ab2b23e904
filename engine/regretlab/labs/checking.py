"""An author's mistakes, found by working a lab through with many students' numbers."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice, product
from typing import Any

from msgspec.structs import replace

from regretlab.errors import InputError, located, quoted
from regretlab.labs.files import VERSION, Lab, read_step, step_name, step_tables
from regretlab.labs.scenes.bandit import GameScene, PickScene
from regretlab.labs.scope import Expression, Scope
from regretlab.labs.steps.base import Question, Step, Text
from regretlab.labs.steps.goal import Goal
from regretlab.labs.steps.typed import Number, Typed
from regretlab.labs.variant import Variant, check_name
from regretlab.store.toml_files import converted, faults_in, kinds_of, toml_table

SEEDS = 50
_MOST_CHOICES = 2000
_STAND_INS = 3.0, 0.37


def check_lab(text: str) -> list[str]:
    """Every mistake in a lab's TOML, each with its step and field. A sound lab has none."""
    try:
        lab, found = _what_can_be_read(toml_table(text, "lab", VERSION))
    except InputError as error:
        return [str(error)]
    broken = _broken_numbers(lab)
    if not broken:
        return found + _mistakes_and_coincidences(lab)
    # A mistake that shows whatever the broken numbers are is not their doing.
    first, second = (_mistakes_and_coincidences(_mended(lab, broken, x)) for x in _STAND_INS)
    own = {_unconditional(mistake) for mistake in second}
    return [*found, *broken.values(), *(one for one in first if _unconditional(one) in own)]


def _what_can_be_read(table: dict[str, Any]) -> tuple[Lab, list[str]]:
    """A step that cannot be read gives way to a blank one, so that the rest keep their numbers."""
    heading = {name: value for name, value in table.items() if name != "step"}
    faults = faults_in(heading, Lab)
    found, steps = list(faults.values()), list[Step]()
    try:
        tables = step_tables(table)
    except InputError as error:
        found, tables = [*found, str(error)], []
    for number, one in enumerate(tables, 1):
        try:
            steps.append(read_step(number, one))
        except InputError as error:
            kind = kinds_of(Step).get(str(one.get("kind"))) if isinstance(one, dict) else None
            each = faults_in(one, kind).values() if kind else ()
            found += [f"{step_name(number, one.get('id'))}: {x}" for x in each] or [str(error)]
            steps.append(Text(id=f"unread {number}", text="-"))
    if "numbers" in faults:
        return Lab(id="unread", title="-", minutes=1), found
    numbers = heading.get("numbers", {})
    lab: Lab = converted({"id": "read", "title": "-", "minutes": 1, "numbers": numbers}, Lab)
    return replace(lab, steps=tuple(steps)), found


def _broken_numbers(lab: Lab) -> dict[str, str]:
    """By name, what is wrong with each. One that rests on a broken one is not blamed."""
    broken: dict[str, str] = {}
    for count, name in enumerate(lab.numbers, 1):
        so_far = replace(lab, numbers=dict(islice(lab.numbers.items(), count)), steps=())
        faults = [mistakes_in(_mended(so_far, broken, x)) for x in _STAND_INS[: 1 + bool(broken)]]
        if any(faults):
            broken[name] = faults[0][0] if all(faults) else ""
    return {name: fault for name, fault in broken.items() if fault}


def _mended(lab: Lab, broken: Collection[str], value: float) -> Lab:
    numbers: dict[str, tuple[float, ...] | float | str] = {}
    for name, given in lab.numbers.items():
        with suppress(InputError):
            if name in broken:
                check_name(name, Scope().plus(dict.fromkeys(numbers, 0)))
            numbers[name] = value if name in broken else given
    return replace(lab, numbers=numbers)


def _unconditional(mistake: str) -> str:
    return mistake.partition(" (when ")[0]


def mistakes_in(lab: Lab, seeds: Iterable[int] = range(SEEDS)) -> list[str]:
    """With these seeds' numbers, and with every listed value."""
    return list(chain(*_by_step(lab, _trials(lab, seeds))))


def mistakes_met_by(lab: Lab, seeds: Iterable[int]) -> list[str]:
    """With these seeds' numbers alone."""
    return list(chain(*_by_step(lab, (Variant(lab, seed) for seed in seeds))))


def _mistakes_and_coincidences(lab: Lab) -> list[str]:
    found = _by_step(lab, _trials(lab, range(SEEDS)))
    return [one for i, own in enumerate(found) for one in own or _coincidences(lab, i + 1)]


def _coincidences(lab: Lab, number: int) -> list[str]:
    """Two slips may give one number for just one choice of the numbers, so each is tried."""
    if not (isinstance(step := lab.steps[number - 1], Number) and step.slips):
        return []
    used = _names_behind(lab, [step.answer, *(slip.answer for slip in step.slips)])
    lists = ((name, given) for name, given in lab.numbers.items() if isinstance(given, tuple))
    varied = {name: given for name, given in lists if name.lower() in used}
    for values in islice(product(*varied.values()), _MOST_CHOICES):
        chosen = {name: (value,) for name, value in zip(varied, values, strict=True)}
        variant = Variant(replace(lab, numbers=lab.numbers | chosen), 0)
        for fault in _fault(partial(step.check, variant)):
            return [f"{step_name(number, step.id)}: {fault}{_drawn(variant) * bool(varied)}"]
    return []


def _names_behind(lab: Lab, expressions: list[Expression]) -> set[str]:
    scope = Variant(lab, 0).scope
    used = {name for one in expressions for name in scope.names_in(one)}
    for name, given in reversed(lab.numbers.items()):
        if name.lower() in used and isinstance(given, str):
            used |= scope.names_in(given)
    return used


def _by_step(lab: Lab, trials: Iterable[Variant]) -> list[list[str]]:
    """Each step's, with the first set of numbers that shows any."""
    try:
        variants = {tuple(one.scope.numbers.values()): one for one in trials}
    except InputError as error:
        return [[str(error)]]
    found = []
    for number, step in enumerate(lab.steps, 1):
        own = list(_form_faults(step, lab.steps[: number - 1]))
        for index, variant in enumerate(variants.values()):
            if faults := dict.fromkeys(_step_faults(variant, step, thorough=not index)):
                own += [fault + _drawn(variant) * bool(index) for fault in faults]
                break
        found.append([f"{step_name(number, step.id)}: {fault}" for fault in own])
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
    values = ", ".join(f"{name} = {variant.scope.value(name):g}" for name in names)
    return f" (when {values})"


def _fault(check: Callable[[], object], field: str = "") -> list[str]:
    try:
        check()
    except InputError as error:
        return [f"{field}: {error}" if field else str(error)]
    return []


def _form_faults(step: Step, earlier: tuple[Step, ...]) -> Iterator[str]:
    if any(other.id == step.id for other in earlier):
        yield "id: an earlier step has the same id"
    if step.sliders and (step.show is None or isinstance(step.show, GameScene | PickScene)):
        yield "sliders: they need a scene under show, other than a game"


def _step_faults(variant: Variant, step: Step, *, thorough: bool) -> Iterator[str]:
    """What rests on a part that is at fault is left unchecked."""
    in_texts = [
        x for field, text in step.texts() for x in _fault(partial(variant.scope.text, text), field)
    ]
    in_scene = _fault(partial(_check_scene, variant, step, thorough=thorough))
    yield from in_texts + in_scene
    if in_scene and isinstance(step, Goal):
        return
    if in_answers := _fault(partial(step.check, variant)):
        yield from in_answers + _slip_faults(variant, step)
    elif not in_scene:
        yield from _fault(lambda: in_texts or (isinstance(step, Question) and step.worked(variant)))
        for number, claim in enumerate(step.claims, 1):
            yield from _fault(partial(_check_claim, variant, step, claim), f"claims {number}")


def _slip_faults(variant: Variant, step: Step) -> list[str]:
    """Each slip on its own, as if it were the answer."""
    return [
        fault.replace("answer", f"slips {number}", 1)
        for number, slip in enumerate(step.slips if isinstance(step, Typed) else (), 1)
        for fault in _fault(partial(replace(step, answer=slip.answer, slips=()).check, variant))
        if fault.startswith("answer")
    ]


def _check_claim(variant: Variant, step: Step, claim: str) -> None:
    right = step.solution(variant)
    state = variant.state_after(step, right) if step.show else None
    if not variant.watching(step, right.sliders, state).value(claim):
        raise InputError(f"{quoted(claim)} is false")


def _check_scene(variant: Variant, step: Step, *, thorough: bool) -> None:
    """With the sliders at their start, and each at both its ends."""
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
