"""Work on a pack with no answers whose mark the instructor may want to override."""

from collections import defaultdict
from collections.abc import Iterator

from regretlab.classroom.pile import Finding, Paper, Person, names_of
from regretlab.classroom.tasks import TaskMark
from regretlab.classroom.tasks.base import WrittenTask

_FEWEST_ANSWERS, _SUSPECT_SHARE = 5, 2 / 3


def to_review(people: list[Person]) -> list[Finding]:
    doubts: dict[tuple[int, str], list[Paper]] = defaultdict(list)
    for person in people:
        for place, (paper, mark) in enumerate(person.counted):
            if _was_sealed(paper, mark):
                for doubt in _doubts(mark, person.latest.marked.tasks[place]):
                    doubts[place, doubt].append(paper)
    findings = list(_suspect_keys(people))
    for (_, doubt), papers in sorted(doubts.items()):
        findings.append(Finding.about(papers, f"{doubt}: {names_of(papers)}"))
    return findings


def _suspect_keys(people: list[Person]) -> Iterator[Finding]:
    """No student could tell the instructor that a withheld answer is wrong."""
    answers: dict[str, list[tuple[Paper, bool]]] = defaultdict(list)
    for paper, mark in (pair for person in people for pair in person.counted):
        if _was_sealed(paper, mark):
            for number, step in enumerate(mark.steps, 1):
                if step.marked:
                    answers[f"{mark.task.title}, step {number}"].append((paper, step.done))
    for place, given in answers.items():
        wrong = [paper.file for paper, right in given if not right]
        if len(given) >= _FEWEST_ANSWERS and len(wrong) >= _SUSPECT_SHARE * len(given):
            yield Finding(wrong, f"{place}: {len(wrong)} of {len(given)} are wrong. Check its key")


def _was_sealed(paper: Paper, mark: TaskMark) -> bool:
    return isinstance(mark.task, WrittenTask) and paper.hand_in.sources.is_sealed(mark.task.file)


def _doubts(counted: TaskMark, latest: TaskMark) -> Iterator[str]:
    title = counted.task.title
    if latest.share < counted.share and _changes_an_answer(counted, latest):
        yield f"{title}: an earlier file counts, though their last changes an answer for the worse"
    for number, stage in enumerate(counted.stages, 1):
        if stage.undecided:
            yield f"{title}, stage {number} rests on a line that cannot be checked"


def _changes_an_answer(earlier: TaskMark, later: TaskMark) -> bool:
    steps = zip(earlier.steps, later.steps, strict=True)
    stages = zip(earlier.stages, later.stages, strict=True)
    return any(was.done and now.marked and not now.done for was, now in steps) or any(
        now.entries and now.share < was.share for was, now in stages
    )
