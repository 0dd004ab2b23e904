"""What every seat shares: the best entry so far, and scoring a new one."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from regretlab.duel.level import DuelProgress, Entry, Level, Score
from regretlab.errors import InputError
from regretlab.sliders import Selection
from regretlab.store.files import failure_of

_Level = TypeVar("_Level", bound=Level)


@dataclass(frozen=True)
class LevelView:
    best: Score | None = None
    latest: Score | None = None
    """What this go has scored. In a bout, that is its best turn."""
    improved: bool = False
    """Whether the latest entry is the best yet."""
    not_saved: str = ""


class LevelSession(Generic[_Level]):
    def __init__(self, level: _Level, progress: DuelProgress) -> None:
        self.level, self._progress, self._now = level, progress, LevelView()
        self.start: Selection[Any] | None = None
        """What the controls open on: the best entry so far, or the last turn of a bout."""
        with suppress(InputError):  # the campaign's menu names the file
            if entry := progress.best_entry(level):
                self._now = LevelView(level.score(entry))
                self.start = level.selection_of(entry.choice)

    def view(self) -> LevelView:
        return self._now

    def claim(self) -> ExitStack:
        """Be the only copy at play until that is closed. Only a bout has turns to guard."""
        return ExitStack()

    def _forget_latest(self) -> None:
        self._now = LevelView(self._now.best, not_saved=self._now.not_saved)

    def _enter(self, entry: Entry) -> None:
        score, best = self.level.score(entry), self._now.best
        failure = failure_of(lambda: self._progress.record(self.level, entry, score))
        improved = best is None or self.level.beats(score, best)
        self._now = LevelView(score if improved else best, score, improved, failure)
