"""An assignment: its TOML file, the tasks that it names, and the points that a hand-in earns."""

import hashlib
import tomllib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import tomli_w
from msgspec import Meta

from regretlab.bandit.settings import Settings
from regretlab.classroom.hand_in import HAND_IN_FORMAT, PACK_FORMAT, HandIn, Sources
from regretlab.classroom.student import Student
from regretlab.classroom.tasks import LabTask, Task, TaskEntry, TaskMark
from regretlab.classroom.tasks.base import WrittenTask
from regretlab.classroom.telling_deal import telling_seed
from regretlab.errors import InputError, located
from regretlab.labs.checking import mistakes_with
from regretlab.labs.variant import Variant
from regretlab.randomness import fresh_seed
from regretlab.store.files import read
from regretlab.store.records import NotARecord, parse
from regretlab.store.sealed import is_sealed
from regretlab.store.toml_files import (
    Id,
    Strict,
    converted,
    converted_kind,
    id_from,
    toml_table,
    toml_text,
)

_VERSION = 2
_MOST_TASKS = 50


class _Heading(Strict, frozen=True, kw_only=True):
    id: Id
    title: Annotated[str, Meta(pattern=r"\S", max_length=100, description="1 to 100 characters")]
    show_solutions: bool = True


@dataclass(frozen=True)
class Marked:
    tasks: tuple[TaskMark, ...]

    @property
    def score(self) -> float:
        return round(sum(mark.points for mark in self.tasks), 2)

    @property
    def pending(self) -> float:
        """The points of tasks that only the instructor can mark."""
        return sum(mark.task.points for mark in self.tasks if mark.recorded is not None)


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    show_solutions: bool
    tasks: tuple[Task, ...]
    sources: Sources

    @property
    def points(self) -> float:
        return sum(task.points for task in self.tasks)

    @property
    def own_labs(self) -> list[LabTask]:
        return [task for task in self.tasks if isinstance(task, LabTask) and task.file]

    def seed_for(self, student: Student) -> int:
        """The seed from which this student's lab numbers are drawn."""
        return int.from_bytes(hashlib.sha256(f"{self.id}:{student.key}".encode()).digest()[:6])

    def mark(self, hand_in: HandIn) -> Marked:
        seed = self.seed_for(hand_in.student)
        return Marked(tuple(task.mark(hand_in, seed) for task in self.tasks))

    def mistakes_met(self, seeds: Collection[int]) -> Iterator[str]:
        """Check the instructor's own labs with these seeds' numbers. A mistake may cost marks."""
        for task in self.own_labs:
            mistakes = mistakes_with(task.lab, (Variant(task.lab, seed) for seed in seeds))
            yield from (f"{task.file}: {mistake}" for mistake in mistakes)


def read_assignment(text: str, lab_text: Callable[[str], str]) -> Assignment:
    """`lab_text` fetches a lab or a proof by the file name that the assignment gives."""
    table, sources = toml_table(text, "assignment", _VERSION), Sources(text, {})
    if "step" in table:
        raise InputError("this is a lab, not an assignment; open it with `regretlab lab run`")
    if "stage" in table:
        raise InputError("this is a proof, not an assignment; open it with `regretlab proof run`")
    entries = table.pop("task", None)
    heading: _Heading = converted(table, _Heading)
    if not isinstance(entries, list) or not 1 <= len(entries) <= _MOST_TASKS:
        raise InputError(
            f"task: an assignment needs 1 to {_MOST_TASKS} tasks, each headed [[task]]"
        )

    def fetch(name: str) -> str:
        return sources.labs.setdefault(name, lab_text(name))

    tasks: list[Task] = []
    for number, entry in enumerate(entries, 1):
        with located(f"task {number}"):
            given = converted_kind(entry, TaskEntry)
            of_its_kind = sum(other["kind"] == entry["kind"] for other in entries[:number])
            task = given.task(fetch, of_its_kind)
            if any((type(other), other.key) == (type(task), task.key) for other in tasks):
                raise InputError(f"an earlier task is {task.key} too")
            tasks.append(task)
    title = " ".join(heading.title.split())
    return Assignment(heading.id, title, heading.show_solutions, tuple(tasks), sources)


def assignment_in(sources: Sources) -> Assignment:
    return read_assignment(sources.assignment, sources.lab_text)


def open_assignment(path: Path, *, as_student: bool = False) -> tuple[Assignment, HandIn | None]:
    """Read an assignment's own file, a pack or a hand-in. A hand-in is returned with it.

    A student who is given the assignment's own file gets what its pack would hold.
    """

    def decode(data: bytes) -> tuple[Assignment, HandIn | None]:
        text = toml_text(data)
        try:
            stored = parse(text, "pack or hand-in")
        except NotARecord:
            own = read_assignment(text, lambda name: read(path.parent / name, toml_text))
            return for_students(own) if as_student else own, None
        if PACK_FORMAT.is_format_of(stored):
            return assignment_in(PACK_FORMAT.read(stored)), None
        hand_in = HAND_IN_FORMAT.read(stored)
        assignment = assignment_in(hand_in.sources)
        hand_in.check_is_for(assignment.id)
        return assignment, hand_in

    return read(path, decode)


def instructors_own(path: Path) -> Assignment:
    """Read an assignment that has all its keys."""
    assignment, carrier = open_assignment(path)
    if carrier:
        raise InputError(f"{path} is a hand-in; give your own assignment file first")
    if assignment.sources.any_sealed:
        raise InputError(f"{path} is a pack with no answers; give the assignment that you packed")
    return assignment


def example_text(name: str) -> str:
    """A working assignment, with an id and a deal that no other has."""
    text = (files("regretlab.classroom") / "example.toml").read_text("utf-8")
    unique = f"{id_from(name, 'assignment')[:30]}-{fresh_seed() % 10**6}"
    seed = telling_seed(Settings(), fresh_seed())
    return text.replace("my-assignment", unique).replace("seed = 12345", f"seed = {seed}")


def without_keys(assignment: Assignment) -> Assignment:
    """Return it with no key of the instructor's own in it, no comments, and no solutions shown."""
    texts = dict(assignment.sources.labs)
    for task in assignment.tasks:
        if isinstance(task, WrittenTask) and task.file and not is_sealed(task.text):
            texts[task.file] = str(task.sealed())
    table = tomllib.loads(assignment.sources.assignment) | {"show_solutions": False}
    return assignment_in(Sources(tomli_w.dumps(table), texts))


def for_students(assignment: Assignment) -> Assignment:
    return assignment if assignment.show_solutions else without_keys(assignment)


def pack(assignment: Assignment, *, answers: bool = True) -> str:
    """One file to hand out, with the instructor's own labs and proofs inside."""
    handed_out = for_students(assignment) if answers else without_keys(assignment)
    return PACK_FORMAT.encode(handed_out.sources)
