"""A stage that finds where a function of one symbol is least, or greatest."""

from dataclasses import dataclass, field, replace
from typing import Literal

from regretlab.checker.derivation import Chain, Derivation, Member, Outcome, compared, same_value
from regretlab.checker.findings import Unchecked, Verdict
from regretlab.checker.settings import Setting
from regretlab.checker.shapes import shape
from regretlab.checker.sides import Sides
from regretlab.errors import InputError
from regretlab.notation.tree import ZERO, Tree, name
from regretlab.notation.writer import symbol
from regretlab.proofs.stages.base import WHY, Posed, Standing, check_is_free


class BestStage(Posed, frozen=True, kw_only=True, tag="best"):
    """Its start is named f. An equation need hold only at the best value."""

    unknown: str
    seek: Literal["least", "greatest"] = "least"

    def extending(self, setting: Setting) -> Setting:
        setting = super().extending(setting)
        check_is_free("unknown", self.unknown, setting)
        best = {self.unknown: self.target(setting).value}
        function = (self.unknown,), self.opening(setting)
        return replace(setting, functions={**setting.functions, "f": function}, peaks=best)

    def heading(self, setting: Setting) -> Tree:
        return Tree("=", Tree("f", name(self.unknown)), self.opening(setting))

    def guide(self) -> str:
        return f"f'({self.unknown}) = …, or an equation, and at last {self.unknown} = …"

    def derivation(self, setting: Setting) -> Derivation:
        first, best = self.first(setting), self.target(setting)
        return _Working(setting, chains=[Chain((first,))], stage=self, first=first, best=best)

    def in_one_line(self) -> list[str]:
        return [f"{self.unknown} = {self.goal}"]

    def check(self, setting: Setting) -> None:
        first = self.first(setting)
        at_best = Member(first.value.given({self.unknown: self.target(setting).value}), setting)
        sign = "<=" if self.seek == "least" else ">="
        if not (found := compared(at_best, sign, first, ("f at the goal", "f"))).accepted:
            raise InputError(f"goal: f is not {self.seek} there. {found.says}")
        super().check(setting)

    def progress(self, derivation: Derivation, setting: Setting) -> Standing:
        assert isinstance(derivation, _Working)
        if not derivation.solved:
            ask = f"So far so good. End with {symbol(self.unknown)} = …"
            return Standing(False, ask * derivation.worked)
        if not derivation.worked:
            ask = "Add a step: the derivative, or a completed square."
            return Standing(False, f"{WHY} {ask}")
        return Standing(True)


@dataclass(kw_only=True)
class _Working(Derivation):
    stage: BestStage
    first: Member
    best: Member
    worked: bool = field(default=False, init=False)
    solved: bool = field(default=False, init=False)

    def judge(self, chain: Chain, sign: str, member: Member, words: tuple[str, str]) -> Outcome:
        above, unknown = chain.members[-1], self.stage.unknown
        outcome = super().judge(chain, sign, member, words)
        if outcome.accepted:
            slope = Member(Tree("slope", self.first.tree, label=unknown), self.setting)
            about_f = any(same_value(chain.members[0], one) for one in (self.first, slope))
            least = self._there(self.first, self.best)
            self.worked |= about_f and sign != "=" and same_value(member, least)
            self.worked |= about_f and (self._is_working(above) or self._is_working(member))
            self.worked |= not about_f and self._works_on_a_part(chain.members[0], sign, member)
        elif sign == "=" and outcome.finding.verdict is Verdict.FAILS:
            return self._at_the_best(chain, member, outcome)
        return outcome

    def _works_on_a_part(self, part: Member, sign: str, member: Member) -> bool:
        """Many drop a constant factor first, and complete the square or differentiate the rest."""
        unknown, zero = self.stage.unknown, Member(ZERO, self.setting)
        is_slope = self.setting.unfolded(part.tree).op == "slope"
        slope = part if is_slope else Member(Tree("slope", part.tree, label=unknown), self.setting)
        try:
            if same_value(slope, zero) or not same_value(self._there(slope, self.best), zero):
                return False
        except (Unchecked, InputError):
            return False
        if sign != "=":
            return same_value(member, self._there(part, self.best))
        return self._is_working(member) and shape(member.tree) != shape(part.tree)

    def _is_working(self, member: Member) -> bool:
        """It has the unknown in it, and says more than the question does."""
        tree, unknown = member.setting.unfolded(member.tree), self.stage.unknown
        given = shape(self.setting.unfolded(self.first.tree)), shape(name(unknown))
        return unknown in tree.names and "slope" not in tree.ops and shape(tree) not in given

    def _at_the_best(self, chain: Chain, member: Member, in_general: Outcome) -> Outcome:
        above, unknown = chain.members[-1], self.stage.unknown
        pair = above, member
        # A wrong derivative may well vanish at the right place.
        names_f = not chain.members[0].tree.ops.isdisjoint({"slope", *self.setting.functions})
        about_f = names_f or chain.members[0] == self.first
        if about_f and member.tree != ZERO and (unknown in member.value.names or not names_f):
            return in_general
        guess = next((b for a, b in (pair, pair[::-1]) if a.tree == name(unknown)), None)
        if guess and unknown not in guess.value.names:
            return self._guessed(guess)
        left, right = (self._there(one, self.best) for one in pair)
        where = f"the left side, at the best {symbol(unknown)},"
        outcome = compared(left, "=", right, (where, "the right"))
        if not outcome.accepted:
            return replace(outcome, sides=None)
        self.worked |= any(map(self._is_working, pair))
        return Outcome(outcome.finding, f"True where f is {self.stage.seek}.", self._marking(None))

    def _there(self, member: Member, place: Member) -> Member:
        return Member(member.value.given({self.stage.unknown: place.value}), self.setting)

    def _guessed(self, guess: Member) -> Outcome:
        shown = symbol(self.stage.unknown)
        outcome = compared(guess, "=", self.best, (f"your {shown}", f"the best {shown}"))
        self.solved |= outcome.accepted
        return replace(outcome, sides=self._marking(guess, outcome.finding.point))

    def _marking(self, guess: Member | None, point: dict[str, float] | None = None) -> Sides:
        """f, and its level at the guess."""
        level = self._there(self.first, guess or self.best).value
        space, unknown = self.setting.space(self.first.value, level), self.stage.unknown
        label = f"f at {'your' if guess else 'the best'} {symbol(unknown)}"
        return Sides(self.first.value, level, ("f", label), space, point, unknown)
