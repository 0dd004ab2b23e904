"""A stage that finds where a function of one symbol is least, or greatest."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

import numpy as np

from regretlab.checker.clauses import Clause
from regretlab.checker.conditions import follows
from regretlab.checker.derivation import Derivation
from regretlab.checker.findings import HOLDS, Point, Unchecked, Verdict
from regretlab.checker.outcomes import Chain, Member, Note, Outcome, Roles, compared
from regretlab.checker.reasons.facts import Facts, Kind, Why, facts, unnamed
from regretlab.checker.reasons.moves import moves_between
from regretlab.checker.reasons.optimising import Objective
from regretlab.checker.reasons.steps import Examiner, Link
from regretlab.checker.settings import STARS, Setting
from regretlab.checker.sides import Sides
from regretlab.checker.slopes import slope
from regretlab.checker.statements import Statement
from regretlab.checker.words import says
from regretlab.errors import InputError
from regretlab.notation.effort import budget
from regretlab.notation.tree import ZERO, Tree, name
from regretlab.proofs.argument import links_in
from regretlab.proofs.review import Review
from regretlab.proofs.stages.base import Posed, check_is_free, check_is_given
from regretlab.proofs.standing import Need, Standing


class BestStage(Posed, frozen=True, kw_only=True, tag="best"):
    """Its start is named f. An equation need hold only at the best value."""

    unknown: str
    seek: Literal["least", "greatest"] = "least"

    @property
    def lacks_its_key(self) -> bool:
        return not self.goal

    def extending(self, setting: Setting) -> Setting:
        setting = super().extending(setting)
        check_is_free("unknown", self.unknown, setting)
        best = {self.unknown: self.target(setting).value} if self.goal else {}
        return replace(with_best_value(setting, self.unknown, self.opening(setting)), peaks=best)

    def heading(self, setting: Setting) -> Tree:
        return Tree("=", Tree("f", name(self.unknown)), self.opening(setting))

    def guide(self) -> str:
        return f"f'({self.unknown}) = …, or an equation, and at last {self.unknown} = …"

    def derivation(self, setting: Setting) -> Derivation:
        first, best = self.first(setting), self.target(setting) if self.goal else None
        return _Working(setting, chains=(Chain((first,)),), stage=self, first=first, best=best)

    def in_one_line(self) -> list[str]:
        return [f"{self.unknown} = {self.goal}"]

    def check(self, setting: Setting) -> None:
        check_is_given(goal=self.goal)
        first = self.first(setting)
        at_best = first.at(self.unknown, self.target(setting))
        outcome = compared(
            first,
            ">=" if self.seek == "least" else "<=",
            at_best,
            Roles.LEVEL_AT_THE_BEST,
            self.unknown,
        )
        if not outcome.accepted:
            raise InputError(f"goal: f is not {self.seek} there. {says(outcome)}")
        super().check(setting)

    def review(self, derivation: Derivation, setting: Setting) -> Review:
        assert isinstance(derivation, _Working)
        objective, examiner = (
            Objective(derivation.first, self.unknown),
            Examiner(len(derivation.lines)),
        )
        whys, methods, equation = {}, set[Kind](), None
        for chain in derivation.chains:
            for link in links_in([chain]):
                is_general = not any(link[2] is end for end in derivation.at_the_best)
                method = derivation.method_in(objective, chain, link, is_general=is_general)
                if is_general:
                    used = examiner(link)
                    if method and not used and _is_applied(method, objective, link[0]):
                        used = facts(method)
                else:
                    used = self._of_an_equation(chain, link, equation, methods)
                    if used is None and method:
                        used = facts(method)
                    equation = link
                whys[id(link[2])] = Why(used)
                methods.update([method] if method else [])
        worked = bool(methods)
        if not derivation.answers:
            need = Need.THE_BEST_VALUE if worked else Need.A_START
            return Review(Standing(need, (self.unknown,)), whys)
        if not worked:
            whys |= {id(answer): Why(None, is_leap=True) for answer in derivation.answers}
        return Review(Standing(None if worked else Need.A_DERIVATIVE), whys)

    def _of_an_equation(
        self, chain: Chain, link: Link, above: Link | None, methods: set[Kind]
    ) -> Facts | None:
        """The first that holds only at the best value sets the slope to 0. The rest solve it."""
        if _is_a_slope(chain.members[0]) and link[2].tree == ZERO:
            return facts(Kind.LEVEL)
        if not above:
            is_level = Kind.DERIVATIVE in methods or (not methods and link[2].tree == ZERO)
            return facts(Kind.LEVEL) if is_level else None
        moves = _moves(above, link, self.unknown)
        if not _is_a_slope(above[0]):
            return moves
        if moves is None:
            return facts(Kind.LEVEL)
        derivative = facts(Kind.DERIVATIVE)
        return moves | (unnamed(derivative) if Kind.DERIVATIVE in methods else derivative)


def with_best_value(setting: Setting, unknown: str, function: Tree) -> Setting:
    """With the start as f, and N*, N̂ and N_opt as other names of the unknown."""
    setting = setting.writing(unknown, *STARS, "hat")
    return replace(setting, functions={**setting.functions, "f": ((unknown,), function)})


def _is_a_slope(member: Member) -> bool:
    return "slope" in member.setting.unfolded(member.tree).ops


def _is_applied(method: Kind, objective: Objective, above: Member) -> bool:
    """To tidy a derivative, or a square that is already completed, is only algebra."""
    if method is Kind.DERIVATIVE:
        return _is_a_slope(above)
    return method is not Kind.SQUARE or not objective.is_a_completed_square(above)


def _moves(above: Link, below: Link, unknown: str) -> Facts | None:
    """Return what is done to both sides of an equation, which is as for an inequality."""
    first, second = (
        Tree("<", *(side.setting.unfolded(side.tree) for side in (left, right)))
        for left, _, right in (above, below)
    )
    return moves_between(first, second, unknown, below[2].setting)


def _differentiated(member: Member) -> tuple[Tree, str] | None:
    """Return the closed form that it is the first derivative of, and by which symbol."""
    tree, setting = member.tree, member.setting
    if tree.op == "slope":
        return Member(tree.args[0], setting).value, tree.label
    if tree.op in setting.functions and len(tree.label) == 1 and tree.args[0].op == "name":
        return Member(Tree(tree.op, *tree.args), setting).value, tree.args[0].label
    return None


@dataclass(frozen=True, eq=False, kw_only=True)
class _Working(Derivation):
    SUPPOSES: ClassVar[bool] = False

    stage: BestStage
    first: Member
    best: Member | None
    """A pack of an earlier release does not hold it."""
    at_the_best: tuple[Member, ...] = ()
    """The right sides of the equations that hold only there."""
    answers: tuple[Member, ...] = ()
    places: tuple[tuple[str, Tree], ...] = ()
    """Where the student's own functions level off, by their letters."""

    def take(self, said: Statement) -> Self:
        asked = "min" if self.stage.seek == "least" else "max", "f"
        if said.best_of == asked or (
            said.clause.place and said.members[0] == name(self.stage.unknown)
        ):
            said = replace(said, best_of=None, clause=Clause())
        return Derivation.take(self, said)

    def judge(self, chain: Chain, sign: str, member: Member, roles: Roles) -> Self:
        outcome = compared(chain.members[-1], sign, member, roles)
        if sign == "=" and outcome.verdict is Verdict.FAILS:
            state = self._at_the_best(chain, member, outcome)
            return replace(state, at_the_best=(*self.at_the_best, member))
        return self.having(outcome)

    def method_in(
        self, objective: Objective, chain: Chain, link: Link, *, is_general: bool
    ) -> Kind | None:
        """Whether a link differentiates f, sets its slope to 0 or completes its square."""
        left, sign, right = link
        with suppress(Unchecked, InputError), budget(), np.errstate(all="ignore"):
            if not is_general:
                is_written_out = not any(_is_a_slope(side) for side in (left, right))
                is_level = is_written_out and objective.is_its_slope_set_to_0(left, right)
                return Kind.LEVEL if is_level else None
            subject = chain.members[0]
            if differentiated := _differentiated(subject):
                forms = self._in_the_unknown(*differentiated)
                is_own = any(objective.is_studied_by(form, right) for form in forms)
                return Kind.DERIVATIVE if is_own and not _is_a_slope(right) else None
            if _is_a_slope(right) or not objective.is_studied_by(subject.value, right):
                return None
            if sign == "=":
                is_new = not objective.is_a_completed_square(self.first)
                return Kind.SQUARE if is_new and objective.is_a_completed_square(right) else None
            is_plain = right.tree.ops.isdisjoint(self.setting.functions)
            drops_it = is_plain and objective.is_a_completed_square(left)
            return (
                Kind.SLACK
                if drops_it and self.best and objective.is_tight(left, right, self.best)
                else None
            )
        return None

    def _in_the_unknown(self, function: Tree, letter: str) -> Iterator[Tree]:
        """A letter of the student's own may be the unknown, or a multiple of it or its square."""
        unknown = name(self.stage.unknown)
        yield function.given({letter: unknown})
        for word, place in self.places:
            if word == letter and self.best:
                for power in 1, 2:
                    yield function.given({letter: place * (unknown / self.best.value) ** power})

    def _own_function(self, *trees: Tree) -> tuple[Tree, str] | None:
        """Return the latest one of the student's whose letter these have, with that letter."""
        names = {word for tree in trees for word in self.setting.unfolded(tree).names}
        for word, (parameters, _) in reversed([*self.setting.functions.items()]):
            if (
                len(parameters) == 1
                and parameters[0] in names - {self.stage.unknown}
                and word not in self.setting.declared
            ):
                return Member(Tree(word, name(parameters[0])), self.setting).value, parameters[0]
        return None

    def _granted(self, said: Statement) -> Self | None:
        is_a_place = said.is_claim and self._own_function(said.members[0])
        return None if is_a_place else super()._granted(said)

    def _in_its_own_letter(self, function: Tree, letter: str, left: Member, right: Member) -> Self:
        if left.tree != name(letter) or letter in right.value.names:
            return self.having(self._levels_off(function, letter, left, right))
        there = Member(slope(function, letter), self.setting).at(letter, right)
        outcome = compared(there, "=", Member(ZERO, self.setting), Roles.SLOPE_AND_ZERO, letter)
        if not outcome.accepted:
            return self.having(outcome)
        outcome = Outcome(HOLDS, Note.AT_THE_BEST, about=letter)
        return replace(self, outcome=outcome, places=(*self.places, (letter, right.value)))

    def _at_the_best(self, chain: Chain, member: Member, in_general: Outcome) -> Self:
        pair, unknown = (chain.members[-1], member), self.stage.unknown
        # A wrong derivative may well vanish at the right place.
        names_f = not chain.members[0].tree.ops.isdisjoint({"slope", *self.setting.functions})
        about_f = names_f or chain.members[0] == self.first
        if (
            about_f
            and member.tree != ZERO
            and (member.value.names & {unknown, *self.setting.letters} or not names_f)
        ):
            return self.having(in_general)
        own = self._own_function(*(side.tree for side in pair))
        if own and not any(unknown in side.value.names for side in pair):
            return self._in_its_own_letter(*own, *pair)
        guess = next((b for a, b in (pair, pair[::-1]) if a.tree == name(unknown)), None)
        if guess and unknown not in guess.value.names:
            outcome = self._guessed(guess)
            outcome = replace(outcome, sides=self._level_at(guess, outcome.finding.point))
            return replace(self, outcome=outcome, answers=(*self.answers, member))
        if not self.best:
            return self.having(self._levels_off(self.first.value, unknown, *pair))
        left, right = (side.at(unknown, self.best) for side in pair)
        outcome = compared(left, "=", right, Roles.SIDES_AT_THE_BEST, unknown)
        if not outcome.accepted:
            return self.having(replace(outcome, sides=None))
        level = self._level_at(self.best)
        roles = Roles.LEVEL_AT_THE_BEST
        return self.having(Outcome(outcome.finding, Note.AT_THE_BEST, roles, unknown, sides=level))

    def _guessed(self, guess: Member) -> Outcome:
        unknown = self.stage.unknown
        if self.best:
            return compared(guess, "=", self.best, Roles.GUESS_AND_BEST, unknown)
        there = self.first.at(unknown, guess)
        least = compared(self.first, ">=", there, Roles.LEVEL_AT_THE_GUESS, unknown)
        return least if least.accepted else compared(self.first, "<=", there, least.roles, unknown)

    def _levels_off(self, function: Tree, letter: str, left: Member, right: Member) -> Outcome:
        """Whether the sides cross just where the function's slope changes sign."""
        rising = Tree(">", slope(function, letter), ZERO)
        orders = [Tree(sign, left.value, right.value) for sign in "><"]
        space = self.setting.space(rising, *orders)
        if not any(follows(rising, "⇔", order, space).sound for order in orders):
            raise Unchecked(
                "it is not always true, and it is not seen to hold where the slope is 0"
            )
        return Outcome(HOLDS, Note.AT_THE_BEST, about=letter)

    def _level_at(self, place: Member, point: Point | None = None) -> Sides:
        f, level = self.first.value, self.first.at(self.stage.unknown, place).value
        return Sides(f, level, self.setting.space(f, level), point, self.stage.unknown)
