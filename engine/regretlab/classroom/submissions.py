"""Every file in a folder or a zip, as a learning platform delivers it. Nothing is unpacked."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from regretlab import InputError
from regretlab.classroom.hand_in import HAND_IN_FORMAT, PACK_FORMAT, HandIn
from regretlab.classroom.room import hand_ins_in
from regretlab.store import files
from regretlab.store.records import NotARecord, parse

_MOST_FILES = 20_000
_DEEPEST_ZIP = 2  # a student's own zip, inside the platform's
_ENCRYPTED = 0x1
_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_BLACKBOARD_RECEIPT = re.compile(r"_attempt_\d{4}(-\d\d){5}\.txt$")
_IN_A_DOCUMENT = {"[Content_Types].xml", "mimetype"}
_ZIP = b"PK\x03\x04", b"PK\x05\x06"
_OPENING_BYTES = 64
_UNPACK = "it is {}, and only zip files are opened; unpack it"
_OTHER_KINDS: dict[tuple[int, bytes | tuple[bytes, ...]], str] = {
    (0, _ZIP): "it is a zip file too deep within others; unpack it",
    (0, b"\x1f\x8b"): _UNPACK.format("a gzip archive"),
    (0, (b"BZh", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!")): _UNPACK.format("an archive"),
    (257, b"ustar"): _UNPACK.format("a tar archive"),
    (0, b"%PDF"): "not a hand-in: it is a PDF",
    (0, (b"\x89PNG", b"\xff\xd8\xff")): "not a hand-in: it is a picture",
    (0, b"{\\rtf"): "not a hand-in: it was saved as rich text",
}
"""By where its signature is and what that is, why a file is rejected. Its name may mislead."""

Submission = tuple[str, HandIn | InputError]
_Opener = Callable[[], IO[bytes]]


class Submissions:
    def __init__(self, place: Path, skip: Collection[Path | None] = ()) -> None:
        """`skip` has the files that the command itself reads or writes."""
        if not os.path.lexists(place):
            raise InputError(f"{place}: no such folder or file")
        if not (place.is_dir() or zipfile.is_zipfile(place)):
            raise InputError(f"{place}: not a folder or a zip file")
        self._place, self._skip = hand_ins_in(place), {path.resolve() for path in skip if path}
        self._count = 0

    def __iter__(self) -> Iterator[Submission]:
        if not self._place.is_dir():
            yield from self._zip("", self._place, 1)
            return
        for path in sorted(self._place.rglob("*")):
            name = path.relative_to(self._place).as_posix()
            if path.is_file() and path.resolve() not in self._skip:
                yield from self._file(name, partial(io.FileIO, path), 0)

    def _file(self, name: str, open_file: _Opener, depth: int) -> Iterator[Submission]:
        parts = PurePosixPath(name).parts
        if any(
            part in _CLUTTER or part.startswith(("._", ".DS_", ".regretlab-")) for part in parts
        ):
            return
        self._count += 1
        if self._count > _MOST_FILES:
            raise InputError(f"{self._place}: more than the limit of {_MOST_FILES:,} files")
        try:
            with open_file() as file:
                data = files.limited(file)
            if _BLACKBOARD_RECEIPT.search(name) and not data.lstrip().startswith(b"{"):
                return
            hand_in = None if data.startswith(_ZIP) and depth < _DEEPEST_ZIP else _hand_in(data)
        except InputError as error:
            yield name, error
        except Exception as error:  # each kind of compression has errors of its own
            yield name, _unreadable(error)
        else:
            inside = self._zip(f"{name}/", io.BytesIO(data), depth + 1)
            yield from [(name, hand_in)] if hand_in else inside

    def _zip(self, prefix: str, source: Path | IO[bytes], depth: int) -> Iterator[Submission]:
        try:
            archive = zipfile.ZipFile(source)
        except Exception as error:
            yield prefix.rstrip("/") or self._place.name, _unreadable(error)
            return
        with archive:
            if prefix and _IN_A_DOCUMENT & set(archive.namelist()):
                yield prefix.rstrip("/"), InputError("not a hand-in: it is an office document")
                return
            if prefix and not archive.namelist():
                yield prefix.rstrip("/"), InputError("it is an empty zip file")
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                if not member.is_dir():
                    name = prefix + member.filename
                    yield from self._file(name, partial(_open_member, archive, member), depth)


def _hand_in(data: bytes) -> HandIn:
    for (offset, signature), kind in _OTHER_KINDS.items():
        if data.startswith(signature, offset):
            raise InputError(kind)
    if b"{" not in data[:_OPENING_BYTES] and data.strip():
        raise InputError("not a hand-in")
    try:
        stored = parse(data, "hand-in")
    except NotARecord:
        raise InputError("not a hand-in") from None
    if PACK_FORMAT.is_format_of(stored):
        raise InputError("it is the pack that was handed out, not a hand-in")
    return HAND_IN_FORMAT.read(stored)


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise InputError("it cannot be read (it has a password)")
    return archive.open(member)


def _unreadable(error: Exception) -> InputError:
    cause = files.cause(error) if isinstance(error, OSError) else error
    return InputError(f"it cannot be read ({cause})")
