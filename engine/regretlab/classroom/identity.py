"""Whose each file is. Where the ID and the name disagree, nothing is settled in silence."""

import shlex
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import combinations

from regretlab.classroom.names import Fit, match_key, name_fit, one_slip_apart
from regretlab.classroom.pile import Finding, Paper
from regretlab.classroom.roster import Enrolled, Roster
from regretlab.classroom.student import Student
from regretlab.errors import InputError, quoted


@dataclass(eq=False)
class Person:
    papers: list[Paper]
    enrolled: Enrolled | None = None
    why_unknown: str = ""
    in_conflict: bool = False
    """Another person gave the same ID."""
    likely: Enrolled | None = None

    @property
    def latest(self) -> Paper:
        return max(reversed(self.papers), key=lambda paper: paper.hand_in.written)

    @property
    def student(self) -> Student:
        return self.latest.student

    @property
    def known_as(self) -> Student:
        """The student, with the nearest of the roster's IDs in place of a mistyped one."""
        typed, ids = self.student, self.enrolled.ids if self.enrolled else ()
        is_own = not ids or match_key(typed.id) in map(match_key, ids)
        if is_own:
            return typed
        return Student((get_close_matches(typed.id, ids, 1) or ids)[0][:100], typed.name)

    @property
    def repair(self) -> str:
        """The flags that would give these files to the likely student."""
        if not self.likely:
            return ""
        typed = [paper.file for paper in self.papers] if self.in_conflict else [self.student.id]
        return " ".join(f"--same {shlex.quote(f'{given}={self.likely.ids[0]}')}" for given in typed)


class Register:
    """A roster, looked up by ID or by name."""

    def __init__(self, roster: Roster | None) -> None:
        self.students = roster.students if roster else []
        self._by_id: dict[str, list[Enrolled]] = defaultdict(list)
        self._by_mailbox: dict[str, list[Enrolled]] = defaultdict(list)
        for student in self.students:
            for key in dict.fromkeys(map(match_key, student.ids)):
                self._by_id[key].append(student)
            for mailbox in {match_key(key).partition("@")[0] for key in student.ids if "@" in key}:
                self._by_mailbox[mailbox].append(student)

    def owners(self, student_id: str) -> list[Enrolled]:
        """A user name stands for its e-mail address, and the other way round."""
        key = match_key(student_id)
        return self._by_id.get(key) or self._by_mailbox.get(key) or self._by_user_name(key)

    def _by_user_name(self, key: str) -> list[Enrolled]:
        owners = self._by_id.get(key.partition("@")[0], [])
        return [owner for owner in owners if not any("@" in given for given in owner.ids)]

    def best_named(self, name: str, among: Iterable[Enrolled]) -> Enrolled | None:
        fits = {student: fit for student in among if (fit := name_fit(name, student.name))}
        best = [student for student, fit in fits.items() if fit == max(fits.values())]
        return best[0] if len(best) == 1 else None

    def likely(self, student: Student, absent: Collection[Enrolled]) -> Enrolled | None:
        key = match_key(student.id)
        near = [row for row in self.students if any(_near(key, match_key(i)) for i in row.ids)]
        named = self.best_named(student.name, near) or self.best_named(student.name, self.students)
        near = [row for row in near if row in absent]
        return named or (near[0] if len(near) == 1 else None)


@dataclass
class Identities:
    people: list[Person] = field(default_factory=list)
    conflicts: list[Finding] = field(default_factory=list)
    other_names: list[Finding] = field(default_factory=list)
    """Files that count for the roster's student, though they give a different name."""


def identify(papers: list[Paper], roster: Roster | None, same: Mapping[str, str]) -> Identities:
    """`same` gives the true ID for a typed one, or for a file."""
    register, identities = Register(roster), Identities()
    vouched = _vouched_for(papers, register, same)
    claims: dict[Enrolled | str, list[Paper]] = defaultdict(list)
    for paper in papers:
        claims[_claimed(paper, register, vouched.get(paper))].append(paper)
    absent = [student for student in register.students if student not in claims]
    for claimed, files in claims.items():
        if isinstance(claimed, Enrolled):
            _settle(claimed, files, vouched, register, absent, identities)
        else:
            _keep_apart(claimed, files, vouched, register, identities)
    present = {person.enrolled for person in identities.people}
    absent = [student for student in register.students if student not in present]
    for person in identities.people:
        if roster and not person.enrolled:
            person.likely = person.likely or register.likely(person.student, absent)
    return identities


def check_some_are_enrolled(identities: Identities) -> None:
    """A gradebook that has nobody's mark in it is a mistake, and uploading it may erase some."""
    people = identities.people
    if people and not any(person.enrolled for person in people):
        first = next((person for person in people if person.likely), people[0])
        student = first.student
        likely = f". If that is {first.likely}, add {first.repair}" if first.likely else ""
        raise InputError(
            f"no hand-in matches the roster, so nothing was written. {student.name} gave the ID "
            f"{quoted(student.id)}: {first.why_unknown}{likely}"
        )


def _vouched_for(
    papers: list[Paper], register: Register, same: Mapping[str, str]
) -> dict[Paper, str]:
    vouched: dict[Paper, str] = {}
    for typed, true in same.items():
        if register.students and len(owners := register.owners(true)) != 1:
            whose = "more than one student" if owners else "nobody"
            raise InputError(f"{whose} on the roster has the ID {quoted(true)}")
        by_file = [paper for paper in papers if paper.file == typed]
        by_id = [paper for paper in papers if match_key(paper.student.id) == match_key(typed)]
        if not (by_file or by_id):
            raise InputError(f"no hand-in has the ID or the file name {quoted(typed)}")
        if not by_file:
            by_id = _less_its_owners(by_id, register.owners(typed), register.owners(true))
        vouched = dict.fromkeys(by_id, true) | vouched | dict.fromkeys(by_file, true)
    return vouched


def _less_its_owners(
    papers: list[Paper], owners: list[Enrolled], true: list[Enrolled]
) -> list[Paper]:
    """When the typed ID is a classmate's, that classmate's own files stay theirs."""
    others = [owner for owner in owners if owner not in true]

    def fit(paper: Paper, students: list[Enrolled]) -> Fit:
        return max((name_fit(paper.student.name, row.name) for row in students), default=Fit.NONE)

    return [paper for paper in papers if fit(paper, others) <= fit(paper, true)] or papers


def _claimed(paper: Paper, register: Register, true_id: str | None) -> Enrolled | str:
    owners = register.owners(student_id := true_id or paper.student.id)
    owner = owners[0] if len(owners) == 1 else register.best_named(paper.student.name, owners)
    return owner or match_key(student_id)


def _settle(
    owner: Enrolled,
    papers: list[Paper],
    vouched: Collection[Paper],
    register: Register,
    absent: list[Enrolled],
    identities: Identities,
) -> None:
    """The roster's name decides which files are the owner's."""
    own = [paper for paper in papers if paper in vouched]
    groups = _by_name([paper for paper in papers if paper not in vouched])
    aside = []
    for group in groups:
        name = group[-1].student.name
        fit = name_fit(name, owner.name)
        rival = register.best_named(name, register.students) if fit < Fit.SAME else None
        if rival and name_fit(name, rival.name) <= fit:
            rival = None
        if len(groups) == 1 and rival not in absent:
            own += group
            if owner.name and not fit:
                reason = f"{name} gave the ID of {owner}, for whom it counts"
                identities.other_names.append(Finding.about(group, reason))
        elif (fit and not rival) or (not owner.name and _one_name(groups)):
            own += group
        else:
            why = f"the roster gives this ID to {owner}"
            aside.append(Person(group, None, why, in_conflict=True, likely=rival or owner))
    identities.people += [*aside, Person(own, owner)] if own else aside
    identities.conflicts += _maybe_a_namesakes(owner, [p for p in own if p not in vouched], absent)
    identities.conflicts += _under_several_names(owner, papers, groups, aside)


def _maybe_a_namesakes(
    owner: Enrolled, papers: list[Paper], absent: list[Enrolled]
) -> Iterator[Finding]:
    namesakes = [student for student in absent if name_fit(student.name, owner.name) is Fit.SAME]
    if namesakes and len(papers) > 1:
        other = namesakes[0].ids[0]
        reason = f"all count for {owner} with the ID {owner.ids[0]}, but the {owner} with {other}"
        reason += f" has no hand-in. If one is theirs, add --same FILE={other}"
        yield Finding.about(papers, reason)


def _under_several_names(
    owner: Enrolled, papers: list[Paper], groups: list[list[Paper]], aside: list[Person]
) -> Iterator[Finding]:
    plainly_theirs = all(
        name_fit(group[0].student.name, owner.name) >= Fit.SHORTENED for group in groups
    )
    if aside or not (plainly_theirs or _one_name(groups)):
        left_out = ", ".join(paper.file for person in aside for paper in person.papers)
        outcome = f"so {left_out} is not counted" if aside else "and every file counts for them"
        reason = f"{_given_by(groups)}. The roster gives it to {owner}, {outcome}"
        yield Finding.about(papers, reason)


def _keep_apart(
    key: str,
    papers: list[Paper],
    vouched: Collection[Paper],
    register: Register,
    identities: Identities,
) -> None:
    """With no roster row to decide, each name is a person."""
    groups = _by_name([paper for paper in papers if paper not in vouched])
    why = _why_unknown(key, register) if register.students else ""
    if _one_name(groups):
        identities.people.append(Person(papers, None, why))
        return
    groups[0] += [paper for paper in papers if paper in vouched]
    identities.people += [Person(group, None, why, in_conflict=True) for group in groups]
    reason = f"{_given_by(groups)}. Nothing decides between them, so each is marked apart"
    identities.conflicts.append(Finding.about(papers, reason))


def _by_name(papers: list[Paper]) -> list[list[Paper]]:
    groups: list[list[Paper]] = []
    for paper in papers:
        name = paper.student.name
        same = (group for group in groups if _spelt_alike(group[0].student.name, name))
        if group := next(same, None):
            group.append(paper)
        else:
            groups.append([paper])
    return groups


def _spelt_alike(name: str, other: str) -> bool:
    return name == other or name_fit(name, other) is Fit.SAME


def _one_name(groups: list[list[Paper]]) -> bool:
    names = [group[0].student.name for group in groups]
    return all(name_fit(*pair) >= Fit.SHORTENED for pair in combinations(names, 2))


def _given_by(groups: list[list[Paper]]) -> str:
    ids = dict.fromkeys(group[0].student.id for group in groups)
    names = " and by ".join(group[0].student.name for group in groups)
    return f"the ID {' or '.join(ids)} is given by {names}"


def _near(typed: str, given: str) -> bool:
    return typed.lstrip("0") == given.lstrip("0") or one_slip_apart(typed, given)


def _why_unknown(key: str, register: Register) -> str:
    if owners := register.owners(key):
        return "this ID belongs to " + " and to ".join(sorted(map(str, owners)))
    ids = (given for student in register.students for given in student.ids)
    if near := [given for given in ids if match_key(given).lstrip("0") == key.lstrip("0")]:
        return f"the roster has {near[0]}, which differs in its leading zeros"
    return "not on the roster"
