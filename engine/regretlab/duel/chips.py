"""Seats swapped: the player puts chips on values of μ, and the computer answers with a rule."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regretlab.arrays import Floats
from regretlab.duel.bout import BoutSession, BoutView
from regretlab.duel.estimation_level import EstimationLevel
from regretlab.duel.level import DuelProgress, Entry, Level, Score
from regretlab.errors import InputError, quoted
from regretlab.estimation.curves import BayesReply, RiskCurve, bayes_reply, risk_curve
from regretlab.estimation.estimators import parse_estimator
from regretlab.estimation.problem import Problem
from regretlab.estimation.rules import Median
from regretlab.priors import Points
from regretlab.randomness import fresh_seed, stable_stream

CHIPS = 10
PLACES = tuple(tenths / 10 for tenths in range(11))
GAMES = 4


@dataclass(frozen=True)
class Stacks:
    counts: tuple[int, ...] = (0,) * len(PLACES)

    @classmethod
    def at(cls, places: list[float]) -> "Stacks":
        """One chip at each of these, of which there must be ten."""
        counts = tuple(sum(abs(x - place) < 1e-9 for x in places) for place in PLACES)
        if sum(counts) < len(places):
            raise InputError("a chip goes on one of 0, 0.1, 0.2, … 1")
        if len(places) != CHIPS:
            raise InputError(f"place all {CHIPS} chips, not {len(places)}")
        return cls(counts)

    @classmethod
    def read(cls, choice: str) -> "Stacks":
        """Only what `stored` writes is taken."""
        with suppress(ValueError):
            parts = (part.split("@") for part in choice.removeprefix("points:").split(","))
            counts = {float(place): int(count) for place, count in parts}
            stacks = cls(tuple(max(counts.get(place, 0), 0) for place in PLACES))
            if stacks.stored == choice and not stacks.in_hand:
                return stacks
        raise InputError(f"{quoted(choice)} is not {CHIPS} chips")

    @property
    def in_hand(self) -> int:
        return CHIPS - sum(self.counts)

    @property
    def stored(self) -> str:
        placed = zip(PLACES, self.counts, strict=True)
        return "points:" + ",".join(f"{place:g}@{count}" for place, count in placed if count)

    @property
    def prior(self) -> Points:
        return Points.of(np.array(PLACES), np.array(self.counts, float))


@dataclass(frozen=True, kw_only=True)
class ChipsLevel(Level):
    ruled_in: EstimationLevel
    """The level in which the player made a rule for the same problem."""

    @property
    def problem(self) -> Problem:
        return self.ruled_in.problem

    def score(self, entry: Entry) -> Score:
        return self.scored(bayes_reply(Stacks.read(entry.choice).prior, self.problem).bayes_risk)


@dataclass(frozen=True, eq=False)
class Answer:
    """The computer's best rule against some chips."""

    stacks: Stacks
    bayes: BayesReply
    seed: int

    @property
    def miss(self) -> float:
        return self.bayes.bayes_risk

    @cached_property
    def games(self) -> tuple[Floats, Floats, Floats]:
        """In a few games: the chip that is picked, the average of the draws, and the guess."""
        stream, reply = stable_stream(self.seed), self.bayes.reply
        means = stream.permutation(np.repeat(PLACES, self.stacks.counts))[:GAMES]
        averages = stream.normal(means, reply.problem.sd)
        assert not isinstance(reply.rule, Median)
        return means, averages, reply.rule(averages)

    @cached_property
    def weakest(self) -> float:
        """The place at which the rule misses by most."""
        return max(PLACES, key=self.bayes.reply.at)


@dataclass(frozen=True)
class Floor:
    answer: Answer
    yours: RiskCurve | None
    """The player's own best rule for this problem, if they have made one."""


class ChipsBout(BoutSession[ChipsLevel, Answer, Floor]):
    CHOSEN = "chips"

    def __init__(self, level: ChipsLevel, progress: DuelProgress) -> None:
        self.stacks = Stacks()
        super().__init__(level, progress)

    def put(self, index: int) -> None:
        if not self.stacks.in_hand:
            raise InputError("All your chips are down. Take one back first.")
        self._add(index, 1)

    def take_back(self, index: int) -> None:
        if self.stacks.counts[index]:
            self._add(index, -1)

    def _add(self, index: int, chips: int) -> None:
        counts = list(self.stacks.counts)
        counts[index] += chips
        self.stacks = Stacks(tuple(counts))

    def lock_in(self, stacks: Stacks) -> None:
        if stacks.in_hand:
            raise InputError(f"Place all {CHIPS} chips first: you still hold {stacks.in_hand}.")
        self.face(stacks.stored)
        self.stacks = stacks

    def _restore(self, choice: str) -> None:
        self.stacks = Stacks.read(choice)

    def _strike(self, choice: str) -> Answer:
        stacks = Stacks.read(choice)
        return Answer(stacks, bayes_reply(stacks.prior, self.level.problem), fresh_seed())

    def _best_of(self, strikes: tuple[Answer, ...]) -> int:
        return strikes.index(max(strikes, key=lambda answer: answer.miss))

    def _reveal(self, bout: BoutView[Answer, Floor]) -> Floor:
        yours = None
        with suppress(InputError):  # the campaign's menu names the file
            if entry := self._progress.best_entry(self.level.ruled_in):
                yours = risk_curve(parse_estimator(entry.choice), self.level.problem, None, True)
        return Floor(bout.strikes[bout.best or 0], yours)
