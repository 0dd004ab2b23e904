"""What the work on a proof earns. Students and their instructor are marked by this alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from regretlab.checker.lines import MOST_LINES
from regretlab.proofs.files import Proof
from regretlab.proofs.stages.base import Posed
from regretlab.proofs.stages.words import ReasonStage
from regretlab.proofs.standing import Need, Standing
from regretlab.proofs.work import ProofWork, StageWork

_NOT_BEGUN = Standing(Need.A_START)
_standing = lru_cache(maxsize=4096)(Proof.standing)


@dataclass(frozen=True)
class StageMark:
    entries: tuple[str, ...] = ()
    standing: Standing = _NOT_BEGUN
    share: float = 0
    """Of the stage's credit, from 0 to 1."""
    counts: bool = True
    """It is one of the stages that the proof's points are divided among."""
    undecided: bool = False
    """It earns nothing yet, but a person who reads its unchecked lines may find it right."""
    earlier: bool = False
    """It was finished under an earlier release, whose rules it keeps."""
    saw_solution: bool = False


def mark_proof(proof: Proof, work: ProofWork) -> list[StageMark]:
    return [mark_stage(proof, index, stage) for index, stage in enumerate(work.of(proof))]


def share_of(marks: Sequence[StageMark]) -> float:
    shares = [mark.share for mark in marks if mark.counts]
    return sum(shares) / len(shares)


def mark_stage(proof: Proof, index: int, work: StageWork) -> StageMark:
    stage, entries = proof.stages[index], tuple(work.entries[:MOST_LINES])
    counts = stage in proof.counted_stages
    if not entries:
        return StageMark(counts=counts, saw_solution=work.saw_solution)
    standing = standing_of(proof, index, entries, tuple(work.earlier))
    earlier = _was_finished(proof, index, entries, tuple(work.earlier))
    share = float(standing.done and not work.saw_solution)
    if isinstance(stage, ReasonStage) and not stage.lacks_its_key:
        share *= stage.share_left([*work.picked, *(x for x in entries if x not in work.earlier)])
    counts = counts or (earlier and stage.MARKED)  # version 1 had no optional stages
    undecided = counts and standing.undecided and not work.saw_solution
    return StageMark(entries, standing, share, counts, undecided, earlier, work.saw_solution)


def standing_of(
    proof: Proof, index: int, entries: tuple[str, ...], earlier: tuple[str, ...]
) -> Standing:
    """How far the entries have got, where those in `earlier` keep the rules of their day."""
    standing = _standing(proof, index, entries)
    if not standing.done and _was_finished(proof, index, entries, earlier):
        return standing.excused()
    return standing


def _was_finished(
    proof: Proof, index: int, entries: tuple[str, ...], earlier: tuple[str, ...]
) -> bool:
    if not (kept := tuple(entry for entry in entries if entry in earlier)):
        return False
    standing, stage = _standing(proof, index, kept), proof.stages[index]
    if isinstance(stage, Posed) and standing.lacks_only_a_step:
        return stage.shows_working(standing.lines, proof.settings[index])
    return standing.done
