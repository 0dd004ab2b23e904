"""Work on a pack with no answers whose mark the instructor may want to override."""

from collections import defaultdict
from collections.abc import Iterator

from regretlab.checker.findings import Verdict
from regretlab.classroom.pile import Finding, Paper, Person, names_of
from regretlab.classroom.tasks import TaskMark
from regretlab.classroom.tasks.base import WrittenTask
from regretlab.proofs.standing import Need, Standing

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
    for number, (_, standing) in enumerate(counted.stages, 1):
        if standing and (doubt := _doubt_in(standing)):
            yield f"{title}, stage {number} {doubt}"


def _changes_an_answer(earlier: TaskMark, later: TaskMark) -> bool:
    steps = zip(earlier.steps, later.steps, strict=True)
    stages = zip(earlier.stages, later.stages, strict=True)
    return any(was.done and now.marked and not now.done for was, now in steps) or any(
        was and was.done and now and not now.done for (_, was), (_, now) in stages
    )


def _doubt_in(standing: Standing) -> str:
    """With no checker to guide them, a student may have argued in a way of their own."""
    verdicts = standing.verdicts
    if standing.done and standing.thin:
        return "earns its mark, but its working is thin, and may only restate the start"
    if standing.done:
        has_a_slip = Verdict.FAILS in verdicts
        return "earns its mark, though a line on the way is false" if has_a_slip else ""
    if standing.need is Need.A_TRUE_LAST_LINE:
        return "earns nothing: it reaches the goal, but its last line is not accepted"
    if standing.lacks_only_a_step and Verdict.FAILS not in verdicts:
        return "earns nothing: its true lines reach the goal, but show no working"
    if verdicts & {Verdict.UNDEFINED, Verdict.UNCHECKED, Verdict.UNREAD}:
        return "earns nothing, but has a line that is undefined somewhere or cannot be checked"
    if len(standing.lines) > 1 and Verdict.FAILS not in verdicts:
        return "earns nothing: it stops short of the goal, though no line is false"
    return ""
