"""A bout: six turns in which the player commits to a rule and the adversary strikes."""

from collections import Counter
from dataclasses import dataclass, replace

from regretlab.duel import families
from regretlab.duel.families import DRAW, Handles
from regretlab.duel.level import DuelProgress, Entry, Level, Medal, Score
from regretlab.duel.level_session import LevelSession
from regretlab.duel.strike import Board, Strike, strike_at
from regretlab.errors import InputError
from regretlab.estimation import estimators
from regretlab.estimation.bounds import Gauge, best_floor
from regretlab.estimation.curves import BayesReply, RiskCurve, risk_curve
from regretlab.estimation.estimators import Estimator, rule_for
from regretlab.estimation.worst_case import MaxRisk
from regretlab.priors import Prior
from regretlab.randomness import fresh_seed
from regretlab.sliders import Family, Selection

TURNS = 6
_MOST_PAIRS = 4
_LOW_CEILING = 1.02  # times the minimax risk


@dataclass(frozen=True)
class Reveal:
    yours: RiskCurve
    """The curve of the rule that took the lowest strike."""
    minimax: RiskCurve
    strike: Strike


@dataclass(frozen=True)
class BoutView:
    strikes: tuple[Strike, ...]
    lowest: int | None
    """Which of them counts."""
    score: Score | None
    improved: bool
    """Whether this bout has bettered the player's best."""
    reveal: Reveal | None
    """No risk curve is given until the bout is over."""


class BoutSession(LevelSession):
    """Each strike is saved if it is the best yet, so leaving early loses no medal."""

    def __init__(self, level: Level, progress: DuelProgress) -> None:
        super().__init__(level, progress)
        count = level.handles
        self.handles = Handles.on_the_diagonal(level.problem, count) if count else None
        own, draw = level.families, [DRAW] if count else []
        self.families = (*own, *draw) if len(own) == 1 else (*draw, *own)
        self.again()

    def again(self) -> None:
        """The controls stay where they are."""
        self._turns: list[tuple[Selection[Estimator], RiskCurve]] = []
        self.bout = BoutView((), None, None, improved=False, reveal=None)

    def move_handle(self, index: int, steps: int) -> None:
        self.handles = self.handles and self.handles.moved(index, steps)

    def put_handle(self, index: int, height: float) -> None:
        self.handles = self.handles and self.handles.put(index, height)

    def toggle_mirror(self) -> None:
        self.handles = self.handles and self.handles.toggled()

    def board(self, rule: Selection[Estimator]) -> Board:
        """It changes nothing, and is safe in another thread."""
        last = self.bout.strikes[-1].volley if self.bout.strikes else None
        board = Board.of(rule_for(rule.made, self.level.problem), self.level.problem, last)
        return replace(board, was=last.exact[2]) if last and not self.is_unchanged(rule) else board

    def is_unchanged(self, rule: Selection[Estimator]) -> bool:
        return bool(self._turns) and self._turns[-1][0] == rule

    def lock_in(self, rule: Selection[Estimator]) -> None:
        """A rule that is refused, or that has just been struck, costs no turn."""
        level, before = self.level, self.bout
        if before.reveal or self.is_unchanged(rule):
            raise InputError("The bout is over." if before.reveal else "Change your rule first.")
        curve = risk_curve(rule.made, level.problem, level.window, with_worst=True)
        strikes = (*before.strikes, strike_at(curve, len(self._turns), fresh_seed()))
        score, improved = self._count(rule, curve.worst)
        self._turns.append((rule, curve))
        # A maximum that is only known to be at least so much comes after all that are proved.
        ranks = [(not strike.worst.is_ceiling, strike.worst.value) for strike in strikes]
        lowest = ranks.index(min(ranks))
        score = before.score if before.score and lowest == before.lowest else score
        reveal = None
        if len(strikes) == TURNS or self._is_won(score):
            best = risk_curve(estimators.minimax.of(), level.problem, level.window)
            reveal = Reveal(self._turns[lowest][1], best, strikes[lowest])
        self.bout = BoutView(strikes, lowest, score, improved or before.improved, reveal)

    def _count(self, rule: Selection[Estimator], worst: MaxRisk) -> tuple[Score, bool]:
        self._enter(Entry(rule.stored))
        assert self._now.latest
        return self._now.latest, self._now.improved

    def _is_won(self, score: Score) -> bool:
        return score.medal is Medal.GOLD


class LastBoutSession(BoutSession):
    """The bout sets a ceiling, and its strikes become a prior. Only the two together are scored."""

    def _count(self, rule: Selection[Estimator], worst: MaxRisk) -> tuple[Score, bool]:
        return Score(worst.value, Medal.NONE), False

    def _is_won(self, score: Score) -> bool:
        return (score.value or 0) <= self.low_enough

    @property
    def low_enough(self) -> float:
        """A ceiling that ends the bout early."""
        return _LOW_CEILING * best_floor(self.level.problem)

    @property
    def gold_is_in_reach(self) -> bool:
        ceiling = self.bout.score.value if self.bout.score else None
        return bool(ceiling and best_floor(self.level.problem) / ceiling >= self.level.bars[-1])

    def prior_from_strikes(self) -> Family[Prior]:
        """Each place struck, with its mirror image, weighted by how often it was struck."""
        low, high = self.level.problem.domain
        step = (high - low) / 50
        means = (strike.volley.mean for strike in self.bout.strikes)
        inward = (round(min(mean - low, high - mean) / step) for mean in means)
        counts = dict(Counter(inward).most_common(_MOST_PAIRS))
        for spare in (25, 0):  # so that there is always a second pair to bring in
            if len(counts) < 2:
                counts.setdefault(spare, 0)
        pairs = ((low + steps * step, 15 * count) for steps, count in sorted(counts.items()))
        return families.mirrored_atoms(low, high, step, *pairs)

    def gauge(self, reply: BayesReply) -> Gauge:
        """A prior's floor, under the ceiling that the bout has set."""
        reveal = self.bout.reveal
        return replace(reply.gauge, ceiling=reveal.strike.worst if reveal else None)

    def prove(self, prior: Selection[Prior]) -> None:
        if self.bout.reveal and self.bout.lowest is not None:
            self._enter(Entry(self._turns[self.bout.lowest][0].stored, prior=str(prior.made)))
