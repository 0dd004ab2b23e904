"""A lab's game of choosing N at ever longer horizons, against an adversary who chooses the gap."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from regretlab.bandit.theory.etc import Etc, best_explore
from regretlab.bandit.theory.rates import fitted_slope
from regretlab.bandit.theory.workshop import explore_slider
from regretlab.sliders import Slider

HORIZONS = (100, 1000, 10_000, 100_000, 1_000_000)
SLOPE = Slider.even("slope", -1, 0, 0.01, -0.7)


@dataclass(frozen=True)
class Pick:
    """Your N at one horizon, which the adversary answers with the worst gap."""

    yours: Etc

    @cached_property
    def minimax(self) -> Etc:
        best = best_explore(horizon=self.yours.horizon, sigma=self.yours.sigma)
        return replace(self.yours, explore=best.minimax)

    @property
    def score(self) -> float:
        return self.minimax.worst_average_regret / self.yours.worst_average_regret


@dataclass(frozen=True)
class ExploreGame:
    sigma: float
    picks: tuple[Pick, ...] = ()

    @property
    def all_picked(self) -> bool:
        return len(self.picks) == len(HORIZONS)

    @property
    def horizon(self) -> int:
        """The next pick is for this many rounds."""
        return HORIZONS[len(self.picks)]

    @property
    def slider(self) -> Slider:
        """It starts at your last pick, and can reach the minimax N."""
        best = best_explore(horizon=self.horizon, sigma=self.sigma).minimax
        start = self.picks[-1].yours.explore if self.picks else 25
        return explore_slider(self.horizon, start, best)

    def picking(self, explore: int) -> "ExploreGame":
        pick = Pick(Etc(explore=explore, horizon=self.horizon, sigma=self.sigma))
        return replace(self, picks=(*self.picks, pick))

    @property
    def score(self) -> float:
        return sum(pick.score for pick in self.picks) / len(self.picks)

    @property
    def slope(self) -> float:
        return _slope_of([pick.yours for pick in self.picks])

    @property
    def minimax_slope(self) -> float:
        return _slope_of([pick.minimax for pick in self.picks])


class Phase(Enum):
    PICKING = auto()
    ANSWERED = auto()
    GUESSING = auto()
    FITTED = auto()


@dataclass(frozen=True)
class ExploreView:
    game: ExploreGame
    phase: Phase = Phase.PICKING
    guess: float = SLOPE.start


class ExploreSession:
    """Five picks, each answered by the adversary, and then a guess at the slope."""

    def __init__(self, sigma: float) -> None:
        self._now = ExploreView(ExploreGame(sigma))

    def view(self) -> ExploreView:
        return self._now

    def go_on(self, value: float = 0) -> None:
        """`value` is the N or the slope, if one is being asked for."""
        game, phase = self._now.game, self._now.phase
        if phase is Phase.PICKING:
            self._now = ExploreView(game.picking(int(value)), Phase.ANSWERED)
        elif phase is Phase.ANSWERED:
            self._now = ExploreView(game, Phase.GUESSING if game.all_picked else Phase.PICKING)
        elif phase is Phase.GUESSING:
            self._now = ExploreView(game, Phase.FITTED, value)


def _slope_of(rules: list[Etc]) -> float:
    return fitted_slope([etc.horizon for etc in rules], [etc.worst_average_regret for etc in rules])
