"""A proof as a task."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from regretlab.checker.findings import Verdict
from regretlab.checker.lines import Line
from regretlab.checker.outcomes import Note
from regretlab.checker.reasons.words import objection
from regretlab.checker.words import says
from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.tasks.base import Fetch, TaskMark, Trace, WrittenEntry, WrittenTask, edits
from regretlab.classroom.work import ClassWork
from regretlab.errors import InputError
from regretlab.labs.transcript import question
from regretlab.notation.prose import as_markdown, markdown_code, markdown_line
from regretlab.notation.reader import written
from regretlab.notation.rewording import rewordings
from regretlab.proofs.files import Proof, bundled, bundled_texts, sound_proof
from regretlab.proofs.marking import StageMark, mark_proof, share_of
from regretlab.proofs.sealing import seal_proof, sealed_proof
from regretlab.proofs.session import ProofSession
from regretlab.proofs.stages.base import Stage, Worked
from regretlab.proofs.stages.words import ExplainStage, ReasonStage
from regretlab.proofs.words import line_says, still_needed
from regretlab.proofs.work import ProofWork, StageWork
from regretlab.store.parts import merge_into, without_drafts
from regretlab.store.sealed import Sealed, is_sealed, read_sealed

_BITS_IN_A_FALSE_LINE, _BITS_IN_A_PARAGRAPH = 2.0, 12.0
_LONG_PARAGRAPH = 80


class ProofEntry(WrittenEntry, frozen=True, kw_only=True, tag="proof"):
    number: Annotated[str, Meta(max_length=20)] = ""

    def task(self, fetch: Fetch, number: int) -> "ProofTask":
        proof, text = self.written("a proof", fetch, _sound_proof, bundled, bundled_texts())
        about = f"About {proof.heading.minutes} minutes. Each stage counts once it is finished."
        title = f"Proof: {proof.title}"
        return ProofTask(self.points, proof.id, title, about, self.file, text, proof, self.number)


@lru_cache(maxsize=64)
def _sound_proof(text: str) -> Proof:
    return sealed_proof(read_sealed(text)) if is_sealed(text) else sound_proof(text)


@lru_cache(maxsize=64)
def _as_packed(text: str) -> Proof:
    """As a pack without answers gives it to students."""
    return sealed_proof(seal_proof(text))


@dataclass(frozen=True)
class ProofTask(WrittenTask):
    proof: Proof
    number: str = ""
    """What an exported document calls it."""

    @property
    def activity(self) -> str:
        return "" if self.file else f"proof/{self.key}"

    def sealed(self) -> Sealed:
        return seal_proof(self.text)

    def open(self, work: ClassWork) -> ProofSession:
        return work.proof(self.proof)

    def collect(self, work: ClassWork, into: HandIn) -> None:
        (kept := work.kept_proof(self.proof)).reload()
        into.proofs[self.key] = without_drafts(kept.work.stages)
        if kept.trouble:
            raise InputError(kept.trouble)

    def absorb(self, work: ClassWork, hand_in: HandIn) -> None:
        if stages := hand_in.proofs.get(self.key):
            work.kept_proof(self.proof).change(lambda own: merge_into(own.stages, stages))

    def mark(self, hand_in: HandIn, seed: int) -> TaskMark:
        work, reworded = ProofWork(dict(hand_in.proofs.get(self.key, {}))), {}
        for stage in self.proof.stages:
            if not (isinstance(stage, ReasonStage) and (given := work.at(stage.id)).entries):
                continue
            picks = self._carried_over(hand_in, stage, given.entries)
            if edited := [entry for entry in given.entries if entry not in picks]:
                reworded[stage.id] = edited[-1]
            picks = picks[-1:] if hand_in.sources.is_sealed(self.file) else picks
            earlier = self._carried_over(hand_in, stage, given.earlier)
            picked = self._carried_over(hand_in, stage, given.picked)
            work.stages[stage.id] = replace(given, entries=picks, earlier=earlier, picked=picked)
        return self._marked(work, reworded)

    def mark_parts(
        self, parts: dict[str, StageWork], sources: Mapping[str, TaskMark], latest: TaskMark
    ) -> TaskMark:
        return self._marked(ProofWork(parts), {})

    def _marked(self, work: ProofWork, reworded: dict[str, str]) -> TaskMark:
        stages = mark_proof(self.proof, work)
        done = [stage.standing.done for stage in stages if stage.counts]
        noun = "stages" if len(done) > 1 else "stage"
        if len(done) < len(stages):
            noun = f"marked {noun}"
        status = f"{sum(done)} of {len(done)} {noun}"
        waits = any(stage.lacks_its_key for stage in self.proof.counted_stages)
        doubts = enumerate(map(_doubt_in, self.proof.stages, stages), 1)
        return TaskMark(
            self,
            0 if waits else share_of(stages),
            status,
            parts=work.stages,
            stages=stages,
            reworded=reworded,
            recorded=sum(done) / len(done) if waits else None,
            all_done=all(done),
            doubts=[f"stage {number} {doubt}" for number, doubt in doubts if doubt],
        )

    def _carried_over(self, hand_in: HandIn, stage: ReasonStage, picked: list[str]) -> list[str]:
        """A reason whose wording has been corrected is still the one that was picked."""
        if (text := hand_in.sources.labs.get(self.file, self.text)) != self.text:
            with suppress(InputError):  # the report of changes says that it cannot be read
                for was in _sound_proof(text).stages:
                    if was.id == stage.id and isinstance(was, ReasonStage):
                        before, now = ([x.text for x in s.options] for s in (was, stage))
                        return list(map(rewordings(before, now).get, picked, picked))
        return picked

    def differences(self, earlier: Self) -> Iterator[str]:
        yield from super().differences(earlier)
        now = _as_packed(self.text) if earlier.proof.sealed and self.text else self.proof
        before, after = ({stage.id: stage for stage in x.stages} for x in (earlier.proof, now))
        heading = ["its heading edited"] if earlier.proof.heading != now.heading else []
        yield from self.with_the_unseen(earlier, [*heading, *edits("stage", before, after)])

    def traces(self, mark: TaskMark) -> Iterator[Trace]:
        """A true line surprises little: the hints give some, and there are few ways to go."""
        for stage, marked in zip(self.proof.stages, mark.stages, strict=True):
            false = {line.text for line in marked.standing.lines if not line.outcome.accepted}
            for entry in marked.entries:
                bits = _BITS_IN_A_FALSE_LINE if entry in false else 0
                if isinstance(stage, ExplainStage) and len(entry) >= _LONG_PARAGRAPH:
                    bits = _BITS_IN_A_PARAGRAPH
                yield (stage.id, entry), 0 if entry in stage.solved() else bits

    def feedback(self, mark: TaskMark, *, solutions: bool) -> Iterator[str]:
        each = self.points / sum(stage.counts for stage in mark.stages)
        for number, marked in enumerate(mark.stages, 1):
            stage, done = self.proof.stages[number - 1], marked.standing.done
            yield from (
                f"### Stage {number}: {_earned(stage, marked, each)}",
                *question(stage.text),
            )
            setting = self.proof.settings[number - 1]
            if isinstance(stage, Worked) and (start := stage.heading(setting)):
                yield markdown_code(written(start, setting.vocabulary))
            given = _written(stage, marked, solutions=solutions)
            yield from given if marked.entries else ["*No answer.*"]
            if marked.saw_solution:
                yield "You chose to see the solution, which gave up this stage's mark."
            yield from mark.as_given(stage.id)
            if solutions and not (done and stage.MARKED):
                write = markdown_code if isinstance(stage, Worked) else markdown_line
                yield from ("**One solution:**", "\n".join(f"- {write(x)}" for x in stage.solved()))


def _doubt_in(stage: Stage, mark: StageMark) -> str:
    if mark.undecided:
        return "rests on a line that cannot be checked"
    if isinstance(stage, ReasonStage) and mark.counts and mark.entries:
        fits = any(option.text in mark.entries for option in stage.options)
        return "" if fits else "no longer fits its answer"
    return ""


def _earned(stage: Stage, mark: StageMark, each: float) -> str:
    if not mark.counts:
        return "not marked"
    points = "undecided, out" if _doubt_in(stage, mark) else f"{round(mark.share * each, 2):g}"
    return f"{points} of {round(each, 2):g}"


def _written(stage: Stage, mark: StageMark, *, solutions: bool) -> Iterator[str]:
    entries, standing = mark.entries, mark.standing
    if isinstance(stage, ExplainStage):
        yield from (f"> {as_markdown(entry)}" for entry in entries)
        return
    if isinstance(stage, Worked):
        judged = [_judged(line) for line in standing.lines]
    else:
        assert isinstance(stage, ReasonStage)
        earning = [option.text for option in stage.options if option.earns]
        why_not = {x.text: x.says for x in stage.options if solutions and not x.earns}
        judged = [("✓" if x in earning else "✗", x, why_not.get(x, "")) for x in entries]
    yield "\n".join(
        f"- {mark} {markdown_code(text)}" + (f" — {as_markdown(why)}" if why else "")
        for mark, text, why in judged
    )
    went_astray = standing.is_on_its_way and standing.ends_in_a_refusal
    if (needed := still_needed(standing, marking=True)) and not went_astray:
        yield markdown_line(needed)


def _judged(line: Line) -> tuple[str, str, str]:
    """Its mark, its text, and why."""
    outcome = line.outcome
    if outcome.verdict in (Verdict.UNCHECKED, Verdict.UNREAD):
        return "?", line.text, says(outcome)
    if not outcome.accepted:
        return "✗" if outcome.counts else "!", line.text, line_says(line)
    if outcome.verdict is Verdict.START:
        return "·", line.text, says(outcome)
    return "✓", line.text, says(outcome) if outcome.note is Note.ADRIFT else objection(line.why)
