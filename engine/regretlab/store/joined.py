"""The assignments that were joined on this computer. The home screen reads it, so it is light."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from regretlab import clock
from regretlab.errors import InputError
from regretlab.store import files
from regretlab.store.records import Format

_LASTS = timedelta(days=30)  # from the last time that anyone opened it


class Member(Struct, frozen=True):
    name: str
    handed_in: bool = False
    """They have opened no task since they last handed in."""


class Joined(Struct):
    id: Annotated[str, Meta(pattern=r"\A[a-z0-9-]+\Z")]
    title: str
    opened: Annotated[datetime, Meta(tz=True)]
    activities: list[str]
    """The KIND/NAME of each task that the course offers too."""
    members: dict[str, Member]
    """By the key of their ID."""

    @property
    def is_handed_in(self) -> bool:
        return all(member.handed_in for member in self.members.values())


JOINED_FORMAT = Format("joined", 1, Joined)


def folder_of(assignment_id: str) -> Path:
    return files.data_folder() / "classes" / assignment_id


def load(assignment_id: str) -> Joined | None:
    with suppress(InputError):  # it holds no work, and joining writes it afresh
        return files.load(folder_of(assignment_id) / "joined.json", JOINED_FORMAT.decode)
    return None


def save(joined: Joined) -> None:
    files.save(folder_of(joined.id) / "joined.json", JOINED_FORMAT.encode(joined))


def current() -> list[Joined]:
    """Those that have been opened lately, from the latest."""
    every: list[Joined] = []
    with suppress(OSError):
        every += filter(None, (load(folder.name) for folder in folder_of("").iterdir()))
    lately = (joined for joined in every if clock.now() - joined.opened < _LASTS)
    return sorted(lately, key=lambda joined: joined.opened, reverse=True)


def assigned() -> set[str]:
    return {activity for joined in current() for activity in joined.activities}
