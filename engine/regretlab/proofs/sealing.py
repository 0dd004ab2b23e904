"""A proof with no goal, solution or model answer in it."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from regretlab.proofs.files import VERSION, Proof, proof_from, read_proof
from regretlab.proofs.stages.base import Stage, Worked
from regretlab.proofs.stages.best import BestStage
from regretlab.proofs.stages.chain import AnyStep, ChainStage
from regretlab.proofs.stages.recorded import Recorded
from regretlab.proofs.stages.solve import SolveStage
from regretlab.proofs.stages.words import ReasonStage
from regretlab.store.sealed import Sealed, digest_of, only
from regretlab.store.toml_files import converted, toml_table

_SETTING = "symbols", "let", "random", "assume", "beta_prior"


@lru_cache(maxsize=64)  # every page of feedback compares with it
def seal_proof(text: str) -> Sealed:
    whole = toml_table(text, "proof", VERSION)
    table = only(whole, "id", "title", "minutes", "about", "setting", *_SETTING)
    pairs = zip(read_proof(text).stages, whole["stage"], strict=True)
    return Sealed(digest_of(whole), table | {"stage": [_sealed_stage(*pair) for pair in pairs]})


def sealed_proof(sealed: Sealed) -> Proof:
    return proof_from(sealed.table, lambda table: converted(table, Recorded))


def _sealed_stage(stage: Stage, table: dict[str, Any]) -> dict[str, Any]:
    kept = only(table, "id", "text", "hints", "start", "may_use", *_SETTING)
    if isinstance(stage, Worked):
        return kept | {
            "kind": "RecordedLines",
            "lines_look_like": stage.guide(),
            "argument": stage.unknown if isinstance(stage, BestStage) else "",
            "unknown": stage.unknown if isinstance(stage, SolveStage) else "",
        }
    if isinstance(stage, ReasonStage):
        # Authors tend to write the right reason first.
        options = [{"text": text} for text in sorted(option.text for option in stage.options)]
        return kept | {"kind": "RecordedReason", "options": options}
    return kept | {"kind": "RecordedWords"}


@lru_cache(maxsize=64)
def with_any_step(proof: Proof) -> Proof:
    """For work on the sealed proof, which could not ask for its author's own waypoints."""

    def loosened(stage: Stage) -> Stage:
        if not isinstance(stage, ChainStage):
            return stage
        asides = tuple(aside for one in stage.waypoints for aside in one.aside)
        return replace(stage, waypoints=(AnyStep(says=stage.waypoints[0].says, aside=asides),))

    return Proof(proof.heading, tuple(map(loosened, proof.stages)))
