"""What every task has: an entry in the assignment's file, and the task that it gives."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self, TypeVar

from msgspec import Meta

from regretlab.bandit.session import GameSession
from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.work import ClassWork
from regretlab.duel.level import Entry, Medal
from regretlab.duel.session import SeatSession
from regretlab.errors import InputError, located, quoted
from regretlab.labs.session import LabSession
from regretlab.labs.steps.base import StepResult
from regretlab.labs.variant import Variant
from regretlab.notation.prose import markdown_code
from regretlab.proofs.marking import StageMark
from regretlab.proofs.session import ProofSession
from regretlab.store.parts import merge_into
from regretlab.store.sealed import Sealed, is_sealed, read_sealed
from regretlab.store.toml_files import Strict

TaskSession = GameSession | LabSession | SeatSession | ProofSession

_Written = TypeVar("_Written")
Fetch = Callable[[str], str]
"""The text of a file that the assignment names."""
Trace = tuple[Hashable, float]
"""A piece of work, and how surprising it would be in a second student's, in bits."""


@dataclass(frozen=True)
class TaskMark:
    task: "Task"
    share: float
    status: str = ""
    steps: tuple[StepResult, ...] = ()
    variants: tuple[Variant, ...] = ()
    """The numbers with which each step was answered."""
    parts: Mapping[str, Any] = field(default_factory=dict)
    """By id, the work on each step or stage, restated for the task as it is now."""
    moves: str = ""
    stages: Sequence[StageMark] = ()
    entry: Entry | None = None
    medal: Medal | None = None
    reworded: Mapping[str, str] = field(default_factory=dict)
    """By step or stage, what an answer said when it was given, if it has been edited since."""
    kept_numbers: bool = False
    """It was marked with numbers that the lists in the student's own copy no longer give."""
    recorded: float | None = None
    """The share of a sealed task that has been answered. The share that is right is not known."""
    all_done: bool = False
    """Nothing is left to do in it, whatever that has earned."""
    doubts: Sequence[str] = ()
    """What only a person can judge. Until then, the share leaves it out."""
    settled: float | None = None
    """The points that the instructor gave."""

    @property
    def earned(self) -> float:
        return round(self.share * self.task.points, 2)

    @property
    def points(self) -> float:
        return self.earned if self.settled is None else self.settled

    @property
    def undecided(self) -> bool:
        return bool(self.doubts and self.task.points) and self.settled is None

    @property
    def is_begun(self) -> bool:
        return bool(self.moves or self.parts or self.entry)

    @property
    def finished(self) -> bool:
        return self.all_done or self.share == 1

    def as_given(self, part: str) -> Iterator[str]:
        """Say in the feedback what an answer read before its step or stage was edited."""
        if part in self.reworded:
            given = markdown_code(self.reworded[part])
            yield f"This has been edited since you answered. Your answer then read: {given}"


@dataclass(frozen=True)
class Task(ABC):
    points: float
    key: str
    """What a hand-in files its work under."""
    title: str
    about: str

    @property
    def in_full(self) -> str:
        """Its title, with whatever tells it from another task of that title."""
        return self.title

    @property
    def activity(self) -> str:
        """Its KIND/NAME, if the course offers it outside the assignment too."""
        return ""

    @abstractmethod
    def open(self, work: ClassWork) -> TaskSession: ...

    @abstractmethod
    def collect(self, work: ClassWork, into: HandIn) -> None:
        """Raises InputError for a file that cannot be read, once all that is known is in."""

    @abstractmethod
    def absorb(self, work: ClassWork, hand_in: HandIn) -> None: ...

    @abstractmethod
    def mark(self, hand_in: HandIn, seed: int) -> TaskMark: ...

    def differences(self, earlier: Self) -> Iterator[str]:
        """How it differs from the task with the same key that a student worked on."""
        if earlier.points != self.points:
            yield f"it was worth {earlier.points:g} points and is now worth {self.points:g}"

    def traces(self, mark: TaskMark) -> Iterator[Trace]:
        """What the student did, in pieces that a copy would share."""
        yield from ()

    def feedback(self, mark: TaskMark, *, solutions: bool) -> Iterator[str]:
        """Yield the blocks of Markdown that explain this mark."""
        yield from filter(None, [mark.status])


@dataclass(frozen=True)
class WrittenTask(Task):
    """A lab or a proof. Only the instructor's own has a file, and its text."""

    file: str
    text: str

    def merged(self, marks: Sequence[TaskMark]) -> tuple[TaskMark, set[int]]:
        """Mark the newest edit of each step or stage in several files, which come oldest first.

        The places of the files whose answers count are returned too.
        """
        parts: dict[str, Any] = {}
        sources: dict[str, int] = {}
        for place, mark in enumerate(marks):
            sources |= dict.fromkeys(merge_into(parts, dict(mark.parts)), place)
        by_part = {key: marks[place] for key, place in sources.items()}
        reworded = {key: x.reworded[key] for key, x in by_part.items() if key in x.reworded}
        mark = replace(self.mark_parts(parts, by_part, marks[-1]), reworded=reworded)
        return mark, {place for key, place in sources.items() if parts[key].is_answered}

    @abstractmethod
    def mark_parts(
        self, parts: dict[str, Any], sources: Mapping[str, TaskMark], latest: TaskMark
    ) -> TaskMark:
        """`sources` has the mark of the file that each part came from."""

    def with_the_unseen(self, earlier: Self, seen: list[str]) -> list[str]:
        """A pack with no answers shows that its file was edited, but not always where."""
        if not (is_sealed(earlier.text) and self.text):
            return seen
        if read_sealed(earlier.text).digest == self.sealed().digest:
            return []  # though an earlier release may have packed it differently
        if seen:
            return [*seen, "perhaps an answer too"]
        return ["an answer, or another part that the pack left out, was edited"]

    @abstractmethod
    def sealed(self) -> Sealed:
        """Its file, as a pack with no answers carries it."""


class TaskEntry(Strict, frozen=True, kw_only=True, tag_field="kind"):
    points: Annotated[float, Meta(ge=0, le=10_000)]

    def task(self, fetch: Fetch, number: int) -> Task:
        """`number` counts the assignment's tasks of this kind, from 1."""
        raise NotImplementedError


class WrittenEntry(TaskEntry, frozen=True, kw_only=True):
    """The entry of a lab or a proof: a bundled one by name, or the instructor's own by file."""

    name: str = ""
    file: str = ""

    def written(
        self,
        noun: str,
        fetch: Fetch,
        read: Callable[[str], _Written],
        bundled: Callable[[str], _Written],
        names: Collection[str],
    ) -> tuple[_Written, str]:
        """Read the lab or proof. Its text is returned too if it came from a file."""
        if bool(self.name) == bool(self.file):
            raise InputError(f"{noun} needs either a name or a file")
        if self.name:
            return bundled(known(self.name, noun, names)), ""
        text = fetch(self.file)
        with located(self.file):
            return read(text), text


def known(name: str, noun: str, names: Collection[str]) -> str:
    if name not in names:
        raise InputError(f"name: {quoted(name)} is not {noun}; choose {', '.join(names)}")
    return name


def edits(noun: str, earlier: Mapping[str, object], now: Mapping[str, object]) -> Iterator[str]:
    """Name the steps, stages or numbers that differ between two forms of a file."""
    changed = {
        "added": [name for name in now if name not in earlier],
        "removed": [name for name in earlier if name not in now],
        "edited": [name for name in now if earlier.get(name, now[name]) != now[name]],
    }
    for how, names in changed.items():
        if names:
            yield f"{noun}{'s' if len(names) > 1 else ''} {', '.join(names)} {how}"
