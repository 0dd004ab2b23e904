"""A proof with no solution, model answer or key to a choice. Its lines are checked as ever."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from regretlab.proofs.files import VERSION, Proof, proof_from, sound_proof
from regretlab.proofs.stages.base import Posed, Stage
from regretlab.store.sealed import Sealed, digest_of, only
from regretlab.store.toml_files import toml_table

_SETTING = "symbols", "let", "random", "assume", "beta_prior", "peaks"
_QUESTION = "id", "kind", "text", "hints", "optional", "start", "sign", "may_use", "at_most"
_ASKED_FOR = (
    "witness",
    "grows",
    "unknown",
    "seek",
    "or_goals",
    "or_rate",
    "facts",
    "without",
    "chooses",
)


@lru_cache(maxsize=64)  # every page of feedback compares with it
def seal_proof(text: str) -> Sealed:
    whole = toml_table(text, "proof", VERSION)
    table = only(whole, "id", "title", "minutes", "about", "setting", *_SETTING)
    pairs = zip(sound_proof(text).stages, whole["stage"], strict=True)
    return Sealed(digest_of(whole), table | {"stage": [_sealed_stage(*pair) for pair in pairs]})


def sealed_proof(sealed: Sealed) -> Proof:
    return replace(proof_from(sealed.table), sealed=True)


def _sealed_stage(stage: Stage, table: dict[str, Any]) -> dict[str, Any]:
    kept = only(table, *_QUESTION, "number", "statement", *_ASKED_FOR, *_SETTING)
    if isinstance(stage, Posed) and stage.leaps:
        kept["leaps"] = True
    if "options" in table:  # authors tend to write the right reason first
        texts = sorted(option["text"] for option in table["options"])
        return kept | {"options": [{"text": text} for text in texts]}
    is_a_bound = table.get("sign", "=") not in ("=", "->")
    # No other kind of stage needs its goal to tell when it is finished.
    return kept | only(table, "goal") if is_a_bound or table["kind"] == "best" else kept
