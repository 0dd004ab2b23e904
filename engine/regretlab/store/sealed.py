"""A lab or a proof with its answers left out, as a pack carries it."""

import hashlib
import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from regretlab.store.toml_files import harmless


class Sealed(msgspec.Struct, frozen=True):
    digest: str
    """Of the whole file, so that grading can tell whether it has since been edited."""
    table: dict[str, Any]

    def __str__(self) -> str:
        return json.dumps({"digest": self.digest, "table": self.table}, ensure_ascii=False)


def digest_of(table: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(table, sort_keys=True).encode()).hexdigest()


@lru_cache(maxsize=64)
def is_sealed(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        return bool(read_sealed(text))
    return False


def read_sealed(text: str) -> Sealed:
    return msgspec.convert(harmless(json.loads(text)), Sealed)


def only(table: dict[str, Any], *fields: str) -> dict[str, Any]:
    """What is kept is named, so that a new field is secret until it is listed."""
    return {field: table[field] for field in fields if field in table}
