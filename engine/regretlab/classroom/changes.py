"""Tasks that differ from the ones that students worked on, and whose marks that moves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from regretlab.classroom.assignment import Assignment, assignment_in
from regretlab.classroom.marking import Marked
from regretlab.classroom.pile import Finding, Paper
from regretlab.classroom.tasks import Task
from regretlab.errors import InputError

_Change = tuple[str, Task | None, int | None]
"""What it is, the task as it was, and the task's place now."""


def changes(assignment: Assignment, marks: Mapping[Paper, Marked]) -> list[Finding]:
    editions: dict[int, list[Paper]] = defaultdict(list)
    for paper in marks:
        editions[id(paper.hand_in.sources)].append(paper)
    affected: dict[str, dict[Paper, str]] = defaultdict(dict)
    for papers in editions.values():
        for what, was, place in changes_since(papers[0], assignment):
            for paper in papers:
                affected[what][paper] = _effect(assignment, marks[paper], was, place)
    found = [
        Finding(
            [paper.file for paper in papers], f"{what}. It affects {_each_once(papers.values())}"
        )
        for what, papers in affected.items()
    ]
    return found + _answers_adrift(marks) + _marked_as_they_went(list(marks))


def _each_once(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))


def changes_since(paper: Paper, assignment: Assignment) -> Iterator[_Change]:
    if paper.hand_in.sources == assignment.sources:
        return
    try:
        earlier = {(type(one), one.key): one for one in assignment_in(paper.hand_in.sources).tasks}
        for place, task in enumerate(assignment.tasks):
            if not (was := earlier.pop((type(task), task.key), None)):
                yield f"{task.title} was not in the assignment that they had", None, place
            elif differences := "; ".join(task.differences(was)):
                yield f"{task.title} has changed: {differences}", was, place
        for was in earlier.values():
            yield f"{was.title} is no longer in the assignment", was, None
    except InputError as error:
        yield f"The assignment that they had differs, and cannot be read ({error})", None, None


def _effect(assignment: Assignment, marked: Marked, was: Task | None, place: int | None) -> str:
    student = marked.hand_in.student
    before = was.mark(marked.hand_in, assignment.seed_for(student)) if was else None
    now = 0 if place is None else marked.tasks[place].points
    if before and before.recorded is not None:  # their pack had no answers to mark by
        return f"{student.name} (now {now:g} points)"
    if not before or before.points == now:
        return student.name
    return f"{student.name} ({before.points:g} → {now:g} points)"


def _answers_adrift(marks: Mapping[Paper, Marked]) -> list[Finding]:
    adrift: dict[str, list[Paper]] = defaultdict(list)
    for paper, marked in marks.items():
        for mark in marked.tasks:
            for place in mark.adrift:
                adrift[f"{mark.task.title}, {place}"].append(paper)
    found = []
    for place, papers in adrift.items():
        names = _each_once(one.student.name for one in papers)
        reason = f"{place} no longer fits the answers of {names}, which earn nothing"
        found.append(Finding([one.file for one in papers], f"{reason}. Restore its wording"))
    return found


def _marked_as_they_went(papers: list[Paper]) -> list[Finding]:
    """With answers at hand any try counts, which is unfair to those who had none."""
    with_answers = [one for one in papers if not one.hand_in.sources.any_sealed]
    if len(with_answers) in (0, len(papers)):
        return []
    names = ", ".join(one.student.name for one in with_answers)
    reason = (
        f"Others had a pack with no answers, but these had the answers, and any try counts: {names}"
    )
    return [Finding([one.file for one in with_answers], reason)]
