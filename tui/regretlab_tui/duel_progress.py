"""The best entry for each level of the duel, one file apiece. Scores are worked out afresh."""

from pathlib import Path

from regretlab.estimation.duel.level import BEST_FORMAT, BestEntry, Entry, Level, Score
from regretlab_tui import storage


class DuelProgress:
    def __init__(self, folder: Path | None = None) -> None:
        self._folder = (folder or storage.data_folder()) / "duel"

    def best_entry(self, level: Level) -> Entry | None:
        stored = storage.load(self._path(level), BEST_FORMAT.decode)
        return stored.entry if stored else None

    def best(self, level: Level) -> Score | None:
        def scored(data: bytes) -> Score:
            return level.score(BEST_FORMAT.decode(data).entry)

        return storage.load(self._path(level), scored)

    def record(self, level: Level, entry: Entry, score: Score) -> bool:
        """Keep the entry if it is the best so far. A file that cannot be read is left alone."""
        best = self.best(level)
        if improved := best is None or level.beats(score, best):
            storage.save(self._path(level), BEST_FORMAT.encode(BestEntry(level.id, entry)))
        return improved

    def _path(self, level: Level) -> Path:
        return self._folder / f"{level.id}.json"
