"""A match: a few short deals against one rival, won on total winnings."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from regretlab.bandit.game import Game
from regretlab.bandit.occasion import MATCH
from regretlab.bandit.settings import Settings
from regretlab.errors import InputError
from regretlab.limits import WholeRange
from regretlab.randomness import fresh_seed, stable_stream

DEALS = WholeRange("the number of deals", 1, 9)
DEFAULT_DEALS, DEFAULT_SETTINGS = 3, Settings(horizon=20)
# By their mistakes in short games, the most first.
_RIVALS = ("random", "moss", "etc", "thompson", "epsilon:0.1", "ucb", "greedy", "perfect")
_DEAL_SEEDS = 200  # a purpose for the seed's streams that no deal uses


@dataclass(frozen=True)
class Match:
    seed: int
    settings: Settings = DEFAULT_SETTINGS
    """Every deal has these. A seed here was the player's choice, and makes them all practice."""
    deals: int = DEFAULT_DEALS

    def game(self, index: int, started: datetime | None = None) -> Game:
        seed = int(stable_stream(self.seed, _DEAL_SEEDS, index).randint(10**9))
        settings = (
            self.settings if self.settings.seed is None else replace(self.settings, seed=seed)
        )
        return Game.for_event(MATCH, settings, seed, started)

    def rematch(self) -> "Match":
        """On the same terms, with new deals."""
        return Match(fresh_seed(), replace(self.settings, seed=None), self.deals)

    def against_a_harder_rival(self) -> "Match | None":
        """The next in strength, if there is one that can play on these terms."""
        names, own = [rival.partition(":")[0] for rival in _RIVALS], self.settings.policy.NAME
        for harder in _RIVALS[names.index(own) + 1 :] if own in names else ():
            with suppress(InputError):
                settings = replace(self.settings, rival=harder, seed=None)
                return Match(fresh_seed(), settings, self.deals)
        return None
