"""Versioned JSON: the form of everything that regretlab stores."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

import msgspec

from regretlab.errors import InputError

GAME_VERSION = MATCH_VERSION = 1
"""Here, because the home screen glances at games without importing their engine."""

_Record = TypeVar("_Record", bound=msgspec.Struct)


def check_date(time: datetime) -> None:
    if not 2000 <= time.year < 3000:
        raise ValueError(f"it claims to date from the year {time.year}")


@dataclass(frozen=True)
class Format(Generic[_Record]):
    """A kind of record. Its JSON holds `format` and `version`, then the fields of `fields`."""

    name: str
    version: int
    fields: type[_Record]
    from_version_1: Callable[[_Record], object] | None = None
    """Brings a record that was read from such a file up to date."""

    @property
    def _tag(self) -> str:
        return f"regretlab.{self.name}"

    def is_named_in(self, text: str) -> bool:
        """Whether its opening claims this format."""
        return f'"{self._tag}"' in text[:100]

    def encode(self, record: _Record) -> str:
        header = {"format": self._tag, "version": self.version}
        return msgspec.json.encode(header | msgspec.structs.asdict(record)).decode() + "\n"

    def decode(self, data: str | bytes) -> _Record:
        if not data.strip():
            raise InputError("the file is empty")
        try:
            stored = json.loads(data)  # unlike msgspec, takes whatever Unicode an editor saved
        except (ValueError, RecursionError) as error:
            cause = why_not_json(error)
            raise InputError(f"damaged, or not a regretlab {self.name} file ({cause})") from None
        if not isinstance(stored, dict) or stored.get("format") != self._tag:
            raise InputError(f"not a regretlab {self.name} file")
        version = stored.get("version")
        if type(version) is not int or version < 1:
            raise self.damaged("it has no valid format version")
        if version > self.version:
            raise InputError(
                f"saved by a newer regretlab (format version {version}; this one reads up to "
                f"{self.version}). Upgrade regretlab to open it"
            )
        try:
            record = msgspec.convert(stored, self.fields)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise self.damaged(str(error)) from None
        if version == 1 and self.from_version_1:
            self.from_version_1(record)
        return record

    def damaged(self, cause: str) -> InputError:
        return InputError(f"damaged {self.name} file: {cause}")


def why_not_json(error: ValueError | RecursionError) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return str(error)
    if error.msg.startswith("Unterminated") or error.pos >= len(error.doc.rstrip()):
        return "it is cut short"
    return f"it cannot be read from line {error.lineno}, column {error.colno}"
