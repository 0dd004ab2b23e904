"""How far a student's work has got, judged against the lab as it is now."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from regretlab.errors import InputError
from regretlab.labs.files import Lab
from regretlab.labs.steps.base import Question, StepResult
from regretlab.labs.steps.options import Prediction
from regretlab.labs.variant import Variant
from regretlab.labs.work import LabWork


def step_results(lab: Lab, work: LabWork) -> list[StepResult]:
    variant = Variant(lab, work.seed)
    return [step.result(variant, work.steps.get(step.id)) for step in lab.steps]


def credit(lab: Lab, found: Sequence[StepResult]) -> float:
    """The share of marked steps answered rightly in the end; if none is marked, of all steps."""
    marked = [one for step, one in zip(lab.steps, found, strict=True) if isinstance(step, Question)]
    return sum(one.done for one in marked or found) / len(marked or found)


@dataclass(frozen=True)
class Summary:
    texts: tuple[str, ...]
    """Of each step."""
    asked: int
    solved: int
    unaided: int
    """Solved at the first try, with no hint."""
    surprises: int
    """Predictions that did not come true."""
    sealed: bool = False


def summary_of(lab: Lab, work: LabWork) -> Summary:
    found = list(zip(lab.steps, step_results(lab, work), strict=True))
    asked = [one for step, one in found if isinstance(step, Question)]
    made = [(step, one.last) for step, one in found if isinstance(step, Prediction) and one.done]
    surprises = sum(step.surprises(attempt) for step, attempt in made)
    texts, variant = [step.id for step in lab.steps], Variant(lab, work.seed)
    for index, step in enumerate(lab.steps):
        with suppress(InputError):
            texts[index] = variant.scope.text(step.text)
    unaided = sum(one.done and not one.wrong and not one.hints for one in asked)
    solved = sum(one.done for one in asked)
    return Summary(tuple(texts), len(asked), solved, unaided, surprises, lab.SEALED)
