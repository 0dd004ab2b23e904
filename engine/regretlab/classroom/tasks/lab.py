"""A lab as a task."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from msgspec import structs

from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.tasks.base import Fetch, TaskMark, Trace, WrittenEntry, WrittenTask, edits
from regretlab.classroom.work import ClassWork
from regretlab.errors import InputError
from regretlab.labs.checking import mistakes_in
from regretlab.labs.files import Lab, bundled, bundled_texts, read_lab
from regretlab.labs.results import (
    carried_over,
    credit,
    with_numbers_answered,
    with_numbers_of,
)
from regretlab.labs.sealing import seal_lab, sealed_lab
from regretlab.labs.session import LabSession
from regretlab.labs.steps.base import Question, Step, StepResult, Text
from regretlab.labs.steps.options import Order, Prediction
from regretlab.labs.steps.typed import Typed
from regretlab.labs.transcript import numbered, transcript
from regretlab.labs.variant import Variant
from regretlab.labs.work import StepWork
from regretlab.notation.prose import markdown_code, markdown_line
from regretlab.store.parts import merge_into, without_drafts
from regretlab.store.sealed import Sealed, is_sealed, read_sealed

_TRIAL_SEEDS = range(5)
_BITS_IN_A_SLIP, _BITS_IN_A_STRAY_ANSWER = 1.5, 6.0


class LabEntry(WrittenEntry, frozen=True, kw_only=True, tag="lab"):
    def task(self, fetch: Fetch, number: int) -> "LabTask":
        lab, text = self.written("a lab", fetch, _sound_lab, bundled, bundled_texts())
        counts = "A solution or a wrong pick costs marks; other tries do not."
        if lab.sealed:
            counts = "Your last answer to each problem is marked after you hand in."
        about = f"About {lab.minutes} minutes. {counts}"
        return LabTask(self.points, lab.id, f"Lab: {lab.title}", about, self.file, text, lab)


@lru_cache(maxsize=64)
def _sound_lab(text: str) -> Lab:
    if is_sealed(text):
        return sealed_lab(read_sealed(text).table)
    for mistake in mistakes_in(lab := read_lab(text), _TRIAL_SEEDS):
        raise InputError(str(mistake))
    return lab


@dataclass(frozen=True)
class LabTask(WrittenTask):
    lab: Lab

    @property
    def activity(self) -> str:
        return "" if self.file else f"lab/{self.key}"

    def sealed(self) -> Sealed:
        return seal_lab(self.text)

    def open(self, work: ClassWork) -> LabSession:
        progress, solutions = work.lab(self.lab, self.text), work.show_solutions
        return LabSession(progress, solutions=solutions, open_proof=work.proof)

    def collect(self, work: ClassWork, into: HandIn) -> None:
        (progress := work.lab(self.lab, self.text)).reload()
        into.labs[self.key] = without_drafts(progress.work.steps)
        if progress.trouble:
            raise InputError(progress.trouble)

    def absorb(self, work: ClassWork, hand_in: HandIn) -> None:
        if steps := hand_in.labs.get(self.key):
            work.lab(self.lab, self.text).change(lambda own: merge_into(own.steps, steps))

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
            steps = {
                name: structs.replace(work, attempts=work.attempts[-1:])
                for name, work in steps.items()
            }
        mark = self._marked(steps, (Variant(lab, seed),) * len(lab.steps))
        return replace(mark, reworded=reworded, kept_numbers=lab is not listed)

    def mark_parts(
        self, parts: dict[str, StepWork], sources: Mapping[str, TaskMark], latest: TaskMark
    ) -> TaskMark:
        steps = enumerate(self.lab.steps)
        return self._marked(parts, tuple(sources.get(x.id, latest).variants[i] for i, x in steps))

    def _marked(self, steps: dict[str, StepWork], variants: tuple[Variant, ...]) -> TaskMark:
        lab = self.lab
        posed = zip(lab.steps, variants, strict=True)
        results = tuple(step.result(variant, steps.get(step.id)) for step, variant in posed)
        pairs = enumerate(zip(lab.steps, results, strict=True), 1)
        asked = {number: result for number, (step, result) in pairs if isinstance(step, Question)}
        done, share = sum(result.done for result in asked.values()), credit(lab, results)
        verb = "answered" if lab.sealed else "solved"
        return TaskMark(
            self,
            0 if lab.sealed else share,
            f"{done} of {len(asked)} {verb}" if asked else "",
            results,
            variants,
            steps,
            recorded=share if lab.sealed else None,
            all_done=all(result.done for result in asked.values() or results),
            doubts=[f"step {n} {doubt}" for n, x in asked.items() if (doubt := _doubt_in(x))],
        )

    def differences(self, earlier: Self) -> Iterator[str]:
        yield from super().differences(earlier)
        now = _sound_lab(str(self.sealed())) if earlier.lab.sealed and self.text else self.lab
        before, after = ({step.id: step for step in lab.steps} for lab in (earlier.lab, now))
        numbers = edits("number", earlier.lab.numbers, now.numbers)
        yield from self.with_the_unseen(earlier, [*numbers, *edits("step", before, after)])

    def traces(self, mark: TaskMark) -> Iterator[Trace]:
        for step, result in zip(self.lab.steps, mark.steps, strict=True):
            for attempt, verdict in () if isinstance(step, Text) else result.marked:
                stray = isinstance(step, Typed) and not verdict.slip
                bits = _BITS_IN_A_STRAY_ANSWER if stray else _BITS_IN_A_SLIP
                given = attempt.text, attempt.picks, *attempt.sliders.values()
                yield (step.id, given), 0 if verdict.right else bits

    def feedback(self, mark: TaskMark, *, solutions: bool) -> Iterator[str]:
        counted = [step for step in self.lab.steps if isinstance(step, Question)] or self.lab.steps
        each = self.points / len(counted)
        steps = zip(self.lab.steps, mark.variants, mark.steps, strict=True)
        for number, (step, variant, result) in enumerate(steps, 1):
            earned = "undecided, out" if _doubt_in(result) else f"{round(result.share * each, 2):g}"
            earned += f" of {round(each, 2):g}"
            yield f"### Step {number}: {earned if step in counted else 'not marked'}"
            try:
                yield from transcript(variant, step, result)
                yield from mark.as_given(step.id)
                yield from _closing(variant, step, result, solutions=solutions)
            except InputError as error:
                yield markdown_line(f"This step has a mistake in it: {error}")


def _doubt_in(result: StepResult) -> str:
    if result.adrift and result.worth:
        return "no longer fits its answer"
    if result.too_rough and result.worth:
        return "has an answer that is near enough, but of one digit"
    return ""


def _closing(variant: Variant, step: Step, result: StepResult, *, solutions: bool) -> Iterator[str]:
    if result.adrift:
        given = markdown_code(result.unread[-1].text or "-")
        yield f"Your answer no longer fits this step: {given}"
    elif not (result.marked or isinstance(step, Text)):
        yield "*No answer.*"
    if result.saw_solution:
        yield "You chose to see the solution, which gave up this step's mark."
    elif result.worth < 1:
        yield "Each wrong pick cost an equal share of this step's mark."
    if solutions and isinstance(step, Order) and not result.done:
        yield from ("**The right order:**", numbered(variant, list(step.lines)))
    elif solutions and isinstance(step, Question) and not result.done and step.has_solution:
        yield f"**Solution:** {markdown_line(step.worked(variant))}"
    elif solutions and isinstance(step, Prediction):
        for outcome in (option.text for option in step.options if option.answer):
            yield f"**What happens:** {markdown_line(variant.scope.text(outcome))}"
