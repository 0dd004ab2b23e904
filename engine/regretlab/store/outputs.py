"""A note of each result that a command wrote, by which it knows one that has since been edited."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from regretlab.store import files


def note(path: Path, content: bytes) -> None:
    with suppress(OSError):  # without its note, the file is only never replaced
        files.save(_note_of(path), _digest(content))


def is_as_written(path: Path, content: bytes) -> bool:
    return files.load(_note_of(path), bytes) == _digest(content).encode()


def _note_of(path: Path) -> Path:
    return files.data_folder() / "outputs" / _digest(os.fsencode(path.resolve()))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
