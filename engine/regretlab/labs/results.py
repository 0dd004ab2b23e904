"""How far a student's work has got, judged against the lab as it is now."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from regretlab.errors import InputError
from regretlab.labs.files import Lab
from regretlab.labs.steps.base import Question, StepResult
from regretlab.labs.steps.options import Prediction
from regretlab.labs.variant import Variant
from regretlab.labs.work import LabWork, StepWork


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
            picked = [step.carried_over(was, attempt) for attempt in work.picked]
            carried[step.id] = replace(work, attempts=attempts, picked=picked)
    return carried


def step_results(lab: Lab, work: LabWork) -> list[StepResult]:
    variant = Variant(lab, work.seed)
    return [step.result(variant, work.steps.get(step.id)) for step in lab.steps]


def credit(lab: Lab, results: Sequence[StepResult]) -> float:
    """The mean share that its marked steps earn; if none is marked, that all its steps do."""
    pairs = zip(lab.steps, results, strict=True)
    counted = [result for step, result in pairs if isinstance(step, Question)] or results
    return sum(result.share for result in counted) / len(counted)


@dataclass(frozen=True)
class Summary:
    texts: tuple[str, ...]
    """The text of each step."""
    asked: int
    solved: int
    unaided: int
    """Solved at the first try, with no hint."""
    surprises: int
    """Predictions that did not come true."""
    sealed: bool = False


def summary_of(lab: Lab, work: LabWork) -> Summary:
    pairs = list(zip(lab.steps, step_results(lab, work), strict=True))
    asked = [result for step, result in pairs if isinstance(step, Question)]
    made = [(step, result.last) for step, result in pairs if result.done]
    surprises = sum(step.surprises(pick) for step, pick in made if isinstance(step, Prediction))
    texts, variant = [step.id for step in lab.steps], Variant(lab, work.seed)
    for index, step in enumerate(lab.steps):
        with suppress(InputError):
            texts[index] = variant.scope.text(step.text)
    unaided = sum(result.done and not result.wrong and not result.hints for result in asked)
    solved = sum(result.done for result in asked)
    return Summary(tuple(texts), len(asked), solved, unaided, surprises, lab.sealed)
