"""Puzzles in play: your own moves that are due, and then a run that ends at the third miss."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from regretlab import clock
from regretlab.bandit.modes.puzzles.dealer import are_twins, puzzles_from
from regretlab.bandit.modes.puzzles.own_moves import gather
from regretlab.bandit.modes.puzzles.solution import Solution, solve
from regretlab.randomness import fresh_seed
from regretlab.store import files
from regretlab.store.claims import claim
from regretlab.store.kept import Kept
from regretlab.store.records import Format
from regretlab.store.revision import Position, Try, due, kept_revision

MISSES = 3


class Answer(Struct, frozen=True):
    position: Position
    arm: Literal[1, 2]

    @property
    def right(self) -> bool:
        return solve(self.position).best_arm == self.arm


class _Run(Struct):
    seed: Annotated[int, Meta(ge=0)]
    answers: list[Answer]


class _Runs(Struct):
    under_way: list[_Run] = []
    best: list[Answer] = []
    """The answers of the longest run that has ended."""


RUNS_FORMAT = Format("puzzle-runs", 1, _Runs)


class Next(Enum):
    ANSWER = auto()
    PUZZLE = auto()
    NEW_RUN = auto()


@dataclass(frozen=True)
class OwnMove:
    played: date
    rights: int
    """How often it has been answered rightly, of the two times that it needs."""
    waiting: int
    """How many others are due after it."""


@dataclass(frozen=True)
class PuzzleView:
    position: Position
    answer: int | None
    own: OwnMove | None
    twin_of: Position | None
    rights: tuple[bool, ...]
    """Whether each of the run's answers was right."""
    seed: int
    practice: bool
    record: tuple[Answer, ...]
    """The best run before this one."""
    not_saved: str

    @property
    def solution(self) -> Solution | None:
        return solve(self.position) if self.answer else None

    @property
    def right(self) -> bool:
        return self.answer == solve(self.position).best_arm

    @property
    def score(self) -> int:
        return sum(self.rights)

    @property
    def misses(self) -> int:
        return self.rights.count(False)

    @property
    def over(self) -> bool:
        return self.misses >= MISSES

    @property
    def next(self) -> Next:
        if not self.answer:
            return Next.ANSWER
        return Next.NEW_RUN if self.over else Next.PUZZLE

    @cached_property
    def earlier_best(self) -> int:
        """It is slow, and safe in another thread."""
        return sum(answer.right for answer in self.record)


@dataclass(frozen=True)
class PuzzleRequest:
    """What a front end is handed, so that it need not wait for the session to open."""

    seed: int | None = None


class PuzzleSession:
    def __init__(self, seed: int | None = None) -> None:
        """It may take a second. A chosen seed is practice: nothing is saved, or brought back."""
        self._practice = seed is not None
        self._claim = ExitStack()
        if not self._practice:
            self._claim = _claim_runs()
            gather()
        self._revision = kept_revision()
        self._runs = Kept(_runs_file(), RUNS_FORMAT, _Runs())
        self._due = [] if self._practice else list(due(self._revision.work.moves).items())
        self._not_saved = ""
        resumed = self._runs.work.under_way[-1:] if seed is None else [_Run(seed, [])]
        self._begin(*(resumed or [_Run(fresh_seed(), [])]))

    def _begin(self, run: _Run) -> None:
        self._seed, self._answers = run.seed, list(run.answers)
        self._record = tuple(self._runs.work.best)
        self._coming = islice(puzzles_from(run.seed), len(run.answers), None)
        self._pose()

    def _pose(self) -> None:
        self._answer: int | None = None
        self._own: OwnMove | None = None
        self._twin_of: Position | None = None
        if self._due:
            _, move = self._due[0]
            # The arms change places each time, so that remembering the key is not enough.
            self._position = move.position.mirrored() if len(move.tries) % 2 == 0 else move.position
            self._own = OwnMove(move.tries[0].day, move.rights, len(self._due) - 1)
        else:
            self._position = next(self._coming)
            if self._answers and are_twins(self._answers[-1].position, self._position):
                self._twin_of = self._answers[-1].position
        solve(self._position)

    def answer(self, arm: int) -> None:
        if self._answer:
            return
        given = Answer(self._position, 1 if arm == 1 else 2)
        self._answer = given.arm
        if self._own:
            if given.right:
                self._own = replace(self._own, rights=self._own.rights + 1)
            self._not_saved = files.failure_of(lambda: self._save_try(given.right))
        else:
            self._answers.append(given)
            if not self._practice:
                self._not_saved = files.failure_of(self._save_run)

    def go_on(self) -> None:
        """From an answer to the next puzzle, or after the third miss to a new run.

        Raises InputError if practice would give way to a run while another copy has one open.
        """
        if self._answer and self.view().over:
            if self._practice:
                self._claim, self._practice = _claim_runs(), False
            self._begin(_Run(fresh_seed(), []))
        elif self._answer:
            self._pose()

    def close(self) -> None:
        """Let another running copy open them."""
        self._claim.close()

    def view(self) -> PuzzleView:
        return PuzzleView(
            self._position,
            self._answer,
            self._own,
            self._twin_of,
            tuple(answer.right for answer in self._answers),
            self._seed,
            self._practice,
            self._record,
            self._not_saved,
        )

    def _save_try(self, right: bool) -> None:
        (key, move), tried = self._due.pop(0), Try(clock.today(), right)
        self._revision.change(lambda work: work.moves.setdefault(key, move).tries.append(tried))

    def _save_run(self) -> None:
        run, over = _Run(self._seed, list(self._answers)), self.view().over

        def store(runs: _Runs) -> None:
            others = [other for other in runs.under_way if other.seed != run.seed]
            runs.under_way = others if over else [*others, run]
            if over:
                runs.best = max(runs.best, run.answers, key=len)

        self._runs.change(store)


def _runs_file() -> Path:
    return files.data_folder() / "puzzles.json"


def _claim_runs() -> ExitStack:
    return claim(_runs_file(), "Puzzles")
