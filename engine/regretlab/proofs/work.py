"""What a student has written in a proof. Whether it holds is worked out on reading."""

from typing import Annotated

from msgspec import Meta, Struct

from regretlab.checker.lines import MOST_LINES
from regretlab.proofs.files import Proof
from regretlab.store.migrations import mark_earlier_stages
from regretlab.store.records import Format

LONGEST_ENTRY = 5000


class StageWork(Struct, omit_defaults=True):
    entries: list[Annotated[str, Meta(max_length=LONGEST_ENTRY)]] = []
    """Lines, reasons picked, or paragraphs."""
    hints: Annotated[int, Meta(ge=0)] = 0
    draft: Annotated[str, Meta(max_length=LONGEST_ENTRY)] = ""
    """What was being typed when the stage was left."""
    saw_solution: bool = False
    """It was shown before the stage was finished, which gives up the mark."""
    earlier: list[Annotated[str, Meta(max_length=LONGEST_ENTRY)]] = []
    """The entries that were made under version 1, whose rules they keep."""


class ProofWork(Struct):
    stages: dict[str, StageWork] = {}
    """By id. Those of stages that the proof no longer has are kept."""

    def at(self, stage_id: str) -> StageWork:
        return self.stages.setdefault(stage_id, StageWork())

    def of(self, proof: Proof) -> list[StageWork]:
        """Return the work on each of its stages, in order."""
        return [self.stages.get(stage.id, StageWork()) for stage in proof.stages]

    def entries(self, proof: Proof) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(work.entries[:MOST_LINES]) for work in self.of(proof))


WORK_FORMAT = Format("proof-work", 2, ProofWork, {1: mark_earlier_stages})


def merge_into(work: ProofWork, stages: dict[str, StageWork]) -> None:
    """Add work that was done elsewhere, and lose none that is here."""
    for stage_id, theirs in stages.items():
        ours = work.at(stage_id)
        if all(entry in theirs.entries for entry in ours.entries):
            ours.entries = list(theirs.entries)
        else:
            ours.entries += [entry for entry in theirs.entries if entry not in ours.entries]
        ours.hints = max(ours.hints, theirs.hints)
        ours.saw_solution |= theirs.saw_solution
        ours.earlier = ours.earlier or list(theirs.earlier)
