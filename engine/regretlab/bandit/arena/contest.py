"""What is to be simulated, checked against the limits."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.loop import Dice, Ledger, Policy
from regretlab.bandit.policies import NamedPolicy, parse_policy
from regretlab.bandit.settings import SEED
from regretlab.bandit.theory.etc import ANY_SIGMA
from regretlab.errors import InputError
from regretlab.limits import MEAN, WholeRange
from regretlab.priors import Prior
from regretlab.randomness import fresh_seed

ARMS = WholeRange("the number of arms", 2, 100)
HORIZON = WholeRange("the horizon", 3, 10**6)
RUNS = WholeRange("the number of runs", 1, 10**7)
POLICIES = WholeRange("the number of policies", 1, 20)
JOBS = WholeRange("the number of jobs", 1, 64)


@dataclass(frozen=True)
class Entrant:
    name: str
    """It is spelled as it was given."""
    policy: Policy | type
    """A class is made afresh for each batch of runs, so it may keep state."""
    guard: Callable[[], AbstractContextManager[object]] = nullcontext
    """It surrounds each call of someone's own code."""

    @classmethod
    def of(cls, given: str | Policy | type) -> "Entrant":
        if isinstance(given, str):
            return cls(given, parse_policy(given))
        if not callable(given):
            raise InputError(f"a policy is a name, or a function of (ledger, dice); not {given!r}")
        return cls(getattr(given, "__name__", type(given).__name__), given)

    @property
    def is_shared(self) -> bool:
        """Whether every batch calls one object, which may keep state where it cannot be seen."""
        return not isinstance(self.policy, NamedPolicy | type)

    def player(self) -> Policy:
        """Make the policy that plays one batch."""
        if isinstance(self.policy, NamedPolicy):
            return self.policy
        with self.guard():
            policy = self.policy() if isinstance(self.policy, type) else self.policy
        return partial(self._checked_choice, policy)

    def _checked_choice(self, policy: Policy, ledger: Ledger, dice: Dice) -> Ints:
        """Someone's own policy may name one arm for all runs, and may be wrong."""
        with self.guard():
            chosen = np.asarray(policy(_read_only(ledger), dice))
            if chosen.dtype.kind not in "iub" or chosen.shape not in ((), (ledger.runs,)):
                given = f"not {chosen.dtype} values of shape {chosen.shape}"
                raise InputError(f"a policy must return one whole number for each run, {given}")
            if chosen.min() < 0 or chosen.max() >= ledger.arms:
                raise InputError(f"a policy must choose rows from 0 to {ledger.arms - 1}")
        return np.broadcast_to(chosen, ledger.runs).astype(np.intp)

    def check(self, horizon: int, sigma: float, arms: int) -> None:
        if isinstance(self.policy, NamedPolicy):
            self.policy.check(horizon, sigma, arms)


def entrants(policies: Iterable[str | Policy | type]) -> tuple[Entrant, ...]:
    return tuple(map(Entrant.of, policies))


@dataclass(frozen=True)
class Contest:
    entrants: tuple[Entrant, ...]
    horizon: int
    runs: int
    sigma: float = 1
    means: Sequence[float] | None = None
    prior: Prior | None = None
    arms: int = 2
    """With fixed means, their number."""
    seed: int = field(default_factory=fresh_seed)

    def __post_init__(self) -> None:
        if (self.means is None) == (self.prior is None):
            raise InputError("give either fixed means or a prior to draw them from, and not both")
        store = super().__setattr__
        if self.means is not None:
            store("means", tuple(MEAN.check(mean) for mean in self.means))
        store("arms", ARMS.check(self.arms if self.means is None else len(self.means)))
        store("horizon", HORIZON.check(self.horizon))
        store("runs", RUNS.check(self.runs))
        store("sigma", ANY_SIGMA.check(self.sigma))
        store("seed", SEED.check(self.seed))
        POLICIES.check(len(self.entrants))
        for entrant in self.entrants:
            entrant.check(self.horizon, self.sigma, self.arms)

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants]

    def seeded(self, seed: int | None) -> "Contest":
        """With None, it gets a fresh seed."""
        return replace(self, seed=fresh_seed() if seed is None else seed)

    def draw_means(self, stream: np.random.Generator, runs: int) -> Floats:
        """The means are shaped (arms, runs)."""
        if self.prior is not None:
            return self.prior.draw(stream, (self.arms, runs))
        return np.array(self.means)[:, None].repeat(runs, axis=1)


def _read_only(ledger: Ledger) -> Ledger:
    """A slip such as `pulls[pulls == 0] = 1` would otherwise falsify the result."""
    lent = copy(ledger)
    lent.pulls, lent.totals = ledger.pulls.view(), ledger.totals.view()
    lent.pulls.flags.writeable = lent.totals.flags.writeable = False
    return lent


def parse_means(text: str) -> tuple[float, ...]:
    parts = text.split(",")
    ARMS.check(len(parts))
    return tuple(map(MEAN.parse, parts))
