"""The opening level: five guesses made by hand, which become the handles of a rule."""

from dataclasses import dataclass, replace
from statistics import NormalDist

from regretlab.duel.estimation_level import EstimationLevel
from regretlab.duel.level import BoutWork, DuelProgress
from regretlab.duel.rule_bout import RuleBout
from regretlab.errors import InputError
from regretlab.randomness import fresh_seed, stable_stream
from regretlab.sliders import Slider

_ORDER = (3, 1, 2, 4, 0)  # the handles, with the averages that fall outside the domain last
GUESSES = len(_ORDER)


@dataclass(frozen=True)
class Hand:
    """Some draws. Their true mean is told only with the player's guess."""

    number: int
    draws: tuple[float, ...]
    average: float
    guess: float | None = None
    truth: float | None = None


class HandBout(RuleBout):
    def __init__(self, level: EstimationLevel, progress: DuelProgress) -> None:
        self.guesses: tuple[float, ...] = ()
        self._seed, (low, high) = fresh_seed(), level.problem.domain
        self.slider = Slider.even("your guess", low, high, (high - low) / 20, (low + high) / 2)
        super().__init__(level, progress)

    @property
    def is_guessing(self) -> bool:
        return len(self.guesses) < GUESSES

    @property
    def is_under_way(self) -> bool:
        return bool(self.guesses) and not self.bout.reveal

    def hand(self, index: int) -> Hand:
        """Its average is a handle's place, and μ is as a uniform one would be, given that."""
        assert self.handles
        problem, stream = self.level.problem, stable_stream(self._seed, index)
        average = self.handles.places[_ORDER[index]]
        noise = problem.sigma * stream.standard_normal(problem.n).clip(-1, 1)
        draws = (average + noise - noise.mean()).round(1)
        draws[-1] = round(problem.n * average - draws[:-1].sum(), 1)
        hand = Hand(index + 1, tuple((draws + 0.0).tolist()), average)
        if index >= len(self.guesses):
            return hand
        likelihood = NormalDist(average, problem.sd)
        low, high = map(likelihood.cdf, problem.domain)
        truth = likelihood.inv_cdf(stream.uniform(low, high))
        return replace(hand, guess=self.guesses[index], truth=round(truth, 1))

    def guess(self, value: float) -> None:
        self._note(value)
        self._save()

    def _note(self, value: float) -> None:
        assert self.handles
        if not self.is_guessing:
            raise InputError(f"All {GUESSES} guesses have been made.")
        guess = self.slider.stops[self.slider.nearest(value)]
        self.handles = replace(self.handles, mirrored=False).put(_ORDER[len(self.guesses)], guess)
        self.guesses += (guess,)

    def _take(self, choice: str) -> None:
        if self.is_guessing:
            raise InputError(f"Make your {GUESSES} guesses first.")
        super()._take(choice)

    def _resume(self, work: BoutWork) -> None:
        for guess in work.guesses:
            self._note(guess)
        super()._resume(work)

    @property
    def _guesses_so_far(self) -> tuple[float, ...]:
        return self.guesses
