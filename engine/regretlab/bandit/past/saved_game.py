"""A game of the player's own, in a file of its own, and the ways into one."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from regretlab.bandit.game import Game
from regretlab.bandit.occasion import Occasion
from regretlab.bandit.session import GameSession
from regretlab.errors import InputError
from regretlab.store import files, games
from regretlab.store.seats import seat_of

_Opened = TypeVar("_Opened")
Report = Callable[[str], object]
"""Told of each file that cannot be read."""


def read_game(path: Path) -> Game:
    return files.read(path, Game.from_json)


class SavedGame(GameSession):
    """No other running copy will write to its file."""

    def __init__(self, game: Game, *, branch: bool = False) -> None:
        super().__init__(game, self.save, aids=True, on_mistakes=bool(game.view().opening))
        self._begun_at = game.played if branch else 0
        name = games.file_name(game.started, secrets.token_hex(4), game.event)
        self._path = games.unfinished_folder() / name

    @classmethod
    def take_over(cls, path: Path) -> "SavedGame":
        """Resume a game under a new name. A copy still playing it keeps the old name."""
        saved = cls(read_game(path))
        with suppress(OSError):  # a read-only folder is reported by the first save
            path.rename(saved._path)
            saved.game = read_game(saved._path)  # with any move made since the first reading
        return saved

    def save(self) -> None:
        files.save(self._path, self.game.to_json())
        if self.game.finished:
            self._path = self._path.replace(games.finished_folder() / self._path.name)

    def leave(self) -> None:
        """It is kept if it was played or used up, or if a table is under way."""
        game, seat = self.game, seat_of(self.game.event)
        is_used_up = self.occasion is Occasion.WARM_UP or (game.event and game.aided)
        if game.played > self._begun_at or is_used_up or (seat and seat.number > 1):
            super().leave()
        else:
            with suppress(OSError):
                self._path.unlink()


def first_readable(
    paths: Iterable[Path], open_one: Callable[[Path], _Opened], report: Report
) -> _Opened | None:
    for path in paths:
        try:
            return open_one(path)
        except InputError as error:
            report(str(error))
    return None


def resume(report: Report) -> SavedGame | None:
    """The unfinished game played most recently."""
    return first_readable(games.unfinished_games(), SavedGame.take_over, report)
