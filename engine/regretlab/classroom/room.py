"""A served room: its join code, its players and their folders. It needs no numpy."""

import os
import re
import secrets
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from regretlab.classroom.student import MOST_STUDENTS, Student
from regretlab.errors import InputError, quoted
from regretlab.store import files
from regretlab.store.records import Format

MOST_MEGABYTES = 50
"""In one player's folder."""
_LETTERS = "BCDFGHJKLPRSTVXZ"  # they spell no word, and eight fit a terminal in large print
_JOIN_LENGTH, _PERSONAL_LENGTH = 8, 12


class _RoomRecord(Struct):
    code: str
    assignment: str | None


class _PlayerRecord(Struct):
    code: str
    token: str
    student: Student | None


ROOM_FORMAT = Format("room", 1, _RoomRecord)
PLAYER_FORMAT = Format("player", 1, _PlayerRecord)


@dataclass(frozen=True)
class Player:
    folder: Path
    code: str
    """Typed on another device, it opens this player's work."""
    token: str
    student: Student | None

    @classmethod
    def in_folder(cls, folder: Path) -> "Player":
        record = files.read(folder / "player.json", PLAYER_FORMAT.decode)
        return cls(folder, record.code, record.token, record.student)

    @property
    def ticket(self) -> str:
        """What a browser keeps, to come back without a code."""
        return f"{self.folder.name}.{self.token}"

    def is_removed(self) -> bool:
        """Whether the instructor has deleted this player, to free the ID."""
        return _readable(self.folder) != self

    def is_over_quota(self) -> bool:
        size = 0
        for path in self.folder.rglob("*"):
            with suppress(OSError):  # a save may be renaming it
                size += path.stat().st_size
        return size > MOST_MEGABYTES * 10**6


class Room:
    def __init__(self, folder: Path) -> None:
        record = files.read(folder / "room.json", ROOM_FORMAT.decode)
        self.folder, self.code, self.assignment_id = folder, record.code, record.assignment
        self.pack, self.hand_ins = folder / "assignment.pack", folder / "hand-ins"
        self._players = folder / "players"

    @classmethod
    def open(cls, folder: Path, assignment_id: str | None = None, pack: str = "") -> "Room":
        """Make the room, or reopen it with the same codes. Raises OSError if it cannot write."""
        if not is_room(folder):
            if folder.exists() and any(folder.iterdir()):
                raise InputError(f"{folder} has other files in it; give a new or empty folder")
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            record = _RoomRecord(_fresh_code(_JOIN_LENGTH), assignment_id)
            files.write(folder / "room.json", ROOM_FORMAT.encode(record))
        if (held := (room := cls(folder)).assignment_id) != assignment_id:
            what = f"the assignment {quoted(held)}" if held else "play with no assignment"
            raise InputError(f"{folder} is the room for {what}; give another folder")
        room._players.mkdir(mode=0o700, exist_ok=True)
        if pack:
            room.hand_ins.mkdir(exist_ok=True)
            files.write(room.pack, pack)
        return room

    def is_join_code(self, typed: str) -> bool:
        return _is_same(_letters_of(typed), _letters_of(self.code))

    def player_with_code(self, typed: str) -> Player | None:
        if len(letters := _letters_of(typed)) != _PERSONAL_LENGTH:
            return None
        players = filter(None, map(_readable, self._players.iterdir()))
        return next((x for x in players if _is_same(letters, _letters_of(x.code))), None)

    def player_with_ticket(self, ticket: str) -> Player | None:
        if not (parts := re.fullmatch(r"([a-z0-9-]{1,60})\.([\w-]+)", ticket)):
            return None
        player = _readable(self._players / parts[1])
        return player if player and _is_same(parts[2], player.token) else None

    def admit(self, student: Student | None) -> Player:
        """An ID joins once, so that typing a classmate's opens nothing of theirs."""
        folder = self._players / (student.file_stem if student else f"guest-{secrets.token_hex(6)}")
        if student and ((folder / "player.json").exists() or self.hand_in_of(student).exists()):
            raise InputError(
                f"the ID {quoted(student.id)} has joined already. If it is yours, enter your "
                "personal code in place of the join code. Your instructor can look it up"
            )
        if sum(1 for _ in self._players.iterdir()) >= MOST_STUDENTS:
            raise InputError(f"this room has reached its limit of {MOST_STUDENTS:,} players")
        record = _PlayerRecord(_fresh_code(_PERSONAL_LENGTH), secrets.token_urlsafe(24), student)
        files.save(folder / "player.json", PLAYER_FORMAT.encode(record))
        return Player.in_folder(folder)

    def hand_in_of(self, student: Student) -> Path:
        return self.hand_ins / f"{student.file_stem}.json"


def is_room(folder: Path) -> bool:
    return os.path.lexists(folder / "room.json")


def hand_ins_in(place: Path) -> Path:
    """A room's own folder stands for its hand-ins."""
    return place / "hand-ins" if is_room(place) and (place / "players").is_dir() else place


def _readable(folder: Path) -> Player | None:
    with suppress(InputError):
        return Player.in_folder(folder)
    return None


def _fresh_code(length: int) -> str:
    groups = ("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(length // 4))
    return "-".join(groups)


def _letters_of(code: str) -> str:
    """Case, spaces and dashes of any kind do not count."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code[:100]))).upper()


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
