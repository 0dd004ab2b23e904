"""A lab as a task."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Self

from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.tasks.base import (
    Fetch,
    Task,
    TaskMark,
    Trace,
    WrittenEntry,
    edits,
    with_the_unseen,
)
from regretlab.classroom.work import ClassWork
from regretlab.errors import InputError
from regretlab.labs.checking import mistakes_in
from regretlab.labs.editions import carried_over, with_numbers_answered, with_numbers_of
from regretlab.labs.files import Lab, bundled, bundled_texts, lab_from, read_lab
from regretlab.labs.results import credit, step_results
from regretlab.labs.sealing import SealedLab, seal_lab
from regretlab.labs.session import LabSession
from regretlab.labs.steps.base import Question, Step, StepResult, Text
from regretlab.labs.steps.options import Order, Prediction
from regretlab.labs.steps.typed import Typed
from regretlab.labs.transcript import numbered, transcript
from regretlab.labs.variant import Variant
from regretlab.labs.work import LabWork, StepWork, merge_into, merge_sealed
from regretlab.notation.prose import markdown_code, markdown_line
from regretlab.store.sealed import is_sealed, read_sealed

_TRIAL_SEEDS = range(5)
_BITS_IN_A_SLIP, _BITS_IN_A_STRAY_ANSWER = 1.5, 6.0


class LabEntry(WrittenEntry, frozen=True, kw_only=True, tag="lab"):
    def task(self, fetch: Fetch, earlier: Sequence[Task]) -> Task:
        lab, text = self.written("a lab", fetch, _sound_lab, bundled, bundled_texts())
        counts = "A problem counts once it is right, on any try."
        if lab.SEALED:
            counts = "Your last answer to each problem is marked after you hand in."
        about = f"About {lab.minutes} minutes. {counts}"
        return LabTask(self.points, lab.id, f"Lab: {lab.title}", about, lab, self.file, text)


@lru_cache(maxsize=64)
def _sound_lab(text: str) -> Lab:
    if is_sealed(text):
        return lab_from(read_sealed(text).table, SealedLab)
    for mistake in mistakes_in(lab := read_lab(text), _TRIAL_SEEDS):
        raise InputError(mistake)
    return lab


@dataclass(frozen=True)
class LabTask(Task):
    lab: Lab
    file: str
    text: str

    def open(self, work: ClassWork) -> LabSession:
        return LabSession(
            work.lab(self.lab, self.text),
            solutions=work.show_solutions,
            open_proof=work.proof,
            assigned=True,
        )

    def collect(self, work: ClassWork, into: HandIn) -> None:
        (progress := work.lab(self.lab, self.text)).reload()
        into.labs[self.key] = deepcopy(progress.work.steps)
        if progress.trouble:
            raise InputError(progress.trouble)

    def absorb(self, work: ClassWork, hand_in: HandIn) -> None:
        if steps := hand_in.labs.get(self.key):
            merge = merge_sealed if self.lab.SEALED else merge_into
            work.lab(self.lab, self.text).change(partial(merge, steps=steps))

    def mark(self, hand_in: HandIn, seed: int) -> TaskMark:
        steps = given = hand_in.labs.get(self.key, {})
        lab = self.lab
        if (text := hand_in.sources.labs.get(self.file, self.text)) != self.text:
            with suppress(InputError):  # the report of changes says that it cannot be read
                earlier = _sound_lab(text)
                steps, lab = carried_over(earlier, lab, steps), with_numbers_of(earlier, lab, seed)
        listed, lab = lab, with_numbers_answered(lab, steps if self.file else {}, seed)
        reworded = {
            name: was.text
            for name, work in given.items()
            for was, now in zip(work.attempts, steps[name].attempts, strict=True)
            if was != now
        }
        if hand_in.sources.is_sealed(self.file):
            steps = {name: StepWork(one.attempts[-1:], one.hints) for name, one in steps.items()}
        found = tuple(step_results(lab, LabWork(seed, steps)))
        pairs = zip(self.lab.steps, found, strict=True)
        asked = [one.done for step, one in pairs if isinstance(step, Question)]
        count, share = f"{sum(asked)} of {len(asked)} ", credit(self.lab, found)
        if self.lab.SEALED:
            return TaskMark(self, 0, f"{count}answered" * bool(asked), found, recorded=share)
        adrift = tuple(
            f"step {n}" for n, one in enumerate(found, 1) if one.unread and not one.marked
        )
        status = f"{count}solved" * bool(asked)
        return TaskMark(
            replace(self, lab=lab),
            share,
            status,
            found,
            adrift=adrift,
            reworded=reworded,
            kept_numbers=lab is not listed,
        )

    def differences(self, earlier: Self) -> Iterator[str]:
        yield from super().differences(earlier)
        now, hidden = self.lab, False
        if earlier.lab.SEALED and self.text:
            now = lab_from((sealed := seal_lab(self.text)).table, SealedLab)
            hidden = sealed.digest != read_sealed(earlier.text).digest
        before, after = ({step.id: step for step in one.steps} for one in (earlier.lab, now))
        numbers = edits("number", earlier.lab.numbers, now.numbers)
        yield from with_the_unseen([*numbers, *edits("step", before, after)], hidden)

    def traces(self, mark: TaskMark) -> Iterator[Trace]:
        for step, found in zip(self.lab.steps, mark.steps, strict=True):
            for attempt, verdict in found.marked * (not isinstance(step, Text)):
                stray = isinstance(step, Typed) and not verdict.slip
                bits = _BITS_IN_A_STRAY_ANSWER if stray else _BITS_IN_A_SLIP
                given = attempt.text, attempt.picks, *attempt.sliders.values()
                yield (step.id, given), bits * (not verdict.right)

    def feedback(self, mark: TaskMark, seed: int, *, solutions: bool) -> Iterator[str]:
        variant = Variant(self.lab, seed)
        counted = [step for step in self.lab.steps if isinstance(step, Question)] or self.lab.steps
        each = round(self.points / len(counted), 2)
        for number, (step, found) in enumerate(zip(self.lab.steps, mark.steps, strict=True), 1):
            earned = f"{each * found.done:g} of {each:g}" if step in counted else "not marked"
            yield f"### Step {number}: {earned}"
            try:
                yield from transcript(variant, step, found)
                yield from mark.as_given(step.id)
                yield from _closing(variant, step, found, solutions=solutions)
            except InputError as error:
                yield markdown_line(f"This step has a mistake in it: {error}")


def _closing(variant: Variant, step: Step, found: StepResult, *, solutions: bool) -> Iterator[str]:
    if found.unread and not found.marked:
        yield f"Your answer no longer fits this step: {markdown_code(found.unread[-1].text or '-')}"
    elif not (found.marked or isinstance(step, Text)):
        yield "*No answer.*"
    if solutions and isinstance(step, Order) and not found.done:
        yield from ("**The right order:**", numbered(variant, list(step.lines)))
    elif solutions and isinstance(step, Question) and not found.done and step.has_solution:
        yield f"**Solution:** {markdown_line(step.worked(variant))}"
    elif solutions and isinstance(step, Prediction):
        for outcome in (one.text for one in step.options if one.answer):
            yield f"**What happens:** {markdown_line(variant.scope.text(outcome))}"
