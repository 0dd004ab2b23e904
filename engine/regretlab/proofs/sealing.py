"""A proof with no goal, solution or model answer in it."""

from typing import Any

from regretlab.proofs.files import VERSION, Proof, proof_from, read_proof
from regretlab.proofs.stages.base import Stage, Worked
from regretlab.proofs.stages.best import BestStage
from regretlab.proofs.stages.recorded import Recorded
from regretlab.proofs.stages.words import ReasonStage
from regretlab.store.sealed import Sealed, digest_of, only
from regretlab.store.toml_files import converted, toml_table

_SETTING = "symbols", "let", "random", "assume", "beta_prior"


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
        argument = stage.unknown if isinstance(stage, BestStage) else ""
        return kept | {
            "kind": "RecordedLines",
            "lines_look_like": stage.guide(),
            "argument": argument,
        }
    if isinstance(stage, ReasonStage):
        options = [{"text": option.text} for option in stage.options]
        return kept | {"kind": "RecordedReason", "options": options}
    return kept | {"kind": "RecordedWords"}
