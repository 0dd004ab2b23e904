"""The user's data folder, and reads and writes that cannot half-finish."""

import os
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import IO, TypeVar

import platformdirs

from regretlab.errors import InputError, located

MAX_FILE_BYTES = 10_000_000

_Value = TypeVar("_Value")


def data_folder() -> Path:
    if chosen := os.environ.get("REGRETLAB_HOME"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("regretlab", appauthor=False)


def read(path: Path, decode: Callable[[bytes], _Value]) -> _Value:
    """The decoded file. Any failure is an InputError that starts with the path."""
    with located(str(path)):
        try:
            with path.open("rb") as file:
                data = limited(file)
            return decode(data)
        except OSError as error:
            raise InputError(cause(error)) from None


def limited(file: IO[bytes]) -> bytes:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
    return data


def write(path: Path, content: str | bytes) -> None:
    """Replace the file in one step, so that a crash or a full disk leaves the old one whole."""
    draft = path.with_name(f".regretlab-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # a private file stays private
                shutil.copymode(path, draft)
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def free_name(path: Path, replaceable: Callable[[Path], bool] = lambda _: False) -> Path:
    """This name, or the same with the first number after it that is not taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    names = chain([path], numbered)
    return next(name for name in names if not os.path.lexists(name) or replaceable(name))


def load(path: Path, decode: Callable[[bytes], _Value]) -> _Value | None:
    """Read one of the program's own files, which may not have been written yet."""
    # Path.exists raises on a folder that may not be entered; that is reported on saving.
    return read(path, decode) if os.path.exists(path) else None  # noqa: PTH110


def save(path: Path, text: str) -> None:
    """Write one of the program's own files, making its folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write(path, text)


def failure_of(save: Callable[[], object]) -> str:
    """Why saving failed, or nothing if it worked. Play goes on either way."""
    try:
        save()
    except OSError as error:
        return f"{error.strerror or error}: {data_folder()}"
    except InputError as error:
        return str(error)
    return ""


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
