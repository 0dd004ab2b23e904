"""Which rules about E, Var and P an equality needs, whatever the distributions are."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations, product

import numpy as np

from regretlab.checker.closed_form import closed_form
from regretlab.checker.findings import Unchecked
from regretlab.checker.moments import polynomial
from regretlab.checker.reasons.facts import Kind
from regretlab.checker.reasons.floats import agree
from regretlab.checker.reasons.opaque import (
    AVERAGES,
    Opaque,
    average,
    depends_on,
    is_a_draw,
    is_algebra,
    split,
)
from regretlab.checker.settings import Setting
from regretlab.notation.tree import ONE, ZERO, Tree, name


class _Form(Enum):
    """Of an average that can be read off one symbol's mean and variance."""

    CONSTANT = auto()
    MEAN = auto()
    DEVIATION = auto()
    """Its mean is 0, as a cross term's is."""
    SQUARE = auto()
    CENTRED_SQUARE = auto()
    VARIANCE = auto()


_OF_A_SPLIT_RISK = {_Form.MEAN, _Form.CENTRED_SQUARE, _Form.VARIANCE}


@dataclass(frozen=True)
class Averages:
    """Its trees are in basic terms."""

    setting: Setting
    start: Tree | None
    """If it is a mean square, it cannot be read off: that is what the stage is to show."""

    def rules(self, first: Tree, second: Tree, *, uses_a_mean: bool) -> set[Kind]:
        """Each rewriting is tried only if those before it have left the two sides apart."""
        sides = _each((first, second), self._without_idle_averages)
        if all(side.ops.isdisjoint(AVERAGES) for side in sides) or self._alike(sides):
            return set()
        is_nested = [self.has_nested_condition(side) for side in sides]
        flattened = _each(sides, self.flattened) if sum(is_nested) == 1 else sides
        if self._alike(flattened):
            return {Kind.TOWER}
        with_chances = _each(flattened, self._with_chances)
        has_indicator = {self.has(side, "Ind") for side in sides}
        used = {Kind.INDICATOR} if with_chances != flattened and len(has_indicator) > 1 else set()
        if self._alike(with_chances):
            return used or {Kind.LINEARITY}
        if self._alike(sides := _each(with_chances, self._read_off)):
            return used | {Kind.MOMENTS}
        if not self._alike(_each(sides, lambda side: self._closed(side, "P"))):
            used |= self._rules_of_means(*with_chances, uses_a_mean)
        if not self._alike(sides := _each(sides, lambda side: self._closed(side, "E", "Var"))):
            used |= self._rules_of_chances(*sides)
        return used or {Kind.LINEARITY}

    def has(self, tree: Tree, *ops: str) -> bool:
        return depends_on(tree, self._varying(tree, *ops), self.setting)

    def has_draws(self, tree: Tree) -> bool:
        draws = [
            x for x in tree.parts() if x.op == "sum" or (x.op == "name" and is_a_draw(x.label))
        ]
        means = [x for x in self._varying(tree, "E", "Var", "P") if any(map(is_a_draw, x.names))]
        return depends_on(tree, draws, self.setting) or depends_on(tree, means, self.setting)

    def has_nested_condition(self, tree: Tree) -> bool:
        outer = (part.args[0] for part in tree.parts() if part.op in AVERAGES)
        inner = [x for part in outer for x in self._varying(part, "E", "Var") if split(x)[1]]
        return depends_on(tree, inner, self.setting)

    def has_a_covariance(self, tree: Tree) -> bool:
        """Whether it has an average whose value rests on two symbols' being independent."""
        if "p" in self.setting.laws:  # the prior ties the flips together
            return False
        means = (x for x in self._varying(tree, "E", "Var") if self._joins_two(x))
        return depends_on(tree, [*means], self.setting)

    def _joins_two(self, mean: Tree) -> bool:
        inner, given = split(mean)
        outside_averages = inner.rebuilt(lambda x: ONE if x.op in AVERAGES else x).names
        random = {x for x in outside_averages if x in self.setting.laws or is_a_draw(x)}
        random -= given.names if given else set()
        if any(map(is_a_draw, random)):
            random -= {"xbar", "k"}  # they are made of the draws
        for first, second in combinations(sorted(random), 2):
            if mean.op == "Var":
                return True
            alone = inner.given({first: ONE}) + inner.given({second: ONE})
            if not self._alike((inner + inner.given({first: ONE, second: ONE}), alone)):
                return True
        return False

    def changes_a_variance(self, first: Tree, second: Tree) -> bool:
        """Whether both have a variance, but of different things."""
        ours, theirs = (self._varying(side, "Var") for side in (first, second))
        return bool(ours and theirs) and not any(map(self._alike, product(ours, theirs)))

    def needs_expanding(self, first: Tree, second: Tree) -> bool:
        """Whether a mean that cannot be read off stands on one side only."""
        sides = _each((first, second), self._without_idle_averages)
        sides = _each(sides, lambda side: self._read_off(self._with_chances(side)))
        for side, other in sides, sides[::-1]:
            theirs = self._varying(other, "E", "Var")
            own = self._varying(side, "E", "Var")
            unmatched = [x for x in own if not any(self._alike((x, y)) for y in theirs)]
            if depends_on(side, unmatched, self.setting):
                return True
        return False

    def flattened(self, tree: Tree) -> Tree:
        """By the tower rule."""

        def flatten(part: Tree) -> Tree:
            is_twice = part.op == "E" and part.args[0].op == "E" and split(part.args[0])[1]
            return Tree("E", split(part.args[0])[0]) if is_twice else part

        return tree.rebuilt(flatten)

    def _without_idle_averages(self, tree: Tree) -> Tree:
        def drop(part: Tree) -> Tree:
            if part.op not in ("E", "Var") or not self._is_constant(part):
                return part
            return ZERO if part.op == "Var" else split(part)[0]

        return tree.rebuilt(drop)

    def _alike(self, sides: tuple[Tree, Tree]) -> bool:
        return is_algebra(*sides, self.setting)

    def _varying(self, tree: Tree, *ops: str) -> list[Tree]:
        """Its parts of these kinds, less those that average a constant."""
        parts = (part for part in tree.parts() if part.op in ops)
        return [x for x in parts if x.op not in ("E", "Var") or not self._is_constant(x)]

    def _is_constant(self, mean: Tree) -> bool:
        inner, given = split(mean)
        values = np.asarray(Opaque(self.setting).inside(mean, given)(inner))
        return values.ndim < 2 or agree(values, values[:1])

    def _closed(self, tree: Tree, *ops: str) -> Tree:
        return tree.rebuilt(lambda x: closed_form(x, self.setting) if x.op in ops else x)

    def _with_chances(self, tree: Tree) -> Tree:
        """With a + b P(event) for E[a + b 1{event}]."""

        def rewrite(part: Tree) -> Tree:
            if part.op != "E" or "Ind" not in part.ops:
                return part
            inner, given = split(part)
            indicator = next((x for x in inner.parts() if x.op == "Ind"), ZERO)
            marked = inner.replacing(indicator, name("|"))
            with suppress(Unchecked):
                constant, *slopes = polynomial(marked, "|", ZERO)
                if len(slopes) == 1 and marked.names.isdisjoint(self.setting.laws):
                    return constant + slopes[0] * average("P", indicator.args[0], given)
            return part

        return tree.rebuilt(rewrite) if "Ind" in tree.ops else tree

    def _read_off(self, tree: Tree) -> Tree:
        """An average is not read off while it holds one that cannot be."""
        if tree.ops.isdisjoint(AVERAGES):
            return tree
        read = Tree(tree.op, *map(self._read_off, tree.args), label=tree.label)
        if tree.op not in ("E", "Var") or not self._form(tree):
            return read
        return closed_form(tree, self.setting) if read.args[0].ops.isdisjoint(AVERAGES) else read

    def _form(self, mean: Tree) -> _Form | None:
        word, form = self._word_and_form(mean)
        is_the_start = form is _Form.CENTRED_SQUARE and self.start and self.start.op == "E"
        if is_the_start and self.start and self._word_and_form(self.start) == (word, form):
            return None
        return form

    def _word_and_form(self, mean: Tree) -> tuple[str, _Form | None]:
        setting, (inner, given) = self.setting, split(mean)
        closed = closed_form(inner, setting)
        random = [x for x in setting.laws if x in closed.names and not (given and x in given.names)]
        if not random or self._is_constant(mean):
            return "", _Form.CONSTANT
        word, law = random[0], setting.laws[random[0]]
        overall = closed_form(average("E", name(word), given), setting)
        for centre in dict.fromkeys([overall, law.centre + law.moment(1), ZERO]):
            with suppress(Unchecked):
                if degrees := self._degrees(closed, word, centre, random):
                    form = _form_of(mean.op, degrees, is_centred=centre != ZERO or overall == ZERO)
                    if form is _Form.CENTRED_SQUARE and "E" in inner.ops:
                        return word, _Form.VARIANCE
                    if form:
                        return word, form
        return word, None

    def _degrees(self, tree: Tree, word: str, centre: Tree, random: list[str]) -> set[int]:
        """Return its powers of the distance from the centre, if nothing else in it is random."""
        opaque = Opaque(self.setting)
        coefficients = enumerate(polynomial(tree, word, centre))
        present = {power: x for power, x in coefficients if not agree(opaque(x), 0.0)}
        return set() if any(x.names & {*random} for x in present.values()) else {*present}

    def _rules_of_means(self, first: Tree, second: Tree, uses_a_mean: bool) -> set[Kind]:
        unread = [
            x for side in (first, second) for x in self._varying(side, "E") if not self._form(x)
        ]
        random = self.setting.laws.keys()
        bent = (x for mean in unread for x in mean.parts() if x.op in ("exp", "abs", "^"))
        if any((x.args[-1].names & random) for x in bent) and self.has(first, "E") != self.has(
            second, "E"
        ):
            return {Kind.NORMAL}
        is_split = any(
            self._splits_a_risk(*x, uses_a_mean) for x in ((first, second), (second, first))
        )
        return {Kind.LINEARITY, Kind.BIAS_VARIANCE} if is_split else {Kind.LINEARITY}

    def _splits_a_risk(self, risk: Tree, parts: Tree, uses_a_mean: bool) -> bool:
        """Whether a mean square has become a variance and a bias, with no cross term shown."""

        def forms(tree: Tree) -> dict[Tree, _Form | None]:
            means = self._varying(tree, "E", "Var")
            return {x: self._form(x) for x in means if depends_on(tree, [x], self.setting)}

        unread = [mean for mean, form in forms(risk).items() if not form]
        about = {self._word_and_form(mean)[0] for mean in unread}
        squares = (split(mean)[0] for mean in unread)
        spreads = [split(x)[0] ** 2 for x in self._varying(parts, "Var")]
        if any(self._alike((Tree("E", x), Tree("E", y))) for x in squares for y in spreads):
            return False  # it is the shortcut for the error's own variance
        shown = {x for mean, x in forms(parts).items() if self._word_and_form(mean)[0] in about}
        if _Form.CENTRED_SQUARE in shown and not uses_a_mean:
            return False  # the centre might be any number, so the cross term is still there
        return (
            len(unread) == 1
            and self._is_mean_square(unread[0])
            and set() < shown <= _OF_A_SPLIT_RISK
        )

    def _is_mean_square(self, mean: Tree) -> bool:
        inner, given = split(mean)
        closed = closed_form(inner, self.setting)
        random = [*closed.names & self.setting.laws.keys() - (given.names if given else set())]
        with suppress(Unchecked):
            return (
                mean.op == "E"
                and len(random) == 1
                and 2 in self._degrees(closed, random[0], ZERO, [])
            )
        return False

    def _rules_of_chances(self, first: Tree, second: Tree) -> set[Kind]:
        if any(self.has(first, op) != self.has(second, op) for op in ("P", "Phi")):
            return {Kind.NORMAL}
        if not self.has(first, "P"):
            return set()
        adds_up = is_algebra(first, second, self.setting, adds_up=True)
        return {Kind.CHANCES if adds_up else Kind.SYMMETRY}


def _each(sides: tuple[Tree, Tree], change: Callable[[Tree], Tree]) -> tuple[Tree, Tree]:
    return change(sides[0]), change(sides[1])


def _form_of(op: str, degrees: set[int], *, is_centred: bool) -> _Form | None:
    if max(degrees) == 1 and op == "Var":
        return _Form.VARIANCE
    if max(degrees) == 1:
        return _Form.DEVIATION if is_centred and degrees == {1} else _Form.MEAN
    if op == "E" and (degrees == {2} or (degrees == {1, 2} and not is_centred)):
        return _Form.CENTRED_SQUARE if is_centred else _Form.SQUARE
    return None
