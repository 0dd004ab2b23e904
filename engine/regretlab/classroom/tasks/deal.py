"""One deal for the whole class as a task."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from regretlab.bandit import Game, Settings
from regretlab.bandit.policies import parse_policy
from regretlab.bandit.session import GameSession
from regretlab.bandit.settings import SEED, why_ungraded
from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.tasks.base import Fetch, Task, TaskEntry, TaskMark, Trace
from regretlab.classroom.work import ClassWork
from regretlab.errors import InputError
from regretlab.labs.scenes.bandit import GameState


class DealEntry(TaskEntry, frozen=True, kw_only=True, tag="deal"):
    seed: int
    rounds: int = 50
    sigma: float = 0.5

    def task(self, fetch: Fetch, number: int) -> Task:
        settings = Settings(horizon=self.rounds, sigma=self.sigma)
        if why := why_ungraded(settings):
            raise InputError(f"rounds: {why}")
        title = f"Deal {number}: {self.rounds} rounds against ETC"
        about = "The same deal for everyone, and one try. Finishing earns the points."
        return DealTask(self.points, str(self.seed), title, about, SEED.check(self.seed), settings)


@dataclass(frozen=True)
class DealTask(Task):
    seed: int
    settings: Settings

    @property
    def in_full(self) -> str:
        return f"{self.title} (seed {self.seed})"

    def game(self, moves: str) -> Game:
        return Game.replaying(self.settings, self.seed, moves[: self.settings.horizon])

    def open(self, work: ClassWork) -> GameSession:
        return _DealSession(self, work)

    def collect(self, work: ClassWork, into: HandIn) -> None:
        into.deals[self.key] = work.moves_in_memory.get(self.key, "")
        into.deals[self.key] = work.moves(self.key)

    def absorb(self, work: ClassWork, hand_in: HandIn) -> None:
        if moves := hand_in.deals.get(self.key):
            work.save_moves(self.key, moves)

    def mark(self, hand_in: HandIn, seed: int) -> TaskMark:
        moves = hand_in.deals.get(self.key, "")[: (rounds := self.settings.horizon)]
        return TaskMark(self, len(moves) == rounds, f"{len(moves)} of {rounds} played", moves=moves)

    def differences(self, earlier: Self) -> Iterator[str]:
        yield from super().differences(earlier)
        if (was := earlier.settings) != (now := self.settings):
            yield (
                f"it had {was.horizon} rounds with σ = {was.sigma:g}, "
                f"and now has {now.horizon} with σ = {now.sigma:g}"
            )

    def traces(self, mark: TaskMark) -> Iterator[Trace]:
        """A bit for each move that neither stays nor alternates. A known policy is no surprise."""
        if moves := mark.moves:
            breaks = sum(move != earlier for move, earlier in zip(moves[2:], moves, strict=False))
            yield moves, 0 if moves in self._by_the_book else breaks

    def feedback(self, mark: TaskMark, *, solutions: bool) -> Iterator[str]:
        yield f"Rounds: {mark.status}. Finishing earns the points."

    @cached_property
    def _by_the_book(self) -> set[str]:
        deal, policies = GameState(self.settings, self.seed), ("etc", "greedy", "ucb", "perfect")
        return {deal.played_by(parse_policy(name)).moves for name in policies}


class _DealSession(GameSession):
    """No other running copy can play the deal until this one leaves it."""

    def __init__(self, task: DealTask, work: ClassWork) -> None:
        self._claim, self.title = work.claim_deal(task.key), task.title
        game = task.game(work.moves(task.key))
        super().__init__(game, lambda: work.save_moves(task.key, game.moves))

    def leave(self) -> None:
        super().leave()
        self._claim.close()
