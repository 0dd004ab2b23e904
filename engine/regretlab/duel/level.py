"""A level of the campaign, how an entry for it is scored, and keeping the best one."""

import os
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Any

import msgspec

from regretlab.errors import located
from regretlab.sliders import Family, Selection
from regretlab.store import files
from regretlab.store.kept import Kept
from regretlab.store.migrations import respell_entries
from regretlab.store.records import Format


class Medal(IntEnum):
    NONE = 0
    BRONZE = 1
    SILVER = 2
    GOLD = 3

    @property
    def stars(self) -> str:
        return "★" * self + "☆" * (Medal.GOLD - self)


class Entry(msgspec.Struct, frozen=True):
    """What a player locked in: a rule, a prior or bots by name, or an attack's seed and tries."""

    choice: str = ""
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0
    tries: tuple[float, ...] = ()
    prior: str = ""
    """In the last bout, the prior that goes with the rule."""


class BestEntry(msgspec.Struct):
    level: str
    entry: Entry


class BoutWork(msgspec.Struct):
    """A bout that is under way: the choice at each turn, after any guesses made by hand."""

    turns: list[str] = []
    guesses: list[float] = []


BEST_FORMAT = Format("duel", 2, BestEntry, {1: respell_entries})
BOUT_FORMAT = Format("bout", 1, BoutWork)


@dataclass(frozen=True)
class Score:
    value: float | None
    """None if a prior gave no floor."""
    medal: Medal
    at_least: bool = False
    """The true maximum may be higher, so it earns no medal."""


@dataclass(frozen=True, kw_only=True)
class Level:
    id: str
    title: str
    families: tuple[Family[Any], ...] = ()
    par: float
    """The best score that exists, which the controls may only come near."""
    bars: tuple[float, float, float]
    """What bronze, silver and gold need."""
    brief: str
    hint: str
    lesson: str
    always_teaches: bool = False
    """Its lesson gives no answer away, and later levels need it, so it does not wait for gold."""
    twin: str = ""
    """The id under which the same problem was a quick bout. Its entry counts here too."""

    @property
    def lowest_wins(self) -> bool:
        return self.bars[-1] < self.bars[0]

    @property
    def scores_a_share(self) -> bool:
        return False

    def score(self, entry: Entry) -> Score:
        """Score an entry exactly. One that the controls could not make is refused."""
        raise NotImplementedError

    def selection_of(self, choice: str) -> Selection[Any] | None:
        """The first of its controls that can reach a stored choice."""
        restored = filter(None, (family.restored(choice) for family in self.families))
        return next((selection for selection in restored if selection.is_in_range), None)

    def beats(self, score: Score, other: Score) -> bool:
        def rank(s: Score) -> tuple[object, ...]:
            return s.medal, s.value is not None, not s.at_least, self._merit(s.value or 0)

        return rank(score) > rank(other)

    def scored(self, value: float | None) -> Score:
        if value is None:
            return Score(None, Medal.NONE)
        met = sum(self._merit(value) >= self._merit(bar) - 1e-9 * bar for bar in self.bars)
        return Score(value, Medal(met))

    def _merit(self, value: float) -> float:
        return -value if self.lowest_wins else value


class DuelProgress:
    def __init__(self, folder: Path | None = None) -> None:
        self._folder = (folder or files.data_folder()) / "duel"
        self._unsaved: dict[str, Entry] = {}
        self._bouts: dict[str, Kept[BoutWork]] = {}

    def bout(self, level_id: str) -> Kept[BoutWork]:
        path = self._folder / "bouts" / f"{level_id}.json"
        if level_id in self._bouts:
            self._bouts[level_id].reload()
        else:
            self._bouts[level_id] = Kept(path, BOUT_FORMAT, BoutWork())
        return self._bouts[level_id]

    def is_under_way(self, level_id: str) -> bool:
        return self.bout(level_id).work != BoutWork()

    def has_entry(self, level_id: str) -> bool:
        return level_id in self._unsaved or os.path.lexists(self._path(level_id))

    def best_entry(self, level: Level) -> Entry | None:
        if level.id in self._unsaved:
            return self._unsaved[level.id]
        own, twin = self._stored(level.id), self._stored(level.twin) if level.twin else None
        if own and twin:
            return twin if level.beats(level.score(twin), level.score(own)) else own
        return own or twin

    def best(self, level: Level) -> Score | None:
        entry = self.best_entry(level)
        with located(str(self._path(level.id))):
            return level.score(entry) if entry else None

    def record(self, level: Level, entry: Entry, score: Score) -> bool:
        """Keep the entry if it is the best so far. A file that cannot be read is left alone."""
        best = self.best(level)
        if improved := best is None or level.beats(score, best):
            self._unsaved[level.id] = entry
            files.save(self._path(level.id), BEST_FORMAT.encode(BestEntry(level.id, entry)))
            del self._unsaved[level.id]
        return improved

    def _stored(self, level_id: str) -> Entry | None:
        stored = files.load(self._path(level_id), BEST_FORMAT.decode)
        return stored.entry if stored else None

    def _path(self, level_id: str) -> Path:
        return self._folder / f"{level_id}.json"
