"""A stage that solves an inequality: each line must say just what the one above says."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import ClassVar, Self

from regretlab.checker.clauses import Clause
from regretlab.checker.closed_form import closed_condition
from regretlab.checker.conditions import EQUALITIES, as_worked_out, follows, inequalities
from regretlab.checker.derivation import Derivation
from regretlab.checker.findings import Verdict
from regretlab.checker.outcomes import Member, Note, Outcome, Roles, compared, holds, same_value
from regretlab.checker.reasons.facts import Facts, Why
from regretlab.checker.reasons.moves import moves_between
from regretlab.checker.settings import STARS, Setting
from regretlab.checker.sides import Sides
from regretlab.checker.statements import Statement
from regretlab.errors import InputError
from regretlab.notation.tree import TWO, Tree, links, name
from regretlab.proofs.review import Review
from regretlab.proofs.stages.base import Posed, check_is_free
from regretlab.proofs.standing import Need, Standing

_MOST_RECALLED = 4


class SolveStage(Posed, frozen=True, kw_only=True, tag="solve"):
    unknown: str

    @property
    def lacks_its_key(self) -> bool:
        return not self.unknown

    def guide(self) -> str:
        return "an inequality that says the same"

    def extending(self, setting: Setting) -> Setting:
        return super().extending(setting).writing(self.unknown, *STARS, "hat")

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

    def ends_of_steps(self, derivation: Derivation) -> list[Member]:
        assert isinstance(derivation, _Working)
        return [*super().ends_of_steps(derivation), *derivation.written]

    def review(self, derivation: Derivation, setting: Setting) -> Review:
        assert isinstance(derivation, _Working)
        start = Member(setting.unfolded(self.opening(setting)), setting)
        whys, reached = dict(super().review(derivation, setting).whys), [start]
        for above, step in pairwise([start, *derivation.written]):
            sources = [above, *reached[::-1][:_MOST_RECALLED], start]
            ways = {known: self._moves(known, step) for known in sources}
            short = [known for known in ways if not _is_leap(ways[known], ways[start])]
            whys[id(step)] = Why(ways[(short or sources)[0]], is_leap=not short)
            if any(known in reached for known in short):
                reached.append(step)
        ends = [step for step in derivation.steps if self._is_solved(step, setting)]
        if not ends:
            need = Need.ISOLATION if derivation.written else Need.A_START
            return Review(Standing(need, (self.unknown,)), whys)
        return Review(Standing(None if {*ends} & {*reached} else Need.AN_INEQUALITY), whys)

    def _moves(self, first: Member, second: Member) -> Facts | None:
        unknown = self.unknown or min(second.tree.names, default="")
        return moves_between(first.tree, second.tree, unknown, second.setting)

    def _is_solved(self, step: Member, setting: Setting) -> bool:
        unknowns = [self.unknown] if self.unknown else step.tree.names & setting.symbols.keys()
        return any(stands_alone(word, step.tree, setting) for word in unknowns)


def _is_leap(moves: Facts | None, from_the_start: Facts | None) -> bool:
    """Two moves at once are too many if they would have led here from the start as well."""
    return moves is None or (len(moves) > 1 and moves == from_the_start)


def carried_on(above: Statement | None, said: Statement) -> Statement:
    """`= 25` under `n ≥ 100/4` says n ≥ 100/4 = 25."""
    if above and said.continues and {*said.signs} <= {*EQUALITIES}:
        return replace(said, members=above.members + said.members, signs=above.signs + said.signs)
    return said


def stands_alone(unknown: str, condition: Tree, setting: Setting) -> bool:
    alone = [name(unknown)]
    if setting.symbols[unknown].low is None:
        alone += [Tree("abs", name(unknown)), Tree("^", name(unknown), TWO)]
    return all(
        sorted((side in alone, unknown in side.names) for side in relation.args)
        in ([(False, False), (True, True)], [(False, False)] * 2)
        for relation in inequalities(condition)
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class _Working(Derivation):
    SUPPOSES: ClassVar[bool] = False

    unknown: str
    start: Tree
    written: tuple[Member, ...] = ()
    """The conditions so far, with their names written out. An equation is put as an inequality."""
    steps: tuple[Member, ...] = ()
    """Those that are not equations."""
    condition_above: Statement | None = None
    """The last accepted line, if it was a condition that may go on with = …"""

    def take(self, said: Statement) -> Self:
        said = replace(said, clause=Clause((), said.clause.joint))  # equality holds at the edge
        whole = carried_on(self.condition_above, said)
        if whole.is_claim and inequalities(whole.whole):
            state = self._condition(whole.whole, said.clause.joint)
        else:
            state = Derivation.take(self, said if self.chains else whole)
            if whole.is_claim and not state.outcome.accepted:
                state = self._simplified(whole.whole) or self._at_the_edge(whole.whole) or state
        may_go_on = whole.is_claim and whole.signs and as_worked_out(whole.whole)
        return replace(state, condition_above=whole if may_go_on else None)

    def _simplified(self, relation: Tree) -> Self | None:
        """An inequality with a side worked out in the same line."""
        if not (conditions := as_worked_out(relation)):
            return None
        for link in (link for link in links(relation) if link.op in EQUALITIES):
            if not (outcome := self._in_general(link)).accepted:
                return self.having(outcome)
        state = self._condition(conditions[0])
        for condition in conditions[1:]:
            state = state._condition(condition) if state.outcome.accepted else state
        return state

    def _at_the_edge(self, relation: Tree) -> Self | None:
        """Many solve the equation first, or end by naming the least value that will do."""
        equations = links(relation)
        if any(equation.op != "=" for equation in equations):
            return None
        if not all(self._in_general(x).accepted or self._marks_the_edge(x) for x in equations):
            return None
        edge = Member(self.setting.unfolded(Tree("<=", *equations[0].args)), self.setting)
        return replace(self, written=(*self.written, edge), outcome=holds(Note.AT_THE_EDGE))

    def _marks_the_edge(self, equation: Tree) -> bool:
        left, right = (Member(side, self.setting).value for side in equation.args)
        relations = inequalities(self.start)
        if left == name(self.unknown) and self.unknown not in right.names:
            for relation in relations:
                there = (side.given({self.unknown: right}) for side in relation.args)
                if same_value(*(Member(side, self.setting) for side in there)):
                    return True
        space = self.setting.space(self.start, left, right)
        strict = ("<", ">") if any(relation.op in ("<", ">") for relation in relations) else ()
        orders = (Tree(op, left, right) for op in ("<=", ">=", *strict))
        return any(follows(self.start, "⇔", order, space).sound for order in orders)

    def _condition(self, written: Tree, joint: str = "") -> Self:
        condition = closed_condition(written, self.setting)
        space = self.setting.space(self.start, condition)
        finding = follows(self.start, "⇔", condition, space)
        left, right = inequalities(condition)[0].args
        sides = Sides(left, right, space, finding.point, self.unknown)
        is_after_a_fact = self.outcome.note is Note.ALWAYS_TRUE
        if finding.sound and not (joint == "⇔" and is_after_a_fact):
            step = Member(self.setting.unfolded(written), self.setting)
            state = replace(self, steps=(*self.steps, step), written=(*self.written, step))
            return state.having(Outcome(finding, sides=sides))
        if finding.verdict in (Verdict.UNDEFINED, Verdict.UNCHECKED):
            return self.having(Outcome(finding))
        facts = [self._in_general(relation) for relation in inequalities(written)]
        if finding.sound:  # it is said to be the same as what is always true
            return self.having(next((fact for fact in facts if not fact.accepted), facts[0]))
        if all(fact.accepted for fact in facts) and (joint != "⇔" or is_after_a_fact):
            return self.having(replace(facts[-1], note=Note.ALWAYS_TRUE))
        if (
            joint == "⇒"
            and not is_after_a_fact
            and follows(self.start, joint, condition, space).sound
        ):
            return self.having(holds(Note.SAYS_LESS))
        return self.having(Outcome(finding, roles=Roles.CONDITIONS, sides=sides))

    def _in_general(self, relation: Tree) -> Outcome:
        """For every value of the unknown, as 1 − α > 0 is true."""
        left, right = (Member(side, self.setting) for side in relation.args)
        return compared(left, relation.op, right)
