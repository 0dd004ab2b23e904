"""What every stage of a proof has."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import Annotated, ClassVar

from msgspec import Meta

from regretlab.checker.clauses import LONGEST_LINE
from regretlab.checker.derivation import Derivation
from regretlab.checker.findings import Unchecked, Verdict
from regretlab.checker.lines import Line
from regretlab.checker.outcomes import Member, same_value
from regretlab.checker.reasons.facts import Why
from regretlab.checker.reasons.steps import Examiner
from regretlab.checker.reasons.words import objection, reason
from regretlab.checker.settings import Setting
from regretlab.checker.shapes import shape
from regretlab.checker.statements import Statement
from regretlab.checker.words import says
from regretlab.errors import InputError, located
from regretlab.notation.tree import Tree
from regretlab.notation.writer import symbol
from regretlab.proofs import words
from regretlab.proofs.argument import every_chain, links_in
from regretlab.proofs.extension import Extension, expression
from regretlab.proofs.review import Review
from regretlab.proofs.standing import Need, Standing
from regretlab.store.toml_files import Id, Strict, Words


class Stage(Extension, frozen=True, kw_only=True, tag_field="kind"):
    MARKED: ClassVar[bool] = True

    id: Id
    text: Words
    hints: Annotated[tuple[Words, ...], Meta(max_length=9)] = ()
    optional: bool = False
    number: Annotated[str, Meta(max_length=20)] = ""
    statement: Annotated[str, Meta(max_length=2000)] = ""
    conclusion: Annotated[str, Meta(max_length=1000)] = ""
    """These three are for an exported document, where the statement stands in for the text."""

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def lacks_its_key(self) -> bool:
        """Whether its mark must wait for the instructor's own file."""
        return False

    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        raise NotImplementedError

    def solved(self) -> Sequence[str]:
        raise NotImplementedError

    def check(self, setting: Setting) -> None:
        """Refuse an author's mistake."""


class Worked(Stage, frozen=True, kw_only=True):
    """A stage in which lines of mathematics are written."""

    def heading(self, setting: Setting) -> Tree | None:
        """What stands above the student's first line."""
        return None

    def guide(self) -> str:
        """What a line of this stage looks like."""
        return "an expression, then = …, <= … or >= …"

    def names_a_place(self, said: Statement) -> bool:
        """Whether it only says where a bound is attained."""
        return bool(said.clause.place)

    def derivation(self, setting: Setting) -> Derivation:
        return Derivation(setting)

    def review(self, derivation: Derivation, setting: Setting) -> Review:
        examiner = Examiner(len(derivation.lines))
        whys = {id(link[2]): Why(examiner(link)) for link in links_in(every_chain(derivation))}
        return Review(Standing(Need.A_START), whys)

    def ends_of_steps(self, derivation: Derivation) -> list[Member]:
        return [link[2] for link in links_in(every_chain(derivation))]

    def slip_in(self, line: Line) -> str:
        return ""

    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        blank = blank_derivation(self, setting)
        states = list(accumulate(entries, lambda state, text: state.add(text), initial=blank))
        review, lines, seen = self.review(states[-1], blank.setting), [], set[int]()
        for line, state in zip(states[-1].lines, states[1:], strict=True):
            made = [end for end in self.ends_of_steps(state) if id(end) not in seen]
            seen.update(map(id, made))
            if line.outcome.verdict is Verdict.FAILS:
                lines.append(replace(line, slip=self.slip_in(line)))
            else:
                lines.append(replace(line, why=review.why_of(line, made)))
        standing = replace(review.standing, lines=tuple(lines), setting=states[-1].setting)
        return standing.excused() if standing.done else standing

    def solved(self) -> Sequence[str]:
        return ()


class Slip(Strict, frozen=True, kw_only=True):
    answer: Words
    name: Annotated[str, Meta(pattern=r"\S", max_length=80)]


class Posed(Worked, frozen=True, kw_only=True):
    """One with a start, a goal, and lines that lead from the one to the other."""

    start: Words
    goal: Annotated[str, Meta(max_length=LONGEST_LINE)] = ""
    solution: Annotated[tuple[Words, ...], Meta(max_length=30)] = ()
    """A pack without answers leaves this out, and the goal too where it can."""
    slips: Annotated[tuple[Slip, ...], Meta(max_length=6)] = ()
    leaps: bool = False
    """A step may do any amount, so long as the answer does not stand alone."""

    def opening(self, setting: Setting) -> Tree:
        with located("start"):
            return expression(self.start, setting)

    def heading(self, setting: Setting) -> Tree:
        return self.opening(setting)

    def first(self, setting: Setting) -> Member:
        return Member(self.opening(setting), setting)

    def target(self, setting: Setting) -> Member:
        with located("goal"):
            return Member(expression(self.goal, setting), setting)

    def solved(self) -> Sequence[str]:
        return self.solution

    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        standing = super().standing(setting, entries)
        may_leap = self.leaps and standing.lacks_only_a_step
        return (
            standing.excused()
            if may_leap and self.shows_working(standing.lines, setting)
            else standing
        )

    def shows_working(self, lines: Sequence[Line], setting: Setting) -> bool:
        """Whether the true lines hold two formulas besides the start, however they are spelt."""
        written = {
            shape(said.setting.unfolded(tree))
            for line in lines
            for said in line.statements
            if line.outcome.accepted and not self.names_a_place(said)
            for tree in said.members
            if said.continues or not _is_one_symbol(tree)
        }
        return len(written - {shape(setting.unfolded(self.opening(setting)))}) > 1

    def slip_in(self, line: Line) -> str:
        """The line gives a slip's answer, or is out by just as much as that answer is."""
        if not (self.slips and line.statements):
            return ""
        said, sides = line.statements[-1], line.outcome.sides
        for slip in self.slips:
            with suppress(InputError, Unchecked):  # the student has given its names other uses
                wrong = Member(expression(slip.answer, said.setting), said.setting)
                pairs = [(Member(tree, said.setting), wrong) for tree in said.members]
                if sides and said.signs[-1:] == ("=",):
                    error = Member(sides.second - sides.first, said.setting)
                    pairs.append(
                        (error, Member(wrong.value - self.first(said.setting).value, said.setting))
                    )
                if any(same_value(*pair) for pair in pairs):
                    return slip.name
        return ""

    def in_one_line(self) -> list[str]:
        """The goal, with no working."""
        raise NotImplementedError

    def check(self, setting: Setting) -> None:
        check_is_given(goal=self.goal, solution=self.solution)
        self.target(setting)
        if not setting.space(self.opening(setting)).allows_some():
            raise InputError("no values meet its ranges and assumptions")
        for number, slip in enumerate(self.slips, 1):
            with located(f"slips {number}"):
                _ = Member(expression(slip.answer, setting), setting).value
        standing = self.standing(setting, self.solution)
        for number, line in enumerate(standing.lines, 1):
            if not line.outcome.accepted:
                raise InputError(f"solution {number}: {says(line.outcome)}")
        for number, line in enumerate(standing.lines, 1):
            if line.why and (line.why.is_leap or line.why.miscalled):
                raise InputError(f"solution {number} ({reason(line.why)}): {objection(line.why)}")
        if not standing.done:
            raise InputError(
                f"solution: it does not finish the stage. {words.still_needed(standing)}"
            )


@lru_cache(maxsize=256)  # judged lines are cached by the very derivation that they were added to
def blank_derivation(stage: Worked, setting: Setting) -> Derivation:
    return stage.derivation(setting.starting_from(stage.heading(setting)))


def _is_one_symbol(tree: Tree) -> bool:
    """As the unknown of an answer is, even where it is squared or between bars."""
    return (tree.args[0] if tree.op in ("^", "abs") else tree).op == "name"


def check_is_given(**fields: object) -> None:
    for field, value in fields.items():
        if not value:
            raise InputError(f"it needs the field `{field}`")


def check_is_free(field: str, word: str, setting: Setting) -> None:
    if word not in setting.symbols or word in setting.definitions:
        names = ", ".join(setting.symbols.keys() - setting.definitions.keys())
        raise InputError(f"{field}: {symbol(word)} is not one of the symbols, which are {names}")
