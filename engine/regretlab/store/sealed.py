"""A lab or a proof with its answers left out, as a pack carries it."""

import hashlib
import json
from typing import Any

import msgspec

from regretlab.errors import InputError
from regretlab.store.records import why_not_json


class Sealed(msgspec.Struct, frozen=True):
    digest: str
    """Of the whole file, so that grading can tell whether it has since been edited."""
    table: dict[str, Any]

    def __str__(self) -> str:
        return json.dumps({"digest": self.digest, "table": self.table}, ensure_ascii=False)


def digest_of(table: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(table, sort_keys=True).encode()).hexdigest()


def is_sealed(text: str) -> bool:
    """No TOML file starts so."""
    return text.startswith('{"digest"')


def read_sealed(text: str) -> Sealed:
    try:
        return msgspec.convert(json.loads(text), Sealed)
    except (ValueError, RecursionError) as error:
        raise InputError(f"damaged ({why_not_json(error)})") from None


def only(table: dict[str, Any], *fields: str) -> dict[str, Any]:
    """What is kept is named, so that a new field is secret until it is listed."""
    return {field: table[field] for field in fields if field in table}
