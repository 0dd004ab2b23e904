"""Work that was done on an earlier form of a lab, marked by the lab as it is now."""

from msgspec.structs import replace

from regretlab.labs.files import Lab
from regretlab.labs.variant import Variant
from regretlab.labs.work import StepWork


def with_numbers_of(earlier: Lab, lab: Lab, seed: int) -> Lab:
    """An edited list would draw anew, and mark a question that the student never saw."""
    kept = {}
    for name, values in lab.numbers.items():
        was = earlier.numbers.get(name)
        if isinstance(values, tuple) and isinstance(was, tuple) and was != values:
            kept[name] = (Variant(earlier, seed).draw(name, was),)
    return replace(lab, numbers=lab.numbers | kept) if kept else lab


def drawn_for(lab: Lab, seed: int) -> dict[str, float]:
    lists = ((name, one) for name, one in lab.numbers.items() if isinstance(one, tuple))
    return {name: Variant(lab, seed).draw(name, values) for name, values in lists}


def with_numbers_answered(lab: Lab, steps: dict[str, StepWork], seed: int) -> Lab:
    """A lab that is handed out again with an edited list keeps the numbers already worked with."""
    had = {name: value for work in steps.values() for name, value in work.drawn.items()}
    now = drawn_for(lab, seed) if had else {}
    kept = {name: (had[name],) for name, value in now.items() if had.get(name, value) != value}
    return replace(lab, numbers=lab.numbers | kept) if kept else lab


def carried_over(earlier: Lab, lab: Lab, steps: dict[str, StepWork]) -> dict[str, StepWork]:
    """An option or a line whose wording has been corrected is still the one that was picked."""
    before, found = {step.id: step for step in earlier.steps}, dict(steps)
    for step in lab.steps:
        if (was := before.get(step.id)) and (work := steps.get(step.id)) and was != step:
            attempts = [step.carried_over(was, one) for one in work.attempts]
            found[step.id] = replace(work, attempts=attempts)
    return found
