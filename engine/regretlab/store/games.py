"""Where games and matches are on disk, one file each. It needs no numpy.

Unfinished games have a folder of their own, so that finding the one to continue does not slow
down as history grows.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from regretlab import InputError
from regretlab.store import files
from regretlab.store.records import GAME_VERSION, MATCH_VERSION, Format
from regretlab.store.seats import seat_of

_EVENT = re.compile(r"\d{8}-\d{6}-[0-9a-f]+-(.+)\.json")


class _Terms(Struct):
    horizon: int


class _Glance(Struct):
    started: Annotated[datetime, Meta(tz=True)]
    settings: _Terms
    your_arms: list[int]


class _Moves(Struct):
    moves: str


class _MatchGlance(Struct):
    settings: _Terms
    deals: int
    played: Annotated[list[_Moves], Meta(min_length=1)]


GLANCE_FORMAT = Format("game", GAME_VERSION, _Glance)
MATCH_GLANCE_FORMAT = Format("match", MATCH_VERSION, _MatchGlance)


@dataclass(frozen=True)
class Bookmark:
    played: int
    horizon: int
    deal: tuple[int, int] | None = None
    """In a match or at a table: which deal, and of how many."""
    at_a_table: bool = False


def finished_folder() -> Path:
    return files.data_folder() / "games"


def unfinished_folder() -> Path:
    return finished_folder() / "unfinished"


def matches_folder() -> Path:
    return files.data_folder() / "matches"


def is_match(path: Path) -> bool:
    return path.parent.parent == matches_folder()


def file_name(started: datetime, tag: str, event: str = "") -> str:
    """`tag` is eight hexadecimal digits."""
    return f"{started.astimezone(UTC):%Y%m%d-%H%M%S}-{tag}{ending(event)}"


def finished_events() -> dict[str, Path]:
    """A game of each event that has been played, found without reading any."""
    names, folder = {}, finished_folder()
    with suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208 (paths take five times as long)
            if name.endswith(".json"):
                names[event_of(name)] = name
    return {event: folder / name for event, name in names.items()}


def event_of(file_name: str) -> str:
    return named[1] if (named := _EVENT.fullmatch(file_name)) else ""


def tables_played(events: Iterable[str]) -> set[str]:
    """The ids of the tour's tables that have been played to the end."""
    return {seat.table for seat in map(seat_of, events) if seat and seat.is_last and not seat.day}


def started(path: Path) -> datetime | None:
    with suppress(InputError):
        return files.read(path, GLANCE_FORMAT.decode).started
    return None


def ending(event: str) -> str:
    """An event's games can be found by name, without reading any."""
    return f"-{event}.json" if event else ".json"


def last_played() -> float:
    """When any unfinished game or match was last saved, as a timestamp."""
    with suppress(OSError, IndexError):
        return all_unfinished()[0].stat().st_mtime
    return 0


def latest_bookmark() -> Bookmark | None:
    """Of the latest unfinished game or match that can be glanced at."""
    for path in all_unfinished():
        with suppress(InputError):  # resuming names what is damaged
            if is_match(path):
                match = files.read(path, MATCH_GLANCE_FORMAT.decode)
                deal = len(match.played), match.deals
                return Bookmark(len(match.played[-1].moves), match.settings.horizon, deal)
            game = files.read(path, GLANCE_FORMAT.decode)
            if (seat := seat_of(event_of(path.name))) and seat.deals > 1:
                deal = seat.number, seat.deals
                return Bookmark(len(game.your_arms), game.settings.horizon, deal, at_a_table=True)
            return Bookmark(len(game.your_arms), game.settings.horizon)
    return None


def all_unfinished() -> list[Path]:
    return _newest_first(unfinished_folder(), matches_folder() / "unfinished")


def unfinished_matches() -> list[Path]:
    return _newest_first(matches_folder() / "unfinished")


def any_matches() -> bool:
    return bool(unfinished_matches() or _newest_first(matches_folder()))


def unfinished_games(event: str = "") -> list[Path]:
    return _newest_first(unfinished_folder(), event=event)


def all_games() -> list[Path]:
    return _newest_first(unfinished_folder(), finished_folder())


def finished_games(event: str = "") -> list[Path]:
    return _newest_first(finished_folder(), event=event)


def _newest_first(*folders: Path, event: str = "") -> list[Path]:
    found = []
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.endswith(ending(event)):
                    with suppress(OSError):  # another copy may just have moved it
                        found.append((entry.stat().st_mtime_ns, entry.path))
    return [Path(path) for _, path in sorted(found, reverse=True)]
