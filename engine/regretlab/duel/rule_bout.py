"""The bouts in which the player commits to a rule, and the adversary strikes at its worst μ."""

from collections import Counter
from dataclasses import dataclass, replace

from regretlab.duel import families
from regretlab.duel.bout import TURNS, BoutSession, BoutView
from regretlab.duel.estimation_level import EstimationLevel
from regretlab.duel.families import DRAW, Handles
from regretlab.duel.level import DuelProgress, Entry, Medal, Score
from regretlab.duel.strike import Board, Strike, strike_at
from regretlab.estimation import estimators
from regretlab.estimation.bounds import Gauge, best_floor
from regretlab.estimation.curves import BayesReply, RiskCurve, risk_curve
from regretlab.estimation.estimators import Estimator, parse_estimator, rule_for
from regretlab.priors import Prior
from regretlab.randomness import fresh_seed
from regretlab.sliders import Family, Selection

_MOST_PAIRS = 4
_LOW_CEILING = 1.02  # times the minimax risk


@dataclass(frozen=True)
class Reveal:
    yours: RiskCurve
    """The curve of the rule that took the lowest strike."""
    minimax: RiskCurve
    strike: Strike


RuleBoutView = BoutView[Strike, Reveal]


class RuleBout(BoutSession[EstimationLevel, Strike, Reveal]):
    CHOSEN = "rule"

    def __init__(self, level: EstimationLevel, progress: DuelProgress) -> None:
        count = level.handles
        self.handles = Handles.on_the_diagonal(level.problem, count) if count else None
        own, draw = level.families, [DRAW] if count else []
        self.families = (*own, *draw) if len(own) == 1 else (*draw, *own)
        super().__init__(level, progress)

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
        changed = not self.is_unchanged(rule.stored)
        return replace(board, was=last.exact[2]) if last and changed else board

    def lock_in(self, rule: Selection[Estimator]) -> None:
        self.face(rule.stored)

    def _restore(self, choice: str) -> None:
        if self.handles and (drawn := self.handles.restored(choice)):
            self.handles, self.start = drawn, DRAW.at()
        else:
            self.start = self.level.selection_of(choice)

    def _strike(self, choice: str) -> Strike:
        level = self.level
        curve = risk_curve(parse_estimator(choice), level.problem, level.window, with_worst=True)
        return strike_at(curve, len(self._choices), fresh_seed())

    def _best_of(self, strikes: tuple[Strike, ...]) -> int:
        # A maximum that is only known to be at least so much comes after all that are proved.
        ranks = [(not strike.worst.is_ceiling, strike.worst.value) for strike in strikes]
        return ranks.index(min(ranks))

    def _reveal(self, bout: RuleBoutView) -> Reveal:
        level, best = self.level, bout.best or 0
        rules = parse_estimator(self._choices[best]), estimators.minimax.of()
        yours, minimax = (risk_curve(rule, level.problem, level.window) for rule in rules)
        return Reveal(yours, minimax, bout.strikes[best])


class LastBout(RuleBout):
    """The bout sets a ceiling, and its strikes become a prior. Only the two together are scored."""

    _is_proved = False

    @property
    def is_under_way(self) -> bool:
        return bool(self._choices) and not self._is_proved

    def again(self) -> None:
        self._is_proved = False
        super().again()

    def _count(self, bout: RuleBoutView) -> tuple[Score, bool]:
        return Score(bout.strikes[bout.best or 0].worst.value, Medal.NONE), False

    def _is_over(self, bout: RuleBoutView) -> bool:
        lowest = bout.strikes[bout.best or 0].worst.value
        return len(bout.strikes) == TURNS or lowest <= self.low_enough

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
        """Short of gold, the bout is kept, so that the floor can be raised another day."""
        if self.bout.reveal:
            self._enter(Entry(self._entry(self.bout).choice, prior=str(prior.made)))
            self._is_proved = bool(self._now.latest and self._now.latest.medal is Medal.GOLD)
            self._save()
