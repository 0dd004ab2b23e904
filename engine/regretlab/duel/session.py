"""A level in play, in the seats that are not bouts; and opening any level."""

from dataclasses import dataclass
from enum import Enum, auto

from regretlab.duel.adversary import TRIES, Attack, second_move
from regretlab.duel.bot import BotLevel
from regretlab.duel.bot_bout import BotBout
from regretlab.duel.by_hand import HandBout
from regretlab.duel.chips import ChipsBout, ChipsLevel
from regretlab.duel.estimation_level import EstimationLevel, Seat
from regretlab.duel.level import DuelProgress, Entry, Level
from regretlab.duel.level_session import LevelSession
from regretlab.duel.rule_bout import LastBout, RuleBout
from regretlab.duel.strike import Showdown, show_down
from regretlab.estimation.curves import Graph, RiskCurve
from regretlab.estimation.estimators import Estimator
from regretlab.priors import Prior
from regretlab.randomness import fresh_seed
from regretlab.sliders import Selection


class RuleSession(LevelSession[EstimationLevel]):
    """Against a μ that is known, with the risk curve in view."""

    def lock_in(self, rule: Selection[Estimator]) -> Showdown:
        level = self.level
        showdown = show_down(rule.made, level.problem, level.window, at=level.friendly_mean)
        self._enter(Entry(rule.stored))
        return showdown


class PriorSession(LevelSession[EstimationLevel]):
    def lock_in(self, prior: Selection[Prior]) -> None:
        self._enter(Entry(prior.stored))


class Phase(Enum):
    AIMING = auto()
    REVEALED = auto()
    MOVING_FIRST = auto()
    OUTGUESSED = auto()


@dataclass(frozen=True)
class TargetView:
    """The rule under attack. Its curve and its weakness stay hidden while there are tries left."""

    phase: Phase
    number: int = 0
    name: str = ""
    """The rule has no name or number when the player moves first."""
    graph: Graph | None = None
    tried: tuple[tuple[float, float], ...] = ()
    curve: RiskCurve | None = None
    share: float = 0
    weakness: str = ""


class AdversarySession(LevelSession[EstimationLevel]):
    """Three rules in turn, and then one move made before the computer chooses its rule."""

    def __init__(self, level: EstimationLevel, progress: DuelProgress) -> None:
        super().__init__(level, progress)
        self.again()

    def again(self) -> None:
        self._forget_latest()
        self.attack, self._index, self.phase = Attack(fresh_seed()), 0, Phase.AIMING

    def go_on(self, aim: float) -> None:
        """Try this μ, if one is being asked for."""
        if self.phase is Phase.AIMING:
            self.attack = attack = self.attack.trying(aim)
            self.phase = Phase.AIMING if len(attack.tries) % TRIES else Phase.REVEALED
            if attack.finished:
                self._enter(Entry(seed=attack.seed, tries=attack.tries))
        elif self.phase is Phase.REVEALED:
            self._index += 1
            self.phase = Phase.MOVING_FIRST if self.attack.finished else Phase.AIMING
        else:
            self.phase = Phase.OUTGUESSED

    def target(self, aim: float) -> TargetView:
        if self.phase is Phase.MOVING_FIRST:
            return TargetView(self.phase)
        if self.phase is Phase.OUTGUESSED:
            reply = second_move(aim)
            return TargetView(self.phase, graph=reply.graph, tried=((aim, 0),), curve=reply)
        index, target = self._index, self.attack.targets[self._index]
        known = self.phase, index + 1, target.name, target.curve.graph, self.attack.tried(index)
        if self.phase is Phase.AIMING:
            return TargetView(*known)
        return TargetView(*known, target.curve, self.attack.share(index), target.weakness)


_EstimationSession = RuleSession | PriorSession | AdversarySession | RuleBout
SeatSession = _EstimationSession | ChipsBout | BotBout


def open_level(level: Level, progress: DuelProgress) -> SeatSession:
    if isinstance(level, BotLevel):
        return BotBout(level, progress)
    if isinstance(level, ChipsLevel):
        return ChipsBout(level, progress)
    assert isinstance(level, EstimationLevel)
    seats: dict[Seat, type[_EstimationSession]] = {
        Seat.BY_HAND: HandBout,
        Seat.STATISTICIAN: RuleBout if level.friendly_mean is None else RuleSession,
        Seat.BOTH: LastBout,
        Seat.PRIOR: PriorSession,
        Seat.ADVERSARY: AdversarySession,
    }
    return seats[level.seat](level, progress)
