"""Files that share far more than chance would give. Right answers are no evidence."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import combinations

from regretlab.classroom.pile import Finding, Paper, Person

_Traces = dict[Hashable, float]
_LEAST_SHARED = 0.8
_LEAST_BITS = 8
"""And one more for each doubling of the class."""
_TELLING_BITS = 4
_BITS_IN_AN_INSTANT = 20.0
_COPIES_EXPECTED = 3
"""That a piece is in this many files does not yet show that it is common."""


def similar(people: Iterable[Person]) -> list[Finding]:
    owners = {paper: person for person in people for paper in person.papers}
    one_copy: dict[Hashable, Hashable] = {}  # pieces that are the same object compare at once
    traces = {
        paper: {one_copy.setdefault(piece, piece): bits for piece, bits in _traces(paper).items()}
        for paper in owners
    }
    sets = {paper: frozenset(pieces) for paper, pieces in traces.items()}
    holders: dict[Hashable, list[Paper]] = defaultdict(list)
    for paper, pieces in traces.items():
        for piece in pieces:
            holders[piece].append(paper)
    size = len(set(owners.values()))
    rarity = {
        piece: _rarity(len({owners[paper] for paper in held}), size)
        for piece, held in holders.items()
    }
    pairs = {
        pair
        for piece, held in holders.items()
        if min(rarity[piece], max(traces[paper][piece] for paper in held)) >= _TELLING_BITS
        for pair in combinations(held, 2)
    }
    groups = {paper: {paper} for paper in owners}
    for paper, other in pairs:
        if not _mostly_shared(sets[paper], sets[other]):
            continue
        apart = owners[paper] is not owners[other] and paper.student.key != other.student.key
        if apart and _alike(traces[paper], traces[other], rarity, _LEAST_BITS + math.log2(size)):
            joined = groups[paper] | groups[other]
            groups |= dict.fromkeys(joined, joined)
    alike = {frozenset(group) for group in groups.values() if len(group) > 1}
    return sorted((_finding(group, traces) for group in alike), key=lambda finding: finding.files)


def _traces(paper: Paper) -> _Traces:
    traces: _Traces = {
        (place, piece): bits
        for place, mark in enumerate(paper.marked.tasks)
        for piece, bits in mark.task.traces(mark)
    }
    if traces and paper.hand_in.written.microsecond:
        traces[paper.hand_in.written] = _BITS_IN_AN_INSTANT
    return traces


def _rarity(holders: int, size: int) -> float:
    """The most bits that a piece can have, given how many of the class have it."""
    beyond_copies = holders - _COPIES_EXPECTED
    return math.log2(size / beyond_copies) if beyond_copies > 0 else math.inf


def _mostly_shared(ours: frozenset[Hashable], theirs: frozenset[Hashable]) -> bool:
    return len(ours & theirs) + 1 >= _LEAST_SHARED * min(len(ours), len(theirs))


def _alike(ours: _Traces, theirs: _Traces, rarity: Mapping[Hashable, float], least: float) -> bool:
    """One student's right answer is a stray one with another's numbers, so the greater counts."""
    shared = ours.keys() & theirs.keys()
    return sum(min(max(ours[piece], theirs[piece]), rarity[piece]) for piece in shared) >= least


def _finding(group: Iterable[Paper], traces: Mapping[Paper, _Traces]) -> Finding:
    papers = sorted(group, key=lambda paper: paper.file)
    counts = Counter(piece for paper in papers for piece in traces[paper])
    shared = [piece for piece, count in counts.items() if count > 1]
    instant = any(paper.hand_in.written in shared for paper in papers)
    unusual = sum(any(traces[paper].get(piece) for paper in papers) for piece in shared) - instant
    names = " and ".join(dict.fromkeys(paper.student.name for paper in papers))
    reason = f"{names} share {len(shared) - instant} of their answers and games, "
    reason += f"{unusual} of them wrong or unusual"
    if instant:
        reason += ", and were written at the same instant"
    return Finding.about(papers, f"{reason}. Worth a look, and no more")
