"""Scenes from the bandit game, the workshop and the arena."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from regretlab.bandit import Etc, Game, Grading, Outcome, Settings, grade
from regretlab.bandit.arena.contest import Contest, Entrant
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.arena.simulation import last, stream_results
from regretlab.bandit.deal import deal_from
from regretlab.bandit.policies import NamedPolicy, parse_policy
from regretlab.bandit.settings import GAME_SIGMA, SEED, why_ungraded
from regretlab.bandit.theory.etc import GAP
from regretlab.bandit.theory.explore_game import ExploreGame
from regretlab.bandit.theory.workshop import EtcAtGap
from regretlab.errors import InputError
from regretlab.labs.scenes.base import BaseScene, Quantities
from regretlab.labs.scope import Expression, Scope
from regretlab.priors import parse_prior

_ORDINALS = list(enumerate(("first", "second", "third", "fourth")))
_MOST_PULLS = 20_000_000  # for each policy: about a third of a second


@dataclass(frozen=True)
class EtcState:
    setting: EtcAtGap
    view: str
    name_best: bool


class EtcScene(BaseScene, frozen=True, kw_only=True, tag="etc"):
    view: Literal["costs", "gaps", "worst", "games"] = "costs"
    N: Expression = "N"
    gap: Expression = "gap"
    T: Expression = "T"
    sigma: Expression = "sigma"
    name_best: bool = False

    QUANTITIES: ClassVar[Quantities] = {
        "regret": lambda state: state.setting.etc.average_regret(state.setting.gap),
        "exploring": lambda state: state.setting.etc.exploring_cost(state.setting.gap),
        "committing": lambda state: state.setting.etc.committing_cost(state.setting.gap),
        "worst_regret": lambda state: state.setting.etc.worst_average_regret,
        "worst_gap": lambda state: state.setting.etc.worst_gap,
        "bound": lambda state: state.setting.etc.uniform_bound,
    }

    def state(self, scope: Scope) -> EtcState:
        etc = Etc(
            explore=self._read("N", scope.whole),
            horizon=self._read("T", scope.whole),
            sigma=self._read("sigma", scope.value),
        )
        gap = self._read("gap", lambda gap: GAP.check(scope.value(gap)))
        return EtcState(EtcAtGap(etc, gap), self.view, self.name_best)


class PickScene(BaseScene, frozen=True, kw_only=True, tag="pick-n"):
    sigma: Expression = "sigma"

    QUANTITIES: ClassVar[Quantities] = {
        "score": lambda game: game.score,
        "slope": lambda game: game.slope,
    }

    @property
    def played(self) -> bool:
        return True

    def state(self, scope: Scope) -> ExploreGame:
        return ExploreGame(self._read("sigma", lambda s: GAME_SIGMA.check(scope.value(s))))


@dataclass(frozen=True)
class ArenaState:
    contest: Contest
    view: str


@lru_cache(maxsize=256)
def outcomes_of(contest: Contest) -> list[Outcome]:
    """In the batches that the screen uses, so that a goal agrees with its table."""
    return last(stream_results(contest, Progress(), gradual=True)).outcomes


def _regret_of(place: int, state: ArenaState) -> float:
    if place >= len(state.contest.entrants):
        raise InputError(f"that quantity needs {place + 1} policies")
    return outcomes_of(state.contest)[place].total_regret


class ArenaScene(BaseScene, frozen=True, kw_only=True, tag="arena"):
    policies: Annotated[tuple[str, ...], Meta(min_length=1, max_length=4)]
    view: Literal["regret", "share", "gaps", "rates"] = "regret"
    means: tuple[Expression, ...] | None = None
    prior: str | None = None
    T: Expression = "T"
    sigma: Expression = "sigma"
    runs: Expression = 2000

    QUANTITIES: ClassVar[Quantities] = {name: partial(_regret_of, i) for i, name in _ORDINALS}

    def state(self, scope: Scope) -> ArenaState:
        entrant = scope.parsed(Entrant.of)
        contest = Contest(
            entrants=self._read("policies", lambda names: tuple(map(entrant, names))),
            means=self._read("means", lambda means: means and tuple(map(scope.value, means))),
            prior=self._read("prior", scope.parsed(parse_prior)) if self.prior else None,
            horizon=self._read("T", scope.whole),
            sigma=self._read("sigma", scope.value),
            runs=self._read("runs", scope.whole),
            seed=1,
        )
        if contest.runs * contest.horizon > _MOST_PULLS or contest.horizon > 10_000:
            raise InputError(f"in a lab, T may be 10,000 and runs × T {_MOST_PULLS:,} at most")
        return ArenaState(contest, self.view)


@dataclass(frozen=True)
class GameState:
    settings: Settings
    deal: int
    moves: str = ""
    player: NamedPolicy | None = None

    @property
    def game(self) -> Game:
        return Game.replaying(self.settings, self.deal, self.moves)

    @property
    def grading(self) -> Grading:
        return grade([self.game.debrief()])[0]

    def played_by(self, policy: NamedPolicy) -> "GameState":
        policy.check(self.settings.horizon, self.settings.sigma)
        arms = deal_from(self.deal, self.settings).played_by(policy, self.settings.sigma)
        return GameState(self.settings, self.deal, "".join(map(str, arms)), policy)


class GameScene(BaseScene, frozen=True, kw_only=True, tag="game"):
    deal: Expression
    T: Expression = 50
    sigma: Expression = 0.5
    rival: str = "etc"
    player: str | None = None
    """A policy that has already played the student's side."""

    QUANTITIES: ClassVar[Quantities] = {
        "mistakes": lambda state: state.grading.you.mistakes,
        "rival_mistakes": lambda state: state.grading.rival.mistakes,
        "luck": lambda state: state.grading.you.luck,
        "regret": lambda state: state.game.debrief().you.total_regret,
        "margin": lambda state: state.game.debrief().margin,
        "worse_pulls": lambda state: state.game.debrief().you.worse_pulls,
    }

    @property
    def played(self) -> bool:
        return not self.player

    def state(self, scope: Scope) -> GameState:
        settings = _settings(
            horizon=self._read("T", scope.whole),
            sigma=self._read("sigma", scope.value),
            rival=self._read("rival", scope.parsed(str)),
        )
        if why := why_ungraded(settings):
            raise InputError(f"T: {why}")
        state = GameState(settings, self._read("deal", lambda seed: SEED.check(scope.whole(seed))))
        played = scope.parsed(lambda name: state.played_by(parse_policy(name)))
        return self._read("player", played) if self.player else state


_settings = lru_cache(maxsize=256)(Settings)  # checking them is slow, and a class has few
BanditScene = EtcScene | PickScene | ArenaScene | GameScene
BanditState = EtcState | ExploreGame | ArenaState | GameState
