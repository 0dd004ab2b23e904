"""A stage that solves an inequality: each line must say just what the one above says."""

from dataclasses import dataclass, field

from regretlab.errors import InputError
from regretlab.notation.tree import TWO, Tree, name
from regretlab.notation.writer import symbol
from regretlab.proofs.closed_form import closed_condition
from regretlab.proofs.conditions import equivalent, inequalities
from regretlab.proofs.derivation import Derivation, Member, Outcome, compared, undefined
from regretlab.proofs.findings import Verdict
from regretlab.proofs.settings import Setting
from regretlab.proofs.shapes import shape
from regretlab.proofs.sides import Sides
from regretlab.proofs.stages.base import WHY, Posed, Standing, check_is_free
from regretlab.proofs.statements import Statement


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
        steps = [one for one in derivation.steps if shape(one) != start]
        solved = [one for one in steps if stands_alone(self.unknown, one, setting)]
        if not solved:
            alone = f"So far so good. Go on until {symbol(self.unknown)} stands alone."
            return Standing(False, alone * bool(steps))
        shortest = min(solved, key=lambda one: one.size)
        if all(one in solved and one.size <= shortest.size + 3 for one in steps):
            return Standing(False, f"{WHY} Add an inequality on the way.")
        return Standing(True)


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

    def take(self, said: Statement) -> Outcome:
        if said.continues or said.defines or not inequalities(said.whole):
            return super().take(said)
        condition = closed_condition(said.whole, self.setting)
        found = equivalent(
            self.start, condition, space := self.setting.space(self.start, condition)
        )
        left, right = inequalities(condition)[0].args
        sides = Sides(left, right, ("the left side", "the right"), space, found.point, self.unknown)
        if found.sound:
            self.steps.append(self.setting.unfolded(said.whole))
            return Outcome(found, sides=sides)
        if found.verdict is Verdict.UNDEFINED:
            return undefined(found)
        if always := self._always_true(said.whole):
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
            if not (
                outcome := compared(left, one.op, right, ("the left side", "the right"))
            ).accepted:
                return None
        return Outcome(outcome.finding, "That is always true, so it stands aside.", outcome.sides)
