"""One game: you and the rival pull in step on the same deal."""

from collections.abc import Iterator
from copy import copy
from datetime import datetime
from functools import cached_property
from typing import Literal, Self

import numpy as np

from regretlab import clock
from regretlab.arrays import Ints
from regretlab.bandit.deal import Deal, deal_from
from regretlab.bandit.debrief import Debrief, Side
from regretlab.bandit.loop import Ledger, play
from regretlab.bandit.perfect.tables import solve_deal, switching_curves
from regretlab.bandit.policies import Perfect
from regretlab.bandit.record import GAME_FORMAT, DealRecord, GameRecord, SettingsRecord
from regretlab.bandit.settings import Settings, check_has_hints, why_ungraded
from regretlab.bandit.view import View
from regretlab.errors import InputError, quoted
from regretlab.randomness import fresh_seed


class Game:
    """Pull arm 1 or 2 until the horizon. `view` shows what you know, `debrief` the truth."""

    def __init__(self, settings: Settings | None = None) -> None:
        settings = settings or Settings()
        seed = fresh_seed() if settings.seed is None else settings.seed
        self._settings = settings
        self._started = clock.now().replace(microsecond=0)
        self._deal = deal_from(seed, settings)
        self._event, self._aided = "", False
        self._arms: list[Literal[1, 2]] = []
        self._rival_arms: list[Literal[1, 2]] = []

    @classmethod
    def for_event(
        cls,
        event: str,
        settings: Settings,
        seed: int | None = None,
        started: datetime | None = None,
    ) -> Self:
        """A deal of a match, or a shared one. Its seed is not the player's choice, so it counts."""
        game = cls(settings)
        game._event, game._started = event, started or game._started
        if seed is not None:
            game._deal = deal_from(seed, settings)
        return game

    @classmethod
    def on(cls, deal: Deal, settings: Settings, event: str) -> Self:
        game = cls(settings)
        game._deal, game._event = deal, event
        return game

    @classmethod
    def replaying(cls, settings: Settings, seed: int, moves: str) -> Self:
        """A set deal after these moves, one digit for each."""
        if moves.strip("12"):
            raise InputError(f"each move is 1 or 2, not {quoted(moves.strip('12')[0])}")
        game = cls.for_event("", settings, seed)
        for move in moves:
            game.pull(int(move))
        return game

    @classmethod
    def branching_from(cls, debrief: Debrief, played: int) -> Self:
        """A practice game on the same deal, as it stood after that many rounds."""
        game = cls(debrief.settings)
        game._deal, game._aided = debrief.deal, True
        game._arms, game._rival_arms = (
            [1 if arm == 1 else 2 for arm in side.arms[:played]]
            for side in (debrief.you, debrief.rival)
        )
        return game

    @property
    def event(self) -> str:
        return self._event

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def started(self) -> datetime:
        return self._started

    @property
    def aided(self) -> bool:
        return self._aided

    @property
    def played(self) -> int:
        return len(self._arms)

    @property
    def moves(self) -> str:
        """Yours, one digit for each round."""
        return "".join(map(str, self._arms))

    @property
    def finished(self) -> bool:
        return self.played == self._settings.horizon

    @property
    def practice(self) -> bool:
        """Whether it does not count: a chosen seed, fixed means or any aid."""
        return self._aided or self._settings.practice

    def pull(self, arm: int) -> float:
        """Play one round, and return its reward."""
        if arm not in (1, 2):
            raise InputError(f"the arm must be 1 or 2, not {arm!r}")
        self._check_unfinished()
        yours: Literal[1, 2] = 1 if arm == 1 else 2
        reward = float(self._deal.tape[yours - 1, self._arms.count(yours)])
        self._rival_arms.append(2 if next(self._rival)[0] else 1)
        self._arms.append(yours)
        return reward

    def commit(self, arm: int) -> None:
        """Pull one arm in every remaining round."""
        self.pull(arm)
        while not self.finished:
            self.pull(arm)

    def view(self) -> View:
        settings, arms = self._settings, tuple(self._arms)
        rewards = self._deal.rewards(arms)
        return View(
            settings.horizon, settings.sigma, settings.policy, arms, rewards, self._deal.opening
        )

    def prepare_rival(self) -> None:
        """Solve now what its first move would otherwise wait for. Safe in another thread."""
        if isinstance(self._settings.policy, Perfect):
            switching_curves(self._settings.horizon, self._settings.sigma)

    def prepare_grading(self) -> None:
        """Solve now what a hint or the debrief would wait for. Safe in another thread."""
        if not why_ungraded(self._settings):
            solve_deal(self._settings.sigma, self._deal.tape, self._deal.opening)

    @property
    def advantage(self) -> float:
        """How much more arm 1 is worth now than arm 2. It follows from the player's own cards."""
        advantages = solve_deal(
            self._settings.sigma, self._deal.tape, self._deal.opening
        ).advantages
        return float(advantages[self._arms.count(1), self._arms.count(2)])

    def make_practice(self) -> None:
        self._aided = True

    def hint(self) -> float:
        """How much more arm 1 is worth now than arm 2. Asking makes the game practice for good."""
        check_has_hints(self._settings)
        self._check_unfinished()
        self.make_practice()
        return self.advantage

    def xray(self) -> Debrief:
        """The truth so far. Looking before the end makes the game practice for good."""
        self._aided |= not self.finished
        deal = self._deal
        you, rival = (
            Side(tuple(arms), deal.rewards(arms), deal.means)
            for arms in (self._arms, self._rival_arms)
        )
        return Debrief(self._settings, self.practice, you, rival, deal, self._event)

    def debrief(self) -> Debrief:
        if not self.finished:
            progress = f"{self.played} of {self._settings.horizon} rounds played"
            raise InputError(f"the game is unfinished ({progress}), so it has no debrief yet")
        return self.xray()

    def to_json(self) -> str:
        """The game as a saved file holds it."""
        record = GameRecord(
            started=self._started,
            settings=SettingsRecord.of(self._settings),
            event=self._event,
            aided=self._aided,
            your_arms=self._arms,
            rival_arms=self._rival_arms,
            deal=self._deal_record,
        )
        return GAME_FORMAT.encode(record)

    @classmethod
    def from_json(cls, data: str | bytes) -> Self:
        """The game in a saved file's contents, ready to review or play on."""
        record = GAME_FORMAT.decode(data)
        game = cls.__new__(cls)
        game._settings = record.settings.restore()
        game._started = record.started
        game._deal = record.deal.restore()
        game._event, game._aided = record.event, record.aided
        game._arms = record.your_arms
        game._rival_arms = record.rival_arms
        return game

    def __getstate__(self) -> dict[str, object]:
        """A copy works the rival's coming moves out afresh, since a generator cannot be copied."""
        return {name: copy(value) for name, value in vars(self).items() if name != "_rival"}

    def _check_unfinished(self) -> None:
        if self.finished:
            raise InputError(f"the game is over: all {self.played} rounds have been played")

    @cached_property
    def _deal_record(self) -> DealRecord:
        """Kept, because the game is saved after every move and the deal never changes."""
        return DealRecord.of(self._deal)

    @cached_property
    def _rival(self) -> Iterator[Ints]:
        """The rival's coming moves, after any that a saved file recorded."""
        ledger = Ledger(horizon=self._settings.horizon, sigma=self._settings.sigma)
        for arm in self._rival_arms:
            chosen = np.array([arm - 1])
            ledger.record(chosen, self._deal.pay(ledger, chosen))
        return play(self._settings.policy, ledger, self._deal.pay, dice=self._deal)
