"""Withheld keys that may be wrong. No student could tell the instructor so."""

from collections import defaultdict
from collections.abc import Iterator

from regretlab.classroom.pile import Finding, Person
from regretlab.classroom.tasks import LabTask

_FEWEST_ANSWERS, _SUSPECT_SHARE = 5, 2 / 3


def suspect_keys(people: list[Person]) -> Iterator[Finding]:
    answers: dict[str, list[tuple[str, bool]]] = defaultdict(list)
    for (*_, paper), mark in (counted for person in people for counted in person.counted):
        if isinstance(mark.task, LabTask) and paper.hand_in.sources.is_sealed(mark.task.file):
            for number, step in enumerate(mark.steps, 1):
                if step.marked:
                    answers[f"{mark.task.title}, step {number}"].append((paper.file, step.done))
    for place, given in answers.items():
        wrong = [file for file, right in given if not right]
        if len(given) >= _FEWEST_ANSWERS and len(wrong) >= _SUSPECT_SHARE * len(given):
            yield Finding(wrong, f"{place}: {len(wrong)} of {len(given)} are wrong. Check its key")
