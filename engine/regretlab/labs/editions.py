"""Work that was done on an earlier form of a lab, marked by the lab as it is now."""

from msgspec.structs import replace

from regretlab.labs.files import Lab
from regretlab.labs.variant import Variant
from regretlab.labs.work import StepWork


def with_numbers_of(earlier: Lab, lab: Lab, seed: int) -> Lab:
    """An edited list would draw anew, and mark a question that the student never saw."""
    had = Variant(earlier, seed).drawn
    edited = (name for name, values in lab.lists.items() if values != earlier.numbers.get(name))
    return lab.fixing({name: had[name] for name in edited if name in had})


def with_numbers_answered(lab: Lab, steps: dict[str, StepWork], seed: int) -> Lab:
    """A lab that is handed out again with an edited list keeps the numbers already worked with."""
    had = {name: value for work in steps.values() for name, value in work.drawn.items()}
    now = Variant(lab, seed).drawn if had else {}
    return lab.fixing({name: had[name] for name, x in now.items() if had.get(name, x) != x})


def carried_over(earlier: Lab, lab: Lab, steps: dict[str, StepWork]) -> dict[str, StepWork]:
    """An option or a line whose wording has been corrected is still the one that was picked."""
    before, carried = {step.id: step for step in earlier.steps}, dict(steps)
    for step in lab.steps:
        if (was := before.get(step.id)) and (work := steps.get(step.id)) and was != step:
            attempts = [step.carried_over(was, attempt) for attempt in work.attempts]
            carried[step.id] = replace(work, attempts=attempts)
    return carried
