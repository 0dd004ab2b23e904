"""Games on disk, one file each.

Unfinished games have a folder of their own, so that finding the one to continue does not slow
down as history grows.
"""

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from regretlab import InputError
from regretlab.bandit import Game
from regretlab_tui import storage


def _finished_folder() -> Path:
    return storage.data_folder() / "games"


def _unfinished_folder() -> Path:
    return _finished_folder() / "unfinished"


def _ending(event: str) -> str:
    """An event's games can be found by name, without reading any."""
    return f"-{event}.json" if event else ".json"


def read_game(path: Path) -> Game:
    return storage.read(path, Game.from_json)


class SavedGame:
    """A game being played, and a file that no other running copy will write to."""

    def __init__(self, game: Game, *, branch: bool = False) -> None:
        self.game = game
        self._begun_at = game.played if branch else 0
        name = f"{game.started:%Y%m%d-%H%M%S}-{secrets.token_hex(4)}{_ending(game.event)}"
        self._path = _unfinished_folder() / name

    @property
    def untouched(self) -> bool:
        """No move has been made in it, so it is not worth keeping."""
        return self.game.played == self._begun_at

    @classmethod
    def take_over(cls, path: Path) -> "SavedGame":
        """Resume a game under a new name. A copy still playing it keeps the old name."""
        saved = cls(read_game(path))
        with suppress(OSError):  # a read-only folder is reported by the first save
            path.rename(saved._path)
            saved.game = read_game(saved._path)  # with any move made since the first reading
        return saved

    def save(self) -> None:
        storage.save(self._path, self.game.to_json())
        if self.game.finished:
            self._path = self._path.replace(_finished_folder() / self._path.name)

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def latest_unfinished(report: Callable[[str], object], event: str = "") -> tuple[Path, Game] | None:
    """The game played most recently. Later files that cannot be read are reported and passed by."""
    for path in _newest_first(_unfinished_folder(), event=event):
        try:
            return path, read_game(path)
        except InputError as error:
            report(str(error))
    return None


def all_games() -> list[Path]:
    return _newest_first(_unfinished_folder(), _finished_folder())


def finished_games(event: str = "") -> list[Path]:
    return _newest_first(_finished_folder(), event=event)


def _newest_first(*folders: Path, event: str = "") -> list[Path]:
    found = []
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.endswith(_ending(event)):
                    with suppress(OSError):  # another copy may just have moved it
                        found.append((entry.stat().st_mtime_ns, entry.path))
    return [Path(path) for _, path in sorted(found, reverse=True)]
