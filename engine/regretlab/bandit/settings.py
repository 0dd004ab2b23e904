"""What a player may choose before a game, and the limits on it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from regretlab.bandit.perfect.induction import MOST_ROUNDS
from regretlab.bandit.policies import ExploreThenCommit, NamedPolicy, parse_policy
from regretlab.bandit.theory.etc import Etc
from regretlab.errors import InputError
from regretlab.limits import RealRange, WholeRange

GAME_HORIZON = WholeRange("the number of rounds", 3, 1000)
GAME_SIGMA = RealRange("σ", 0.05, 10)
SEED = WholeRange("the seed", 0, 10**15)
GAME_MEAN = RealRange("a mean", 0, 1)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The terms of a game. Choosing its `seed` or its `means` makes it practice."""

    horizon: int = 50
    sigma: float = 0.5
    rival: str = "etc"
    seed: int | None = None
    means: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        # Stored as plain Python values, whatever numpy types or sequences were passed.
        store = super().__setattr__
        store("horizon", GAME_HORIZON.check(self.horizon))
        store("sigma", GAME_SIGMA.check(self.sigma))
        if self.seed is not None:
            store("seed", SEED.check(self.seed))
        if self.means is not None:
            if len(self.means) != 2:
                raise InputError(f"a game needs two means, not {len(self.means)}")
            store("means", tuple(GAME_MEAN.check(mean) for mean in self.means))
        policy = parse_policy(self.rival)
        policy.check(self.horizon, self.sigma)
        store("rival", str(policy))

    @property
    def practice(self) -> bool:
        return self.seed is not None or self.means is not None

    @property
    def policy(self) -> NamedPolicy:
        """The rival, whose name is what scripts and files give."""
        return _policy_named(self.rival)


_policy_named = lru_cache(maxsize=64)(parse_policy)


def etc_for(settings: Settings) -> Etc:
    """The rival if it is ETC, and otherwise ETC at N*."""
    policy, horizon, sigma = settings.policy, settings.horizon, settings.sigma
    etc = policy if isinstance(policy, ExploreThenCommit) else ExploreThenCommit()
    return Etc(explore=etc.explores(horizon, sigma), horizon=horizon, sigma=sigma)


class Ungraded(StrEnum):
    """Why a game has no grades. Its value is the message of an error that refuses to give any."""

    TOO_LONG = f"games of more than {MOST_ROUNDS} rounds are not graded"
    FIXED_MEANS = "games with fixed means are not graded"


def why_ungraded(settings: Settings) -> Ungraded | None:
    if settings.horizon > MOST_ROUNDS:
        return Ungraded.TOO_LONG
    return Ungraded.FIXED_MEANS if settings.means else None


def check_has_hints(settings: Settings) -> None:
    if why := why_ungraded(settings):
        raise InputError(f"{why}, and have no hints")
