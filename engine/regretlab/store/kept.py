"""Work in a file of its own, saved after every change."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from regretlab.errors import InputError
from regretlab.store import files
from regretlab.store.records import Format, parse

_Work = TypeVar("_Work", bound=msgspec.Struct)


class Kept(Generic[_Work]):
    """A change is made to the file as it is now, so two running copies keep each other's work."""

    def __init__(self, path: Path, format_: Format[_Work], blank: _Work) -> None:
        self.path, self._format, self.work = path, format_, blank
        self._unsaved: list[Callable[[_Work], object]] = []
        self.trouble: str | None = None
        """Why the file cannot be read. It is then left alone."""
        self.reload()

    @property
    def behind(self) -> bool:
        """Whether the file lacks some of the work."""
        return bool(self._unsaved)

    def reload(self) -> None:
        try:
            stored = files.load(self.path, self._decode)
        except InputError as error:
            self.trouble = str(error)
            return
        self.trouble = None
        if stored:
            for change in self._unsaved:
                change(stored)
            self.work = stored

    def change(self, change: Callable[[_Work], object]) -> None:
        """It holds in memory even if saving then fails."""
        self.reload()
        change(self.work)
        self._unsaved.append(change)
        if self.trouble:
            raise InputError(self.trouble)
        files.save(self.path, self._format.encode(self.work))
        self._unsaved.clear()

    def _decode(self, data: bytes) -> _Work:
        """A migration may need to know when the file was written, as a hand-in itself says."""
        written = datetime.fromtimestamp(self.path.stat().st_mtime, UTC).isoformat()
        return self._format.read(parse(data, self._format.name) | {"written": written})
