"""The bouts in which the player builds a bot, and the adversary strikes with its worst gap."""

from dataclasses import dataclass, replace

from regretlab.bandit.theory.lead import Lead
from regretlab.bandit.theory.rates import fitted_slope
from regretlab.duel.bot import BotLevel, Fault, Games, Leg, Loss, fault_of, name_of, worst_loss
from regretlab.duel.bout import TURNS, BoutSession, BoutView
from regretlab.duel.level import DuelProgress, Entry, Score
from regretlab.errors import InputError
from regretlab.randomness import fresh_seed

TURNS_A_LEG = 3
_FRIENDLY_GAP, _FRIENDLY_SEED = 0.2, 3


@dataclass(frozen=True, eq=False)
class GapStrike:
    leg: int
    games: Games
    loss: Loss
    fault: Fault
    share: float
    """The least worst loss that the handles allow, as a share of this one."""

    @property
    def bot(self) -> Lead:
        return self.games.bot


@dataclass(frozen=True)
class Series:
    """The best strike against each bot of one kind, by horizon."""

    strikes: tuple[GapStrike, ...]

    @property
    def horizons(self) -> list[int]:
        return [strike.bot.horizon for strike in self.strikes]

    @property
    def losses_a_round(self) -> list[float]:
        return [strike.bot.worst_average_regret for strike in self.strikes]

    @property
    def slope(self) -> float:
        return fitted_slope(self.horizons, self.losses_a_round)


@dataclass(frozen=True)
class Results:
    walls: Series
    bars: Series


BotBoutView = BoutView[GapStrike, Results]


class BotBout(BoutSession[BotLevel, GapStrike, Results]):
    """With several legs, each ends after three turns, or at a share that is worth gold."""

    CHOSEN = "bot"

    def __init__(self, level: BotLevel, progress: DuelProgress) -> None:
        self.leg_index, self.bot = 0, level.legs[0].bot()
        self._friendly: Games | None = None
        super().__init__(level, progress)

    @property
    def leg(self) -> Leg:
        return self.level.legs[self.leg_index]

    @property
    def leg_strikes(self) -> tuple[GapStrike, ...]:
        return self._in_leg(self.bout.strikes)

    @property
    def turn(self) -> tuple[int, int]:
        return len(self.leg_strikes), TURNS_A_LEG if self.level.scores_a_share else TURNS

    @property
    def leg_is_over(self) -> bool:
        return self._ends_leg(self.leg_strikes)

    @property
    def results(self) -> Results:
        return self._reveal(self.bout)

    def put(self, *, wall: float | None = None, bar: float | None = None) -> None:
        wall, bar = (
            self.bot.explore if wall is None else wall,
            self.bot.lead if bar is None else bar,
        )
        self.bot = self.leg.bot(wall=wall, bar=bar)

    def move(self, *, wall: int = 0, bar: int = 0) -> None:
        """Each goes by so many of its stops."""
        leg, bot = self.leg, self.bot
        self.put(
            wall=leg.wall.stepped(bot.explore, wall) if leg.wall else None,
            bar=leg.bar.stepped(bot.lead, bar) if leg.bar else None,
        )

    def games(self) -> Games:
        """The bot as it stands, on the last strike's walks, or before that on friendly ones."""
        if strikes := self.leg_strikes:
            return replace(strikes[-1].games, bot=self.bot)
        if not self._friendly or self._friendly.bot.horizon != self.bot.horizon:
            self._friendly = Games.typical(self.leg.bot(), _FRIENDLY_GAP, _FRIENDLY_SEED)
        return replace(self._friendly, bot=self.bot)

    def lock_in(self, bot: Lead) -> None:
        self.face(name_of(bot))

    def next_leg(self) -> None:
        """The handle starts where it did best in the last leg, if that had the same one."""
        if self.leg_is_over and not self.bout.reveal:
            last, best = self.leg, self.bout.strikes[self.bout.best or 0].bot
            self.leg_index += 1
            wall, bar = best.explore if last.wall else None, best.lead if last.bar else None
            self.bot = self.leg.bot(wall=wall, bar=bar)

    def again(self) -> None:
        if self.leg_index:
            self.leg_index, self.bot = 0, self.level.legs[0].bot()
        super().again()

    def is_unchanged(self, choice: str) -> bool:
        return bool(self.leg_strikes) and super().is_unchanged(choice)

    def _restore(self, choice: str) -> None:
        self.next_leg()
        self.bot = self.leg.read(choice)

    def _strike(self, choice: str) -> GapStrike:
        if self.leg_is_over:
            raise InputError("This bot is finished. Go on to the next.")
        bot = self.leg.read(choice)
        gap = bot.worst_gap
        games, fault = Games.typical(bot, gap, fresh_seed()), fault_of(bot, gap, self.leg)
        return GapStrike(self.leg_index, games, Loss.of(bot, gap), fault, self.leg.share(bot))

    def _in_leg(self, strikes: tuple[GapStrike, ...]) -> tuple[GapStrike, ...]:
        return tuple(strike for strike in strikes if strike.leg == self.leg_index)

    def _ends_leg(self, strikes: tuple[GapStrike, ...]) -> bool:
        golden = any(strike.share >= self.level.bars[-1] for strike in strikes)
        return self.level.scores_a_share and (golden or len(strikes) == TURNS_A_LEG)

    def _best_of(self, strikes: tuple[GapStrike, ...]) -> int:
        return strikes.index(_best_by_leg(strikes)[-1])

    def _count(self, bout: BotBoutView) -> tuple[Score | None, bool]:
        """There is no score until every leg has a bot."""
        return super()._count(bout) if self.leg is self.level.legs[-1] else (None, False)

    def _entry(self, bout: BotBoutView) -> Entry:
        return Entry(" ".join(name_of(strike.bot) for strike in _best_by_leg(bout.strikes)))

    def _is_over(self, bout: BotBoutView) -> bool:
        if not self.level.scores_a_share:
            return super()._is_over(bout)
        is_last = self.leg_index == len(self.level.legs) - 1
        return is_last and self._ends_leg(self._in_leg(bout.strikes))

    def _reveal(self, bout: BotBoutView) -> Results:
        best, legs = _best_by_leg(bout.strikes), self.level.legs
        walls = tuple(strike for strike in best if not legs[strike.leg].bar)
        bars = tuple(strike for strike in best if legs[strike.leg].bar)
        return Results(Series(walls), Series(bars))


def _best_by_leg(strikes: tuple[GapStrike, ...]) -> list[GapStrike]:
    legs = sorted({strike.leg for strike in strikes})
    groups = ([strike for strike in strikes if strike.leg == leg] for leg in legs)
    return [min(group, key=lambda strike: worst_loss(strike.bot)) for group in groups]
