"""A stage that solves an inequality: each line must say just what the one above says."""

from dataclasses import dataclass, field, replace

from regretlab.checker.closed_form import closed_condition
from regretlab.checker.conditions import EQUALITIES, as_worked_out, equivalent, inequalities
from regretlab.checker.derivation import (
    LEFT_AND_RIGHT,
    Derivation,
    Member,
    Outcome,
    compared,
    same_value,
    undefined,
)
from regretlab.checker.findings import HOLDS, Verdict
from regretlab.checker.settings import Setting
from regretlab.checker.shapes import shape
from regretlab.checker.sides import Sides
from regretlab.checker.statements import Statement
from regretlab.errors import InputError
from regretlab.notation.reader import links
from regretlab.notation.tree import TWO, Tree, name
from regretlab.notation.writer import symbol
from regretlab.proofs.stages.base import WHY, Posed, Standing, check_is_free


class SolveStage(Posed, frozen=True, kw_only=True, tag="solve"):
    unknown: str

    def guide(self) -> str:
        return "an inequality that says the same"

    def derivation(self, setting: Setting) -> Derivation:
        start = self.opening(setting)
        return _Working(setting, unknown=self.unknown, start=closed_condition(start, setting))

    def in_one_line(self) -> list[str]:
        return [self.goal]

    def check(self, setting: Setting) -> None:
        check_is_free("unknown", self.unknown, setting)
        if not inequalities(self.opening(setting)):
            raise InputError("start: an inequality is needed")
        super().check(setting)

    def progress(self, derivation: Derivation, setting: Setting) -> Standing:
        assert isinstance(derivation, _Working)
        start = shape(setting.unfolded(self.opening(setting)))
        steps, edges = (
            [one for one in found if shape(one) != start]
            for found in (derivation.steps, derivation.edges)
        )
        if not any(stands_alone(self.unknown, one, setting) for one in steps):
            alone = f"So far so good. {ask_to_isolate(self.unknown)}"
            return Standing(False, alone * bool(steps + edges))
        if not shows_a_step(self.unknown, steps + edges, setting):
            return Standing(False, f"{WHY} Add an inequality on the way.")
        return Standing(True)


def ask_to_isolate(unknown: str) -> str:
    return f"Go on until {symbol(unknown)} stands alone in an inequality."


def carried_on(above: Statement | None, said: Statement) -> Statement:
    """`= 25` under `n ≥ 100/4` says n ≥ 100/4 = 25."""
    if above and said.continues and {*said.signs} <= {*EQUALITIES}:
        return replace(said, members=above.members + said.members, signs=above.signs + said.signs)
    return said


def shows_a_step(unknown: str, steps: list[Tree], setting: Setting) -> bool:
    """Whether these conditions are more than one answer, spelt in several ways."""
    if not all(stands_alone(unknown, one, setting) for one in steps):
        return True
    sizes = [one.size for one in steps]
    subjects = {
        side
        for step in steps
        for one in inequalities(step)
        for side in one.args
        if unknown in side.names
    }
    # With no other symbol, one piece of arithmetic may be all that there is to show.
    leeway = 3 * any(one.names - {unknown} for one in steps)
    return len(subjects) > 1 or max(sizes) > min(sizes) + leeway


def stands_alone(unknown: str, condition: Tree, setting: Setting) -> bool:
    alone = [name(unknown)]
    if setting.symbols[unknown].low is None:
        alone += [Tree("abs", name(unknown)), Tree("^", name(unknown), TWO)]
    return all(
        sorted((side in alone, unknown in side.names) for side in one.args)
        in ([(False, False), (True, True)], [(False, False)] * 2)
        for one in inequalities(condition)
    )


@dataclass(kw_only=True)
class _Working(Derivation):
    unknown: str
    start: Tree
    steps: list[Tree] = field(default_factory=list)
    """The conditions so far, written out."""
    edges: list[Tree] = field(default_factory=list)
    """The equations so far, each written as an inequality."""
    _above: Statement | None = None
    """The last accepted line, if it was a condition that may go on with = …"""

    def take(self, said: Statement) -> Outcome:
        whole = carried_on(self._above, said)
        is_claim = not (whole.continues or whole.defines or whole.law)
        if is_claim and inequalities(whole.whole):
            outcome = self._condition(whole.whole)
        elif not (outcome := self._in_general(said, whole)).accepted and is_claim:
            outcome = self._simplified(whole.whole) or self._at_the_edge(whole.whole) or outcome
        if outcome.accepted:
            self._above = whole if is_claim and whole.signs and as_worked_out(whole.whole) else None
        return outcome

    def _in_general(self, said: Statement, whole: Statement) -> Outcome:
        """As a side calculation, true for every value of the unknown."""
        if said is not whole and not self.chains:
            return super().take(whole)
        return super().take(said)

    def _simplified(self, relation: Tree) -> Outcome | None:
        """An inequality with a side worked out in the same line."""
        outcome = None
        if conditions := as_worked_out(relation):
            for link in (one for one in links(relation) if one.op in EQUALITIES):
                left, right = (Member(side, self.setting) for side in link.args)
                if not (outcome := compared(left, link.op, right, LEFT_AND_RIGHT)).accepted:
                    return outcome
        for condition in conditions:
            if not (outcome := self._condition(condition)).accepted:
                break
        return outcome

    def _at_the_edge(self, relation: Tree) -> Outcome | None:
        """Many solve the equation first, or end by naming the least value that will do."""
        equations = links(relation)
        if any(one.op != "=" for one in equations):
            return None
        for one in equations:
            sides = (Member(side, self.setting) for side in one.args)
            if not (same_value(*sides) or self._marks_the_edge(one)):
                return None
        self.edges.append(self.setting.unfolded(Tree("<=", *equations[0].args)))
        return Outcome(HOLDS, "True at the edge of the range.")

    def _marks_the_edge(self, equation: Tree) -> bool:
        left, right = (Member(side, self.setting).value for side in equation.args)
        if left == name(self.unknown) and self.unknown not in right.names:
            for one in inequalities(self.start):
                there = (side.given({self.unknown: right}) for side in one.args)
                if same_value(*(Member(side, self.setting) for side in there)):
                    return True
        space = self.setting.space(self.start, left, right)
        strict = ("<", ">") * any(one.op in ("<", ">") for one in inequalities(self.start))
        orders = "<=", ">=", *strict
        return any(equivalent(self.start, Tree(op, left, right), space).sound for op in orders)

    def _condition(self, written: Tree) -> Outcome:
        condition = closed_condition(written, self.setting)
        found = equivalent(
            self.start, condition, space := self.setting.space(self.start, condition)
        )
        left, right = inequalities(condition)[0].args
        sides = Sides(left, right, LEFT_AND_RIGHT, space, found.point, self.unknown)
        if found.sound:
            self.steps.append(self.setting.unfolded(written))
            return Outcome(found, sides=sides)
        if found.verdict is Verdict.UNDEFINED:
            return undefined(found)
        if always := self._always_true(written):
            return always
        if not found.point:
            return Outcome(found, "It differs only where the two sides are equal: mind < and ≤.")
        above, this = found.values
        return Outcome(
            found, found.sentence(f"the line above is {above}, but this is {this}."), sides
        )

    def _always_true(self, condition: Tree) -> Outcome | None:
        """A fact noted on the way, such as 1 − α > 0."""
        for one in inequalities(condition):
            left, right = (Member(side, self.setting) for side in one.args)
            if not (outcome := compared(left, one.op, right, LEFT_AND_RIGHT)).accepted:
                return None
        return Outcome(outcome.finding, "That is always true, so it stands aside.", outcome.sides)
