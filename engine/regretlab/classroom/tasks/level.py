"""A level of the duel as a task."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, Self

from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.tasks.base import Fetch, Task, TaskEntry, TaskMark, Trace, known
from regretlab.classroom.work import ClassWork
from regretlab.duel.campaign import LEVELS
from regretlab.duel.level import Entry, Level, Medal
from regretlab.duel.session import SeatSession, open_level
from regretlab.errors import InputError
from regretlab.notation.prose import markdown_code

_BITS_IN_A_SEED = 20.0
_LEVELS = {level.id: level for level in LEVELS}


class LevelEntry(TaskEntry, frozen=True, kw_only=True, tag="level"):
    name: str
    medal: Literal["bronze", "silver", "gold"] = "bronze"

    def task(self, fetch: Fetch, number: int) -> Task:
        level, medal = _LEVELS[known(self.name, "a level", _LEVELS)], Medal[self.medal.upper()]
        about = f"A {self.medal} medal or better earns the points. Try as often as you like."
        return LevelTask(self.points, level.id, f"Duel: {level.title}", about, level, medal)


@dataclass(frozen=True)
class LevelTask(Task):
    level: Level
    medal: Medal

    @property
    def activity(self) -> str:
        return f"level/{self.key}"

    def open(self, work: ClassWork) -> SeatSession:
        return open_level(self.level, work.duel)

    def collect(self, work: ClassWork, into: HandIn) -> None:
        if entry := work.duel.best_entry(self.level):
            into.levels[self.key] = entry

    def absorb(self, work: ClassWork, hand_in: HandIn) -> None:
        if entry := hand_in.levels.get(self.key):
            work.duel.record(self.level, entry, self.level.score(entry))

    def mark(self, hand_in: HandIn, seed: int) -> TaskMark:
        entry = hand_in.levels.get(self.key)
        medal = _medal(self.key, entry) if entry else Medal.NONE
        return TaskMark(self, medal >= self.medal, entry=entry, medal=medal)

    def differences(self, earlier: Self) -> Iterator[str]:
        yield from super().differences(earlier)
        if earlier.medal != self.medal:
            was, now = earlier.medal.name.lower(), self.medal.name.lower()
            yield f"it asked for {was} and now asks for {now}"

    def traces(self, mark: TaskMark) -> Iterator[Trace]:
        if mark.entry:
            yield mark.entry, _BITS_IN_A_SEED if mark.entry.seed else 0

    def feedback(self, mark: TaskMark, *, solutions: bool) -> Iterator[str]:
        yield f"A {self.medal.name.lower()} medal or better earns the points."
        if mark.entry and mark.medal is not None:
            yield f"Your entry: {markdown_code(mark.entry.choice)} {mark.medal.stars}"


@lru_cache(maxsize=1024)
def _medal(level_id: str, entry: Entry) -> Medal:
    with suppress(InputError):  # the level's controls could not have made it
        return _LEVELS[level_id].score(entry).medal
    return Medal.NONE
