"""Short matches against ever harder rivals, won on fewer mistakes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from regretlab.bandit.game import Game
from regretlab.bandit.past.results import Result
from regretlab.bandit.settings import Settings


@dataclass(frozen=True)
class Rung:
    settings: Settings
    games: int
    margin: float = 0
    """By how much your mistakes over the match may exceed the rival's."""
    ladder: str = "rung"

    @property
    def event(self) -> str:
        """Stored games are judged by the rung of their event, so new terms need a new `ladder`."""
        return f"{self.ladder}-{self.settings.policy.NAME}"

    def new_game(self) -> Game:
        return Game.for_event(self.event, self.settings)

    def attempts(self, counted: Iterable[Result]) -> list["Attempt"]:
        """Its games in order, cut into matches. The last may be unfinished."""
        played = [result for result in counted if result.event == self.event]
        starts = range(0, len(played), self.games)
        return [Attempt(self, tuple(played[start : start + self.games])) for start in starts]


@dataclass(frozen=True)
class Attempt:
    rung: Rung
    results: tuple[Result, ...] = ()

    @property
    def finished(self) -> bool:
        return len(self.results) == self.rung.games

    @property
    def mistakes(self) -> float:
        return sum(result.mistakes for result in self.results)

    @property
    def target(self) -> float:
        return sum(result.rival_mistakes for result in self.results) + self.rung.margin

    @property
    def won(self) -> bool:
        return self.finished and self.mistakes < self.target

    @property
    def next_rung(self) -> Rung | None:
        """The rung to play after this attempt, or None once the top one is won."""
        place = place_of(self.rung) + 1 if self.won else place_of(self.rung)
        return RUNGS[place] if place < len(RUNGS) else None

    def has_deal(self, seed: int) -> bool:
        return any(result.seed == seed for result in self.results)


def _rung(rival: str, games: int, horizon: int, margin: float = 0) -> Rung:
    return Rung(Settings(rival=rival, horizon=horizon), games, margin)


# Easiest first. Holding one key is flawless in some deals, so a rung needs several to tell.
RUNGS = (
    _rung("random", 1, 15),
    _rung("moss", 3, 15),
    _rung("etc", 4, 20),
    _rung("thompson", 4, 20),
    _rung("epsilon:0.1", 4, 15),
    _rung("ucb", 4, 20),
    _rung("greedy", 4, 20),
    _rung("perfect", 4, 25, margin=0.35),
)
# They are no longer offered, but a rival that was beaten on these terms stays beaten.
RETIRED = tuple(
    Rung(Settings(rival=rival, horizon=horizon, sigma=sigma), games, margin, "ladder")
    for rival, games, horizon, sigma, margin in (
        ("random", 1, 30, 0.5, 0),
        ("etc", 3, 30, 0.5, 0),
        ("moss", 3, 50, 0.5, 0),
        ("epsilon:0.1", 3, 50, 1, 0),
        ("greedy", 3, 100, 0.5, 0),
        ("thompson", 3, 100, 1, 0),
        ("ucb", 5, 100, 1, 0),
        ("perfect", 3, 100, 1, 1),
    )
)
EVENTS = {rung.event: rung for rung in (*RUNGS, *RETIRED)}
rung_of = EVENTS.get


def place_of(rung: Rung) -> int:
    """Where its rival stands on today's ladder."""
    return [offered.settings.rival for offered in RUNGS].index(rung.settings.rival)


@dataclass(frozen=True)
class Ladder:
    counted: Sequence[Result]

    @property
    def won(self) -> list[bool]:
        beaten = {
            place_of(rung)
            for rung in EVENTS.values()
            if any(attempt.won for attempt in rung.attempts(self.counted))
        }
        return [place in beaten for place in range(len(RUNGS))]

    def latest(self, rung: Rung) -> Attempt | None:
        return next(reversed(rung.attempts(self.counted)), None)

    def holding(self, rung: Rung, seed: int) -> Attempt:
        """The attempt that has this deal, or else the one that the rung's next deal will join."""
        attempts = rung.attempts(self.counted)
        with_it = (attempt for attempt in attempts if attempt.has_deal(seed))
        under_way = (attempt for attempt in attempts if not attempt.finished)
        return next(with_it, None) or next(under_way, Attempt(rung))
