"""The results of finished games. Grading is slow, so they are cached in one file."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from regretlab import InputError
from regretlab.bandit.game import Game
from regretlab.bandit.past.results import Result, results_of, that_count
from regretlab.bandit.past.saved_game import read_game
from regretlab.store import files
from regretlab.store.games import event_of, finished_games
from regretlab.store.records import Format

_FIRST_BATCH, _BATCH = 25, 200


class _Cache(msgspec.Struct):
    results: dict[str, Result]
    """Each is kept under its game's file name."""


_FORMAT = Format("results-cache", 1, _Cache)


class History:
    def __init__(self, kind: str = "") -> None:
        """It covers the games whose events start with `kind`."""
        self._kind = kind
        self._results: dict[str, Result] = {}
        self._path = files.data_folder() / "results-cache.json"

    @property
    def counted(self) -> list[Result]:
        wanted = (result for name, result in self._results.items() if self._covers(name))
        return that_count(wanted)

    def _covers(self, name: str) -> bool:
        return event_of(name).startswith(self._kind)

    def read_all(self) -> list[Result]:
        """Catch up in one go, and give the results that count."""
        list(self.read())
        return self.counted

    def read(self) -> Iterator[float]:
        """Catch up with the saved games, newest first, yielding the share done as it grows."""
        cached: dict[str, Result] = {}
        with suppress(InputError):  # it holds nothing that cannot be worked out again
            cached = files.read(self._path, _FORMAT.decode).results
        paths = {path.name: path for path in finished_games()}
        self._results = {name: cached[name] for name in paths if name in cached}
        wanted = (path for name, path in paths.items() if self._covers(name))
        missing = [path for path in wanted if path.name not in cached]
        start, size = 0, _FIRST_BATCH
        while batch := missing[start : start + size]:
            for games in _alike(batch):
                self._results.update(zip(games, results_of(list(games.values())), strict=True))
                yield start / len(missing)
            with suppress(OSError):
                files.save(self._path, _FORMAT.encode(_Cache(self._results)))
            start, size = start + size, _BATCH


def _alike(paths: list[Path]) -> list[dict[str, Game]]:
    """Games that share a solve, by file name. The quickest to solve come first."""
    groups: dict[tuple[int, float], dict[str, Game]] = defaultdict(dict)
    for path in paths:
        with suppress(InputError):  # Past games names what is damaged
            if (game := read_game(path)).finished:
                groups[game.settings.horizon, game.settings.sigma][path.name] = game
    return [groups[terms] for terms in sorted(groups)]
