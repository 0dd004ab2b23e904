"""What a student has written in a proof. Whether it holds is worked out on reading."""

from typing import Annotated, Self

from msgspec import Meta, Struct

from regretlab.checker.lines import MOST_LINES
from regretlab.proofs.files import Proof
from regretlab.store.migrations import mark_earlier_stages
from regretlab.store.parts import Part
from regretlab.store.records import Format

LONGEST_ENTRY = 5000


class StageWork(Part, omit_defaults=True):
    entries: list[Annotated[str, Meta(max_length=LONGEST_ENTRY)]] = []
    """Lines, reasons picked, or paragraphs."""
    hints: Annotated[int, Meta(ge=0)] = 0
    saw_solution: bool = False
    """It was shown before the stage was finished, which gives up the mark."""
    earlier: list[Annotated[str, Meta(max_length=LONGEST_ENTRY)]] = []
    """The entries that were made under version 1, whose rules they keep."""
    picked: list[Annotated[str, Meta(max_length=LONGEST_ENTRY)]] = []
    """Every reason that the student was told is wrong."""

    @property
    def is_answered(self) -> bool:
        return bool(self.entries)

    def keep_what_was_seen(self, older: Self) -> None:
        self.hints = max(self.hints, older.hints)
        self.picked += [reason for reason in older.picked if reason not in self.picked]
        self.saw_solution |= older.saw_solution
        self.earlier, self.draft = self.earlier or older.earlier, self.draft or older.draft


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
