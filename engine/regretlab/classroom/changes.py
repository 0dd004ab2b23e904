"""Tasks that differ from the ones that students worked on, and whose marks that moves."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from regretlab.classroom.assignment import Assignment, assignment_in
from regretlab.classroom.gradebook import Result
from regretlab.classroom.marking import Marked
from regretlab.classroom.pile import Finding, Paper, names_of, students_of
from regretlab.classroom.tasks import Task, TaskMark
from regretlab.errors import InputError

_Change = tuple[str, Task | None, int | None]
"""What it is, the task as it was, and the task's place now."""
_MOST_NAMED = 5
_UNMOVED, _UNKNOWN = "unmoved", "unknown"


def changes(
    assignment: Assignment, results: list[Result], marks: Mapping[Paper, Marked]
) -> list[Finding]:
    by_edition: dict[int, list[_Change]] = {}
    effects: dict[str, dict[str, list[Paper]]] = defaultdict(lambda: defaultdict(list))
    for result in results:
        met: dict[tuple[str, int | None], list[tuple[Paper, Task | None]]] = defaultdict(list)
        for paper in result.person.papers:
            if (edition := id(paper.hand_in.sources)) not in by_edition:
                by_edition[edition] = list(changes_since(paper, assignment))
            for what, was, place in by_edition[edition]:
                met[what, place].append((paper, was))
        for (what, place), had in met.items():
            before = [
                was.mark(paper.hand_in, assignment.seed_for(paper.student))
                for paper, was in had
                if was
            ]
            papers = [paper for paper, _ in had]
            effects[what][_effect(result, place, papers, before)] += papers
    found = [
        Finding(
            sorted(paper.file for papers in by_effect.values() for paper in papers),
            ". ".join([what, *_whom(by_effect)]),
        )
        for what, by_effect in effects.items()
    ]
    return found + _answers_adrift(marks) + _numbers_kept(marks) + _marked_as_they_went(list(marks))


def _effect(result: Result, place: int | None, papers: list[Paper], before: list[TaskMark]) -> str:
    """On one student's best mark for the task, of which these files had the earlier form."""
    counted, mark = (None, None) if place is None else result.counted[place]
    now, redone = mark.points if mark else 0, counted is not None and counted not in papers
    if not before:
        return _UNMOVED if redone else f"now {now:g} points"
    if any(one.recorded is not None for one in before):
        return _UNKNOWN
    was = max(one.points for one in before)
    return _UNMOVED if was == now or (redone and was < now) else f"{was:g} → {now:g} points"


def _whom(by_effect: Mapping[str, list[Paper]]) -> Iterator[str]:
    """Everyone whose mark moved is named. A whole class of others would bury them."""
    if moved := sorted(by_effect.keys() - {_UNMOVED, _UNKNOWN}):
        yield "It affects " + "; ".join(f"{names_of(by_effect[one])} ({one})" for one in moved)
    if _UNMOVED in by_effect:
        yield f"No mark moves for {_named_or_counted(by_effect[_UNMOVED])}"
    if _UNKNOWN in by_effect:
        whom = _named_or_counted(by_effect[_UNKNOWN])
        yield f"It is marked as it is now for {whom}, whose pack had no answers to compare with"


def _named_or_counted(papers: list[Paper]) -> str:
    students = len(students_of(papers))
    return names_of(papers) if students <= _MOST_NAMED else f"{students} students"


def changes_since(paper: Paper, assignment: Assignment) -> Iterator[_Change]:
    if paper.hand_in.sources == assignment.sources:
        return
    try:
        earlier = {(type(one), one.key): one for one in assignment_in(paper.hand_in.sources).tasks}
        for place, task in enumerate(assignment.tasks):
            if not (was := earlier.pop((type(task), task.key), None)):
                yield f"{task.in_full} was not in the assignment as handed out", None, place
            elif differences := "; ".join(task.differences(was)):
                yield f"{task.title} has changed: {differences}", was, place
        for was in earlier.values():
            yield f"{was.in_full} is no longer in the assignment", was, None
    except InputError as error:
        yield f"The assignment that they had differs, and cannot be read ({error})", None, None


def _answers_adrift(marks: Mapping[Paper, Marked]) -> list[Finding]:
    adrift: dict[str, list[Paper]] = defaultdict(list)
    for paper, marked in marks.items():
        for mark in marked.tasks:
            for place in mark.adrift:
                adrift[f"{mark.task.title}, {place}"].append(paper)
    found = []
    for place, papers in adrift.items():
        names = names_of(papers)
        reason = f"{place} no longer fits the answers of {names}, which earn nothing"
        found.append(Finding([one.file for one in papers], f"{reason}. Restore its wording"))
    return found


def _numbers_kept(marks: Mapping[Paper, Marked]) -> list[Finding]:
    kept: dict[str, list[Paper]] = defaultdict(list)
    for paper, marked in marks.items():
        for mark in (mark for mark in marked.tasks if mark.kept_numbers):
            kept[mark.task.title].append(paper)
    reason = "is marked with the numbers that these began with, which its lists no longer give them"
    return [
        Finding([one.file for one in papers], f"{title} {reason}: {names_of(papers)}")
        for title, papers in kept.items()
    ]


def _marked_as_they_went(papers: list[Paper]) -> list[Finding]:
    """With answers at hand any try counts, which is unfair to those who had none."""
    with_answers = [one for one in papers if not one.hand_in.sources.any_sealed]
    if len(with_answers) in (0, len(papers)):
        return []
    names = names_of(with_answers)
    reason = (
        f"Others had a pack with no answers, but these had the answers, and any try counts: {names}"
    )
    return [Finding([one.file for one in with_answers], reason)]
