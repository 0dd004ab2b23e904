"""A proof with no solution, model answer or key to a choice. Its lines are checked as ever."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from regretlab.proofs.files import VERSION, Proof, proof_from, read_proof
from regretlab.store.sealed import Sealed, digest_of, only
from regretlab.store.toml_files import toml_table

_SETTING = "symbols", "let", "random", "assume", "beta_prior", "peaks"
_QUESTION = "id", "kind", "text", "hints", "optional", "start", "sign", "may_use", "at_most"
_ASKED_FOR = "witness", "grows", "unknown", "seek", "waypoints"


@lru_cache(maxsize=64)  # every page of feedback compares with it
def seal_proof(text: str) -> Sealed:
    read_proof(text)
    whole = toml_table(text, "proof", VERSION)
    table = only(whole, "id", "title", "minutes", "about", "setting", *_SETTING)
    return Sealed(digest_of(whole), table | {"stage": list(map(_sealed_stage, whole["stage"]))})


def sealed_proof(sealed: Sealed) -> Proof:
    return replace(proof_from(sealed.table), sealed=True)


def _sealed_stage(table: dict[str, Any]) -> dict[str, Any]:
    kept = only(table, *_QUESTION, *_ASKED_FOR, *_SETTING)
    if "options" in table:  # authors tend to write the right reason first
        texts = sorted(option["text"] for option in table["options"])
        return kept | {"options": [{"text": text} for text in texts]}
    is_a_bound = table.get("sign", "=") not in ("=", "->")
    # No other kind of stage needs its goal to tell when it is finished.
    return kept | only(table, "goal") if is_a_bound or table["kind"] == "best" else kept
