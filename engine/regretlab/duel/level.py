"""A level of the campaign, how an entry for it is scored, and keeping the best one."""

import os
from dataclasses import dataclass
from enum import Enum, IntEnum
from pathlib import Path
from typing import Annotated, Any

import msgspec

from regretlab.duel.adversary import Attack
from regretlab.errors import InputError, located, quoted
from regretlab.estimation.bounds import Gauge
from regretlab.estimation.by_name import max_risk, risk
from regretlab.estimation.curves import Window, bayes_reply
from regretlab.estimation.problem import Problem
from regretlab.priors import parse_prior
from regretlab.sliders import Family
from regretlab.specs import name_of
from regretlab.store import files
from regretlab.store.migrations import respell_entries
from regretlab.store.records import Format


class Seat(Enum):
    STATISTICIAN = "statistician"
    ADVERSARY = "adversary"
    PRIOR = "prior"
    BOTH = "both seats"


class Medal(IntEnum):
    NONE = 0
    BRONZE = 1
    SILVER = 2
    GOLD = 3

    @property
    def stars(self) -> str:
        return "★" * self + "☆" * (Medal.GOLD - self)


class Entry(msgspec.Struct, frozen=True):
    """What a player locked in: a rule or prior by name, or an attack's seed and tries."""

    choice: str = ""
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0
    tries: tuple[float, ...] = ()
    prior: str = ""
    """In the last bout, the prior that goes with the rule."""


class BestEntry(msgspec.Struct):
    level: str
    entry: Entry


BEST_FORMAT = Format("duel", 2, BestEntry, {1: respell_entries})


@dataclass(frozen=True)
class Score:
    value: float | None
    """A risk for the statistician, and otherwise a share. None if a prior gave no floor."""
    medal: Medal
    at_least: bool = False
    """The true maximum may be higher, so it earns no medal."""


@dataclass(frozen=True, kw_only=True)
class Level:
    id: str
    title: str
    seat: Seat
    problem: Problem
    families: tuple[Family[Any], ...] = ()
    par: float
    """The best score that exists, which the controls may only come near."""
    bars: tuple[float, float, float]
    """What bronze, silver and gold need."""
    brief: str
    hint: str
    lesson: str
    friendly_mean: float | None = None
    """Where the rule is scored, if there is no adversary."""
    window: Window | None = None
    handles: int = 0
    """The number of handles by which a rule may be drawn."""

    def score(self, entry: Entry) -> Score:
        """Score an entry by its exact risk. One that the controls could not make is refused."""
        if self.seat is Seat.ADVERSARY:
            return self._scored(Attack(entry.seed, entry.tries).score)
        kinds = {name_of(family.stored_as) for family in self.families}
        kinds |= {"drawn"} if self.handles else set()
        if name_of(entry.choice) not in kinds:
            raise InputError(f"the level {self.id} does not offer {quoted(entry.choice)}")
        if self.seat is Seat.PRIOR:
            return self._scored(bayes_reply(parse_prior(entry.choice), self.problem).gauge.share)
        if self.seat is Seat.BOTH:
            floor = bayes_reply(parse_prior(entry.prior), self.problem).gauge.floor
            ceiling = max_risk(entry.choice, self.problem)
            return self._scored(Gauge(self.problem, floor, ceiling).share)
        if self.friendly_mean is not None:
            return self._scored(float(risk(entry.choice, self.problem, self.friendly_mean).risk))
        worst = max_risk(entry.choice, self.problem)
        unproved = Score(worst.value, Medal.NONE, at_least=True)
        return self._scored(worst.value) if worst.is_ceiling else unproved

    def beats(self, score: Score, other: Score) -> bool:
        def rank(s: Score) -> tuple[object, ...]:
            return s.medal, s.value is not None, not s.at_least, self._merit(s.value or 0)

        return rank(score) > rank(other)

    def _scored(self, value: float | None) -> Score:
        if value is None:
            return Score(None, Medal.NONE)
        met = sum(self._merit(value) >= self._merit(bar) - 1e-9 * bar for bar in self.bars)
        return Score(value, Medal(met))

    def _merit(self, value: float) -> float:
        return -value if self.seat is Seat.STATISTICIAN else value


class DuelProgress:
    def __init__(self, folder: Path | None = None) -> None:
        self._folder = (folder or files.data_folder()) / "duel"
        self._unsaved: dict[str, Entry] = {}

    def has_entry(self, level_id: str) -> bool:
        return level_id in self._unsaved or os.path.lexists(self._folder / f"{level_id}.json")

    def best_entry(self, level: Level) -> Entry | None:
        if level.id in self._unsaved:
            return self._unsaved[level.id]
        stored = files.load(self._path(level), BEST_FORMAT.decode)
        return stored.entry if stored else None

    def best(self, level: Level) -> Score | None:
        entry = self.best_entry(level)
        with located(str(self._path(level))):
            return level.score(entry) if entry else None

    def record(self, level: Level, entry: Entry, score: Score) -> bool:
        """Keep the entry if it is the best so far. A file that cannot be read is left alone."""
        best = self.best(level)
        if improved := best is None or level.beats(score, best):
            self._unsaved[level.id] = entry
            files.save(self._path(level), BEST_FORMAT.encode(BestEntry(level.id, entry)))
            del self._unsaved[level.id]
        return improved

    def _path(self, level: Level) -> Path:
        return self._folder / f"{level.id}.json"
