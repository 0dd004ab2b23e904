"""Versioned JSON: the form of everything that regretlab stores."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, TypeVar

import msgspec

from regretlab.errors import InputError

GAME_VERSION, MATCH_VERSION = 2, 1
"""Here, because the home screen glances at games without importing their engine."""

Stored = dict[str, Any]
"""A record as it is in its file, before its fields have been checked."""
_Record = TypeVar("_Record", bound=msgspec.Struct)


class NotARecord(InputError):
    """The text does not even begin a JSON object, so it is some other kind of file."""


def check_date(time: datetime) -> None:
    if not 2000 <= time.year < 3000:
        raise ValueError(f"it claims to date from the year {time.year}")


def parse(data: str | bytes, kind: str) -> Stored:
    """Read a record of any format. `kind` says in an error what was expected."""
    if not data.strip():
        raise InputError("the file is empty")
    refusal = f"damaged, or not a regretlab {kind} file"
    try:
        stored = json.loads(data)  # unlike msgspec, takes whatever Unicode an editor saved
    except json.JSONDecodeError as error:
        fault = InputError if "{" in error.doc[: error.pos] else NotARecord
        cut_short = error.msg.startswith("Unterminated") or error.pos >= len(error.doc.rstrip())
        unread = f"it cannot be read from line {error.lineno}, column {error.colno}"
        raise fault(f"{refusal} ({'it is cut short' if cut_short else unread})") from None
    except UnicodeError:
        raise InputError(f"{refusal} (it is not Unicode text)") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{refusal} ({error})") from None
    if not isinstance(stored, dict):
        raise NotARecord(f"not a regretlab {kind} file")
    return stored


@dataclass(frozen=True)
class Format(Generic[_Record]):
    """A kind of record. Its JSON holds `format` and `version`, then the fields of `fields`."""

    name: str
    version: int
    fields: type[_Record]
    migrations: Mapping[int, Callable[[Stored], None]] = field(default_factory=dict)
    """Each edits a record of that version into the next. A version that adds fields needs none."""

    def is_format_of(self, stored: Stored) -> bool:
        return stored.get("format") == f"regretlab.{self.name}"

    def encode(self, record: _Record) -> str:
        header = {"format": f"regretlab.{self.name}", "version": self.version}
        return msgspec.json.encode(header | msgspec.structs.asdict(record)).decode() + "\n"

    def decode(self, data: str | bytes) -> _Record:
        return self.read(parse(data, self.name))

    def read(self, stored: Stored) -> _Record:
        """Migrate a parsed record to this version, and check its fields."""
        if not self.is_format_of(stored):
            raise InputError(f"not a regretlab {self.name} file")
        version = stored.get("version")
        if type(version) is not int or version < 1:
            raise self.damaged("it has no valid format version")
        if version > self.version:
            raise InputError(
                f"saved by a newer regretlab (format version {version}; this one reads up to "
                f"{self.version}). Upgrade regretlab to open it"
            )
        for older in range(version, self.version):
            if older in self.migrations:
                self.migrations[older](stored)
        try:
            return msgspec.convert(stored, self.fields)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise self.damaged(str(error)) from None

    def damaged(self, cause: str) -> InputError:
        return InputError(f"damaged {self.name} file: {cause}")
