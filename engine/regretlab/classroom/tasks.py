"""The kinds of task. Each is an entry of the assignment's file, and the task that it gives."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Annotated, Literal

from msgspec import Meta

from regretlab.bandit import Game, Settings
from regretlab.bandit.session import GameSession
from regretlab.bandit.settings import SEED, why_ungraded
from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.work import ClassWork
from regretlab.errors import InputError, located, quoted
from regretlab.estimation.duel.campaign import LEVELS
from regretlab.estimation.duel.level import Entry, Level, Medal
from regretlab.estimation.duel.level_session import LevelSession
from regretlab.estimation.duel.session import open_level
from regretlab.labs.checking import mistakes_in
from regretlab.labs.files import Lab, bundled, bundled_texts, read_lab
from regretlab.labs.results import credit, step_results
from regretlab.labs.session import LabSession
from regretlab.labs.steps.base import Question, StepResult
from regretlab.labs.work import LabWork, merge_into
from regretlab.proofs import files as proofs
from regretlab.proofs import work as proof_work
from regretlab.proofs.session import ProofSession
from regretlab.store.toml_files import Strict

Fetch = Callable[[str], str]
"""The text of a file that the assignment names."""
_TRIAL_SEEDS = range(5)
_LEVELS = {level.id: level for level in LEVELS}


@dataclass(frozen=True)
class TaskMark:
    task: "Task"
    share: float
    status: str = ""
    steps: tuple[StepResult, ...] = ()
    moves: str = ""

    @property
    def points(self) -> float:
        return round(self.share * self.task.points, 2)


@dataclass(frozen=True)
class Task(ABC):
    points: float
    key: str
    """What a hand-in files its work under."""
    title: str
    about: str

    @abstractmethod
    def open(self, work: ClassWork) -> GameSession | LabSession | LevelSession | ProofSession: ...

    @abstractmethod
    def collect(self, work: ClassWork, into: HandIn) -> None:
        """Raises InputError for a file that cannot be read, once all that is known is in."""

    @abstractmethod
    def absorb(self, work: ClassWork, hand_in: HandIn) -> None: ...

    @abstractmethod
    def mark(self, hand_in: HandIn, seed: int) -> TaskMark: ...


class TaskEntry(Strict, frozen=True, kw_only=True, tag_field="kind"):
    points: Annotated[float, Meta(ge=0, le=10_000)]

    def task(self, fetch: Fetch, earlier: Sequence[Task]) -> Task:
        raise NotImplementedError


class LabEntry(TaskEntry, frozen=True, kw_only=True, tag="lab"):
    name: str = ""
    file: str = ""

    def task(self, fetch: Fetch, earlier: Sequence[Task]) -> Task:
        if bool(self.name) == bool(self.file):
            raise InputError("a lab needs either a name or a file")
        if self.file:
            text = fetch(self.file)
            with located(self.file):
                for mistake in mistakes_in(lab := read_lab(text), _TRIAL_SEEDS):
                    raise InputError(mistake)
        else:
            lab, text = bundled(_known(self.name, "a lab", bundled_texts())), ""
        about = f"About {lab.minutes} minutes. A problem counts once it is right, on any try."
        return LabTask(self.points, lab.id, f"Lab: {lab.title}", about, lab, self.file, text)


@dataclass(frozen=True)
class LabTask(Task):
    lab: Lab
    file: str
    text: str

    def open(self, work: ClassWork) -> LabSession:
        return LabSession(
            work.lab(self.lab, self.text), solutions=work.show_solutions, open_proof=work.proof
        )

    def collect(self, work: ClassWork, into: HandIn) -> None:
        (progress := work.lab(self.lab, self.text)).reload()
        into.labs[self.key] = deepcopy(progress.work.steps)
        if progress.trouble:
            raise InputError(progress.trouble)

    def absorb(self, work: ClassWork, hand_in: HandIn) -> None:
        if steps := hand_in.labs.get(self.key):
            work.lab(self.lab, self.text).change(partial(merge_into, steps=steps))

    def mark(self, hand_in: HandIn, seed: int) -> TaskMark:
        found = step_results(self.lab, LabWork(seed, hand_in.labs.get(self.key, {})))
        pairs = zip(self.lab.steps, found, strict=True)
        asked = [one.done for step, one in pairs if isinstance(step, Question)]
        status = f"{sum(asked)} of {len(asked)} solved" * bool(asked)
        return TaskMark(self, credit(self.lab, found), status, steps=tuple(found))


class ProofEntry(TaskEntry, frozen=True, kw_only=True, tag="proof"):
    name: str = ""
    file: str = ""

    def task(self, fetch: Fetch, earlier: Sequence[Task]) -> Task:
        if bool(self.name) == bool(self.file):
            raise InputError("a proof needs either a name or a file")
        if self.file:
            text = fetch(self.file)
            with located(self.file):
                proof = proofs.sound_proof(text)
        else:
            proof = proofs.bundled(_known(self.name, "a proof", proofs.bundled_texts()))
        about = f"About {proof.heading.minutes} minutes. Each stage counts once it is finished."
        return ProofTask(self.points, proof.id, f"Proof: {proof.title}", about, proof)


@dataclass(frozen=True)
class ProofTask(Task):
    proof: proofs.Proof

    def open(self, work: ClassWork) -> ProofSession:
        return work.proof(self.proof)

    def collect(self, work: ClassWork, into: HandIn) -> None:
        (kept := work.proof(self.proof).kept).reload()
        into.proofs[self.key] = deepcopy(kept.work.stages)
        if kept.trouble:
            raise InputError(kept.trouble)

    def absorb(self, work: ClassWork, hand_in: HandIn) -> None:
        if stages := hand_in.proofs.get(self.key):
            work.proof(self.proof).kept.change(partial(proof_work.merge_into, stages=stages))

    def mark(self, hand_in: HandIn, seed: int) -> TaskMark:
        marked = proof_work.ProofWork(hand_in.proofs.get(self.key, {})).marked_stages(self.proof)
        return TaskMark(self, sum(marked) / len(marked), f"{sum(marked)} of {len(marked)} stages")


class DealEntry(TaskEntry, frozen=True, kw_only=True, tag="deal"):
    seed: int
    rounds: int = 50
    sigma: float = 0.5

    def task(self, fetch: Fetch, earlier: Sequence[Task]) -> Task:
        settings = Settings(horizon=self.rounds, sigma=self.sigma)
        if why := why_ungraded(settings):
            raise InputError(f"rounds: {why}")
        number = 1 + sum(isinstance(one, DealTask) for one in earlier)
        title = f"Deal {number}: {self.rounds} rounds against ETC"
        about = "The same deal for everyone, and one try. Finishing earns the points."
        return DealTask(self.points, str(self.seed), title, about, SEED.check(self.seed), settings)


class DealSession(GameSession):
    def __init__(self, task: "DealTask", work: ClassWork) -> None:
        game, self.title = task.game(work.moves(task.key)), task.title
        super().__init__(game, lambda: work.save_moves(task.key, game.moves))


@dataclass(frozen=True)
class DealTask(Task):
    seed: int
    settings: Settings

    def game(self, moves: str) -> Game:
        return Game.replaying(self.settings, self.seed, moves[: self.settings.horizon])

    def open(self, work: ClassWork) -> DealSession:
        return DealSession(self, work)

    def collect(self, work: ClassWork, into: HandIn) -> None:
        into.deals[self.key] = work.moves_in_memory.get(self.key, "")
        into.deals[self.key] = work.moves(self.key)

    def absorb(self, work: ClassWork, hand_in: HandIn) -> None:
        if moves := hand_in.deals.get(self.key):
            work.save_moves(self.key, moves)

    def mark(self, hand_in: HandIn, seed: int) -> TaskMark:
        moves = hand_in.deals.get(self.key, "")[: (rounds := self.settings.horizon)]
        return TaskMark(self, len(moves) == rounds, f"{len(moves)} of {rounds} played", moves=moves)


class LevelEntry(TaskEntry, frozen=True, kw_only=True, tag="level"):
    name: str
    medal: Literal["bronze", "silver", "gold"] = "bronze"

    def task(self, fetch: Fetch, earlier: Sequence[Task]) -> Task:
        level, medal = _LEVELS[_known(self.name, "a level", _LEVELS)], Medal[self.medal.upper()]
        about = f"A {self.medal} medal or better earns the points. Try as often as you like."
        return LevelTask(self.points, level.id, f"Duel: {level.title}", about, level, medal)


@dataclass(frozen=True)
class LevelTask(Task):
    level: Level
    medal: Medal

    def open(self, work: ClassWork) -> LevelSession:
        return open_level(self.level, work.duel)

    def collect(self, work: ClassWork, into: HandIn) -> None:
        if entry := work.duel.best_entry(self.level):
            into.levels[self.key] = entry

    def absorb(self, work: ClassWork, hand_in: HandIn) -> None:
        if entry := hand_in.levels.get(self.key):
            work.duel.record(self.level, entry, self.level.score(entry))

    def mark(self, hand_in: HandIn, seed: int) -> TaskMark:
        entry = hand_in.levels.get(self.key)
        medal = _medal(self.key, entry) if entry else Medal.NONE
        return TaskMark(self, medal >= self.medal, medal.stars)


@lru_cache(maxsize=1024)
def _medal(level_id: str, entry: Entry) -> Medal:
    with suppress(InputError):  # the level's controls could not have made it
        return _LEVELS[level_id].score(entry).medal
    return Medal.NONE


def _known(name: str, noun: str, names: Collection[str]) -> str:
    if name not in names:
        raise InputError(f"name: {quoted(name)} is not {noun}; choose {', '.join(names)}")
    return name
