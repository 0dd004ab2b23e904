"""The campaign: its levels in order, how a player stands in it, and its ending."""

from contextlib import suppress
from dataclasses import dataclass

from regretlab.bandit.settings import Settings
from regretlab.bandit.theory.lead import Lead
from regretlab.duel import bot_levels, estimation_levels
from regretlab.duel.bot import SIGMA, name_of
from regretlab.duel.level import DuelProgress, Level, Medal, Score
from regretlab.errors import InputError

Stage = tuple[Level, ...]
"""Levels that have the same answer are the rounds of one stage."""

CHAPTERS: dict[str, tuple[Stage, ...]] = {
    "Guess": (
        (estimation_levels.BY_HAND,),
        (estimation_levels.FRIENDLY_MEAN,),
        (estimation_levels.ONE_KNOB,),
        (estimation_levels.ANY_RULE,),
    ),
    "Swap seats": (
        (estimation_levels.ADVERSARY,),
        (estimation_levels.CHIPS,),
        (estimation_levels.CLOSE_THE_GAP,),
    ),
    "Prove it": (
        (estimation_levels.COINS,),
        (estimation_levels.REAL_LINE, estimation_levels.ANY_DISTRIBUTION),
        (estimation_levels.RAISE_THE_FLOOR,),
        (estimation_levels.BOTH_SEATS,),
    ),
    "Build a bot": tuple((level,) for level in bot_levels.LEVELS),
}
STAGES = tuple(stage for stages in CHAPTERS.values() for stage in stages)
LEVELS = tuple(level for stage in STAGES for level in stage)
MOST_STARS = Medal.GOLD * len(LEVELS)


def level_after(level: Level) -> Level | None:
    """None after the last, where the ending comes."""
    return next(iter(LEVELS[LEVELS.index(level) + 1 :]), None)


@dataclass(frozen=True)
class Record:
    """How a player stands on one level."""

    level: Level
    best: Score | None
    under_way: bool
    trouble: str = ""
    """Why its file cannot be read."""

    @property
    def medal(self) -> Medal:
        return self.best.medal if self.best else Medal.NONE


class Campaign:
    """How a player stands on every level, at the moment that this is made."""

    def __init__(self, progress: DuelProgress) -> None:
        self._progress = progress
        self._records = {level.id: _record(level, progress) for level in LEVELS}

    def __getitem__(self, level: Level) -> Record:
        return self._records[level.id]

    @property
    def stars(self) -> int:
        return sum(record.medal for record in self._records.values())

    def next_of(self, levels: tuple[Level, ...] = LEVELS) -> Level:
        """A bout that is under way, or else the first level with no medal, or with the least."""
        return min(levels, key=lambda level: (not self[level].under_way, self[level].medal))

    @property
    def has_ending(self) -> bool:
        return self[LEVELS[-1]].medal > Medal.NONE

    @property
    def your_bot(self) -> Lead | None:
        """The player's best bot with a wall and a bar."""
        level = bot_levels.BAR
        with suppress(InputError):
            if self[level].best and (entry := self._progress.best_entry(level)):
                return level.bots_in(entry)[0]
        return None

    @property
    def against_your_bot(self) -> Settings | None:
        bot = self.your_bot
        return Settings(horizon=bot.horizon, sigma=SIGMA, rival=name_of(bot)) if bot else None


def _record(level: Level, progress: DuelProgress) -> Record:
    under_way = progress.is_under_way(level.id)
    try:
        return Record(level, progress.best(level), under_way, progress.bout(level.id).trouble or "")
    except InputError as error:
        return Record(level, None, under_way, str(error))
