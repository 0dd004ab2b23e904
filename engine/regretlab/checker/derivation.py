"""Lines of mathematics, each checked against the one above."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from regretlab.checker.closed_form import closed_form, covariance, expectation, is_normal
from regretlab.checker.comparison import check_defined, compare
from regretlab.checker.findings import Finding, Unchecked, Verdict
from regretlab.checker.settings import Setting
from regretlab.checker.sides import Sides
from regretlab.checker.statements import Statement, claim, pieces, statement
from regretlab.errors import InputError
from regretlab.notation.tree import ONE, ZERO, Tree
from regretlab.notation.writer import SIGNS, symbol

MOST_LINES = 200
ON_THE_SIDE = "This is not equal to the start. It is taken as a side calculation."
LEFT_AND_RIGHT = "the left side", "the right"
_STARTS = Finding(Verdict.START)


@dataclass(frozen=True)
class Member:
    """One of the quantities in a chain."""

    tree: Tree
    setting: Setting

    @cached_property
    def value(self) -> Tree:
        value = closed_form(self.tree, self.setting)
        if strangers := self.setting.strangers_in(value):
            raise Unchecked(f"{symbol(min(strangers))} has no range here")
        return value


@dataclass(frozen=True)
class Chain:
    members: tuple[Member, ...]
    signs: tuple[str, ...] = ()

    def then(self, sign: str, member: Member) -> "Chain":
        return Chain((*self.members, member), (*self.signs, sign))


@dataclass(frozen=True)
class Outcome:
    finding: Finding
    says: str = ""
    sides: Sides | None = None
    counts: bool = True
    """A true line may still be of no use where it stands."""

    @property
    def accepted(self) -> bool:
        return self.finding.sound and self.counts


@dataclass(frozen=True)
class Line:
    text: str
    setting: Setting
    """As it was before this line."""
    outcome: Outcome
    statements: tuple[Statement, ...] = ()
    remark: str = ""
    resumes: Member | None = None
    """What it goes on from, if that is not the line above."""

    @property
    def goes_on(self) -> bool:
        """From the line above."""
        return bool(self.statements) and self.statements[0].continues and not self.resumes

    @property
    def read_as(self) -> str:
        return "  ⇔  ".join(one.text for one in self.statements)


def argument_in(lines: Iterable[Line]) -> list[Line]:
    """The accepted lines, less any side calculation that was begun and never went on."""
    accepted = [line for line in lines if line.outcome.accepted]
    following = [*accepted[1:], None]
    return [
        line
        for line, after in zip(accepted, following, strict=False)
        if line.outcome.says != ON_THE_SIDE or (after and after.goes_on)
    ]


def reading(text: str, setting: Setting) -> str:
    """How a line is read, without checking it. Raises InputError."""
    return "  ⇔  ".join(statement(piece, setting).text for piece in pieces(text)[0])


@dataclass
class Derivation:
    """In a file every line counts. A `forgiving` one passes over a line that is not accepted."""

    setting: Setting
    forgiving: bool = True
    lines: list[Line] = field(default_factory=list)
    chains: list[Chain] = field(default_factory=list)
    """The last is the one that is being written."""
    _resumed: Member | None = None
    _just_defined: Member | None = None
    _interrupted: bool = False

    def add_all(self, texts: Iterable[str]) -> None:
        for text in texts:
            self.add(text)

    def add(self, text: str) -> Line:
        before, statements, remark = (self.setting, list(self.chains)), [], ""
        outcome, self._resumed = Outcome(_STARTS), None
        try:
            texts, remark = pieces(text)
            for piece in texts:
                statements.append(statement(piece, self.setting))
                if not (outcome := self.take(statements[-1])).accepted:
                    break
        except InputError as error:
            outcome = Outcome(Finding(Verdict.UNREAD), _sentence(f"Cannot read this: {error}"))
            self.chains.append(Chain(()))
        except Unchecked as why:
            outcome = Outcome(Finding(Verdict.UNCHECKED), _sentence(f"Cannot check this: {why}"))
        if self.forgiving and not outcome.accepted:
            self.setting, self.chains = before
        self.lines.append(Line(text, before[0], outcome, tuple(statements), remark, self._resumed))
        return self.lines[-1]

    def take(self, said: Statement) -> Outcome:
        if said.whole.op == "and" and not (said.continues or said.defines):
            for part in said.whole.args:
                if not (outcome := self.take(claim(part, self.setting))).accepted:
                    break
            return outcome
        members, signs = [Member(tree, self.setting) for tree in said.members], said.signs
        defined, self._just_defined = self._just_defined, None
        interrupted, self._interrupted = self._interrupted, False
        if said.law:
            self._interrupted = True
            return self._distributed(
                members[0], *(Member(one, self.setting) for one in said.law.args)
            )
        if said.continues:
            if interrupted and self.chains and self.chains[-1].members:
                self._resumed = self.chains[-1].members[-1]
            outcome = self._go_on(signs[0], members[0], defined)
            signs = signs[1:]
        elif said.defines:
            outcome = self._define(said.defines, members[-1 if {*signs} == {"="} else 0])
            if said.by_let and not signs:
                self._just_defined = members[0]
                return outcome
            self.chains.append(Chain((members[0],)))
        else:
            self.chains.append(Chain((members[0],)))
            outcome = Outcome(_STARTS) if signs else self._start(members[0])
        for sign, member in zip(signs, members[1:], strict=True):
            if outcome.accepted:
                outcome = self._link(sign, member, LEFT_AND_RIGHT)
            else:
                self.chains[-1] = self.chains[-1].then(sign, member)
        return outcome

    def other_chains(self) -> list[Chain]:
        """Those that a line may be meant to go on from, if it does not follow the line above."""
        return []

    def judge(self, chain: Chain, sign: str, member: Member, words: tuple[str, str]) -> Outcome:
        if sign == "→":
            raise Unchecked("a limit needs a stage that says what grows")
        return compared(chain.members[-1], sign, member, words)

    def _start(self, member: Member) -> Outcome:
        """In a file it is only read: any other fault shows when something is claimed of it."""
        if not self.forgiving:
            with suppress(Unchecked):
                _ = member.value
            return Outcome(_STARTS)
        found = check_defined(member.value, self.setting.space(member.value))
        return Outcome(_STARTS) if found.sound else undefined(found)

    def _go_on(self, sign: str, member: Member, defined: Member | None) -> Outcome:
        if not (self.chains and self.chains[-1].members):
            if not defined:
                self.chains.append(Chain((member,)))
                raise Unchecked("there is no line above to compare it with")
            self.chains.append(Chain((defined,)))
        chains, words = list(self.chains), ("the line above", "this")
        others = ([Chain((defined,))] if defined else []) + self.other_chains()
        outcome = self._link(sign, member, words)
        if outcome.accepted or not self.forgiving:
            return outcome
        meant = chains[-1]
        for chain in others:
            self.chains = [*chains, chain]
            resumed = self._link(sign, member, words)
            # If it follows from none, the fault is shown against the one that it is most like.
            if resumed.accepted or _likeness(chain, member) > _likeness(meant, member) + 0.2:
                meant, outcome, self._resumed = chain, resumed, chain.members[-1]
            if resumed.accepted:
                break
        return outcome

    def _link(self, sign: str, member: Member, words: tuple[str, str]) -> Outcome:
        chain = self.chains[-1]
        if sign != "≈":  # an approximation is checked, but nothing rests on it
            self.chains[-1] = chain.then(sign, member)
        return self.judge(chain, sign, member, words)

    def _define(self, defined: Tree, value: Member) -> Outcome:
        setting, word = self.setting, defined.label or defined.op
        if word in setting.definitions or word in setting.functions:
            return compared(
                Member(defined, setting), "=", value, (f"{symbol(word)} already", "this")
            )
        outcome = Outcome(_STARTS)
        if word == "Z" and "Z" in setting.laws and "Z" not in setting.unfolded(value.tree).names:
            outcome = self._distributed(value, Member(ZERO, setting), Member(ONE, setting))
        elif word in setting.symbols:
            raise InputError(f"{symbol(word)} already has a meaning here; choose another name")
        self.setting = setting.defining(defined, value.tree)
        return outcome

    def _distributed(self, subject: Member, mean: Member, variance: Member) -> Outcome:
        if not is_normal(subject.value, self.setting.laws):
            raise Unchecked("only a linear function of normal symbols is known to be normal")
        for op, claimed, word in ("E", mean, "mean"), ("Var", variance, "variance"):
            true = Member(Tree(op, subject.tree), self.setting)
            self.chains.insert(-1, Chain((true, claimed), ("=",)))
            if not (outcome := compared(true, "=", claimed, (f"its {word}", "yours"))).accepted:
                break
        return outcome


def undefined(found: Finding) -> Outcome:
    return Outcome(found, found.sentence(f"{found.says}."))


def _likeness(chain: Chain, member: Member) -> float:
    ours, theirs = ({*one.tree.walk()} for one in (chain.members[-1], member))
    return len(ours & theirs) / len(theirs)


def compared(left: Member, sign: str, right: Member, words: tuple[str, str]) -> Outcome:
    """`words` name the two sides."""
    setting = right.setting
    space = setting.space(left.value, right.value)
    found = compare(left.value, sign, right.value, space)
    sides = Sides(left.value, right.value, words, space, found.point)
    if found.verdict is Verdict.UNDEFINED:
        return undefined(found)
    if found.verdict is not Verdict.FAILS:
        return Outcome(found, found.says, sides)
    says = found.sentence(f"{words[0]} is {found.values[0]}, and {words[1]} is {found.values[1]}.")
    if found.values[1] == "the same" and sign in ("<", ">"):
        says = found.sentence(f"the two are equal, so {sign} must be {SIGNS[sign + '=']}.")
    elif (
        found.near_miss
        and sign == "="
        and max(left.tree.decimal_digits, right.tree.decimal_digits) > 1
    ):
        says += " A constant seems rounded: give it exactly, or use ≈, ≤ or ≥."
    elif sign == "=" and _share_a_distribution(left.value, right.value, setting):
        says = (
            "These have the same distribution, but are not equal. Compare chances, or use ~ N(…)."
        )
    return Outcome(found, says, sides)


def same_value(one: Member, other: Member) -> bool:
    try:
        return compare(one.value, "=", other.value, one.setting.space(one.value, other.value)).sound
    except (Unchecked, InputError):
        return False


def _share_a_distribution(left: Tree, right: Tree, setting: Setting) -> bool:
    laws = setting.laws
    try:
        if not all(side.names & laws.keys() and is_normal(side, laws) for side in (left, right)):
            return False
    except Unchecked:
        return False
    means = [expectation(side, laws) for side in (left, right)]
    variances = [covariance(side, side, laws) for side in (left, right)]
    return all(compare(a, "=", b, setting.space(a, b)).sound for a, b in (means, variances))


def _sentence(text: str) -> str:
    return text if text.endswith((".", "…")) else f"{text}."


def derive(setting: Setting, text: str) -> list[Line]:
    """One result for each line of a file that is not blank."""
    texts = [line.strip() for line in text.splitlines() if line.strip()]
    if not texts:
        raise InputError("the file is empty")
    if len(texts) > MOST_LINES:
        raise InputError(f"a derivation may have {MOST_LINES} lines, not {len(texts):,}")
    (derivation := Derivation(setting, forgiving=False)).add_all(texts)
    return derivation.lines
