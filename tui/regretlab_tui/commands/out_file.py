"""A file that a command was told to write. It never replaces anything of another kind."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from regretlab import InputError
from regretlab.store import files, outputs


class OutFile:
    def __init__(
        self,
        flag: str,
        path: Path,
        kind: str = "",
        is_kind: Callable[[bytes], object] | None = None,
        inputs: Iterable[Path | None] = (),
    ) -> None:
        """Checked now, so that no long work is done in vain."""
        self._flag, self._path = flag, path
        with suppress(OSError):
            if any(given and path.samefile(given) for given in inputs):
                raise InputError(f"{flag}: {path} is also an input; choose another name")
        if os.path.lexists(path) and not (is_kind and self._holds(is_kind)):
            other = f" and is not {kind}" if kind else ""
            raise InputError(f"{flag}: {path} exists{other}; choose another name")
        folder = path.resolve().parent
        if not os.access(folder, os.W_OK):
            raise InputError(f"{flag}: cannot write {path}: its folder is missing or read-only")

    def _holds(self, is_kind: Callable[[bytes], object]) -> bool:
        with suppress(InputError, OSError):
            if self._path.is_file():
                return files.read(self._path, lambda data: not data or bool(is_kind(data)))
        return False

    def write(self, content: str | bytes) -> None:
        try:
            files.write(self._path.resolve(), content)
        except OSError as error:
            why = files.cause(error)
            raise InputError(f"{self._flag}: cannot write {self._path}: {why}") from None


class ResultFile(OutFile):
    """It replaces only what regretlab wrote under this name, and only if that is unedited."""

    def __init__(self, flag: str, path: Path) -> None:
        super().__init__(
            flag, path, "as regretlab wrote it there", partial(outputs.is_as_written, path)
        )

    def write(self, content: str | bytes) -> None:
        super().write(content)
        outputs.note(self._path, content.encode() if isinstance(content, str) else content)
