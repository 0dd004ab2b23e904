"""Work on a pack with no answers whose mark the instructor may want to override."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from regretlab.classroom.gradebook import Result
from regretlab.classroom.marking import Marked
from regretlab.classroom.pile import Finding, Paper, names_of
from regretlab.classroom.tasks import LabTask, ProofTask, TaskMark
from regretlab.proofs.findings import Verdict
from regretlab.proofs.stages.base import Standing


def to_review(results: Iterable[Result], marks: Mapping[Paper, Marked]) -> list[Finding]:
    doubts: dict[tuple[int, str], list[Paper]] = defaultdict(list)
    for result in results:
        for place, (paper, mark) in enumerate(result.counted):
            task = mark.task
            if isinstance(task, LabTask | ProofTask) and paper.hand_in.sources.is_sealed(task.file):
                for doubt in _doubts(mark, marks[result.person.latest].tasks[place]):
                    doubts[place, doubt].append(paper)
    return [
        Finding([one.file for one in papers], f"{doubt}: {names_of(papers)}")
        for (_, doubt), papers in sorted(doubts.items())
    ]


def _doubts(counted: TaskMark, latest: TaskMark) -> Iterator[str]:
    title = counted.task.title
    if latest.share < counted.share and _changes_an_answer(counted, latest):
        yield f"{title}: an earlier file counts, though their last changes an answer for the worse"
    for number, (_, found) in enumerate(counted.stages, 1):
        if found and (doubt := _doubt_in(found)):
            yield f"{title}, stage {number} {doubt}"


def _changes_an_answer(earlier: TaskMark, later: TaskMark) -> bool:
    steps = zip(earlier.steps, later.steps, strict=True)
    stages = zip(earlier.stages, later.stages, strict=True)
    return any(was.done and now.marked and not now.done for was, now in steps) or any(
        was and was.done and now and not now.done for (_, was), (_, now) in stages
    )


def _doubt_in(found: Standing) -> str:
    """With no checker to guide them, a student may have argued in a way of their own."""
    verdicts = {line.outcome.finding.verdict for line in found.lines}
    if found.done:
        return "earns its mark, though a line on the way is false" * (Verdict.FAILS in verdicts)
    if found.lacks_only_a_step:
        return "earns nothing: its true lines reach the goal, but no step was recognised"
    return "earns nothing, but has a line that cannot be checked" * (Verdict.UNCHECKED in verdicts)
