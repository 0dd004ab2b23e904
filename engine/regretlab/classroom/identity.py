"""Whose each file is. Where the ID and the name disagree, nothing is settled in silence."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import combinations

from regretlab.classroom.names import Fit, NameIndex, match_key, name_fit, one_slip_apart, slip_keys
from regretlab.classroom.pile import Finding, Paper, Person
from regretlab.classroom.roster import Enrolled, Roster
from regretlab.classroom.student import Student
from regretlab.errors import InputError, quoted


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

    def likely(self, student: Student, absent: Collection[Enrolled]) -> Enrolled | None:
        key = match_key(student.id)
        ids = {x for slip in _slips_of(key) for x in self._by_slip.get(slip, ()) if _near(key, x)}
        near, alike = {row for x in ids for row in self._by_id[x]}, self.named_like(student.name)
        named = _best_named(student.name, near & alike) or _best_named(student.name, alike)
        near = {row for row in near if row in absent}
        return named or (near.pop() if len(near) == 1 else None)

    def named_like(self, name: str) -> set[Enrolled]:
        return {self.students[place] for place in self._names.near(name)}

    def but_for_zeros(self, key: str) -> list[str]:
        """The IDs that differ from it at most in their leading zeros."""
        bare = key.lstrip("0")
        keys = (given for given in self._by_slip.get(bare, ()) if given.lstrip("0") == bare)
        return [x for k in keys for row in self._by_id[k] for x in row.ids if match_key(x) == k]

    @cached_property
    def _names(self) -> NameIndex:
        return NameIndex(student.name for student in self.students)

    @cached_property
    def _by_slip(self) -> dict[str, list[str]]:
        keys = defaultdict(list)
        for key in self._by_id:
            for slip in _slips_of(key):
                keys[slip].append(key)
        return keys


class Identities:
    def __init__(self, papers: list[Paper], roster: Roster | None, same: Mapping[str, str]) -> None:
        """`same` gives the true ID for a typed one, or for a file."""
        self.roster, self.register = roster, Register(roster)
        self.people: list[Person] = []
        self.conflicts: list[Finding] = []
        self.other_names: list[Finding] = []
        """Files that count for the roster's student, though they give a different name."""
        self._vouched = _vouched_for(papers, self.register, same)
        claims: dict[Enrolled | str, list[Paper]] = defaultdict(list)
        for paper in papers:
            claims[self._claimed(paper)].append(paper)
        self._unclaimed = set(self.register.students) - claims.keys()
        for claimed, files in claims.items():
            if isinstance(claimed, Enrolled):
                self._settle(claimed, files)
            else:
                self._keep_apart(claimed, files)
        absent = set(self.register.students) - {person.enrolled for person in self.people}
        for person in self.people:
            if roster and not person.enrolled:
                person.likely = person.likely or self.register.likely(person.student, absent)

    def check_some_are_enrolled(self) -> None:
        """A gradebook with nobody's mark in it is a mistake, and uploading it may erase some."""
        if self.roster and self.people and not any(person.enrolled for person in self.people):
            first = next((person for person in self.people if person.likely), self.people[0])
            student = first.student
            likely = f". If that is {first.likely}, add {first.repair}" if first.likely else ""
            raise InputError(
                f"no hand-in matches the roster, so nothing was written. {student.name} gave the "
                f"ID {quoted(student.id)}: {first.why_unknown}{likely}"
            )

    def _claimed(self, paper: Paper) -> Enrolled | str:
        owners = self.register.owners(student_id := self._vouched.get(paper, paper.student.id))
        if len(owners) == 1:
            return owners[0]
        return _best_named(paper.student.name, owners) or match_key(student_id)

    def _settle(self, owner: Enrolled, papers: list[Paper]) -> None:
        """The roster's name decides which files are the owner's."""
        vouched = [paper for paper in papers if paper in self._vouched]
        groups, own, aside = _by_name([paper for paper in papers if paper not in vouched]), [], []
        for group in groups:
            name = group[-1].student.name
            fit = name_fit(name, owner.name)
            rival = _best_named(name, self.register.named_like(name)) if fit < Fit.SAME else None
            if rival and name_fit(name, rival.name) <= fit:
                rival = None
            if len(groups) == 1 and rival not in self._unclaimed:
                own += group
                if owner.name and not fit:
                    reason = f"{name} gave the ID of {owner}, for whom it counts"
                    self.other_names.append(Finding.about(group, reason))
            elif (fit and not rival) or (not owner.name and _one_name(groups)):
                own += group
            else:
                why = f"the roster gives this ID to {owner}"
                aside.append(Person(group, None, why, in_conflict=True, likely=rival or owner))
        self.people += [*aside, Person(vouched + own, owner)] if vouched or own else aside
        self._warn_of_namesakes(owner, own)
        fits = (name_fit(group[0].student.name, owner.name) for group in groups)
        if aside or not (all(fit >= Fit.SHORTENED for fit in fits) or _one_name(groups)):
            left_out = ", ".join(paper.file for person in aside for paper in person.papers)
            outcome = f"so {left_out} is not counted" if aside else "and every file counts for them"
            reason = f"{_given_by(groups)}. The roster gives it to {owner}, {outcome}"
            self.conflicts.append(Finding.about(papers, reason))

    def _warn_of_namesakes(self, owner: Enrolled, papers: list[Paper]) -> None:
        alike = self.register.named_like(owner.name) & self._unclaimed if papers[1:] else ()
        if namesakes := [row.ids[0] for row in alike if name_fit(row.name, owner.name) is Fit.SAME]:
            other = min(namesakes)
            reason = f"all count for {owner} with the ID {owner.ids[0]}, but the {owner} with "
            reason += f"{other} has no hand-in. If one is theirs, add --same FILE={other}"
            self.conflicts.append(Finding.about(papers, reason))

    def _keep_apart(self, key: str, papers: list[Paper]) -> None:
        """With no roster row to decide, each name is a person."""
        groups = _by_name([paper for paper in papers if paper not in self._vouched])
        why = _why_unknown(key, self.register) if self.roster else ""
        if _one_name(groups):
            self.people.append(Person(papers, None, why))
            return
        groups[0] += [paper for paper in papers if paper in self._vouched]
        self.people += [Person(group, None, why, in_conflict=True) for group in groups]
        reason = f"{_given_by(groups)}. Nothing decides between them, so each is marked apart"
        self.conflicts.append(Finding.about(papers, reason))


def _vouched_for(
    pile: list[Paper], register: Register, same: Mapping[str, str]
) -> dict[Paper, str]:
    vouched: dict[Paper, str] = {}
    for typed, true in same.items():
        if register.students and len(owners := register.owners(true)) != 1:
            whose = "more than one student" if owners else "nobody"
            raise InputError(f"{whose} on the roster has the ID {quoted(true)}")
        by_file = [paper for paper in pile if paper.file == typed]
        by_id = [paper for paper in pile if match_key(paper.student.id) == match_key(typed)]
        if not (by_file or by_id):
            raise InputError(f"no hand-in has the ID or the file name {quoted(typed)}")
        if not by_file:
            by_id = _less_its_owners(by_id, register.owners(typed), register.owners(true))
        vouched = dict.fromkeys(by_id, true) | vouched | dict.fromkeys(by_file, true)
    return vouched


def _best_named(name: str, among: Iterable[Enrolled]) -> Enrolled | None:
    fits = {student: fit for student in among if (fit := name_fit(name, student.name))}
    best = [student for student, fit in fits.items() if fit == max(fits.values())]
    return best[0] if len(best) == 1 else None


def _less_its_owners(
    papers: list[Paper], owners: list[Enrolled], true: list[Enrolled]
) -> list[Paper]:
    """When the typed ID is a classmate's, that classmate's own files stay theirs."""
    others = [owner for owner in owners if owner not in true]

    def fit(paper: Paper, students: list[Enrolled]) -> Fit:
        return max((name_fit(paper.student.name, row.name) for row in students), default=Fit.NONE)

    return [paper for paper in papers if fit(paper, others) <= fit(paper, true)] or papers


def _by_name(papers: list[Paper]) -> list[list[Paper]]:
    groups: dict[str, list[Paper]] = defaultdict(list)
    for paper in papers:
        name = paper.student.name
        spellings = (other for other in groups if name_fit(other, name) is Fit.SAME)
        groups[next(spellings, name)].append(paper)
    return list(groups.values())


def _one_name(groups: list[list[Paper]]) -> bool:
    names = [group[0].student.name for group in groups]
    return all(name_fit(*pair) >= Fit.SHORTENED for pair in combinations(names, 2))


def _given_by(groups: list[list[Paper]]) -> str:
    ids = dict.fromkeys(group[0].student.id for group in groups)
    names = " and by ".join(group[0].student.name for group in groups)
    return f"the ID {' or '.join(ids)} is given by {names}"


def _slips_of(key: str) -> set[str]:
    return {*slip_keys(key), key.lstrip("0")}


def _near(typed: str, given: str) -> bool:
    return typed.lstrip("0") == given.lstrip("0") or one_slip_apart(typed, given)


def _why_unknown(key: str, register: Register) -> str:
    if owners := register.owners(key):
        return "this ID belongs to " + " and to ".join(sorted(map(str, owners)))
    if near := register.but_for_zeros(key):
        return f"the roster has {near[0]}, which differs in its leading zeros"
    return "not on the roster"
