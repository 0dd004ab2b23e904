"""What a student has written in a proof. Whether it holds is worked out on reading."""

from typing import Annotated

from msgspec import Meta, Struct

from regretlab.checker.lines import MOST_LINES
from regretlab.proofs.files import Proof
from regretlab.store.records import Format

LONGEST_ENTRY = 5000


class StageWork(Struct, omit_defaults=True):
    entries: list[Annotated[str, Meta(max_length=LONGEST_ENTRY)]] = []
    """Lines, reasons picked, or paragraphs."""
    hints: Annotated[int, Meta(ge=0)] = 0
    draft: Annotated[str, Meta(max_length=LONGEST_ENTRY)] = ""
    """What was being typed when the stage was left."""


class ProofWork(Struct):
    stages: dict[str, StageWork] = {}
    """By id. Those of stages that the proof no longer has are kept."""

    def at(self, stage_id: str) -> StageWork:
        return self.stages.setdefault(stage_id, StageWork())

    def entries(self, proof: Proof) -> tuple[tuple[str, ...], ...]:
        written = (self.stages.get(stage.id, StageWork()).entries for stage in proof.stages)
        return tuple(tuple(entries[:MOST_LINES]) for entries in written)

    def finished(self, proof: Proof) -> list[bool]:
        return [
            bool(lines) and proof.standing(i, lines).done
            for i, lines in enumerate(self.entries(proof))
        ]

    def marked_stages(self, proof: Proof) -> list[bool]:
        """Whether each stage that counts is finished."""
        done = zip(proof.stages, self.finished(proof), strict=True)
        return [is_done for stage, is_done in done if stage in proof.counted_stages]


WORK_FORMAT = Format("proof-work", 1, ProofWork)


def merge_into(work: ProofWork, stages: dict[str, StageWork]) -> None:
    """Add work that was done elsewhere, and lose none that is here."""
    for stage_id, theirs in stages.items():
        ours = work.at(stage_id)
        if all(entry in theirs.entries for entry in ours.entries):
            ours.entries = list(theirs.entries)
        else:
            ours.entries += [entry for entry in theirs.entries if entry not in ours.entries]
        ours.hints = max(ours.hints, theirs.hints)


def merge_sealed(work: ProofWork, stages: dict[str, StageWork]) -> None:
    """Unchecked lines are not mixed: those from elsewhere come in only if they go on from these."""
    ahead = {
        stage_id: theirs
        for stage_id, theirs in stages.items()
        if {*work.at(stage_id).entries} < {*theirs.entries}
    }
    merge_into(work, ahead)
