"""Tasks that differ from the ones that students worked on, and whose marks that moves."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum, auto

from regretlab.classroom.assignment import assignment_in
from regretlab.classroom.pile import Finding, Paper, Person, names_of, students_of
from regretlab.classroom.tasks import Task
from regretlab.classroom.tasks.base import WrittenTask
from regretlab.errors import InputError

_Change = tuple[str, Task | None, int | None]
"""What it is, the task as it was, and the task's place now."""
_MOST_NAMED = 5


class _Still(Enum):
    UNMOVED = auto()
    UNKNOWN = auto()


_Effect = tuple[float | None, float] | _Still
"""A mark as it was, if it had one, and as it is now; or why neither is given."""


def changes(people: list[Person], pile: list[Paper]) -> list[Finding]:
    by_edition: dict[int, list[_Change]] = {}
    effects: dict[str, dict[_Effect, list[Paper]]] = defaultdict(lambda: defaultdict(list))
    for person in people:
        met: dict[tuple[str, int | None], dict[Paper, Task | None]] = defaultdict(dict)
        for paper in person.papers:
            if (edition := id(paper.hand_in.sources)) not in by_edition:
                by_edition[edition] = list(changes_since(paper))
            for what, was, place in by_edition[edition]:
                met[what, place][paper] = was
        for (what, place), had in met.items():
            effects[what][_effect(person, place, had)] += had
    edits = []
    for what, by_effect in effects.items():
        files = sorted(paper.file for papers in by_effect.values() for paper in papers)
        edits.append(Finding(files, ". ".join([what, *_whom(by_effect)])))
    return [*edits, *_kept_numbers(pile), *_marked_as_they_went(pile)]


def _effect(person: Person, place: int | None, had: Mapping[Paper, Task | None]) -> _Effect:
    """What a change does to a student's mark for a task that these files had earlier."""
    papers, mark = ([], None) if place is None else person.counted[place]
    now, redone = mark.earned if mark else 0, any(paper not in had for paper in papers)
    if not (task := [None, *filter(None, had.values())][-1]):
        return _Still.UNMOVED if redone else (None, now)
    before = [task.mark(paper.hand_in, paper.seed) for paper in had]
    if any(earlier.recorded is not None for earlier in before):
        return _Still.UNKNOWN
    if isinstance(task, WrittenTask):
        before = [task.merged(before)[0]]
    was = max(earlier.earned for earlier in before)
    return _Still.UNMOVED if was == now or (redone and was < now) else (was, now)


def _whom(by_effect: Mapping[_Effect, list[Paper]]) -> Iterator[str]:
    """Everyone whose mark moved is named. A whole class of others would bury them."""
    moves = (effect for effect in by_effect if isinstance(effect, tuple))
    if moved := "; ".join(
        f"{names_of(by_effect[was, now])} ({'now' if was is None else f'{was:g} →'} {now:g} points)"
        for was, now in sorted(moves, key=lambda move: (move[0] or 0, move[1]))
    ):
        yield f"It affects {moved}"
    if papers := by_effect.get(_Still.UNMOVED):
        yield f"No mark moves for {_named_or_counted(papers)}"
    if papers := by_effect.get(_Still.UNKNOWN):
        whom = _named_or_counted(papers)
        yield f"It is marked as it is now for {whom}, whose pack had no answers to compare with"


def _named_or_counted(papers: list[Paper]) -> str:
    students = len(students_of(papers))
    return names_of(papers) if students <= _MOST_NAMED else f"{students} students"


def changes_since(paper: Paper) -> Iterator[_Change]:
    if paper.hand_in.sources == paper.assignment.sources:
        return
    try:
        earlier = {(type(was), was.key): was for was in assignment_in(paper.hand_in.sources).tasks}
        for place, task in enumerate(paper.assignment.tasks):
            if not (was := earlier.pop((type(task), task.key), None)):
                yield f"{task.in_full} was not in the assignment as handed out", None, place
            elif differences := "; ".join(task.differences(was)):
                yield f"{task.title} has changed: {differences}", was, place
        for was in earlier.values():
            yield f"{was.in_full} is no longer in the assignment", was, None
    except InputError as error:
        yield f"The assignment that they had differs, and cannot be read ({error})", None, None


def _kept_numbers(pile: list[Paper]) -> Iterator[Finding]:
    kept = defaultdict(list)
    for paper in pile:
        for mark in paper.marked.tasks:
            if mark.kept_numbers:
                kept[mark.task.title].append(paper)
    reason = "is marked with the numbers that these began with, which its lists no longer give them"
    for title, papers in kept.items():
        yield Finding.about(papers, f"{title} {reason}: {names_of(papers)}")


def _marked_as_they_went(papers: list[Paper]) -> Iterator[Finding]:
    """With answers at hand any try counts, which is unfair to those who had none."""
    with_answers = [paper for paper in papers if not paper.hand_in.sources.any_sealed]
    if 0 < len(with_answers) < len(papers):
        reason = "Others had a pack with no answers, but these were marked as they went"
        yield Finding.about(with_answers, f"{reason}: {names_of(with_answers)}")
