"""What counts as working, on the way to where a function of one symbol is best."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from regretlab.checker.outcomes import Member
from regretlab.checker.reasons.floats import Ratios
from regretlab.checker.shapes import terms, tidied
from regretlab.checker.slopes import slope
from regretlab.notation.tree import ONE, TWO, Tree, name


@dataclass(frozen=True)
class Objective:
    """Its tests may raise Unchecked, and are called under `np.errstate`."""

    function: Member
    unknown: str

    def is_studied_by(self, other: Tree, member: Member) -> bool:
        """Whether a closed form is the function, or its logarithm, but for constants."""
        rise = slope(other, self.unknown)
        ratios = self._ratios(member, rise)
        of_its_log = ratios.equal(rise / other, self._slope / self.function.value)
        return of_its_log or any(ratios.is_constant(rise, own) for own in self._slopes)

    def is_its_slope_set_to_0(self, left: Member, right: Member) -> bool:
        """An equation that any answer could be rearranged into shows no derivative."""
        first, second = left.value, right.value
        ratios, gap = self._ratios(left, first, second), first - second
        if not any(ratios.is_constant(gap, own) for own in self._slopes):
            return False
        curvature = slope(gap, self.unknown)
        if not ratios.is_free(curvature, ONE):
            return True
        if ratios.is_constant(curvature, ONE):
            return False
        is_whole = any(ratios.equal(x, self._slope) for x in (gap, -gap))
        parts = [slope(term, self.unknown) for _, term in terms(self.function.value)]
        return is_whole or any(ratios.is_constant(first, part) for part in parts)

    def is_a_completed_square(self, member: Member) -> bool:
        """Whether the unknown stands in it once, and squared."""
        tree = tidied(member.setting.unfolded(member.tree))
        squares = (x for x in tree.parts() if x.op == "^" and x.args[1] == TWO)
        is_squared = any(self.unknown in square.names for square in squares)
        return is_squared and sum(x == name(self.unknown) for x in tree.walk()) == 1

    def is_tight(self, quantity: Member, bound: Member, best: Member) -> bool:
        there = quantity.at(self.unknown, best).value
        return self._ratios(bound, there, bound.value).equal(there, bound.value)

    @cached_property
    def _slope(self) -> Tree:
        return slope(self.function.value, self.unknown)

    @cached_property
    def _slopes(self) -> list[Tree]:
        cores = dict.fromkeys([self.function.value, *self._cores(self.function.value)])
        return [*(slope(core, self.unknown) for core in cores), self._slope / self.function.value]

    def _cores(self, tree: Tree) -> Iterator[Tree]:
        """What is left as the constant terms and factors that are written are dropped."""
        varying = [part for part in tree.args if self.unknown in part.names]
        if tree.op in ("+", "-", "*", "/", "neg") and len(varying) == 1:
            yield varying[0]
            yield from self._cores(varying[0])

    def _ratios(self, member: Member, *trees: Tree) -> Ratios:
        space = member.setting.space(self.function.value, *trees)
        return Ratios(space, self.unknown)
