"""A game of the player's own, in a file of its own, and the ways into one."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from regretlab.bandit.game import Game
from regretlab.bandit.occasion import Occasion, occasion_of
from regretlab.bandit.session import GameSession
from regretlab.errors import InputError
from regretlab.store import files, games

_Opened = TypeVar("_Opened")
Report = Callable[[str], object]
"""Told of each file that cannot be read."""


def read_game(path: Path) -> Game:
    return files.read(path, Game.from_json)


class SavedGame(GameSession):
    """No other running copy will write to its file."""

    def __init__(self, game: Game, *, branch: bool = False) -> None:
        on_the_ladder = occasion_of(game.event) is Occasion.LADDER
        super().__init__(game, self.save, aids=True, on_mistakes=on_the_ladder)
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
        """It is not kept if no move was made, and no event's deal was looked at."""
        if self.game.played > self._begun_at or (self.game.event and self.game.practice):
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


def resume(report: Report, event: str = "") -> SavedGame | None:
    """The unfinished game played most recently."""
    return first_readable(games.unfinished_games(event), SavedGame.take_over, report)


def enter(game: Game, report: Report) -> SavedGame:
    """Its event's unfinished game comes first."""
    return resume(report, game.event) or SavedGame(game)
