"""A level about guessing a mean, and how an entry for it is scored."""

from dataclasses import dataclass
from enum import Enum, auto

from regretlab.duel.adversary import Attack
from regretlab.duel.level import Entry, Level, Medal, Score
from regretlab.errors import InputError, quoted
from regretlab.estimation.bounds import Gauge
from regretlab.estimation.by_name import max_risk, risk
from regretlab.estimation.curves import Window, bayes_reply
from regretlab.estimation.problem import Problem
from regretlab.priors import parse_prior
from regretlab.specs import name_of


class Seat(Enum):
    BY_HAND = auto()
    STATISTICIAN = auto()
    ADVERSARY = auto()
    PRIOR = auto()
    BOTH = auto()


@dataclass(frozen=True, kw_only=True)
class EstimationLevel(Level):
    seat: Seat
    problem: Problem
    friendly_mean: float | None = None
    """Where the rule is scored, if there is no adversary."""
    window: Window | None = None
    handles: int = 0
    """The number of handles by which a rule may be drawn."""

    @property
    def scores_a_share(self) -> bool:
        return self.seat not in (Seat.BY_HAND, Seat.STATISTICIAN)

    def score(self, entry: Entry) -> Score:
        if self.seat is Seat.ADVERSARY:
            return self.scored(Attack(entry.seed, entry.tries).score)
        kinds = {name_of(family.stored_as) for family in self.families}
        kinds |= {"drawn"} if self.handles else set()
        if name_of(entry.choice) not in kinds:
            raise InputError(f"the level {self.id} does not offer {quoted(entry.choice)}")
        if self.seat is Seat.PRIOR:
            return self.scored(bayes_reply(parse_prior(entry.choice), self.problem).gauge.share)
        if self.seat is Seat.BOTH:
            floor = bayes_reply(parse_prior(entry.prior), self.problem).gauge.floor
            ceiling = max_risk(entry.choice, self.problem)
            return self.scored(Gauge(self.problem, floor, ceiling).share)
        if self.friendly_mean is not None:
            return self.scored(float(risk(entry.choice, self.problem, self.friendly_mean).risk))
        worst = max_risk(entry.choice, self.problem)
        unproved = Score(worst.value, Medal.NONE, at_least=True)
        return self.scored(worst.value) if worst.is_ceiling else unproved
