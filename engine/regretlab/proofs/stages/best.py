"""A stage that finds where a function of one symbol is least, or greatest."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from regretlab.checker.clauses import Clause
from regretlab.checker.derivation import Derivation
from regretlab.checker.findings import Point, Unchecked, Verdict
from regretlab.checker.outcomes import Chain, Member, Note, Outcome, Roles, compared, same_value
from regretlab.checker.settings import STARS, Setting
from regretlab.checker.shapes import shape
from regretlab.checker.sides import Sides
from regretlab.checker.statements import Statement
from regretlab.checker.words import says
from regretlab.errors import InputError
from regretlab.notation.tree import ZERO, Tree, name
from regretlab.proofs.stages.base import Posed, check_is_free
from regretlab.proofs.standing import Need, Standing


class BestStage(Posed, frozen=True, kw_only=True, tag="best"):
    """Its start is named f. An equation need hold only at the best value."""

    unknown: str
    seek: Literal["least", "greatest"] = "least"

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
        first, best = self.first(setting), self.target(setting)
        return _Working(setting, chains=(Chain((first,)),), stage=self, first=first, best=best)

    def in_one_line(self) -> list[str]:
        return [f"{self.unknown} = {self.goal}"]

    def check(self, setting: Setting) -> None:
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

    def progress(self, derivation: Derivation, setting: Setting) -> Standing:
        assert isinstance(derivation, _Working)
        if not derivation.solved:
            return Standing(
                Need.THE_BEST_VALUE if derivation.worked else Need.A_START, (self.unknown,)
            )
        return Standing(None if derivation.worked else Need.A_DERIVATIVE)


def with_best_value(setting: Setting, unknown: str, function: Tree) -> Setting:
    """With the start as f, and N*, N̂ and N_opt as other names of the unknown."""
    setting = setting.writing(unknown, *STARS, "hat")
    return replace(setting, functions={**setting.functions, "f": ((unknown,), function)})


@dataclass(frozen=True, eq=False, kw_only=True)
class _Working(Derivation):
    SUPPOSES: ClassVar[bool] = False

    stage: BestStage
    first: Member
    best: Member
    worked: bool = False
    solved: bool = False

    def take(self, said: Statement) -> Self:
        asked = "min" if self.stage.seek == "least" else "max", "f"
        if said.best_of == asked or (
            said.clause.place and said.members[0] == name(self.stage.unknown)
        ):
            said = replace(said, best_of=None, clause=Clause())
        return Derivation.take(self, said)

    def judge(self, chain: Chain, sign: str, member: Member, roles: Roles) -> Self:
        outcome = compared(chain.members[-1], sign, member, roles)
        if outcome.accepted:
            return replace(
                self, outcome=outcome, worked=self.worked or self._works(chain, sign, member)
            )
        if sign == "=" and outcome.verdict is Verdict.FAILS:
            return self._at_the_best(chain, member, outcome)
        return self.having(outcome)

    def _works(self, chain: Chain, sign: str, member: Member) -> bool:
        """Whether a true link differentiates f, completes its square or bounds it tightly."""
        slope = Member(Tree("slope", self.first.tree, label=self.stage.unknown), self.setting)
        if not any(same_value(chain.members[0], subject) for subject in (self.first, slope)):
            return self._works_on_a_part(chain.members[0], sign, member)
        is_tight = sign != "=" and same_value(member, self._there(self.first))
        return is_tight or self._is_working(chain.members[-1]) or self._is_working(member)

    def _works_on_a_part(self, part: Member, sign: str, member: Member) -> bool:
        """Many drop a constant factor first, and complete the square or differentiate the rest."""
        unknown, zero = self.stage.unknown, Member(ZERO, self.setting)
        is_slope = self.setting.unfolded(part.tree).op == "slope"
        slope = part if is_slope else Member(Tree("slope", part.tree, label=unknown), self.setting)
        try:
            if same_value(slope, zero) or not same_value(self._there(slope), zero):
                return False
        except (Unchecked, InputError):
            return False
        if sign != "=":
            return same_value(member, self._there(part))
        return self._is_working(member) and shape(member.tree) != shape(part.tree)

    def _is_working(self, member: Member) -> bool:
        """It has the unknown in it, and says more than the question does."""
        tree, unknown = member.setting.unfolded(member.tree), self.stage.unknown
        given = shape(self.setting.unfolded(self.first.tree)), shape(name(unknown))
        return unknown in tree.names and "slope" not in tree.ops and shape(tree) not in given

    def _at_the_best(self, chain: Chain, member: Member, in_general: Outcome) -> Self:
        pair, unknown = (chain.members[-1], member), self.stage.unknown
        # A wrong derivative may well vanish at the right place.
        names_f = not chain.members[0].tree.ops.isdisjoint({"slope", *self.setting.functions})
        about_f = names_f or chain.members[0] == self.first
        if about_f and member.tree != ZERO and (unknown in member.value.names or not names_f):
            return self.having(in_general)
        guess = next((b for a, b in (pair, pair[::-1]) if a.tree == name(unknown)), None)
        if guess and unknown not in guess.value.names:
            outcome = compared(guess, "=", self.best, Roles.GUESS_AND_BEST, unknown)
            outcome = replace(outcome, sides=self._level_at(guess, outcome.finding.point))
            return replace(self, outcome=outcome, solved=self.solved or outcome.accepted)
        left, right = map(self._there, pair)
        outcome = compared(left, "=", right, Roles.SIDES_AT_THE_BEST, unknown)
        if not outcome.accepted:
            return self.having(replace(outcome, sides=None))
        level = self._level_at(self.best)
        outcome = Outcome(
            outcome.finding, Note.AT_THE_BEST, Roles.LEVEL_AT_THE_BEST, unknown, sides=level
        )
        return replace(
            self, outcome=outcome, worked=self.worked or any(map(self._is_working, pair))
        )

    def _there(self, member: Member) -> Member:
        return member.at(self.stage.unknown, self.best)

    def _level_at(self, place: Member, point: Point | None = None) -> Sides:
        f, level = self.first.value, self.first.at(self.stage.unknown, place).value
        return Sides(f, level, self.setting.space(f, level), point, self.stage.unknown)
