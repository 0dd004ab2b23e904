"""Who a student is."""

import hashlib
import re
import unicodedata

from msgspec import Struct

from regretlab.errors import InputError, quoted

MOST_STUDENTS = 2000
_LONGEST = 100


class Student(Struct, frozen=True):
    id: str
    name: str

    def __post_init__(self) -> None:
        parse_id(self.id)
        parse_name(self.name)

    @property
    def key(self) -> str:
        return id_key(self.id)

    @property
    def file_stem(self) -> str:
        """Safe on any system, and different for each ID."""
        plain = "".join(re.findall("[a-z0-9]", self.key))[:24]
        digest = hashlib.sha256(self.key.encode()).hexdigest()[:8]
        return f"id-{plain}" if plain == self.key else f"id-{plain}-{digest}"


def id_key(text: str) -> str:
    """IDs match whatever their case. Leading zeros count."""
    return unicodedata.normalize("NFKC", text).strip().casefold()


def parse_id(text: str) -> str:
    return _one_line("a student ID", text)


def parse_name(text: str) -> str:
    return _one_line("a name", text)


def _one_line(what: str, text: str) -> str:
    text = text.strip()
    if not 1 <= len(text) <= _LONGEST or any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise InputError(f"{what} is 1 to {_LONGEST} characters on one line, not {quoted(text)}")
    return text
