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
        return max(reversed(self.papers), key=lambda one: one.hand_in.written)

    @property
    def student(self) -> Student:
        return self.latest.student

    @property
    def known_as(self) -> Student:
        """With the nearest of the roster's IDs in place of a mistyped one."""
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
        typed = [one.file for one in self.papers] if self.in_conflict else [self.student.id]
        return " ".join(f"--same {shlex.quote(f'{one}={self.likely.ids[0]}')}" for one in typed)


class Register:
    """A roster, looked up by ID or by name."""

    def __init__(self, roster: Roster | None) -> None:
        self.students = roster.students if roster else []
        self._by_id: dict[str, list[Enrolled]] = defaultdict(list)
        self._by_mailbox: dict[str, list[Enrolled]] = defaultdict(list)
        for one in self.students:
            for key in dict.fromkeys(map(match_key, one.ids)):
                self._by_id[key].append(one)
            for mailbox in {match_key(key).partition("@")[0] for key in one.ids if "@" in key}:
                self._by_mailbox[mailbox].append(one)

    def owners(self, student_id: str) -> list[Enrolled]:
        """A user name stands for its e-mail address, and the other way round."""
        key = match_key(student_id)
        return self._by_id.get(key) or self._by_mailbox.get(key) or self._by_user_name(key)

    def _by_user_name(self, key: str) -> list[Enrolled]:
        found = self._by_id.get(key.partition("@")[0], [])
        return [one for one in found if not any("@" in given for given in one.ids)]

    def best_named(self, name: str, among: Iterable[Enrolled]) -> Enrolled | None:
        fits = {one: fit for one in among if (fit := name_fit(name, one.name))}
        best = [one for one, fit in fits.items() if fit == max(fits.values())]
        return best[0] if len(best) == 1 else None

    def likely(self, student: Student, absent: Collection[Enrolled]) -> Enrolled | None:
        key = match_key(student.id)
        near = [one for one in self.students if any(_near(key, match_key(i)) for i in one.ids)]
        named = self.best_named(student.name, near) or self.best_named(student.name, self.students)
        near = [one for one in near if one in absent]
        return named or (near[0] if len(near) == 1 else None)


@dataclass
class Identities:
    people: list[Person] = field(default_factory=list)
    conflicts: list[Finding] = field(default_factory=list)
    other_names: list[Finding] = field(default_factory=list)
    """Files that count for the roster's student, though they give a different name."""


def identify(papers: list[Paper], roster: Roster | None, same: Mapping[str, str]) -> Identities:
    """`same` gives the true ID for a typed one, or for a file."""
    register, found = Register(roster), Identities()
    vouched = _vouched_for(papers, register, same)
    claims: dict[Enrolled | str, list[Paper]] = defaultdict(list)
    for paper in papers:
        claims[_claimed(paper, register, vouched.get(paper))].append(paper)
    absent = [one for one in register.students if one not in claims]
    for claimed, files in claims.items():
        if isinstance(claimed, Enrolled):
            _settle(claimed, files, vouched, register, absent, found)
        else:
            _keep_apart(claimed, files, vouched, register, found)
    present = {one.enrolled for one in found.people}
    absent = [one for one in register.students if one not in present]
    for person in found.people:
        if roster and not person.enrolled:
            person.likely = person.likely or register.likely(person.student, absent)
    return found


def check_some_are_enrolled(identities: Identities) -> None:
    """A gradebook that has nobody's mark in it is a mistake, and uploading it may erase some."""
    people = identities.people
    if people and not any(one.enrolled for one in people):
        first = next((one for one in people if one.likely), people[0])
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
        by_file = [one for one in papers if one.file == typed]
        by_id = [one for one in papers if match_key(one.student.id) == match_key(typed)]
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
    others = [one for one in owners if one not in true]

    def fit(paper: Paper, students: list[Enrolled]) -> Fit:
        return max((name_fit(paper.student.name, one.name) for one in students), default=Fit.NONE)

    return [one for one in papers if fit(one, others) <= fit(one, true)] or papers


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
    found: Identities,
) -> None:
    """The roster's name decides which files are the owner's."""
    own = [one for one in papers if one in vouched]
    groups = _by_name([one for one in papers if one not in vouched])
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
                found.other_names.append(Finding([one.file for one in group], reason))
        elif (fit and not rival) or (not owner.name and _one_name(groups)):
            own += group
        else:
            why = f"the roster gives this ID to {owner}"
            aside.append(Person(group, None, why, in_conflict=True, likely=rival or owner))
    found.people += [*aside, *[Person(own, owner)] * bool(own)]
    found.conflicts += _maybe_a_namesakes(owner, [p for p in own if p not in vouched], absent)
    found.conflicts += _under_several_names(owner, papers, groups, aside)


def _maybe_a_namesakes(
    owner: Enrolled, papers: list[Paper], absent: list[Enrolled]
) -> Iterator[Finding]:
    namesakes = [one for one in absent if name_fit(one.name, owner.name) is Fit.SAME]
    if namesakes and len(papers) > 1:
        other = namesakes[0].ids[0]
        reason = f"all count for {owner} with the ID {owner.ids[0]}, but the {owner} with {other}"
        reason += f" has no hand-in. If one is theirs, add --same FILE={other}"
        yield Finding([one.file for one in papers], reason)


def _under_several_names(
    owner: Enrolled, papers: list[Paper], groups: list[list[Paper]], aside: list[Person]
) -> Iterator[Finding]:
    plainly_theirs = all(
        name_fit(one[0].student.name, owner.name) >= Fit.SHORTENED for one in groups
    )
    if aside or not (plainly_theirs or _one_name(groups)):
        left_out = ", ".join(one.file for person in aside for one in person.papers)
        outcome = f"so {left_out} is not counted" if aside else "and every file counts for them"
        reason = f"{_given_by(groups)}. The roster gives it to {owner}, {outcome}"
        yield Finding([one.file for one in papers], reason)


def _keep_apart(
    key: str, papers: list[Paper], vouched: Collection[Paper], register: Register, found: Identities
) -> None:
    """With no roster row to decide, each name is a person."""
    groups = _by_name([one for one in papers if one not in vouched])
    why = _why_unknown(key, register) * bool(register.students)
    if _one_name(groups):
        found.people.append(Person(papers, None, why))
        return
    groups[0] += [one for one in papers if one in vouched]
    found.people += [Person(group, None, why, in_conflict=True) for group in groups]
    reason = f"{_given_by(groups)}. Nothing decides between them, so each is marked apart"
    found.conflicts.append(Finding([one.file for one in papers], reason))


def _by_name(papers: list[Paper]) -> list[list[Paper]]:
    groups: list[list[Paper]] = []
    for paper in papers:
        name = paper.student.name
        same = (one for one in groups if _spelt_alike(one[0].student.name, name))
        if group := next(same, None):
            group.append(paper)
        else:
            groups.append([paper])
    return groups


def _spelt_alike(one: str, other: str) -> bool:
    return one == other or name_fit(one, other) is Fit.SAME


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
    ids = (given for one in register.students for given in one.ids)
    if near := [given for given in ids if match_key(given).lstrip("0") == key.lstrip("0")]:
        return f"the roster has {near[0]}, which differs in its leading zeros"
    return "not on the roster"
