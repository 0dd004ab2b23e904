"""A proof as a task."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Self

from regretlab.checker.findings import Verdict
from regretlab.checker.lines import Line
from regretlab.checker.outcomes import Member, Note, same_value
from regretlab.checker.words import says
from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.tasks.base import Fetch, TaskMark, Trace, WrittenEntry, WrittenTask, edits
from regretlab.classroom.work import ClassWork
from regretlab.errors import InputError
from regretlab.labs.transcript import question
from regretlab.notation.prose import markdown_code, markdown_line
from regretlab.notation.rewording import rewordings
from regretlab.notation.tree import name
from regretlab.proofs.files import Proof, bundled, bundled_texts, sound_proof
from regretlab.proofs.sealing import seal_proof, sealed_proof, with_any_step
from regretlab.proofs.session import ProofSession
from regretlab.proofs.stages.base import Stage, Worked
from regretlab.proofs.stages.chain import ChainStage
from regretlab.proofs.stages.words import ExplainStage, ReasonStage
from regretlab.proofs.standing import Need, Standing
from regretlab.proofs.words import still_needed
from regretlab.proofs.work import ProofWork, StageWork, merge_into, merge_sealed
from regretlab.store.sealed import Sealed, is_sealed, read_sealed

_BITS_IN_A_FALSE_LINE, _BITS_IN_A_PARAGRAPH = 2.0, 12.0
_LONG_PARAGRAPH = 80
_standing = lru_cache(maxsize=4096)(Proof.standing)


class ProofEntry(WrittenEntry, frozen=True, kw_only=True, tag="proof"):
    def task(self, fetch: Fetch, number: int) -> "ProofTask":
        proof, text = self.written("a proof", fetch, _sound_proof, bundled, bundled_texts())
        counts = "Each stage counts once it is finished."
        if proof.sealed:
            counts = "Your lines are checked after you hand in."
        about = f"About {proof.heading.minutes} minutes. {counts}"
        title = f"Proof: {proof.title}"
        return ProofTask(self.points, proof.id, title, about, self.file, text, proof)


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

    def sealed(self) -> Sealed:
        return seal_proof(self.text)

    def open(self, work: ClassWork) -> ProofSession:
        return work.proof(self.proof)

    def collect(self, work: ClassWork, into: HandIn) -> None:
        (kept := work.proof(self.proof).kept).reload()
        stages = kept.work.stages.items()
        into.proofs[self.key] = {key: StageWork([*x.entries], x.hints) for key, x in stages}
        if kept.trouble:
            raise InputError(kept.trouble)

    def absorb(self, work: ClassWork, hand_in: HandIn) -> None:
        if stages := hand_in.proofs.get(self.key):
            merge = merge_sealed if self.proof.sealed else merge_into
            work.proof(self.proof).kept.change(partial(merge, stages=stages))

    def mark(self, hand_in: HandIn, seed: int) -> TaskMark:
        unchecked, stages, marked, adrift = hand_in.sources.is_sealed(self.file), [], [], []
        reworded: dict[str, str] = {}
        proof = with_any_step(self.proof) if unchecked else self.proof
        for index, entries in enumerate(ProofWork(hand_in.proofs.get(self.key, {})).entries(proof)):
            if isinstance(stage := self.proof.stages[index], ReasonStage):
                picked = self._carried_over(hand_in, stage, entries)
                if edited := [entry for entry in entries if entry not in picked]:
                    reworded[stage.id] = edited[-1]
                entries = picked[-1:] if unchecked else picked
                if entries and all(option.text not in entries for option in stage.options):
                    adrift.append(f"stage {index + 1}")
            standing = _standing(proof, index, entries) if entries else None
            if standing and unchecked:
                standing = self._as_they_were_told(index, entries, standing)
                standing = _by_its_last_line(stage, standing)
            stages.append((entries, standing))
            if proof.sealed or stage in self.proof.counted_stages:
                marked.append(bool(standing and standing.done))
        share, count = sum(marked) / len(marked), f"{sum(marked)} of {len(marked)} "
        if proof.sealed:
            return TaskMark(self, 0, f"{count}answered", stages=stages, recorded=share)
        status = count + ("stages" if len(marked) > 1 else "stage")
        return TaskMark(self, share, status, stages=stages, adrift=adrift, reworded=reworded)

    def _as_they_were_told(
        self, index: int, entries: tuple[str, ...], standing: Standing
    ) -> Standing:
        """True lines that reach the goal lose no mark for thin working, unless the pack warned."""
        if standing.lacks_only_a_step and Verdict.FAILS not in standing.verdicts:
            unwarned = _standing(_as_packed(self.text), index, entries).done
            return replace(standing, need=None, author_says="", thin=True) if unwarned else standing
        return standing

    def _carried_over(
        self, hand_in: HandIn, stage: ReasonStage, picked: tuple[str, ...]
    ) -> tuple[str, ...]:
        """A reason whose wording has been corrected is still the one that was picked."""
        if (text := hand_in.sources.labs.get(self.file, self.text)) != self.text:
            with suppress(InputError):  # the report of changes says that it cannot be read
                for was in _sound_proof(text).stages:
                    if was.id == stage.id and isinstance(was, ReasonStage):
                        before, now = ([x.text for x in s.options] for s in (was, stage))
                        return tuple(map(rewordings(before, now).get, picked, picked))
        return picked

    def differences(self, earlier: Self) -> Iterator[str]:
        yield from super().differences(earlier)
        now = _as_packed(self.text) if earlier.proof.sealed and self.text else self.proof
        before, after = ({stage.id: stage for stage in x.stages} for x in (earlier.proof, now))
        heading = ["its heading edited"] if earlier.proof.heading != now.heading else []
        yield from self.with_the_unseen(earlier, [*heading, *edits("stage", before, after)])

    def traces(self, mark: TaskMark) -> Iterator[Trace]:
        """A true line surprises little: the hints give some, and there are few ways to go."""
        for stage, (entries, standing) in zip(self.proof.stages, mark.stages, strict=True):
            lines = standing.lines if standing else ()
            false = {line.text for line in lines if not line.outcome.accepted}
            for entry in entries:
                bits = _BITS_IN_A_FALSE_LINE if entry in false else 0
                if isinstance(stage, ExplainStage) and len(entry) >= _LONG_PARAGRAPH:
                    bits = _BITS_IN_A_PARAGRAPH
                yield (stage.id, entry), 0 if entry in stage.solved() else bits

    def feedback(self, mark: TaskMark, seed: int, *, solutions: bool) -> Iterator[str]:
        each = round(self.points / len(self.proof.counted_stages), 2)
        for number, (entries, standing) in enumerate(mark.stages, 1):
            stage, done = self.proof.stages[number - 1], bool(standing and standing.done)
            earned = f"{each if done else 0:g} of {each:g}"
            earned = earned if stage in self.proof.counted_stages else "not marked"
            yield from (f"### Stage {number}: {earned}", *question(stage.text))
            yield from _written(stage, entries, standing) if standing else ["*No answer.*"]
            yield from mark.as_given(stage.id)
            if solutions and not (done and stage.MARKED):
                write = markdown_code if isinstance(stage, Worked) else markdown_line
                yield from ("**One solution:**", "\n".join(f"- {write(x)}" for x in stage.solved()))


def _by_its_last_line(stage: Stage, standing: Standing) -> Standing:
    """With no checker to stop them, a student may go past the goal to a false conclusion."""
    if not (standing.done and standing.lines):
        return standing
    last = standing.lines[-1]
    if last.outcome.verdict is Verdict.FAILS and not _is_a_remark(stage, last):
        return replace(standing, need=Need.A_TRUE_LAST_LINE)
    return standing


def _is_a_remark(stage: Stage, line: Line) -> bool:
    """Whether it is a claim on the side, and not about what the stage asks for."""
    if not isinstance(stage, ChainStage) or (said := line.statements[-1]).continues:
        return False
    if said.members[0] == name(stage.witness):
        return False
    start = stage.first(line.setting)
    return not any(same_value(Member(tree, line.setting), start) for tree in said.members)


def _written(stage: Stage, entries: Sequence[str], standing: Standing) -> Iterator[str]:
    if isinstance(stage, ExplainStage):
        yield from (f"> {markdown_line(entry)}" for entry in entries)
        return
    if isinstance(stage, Worked):
        judged = [_judged(line) for line in standing.lines]
    else:
        assert isinstance(stage, ReasonStage)
        earning = [option.text for option in stage.options if option.earns]
        judged = [("✓" if entry in earning else "✗", entry, "") for entry in entries]
    yield "\n".join(
        f"- {mark} {markdown_code(text)}" + (f" — {markdown_line(why)}" if why else "")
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
        return "✗" if outcome.counts else "!", line.text, says(outcome)
    if outcome.verdict is Verdict.START:
        return "·", line.text, says(outcome)
    return "✓", line.text, says(outcome) if outcome.note is Note.ADRIFT else ""
