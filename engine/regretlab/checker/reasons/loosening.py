"""A setting with a dial on each thing that it knows. A step needs those whose turning breaks it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast

from regretlab.checker.laws import Law, Laws, Normal, TwoMoments
from regretlab.checker.reasons.facts import Fact, Kind
from regretlab.checker.settings import Setting
from regretlab.checker.space import Symbol
from regretlab.notation.effort import unmetered
from regretlab.notation.tree import ONE, ZERO, Tree, name, number
from regretlab.notation.writer import symbol

BINDERS = frozenset({"sup", "inf", "lim"})


@dataclass(frozen=True)
class Givens:
    """What a stage adds to the facts of its setting."""

    names: tuple[tuple[str, str], ...] = ()
    """Defined names, each with what its author calls the fact."""
    lemmas: tuple[tuple[Tree, str], ...] = ()
    """Those of the setting's assumptions that have a name."""
    start: Tree | None = None
    grows: str = ""


@dataclass(frozen=True)
class Loosened:
    setting: Setting
    dials: dict[str, Fact]
    """By the name that each has in closed forms. At 0 a dial changes nothing."""


@dataclass(frozen=True)
class _Stretched:
    """A law that is moved, and stretched about its mean."""

    law: Law
    shift: Tree
    scale: Tree
    centre = ZERO

    def moment(self, order: int) -> Tree:
        offset = self.law.moment(1) * (ONE - self.scale) + self.shift
        terms = (
            number(math.comb(order, k)) * offset ** (order - k) * self.scale**k * self.law.moment(k)
            for k in range(order + 1)
        )
        return sum(terms, ZERO)


def without_binders(tree: Tree) -> Tree:
    """With what each supremum or limit is taken of, in its place."""
    if tree.ops.isdisjoint(BINDERS):
        return tree
    return tree.rebuilt(lambda part: part.args[0] if part.op in BINDERS else part)


@lru_cache(maxsize=256)
@unmetered()
def loosened(setting: Setting, givens: Givens) -> Loosened:
    dials: dict[str, Fact] = {}

    def dial(kind: Kind, about: str = "") -> Tree:
        dials[word := f"~{kind.name} {about}"] = Fact(kind, about)
        return name(word)

    def loosen(laws: Laws, given: str = "") -> Laws:
        loose = {}
        for word, law in laws.items():
            about = symbol(word)
            if law != setting.laws.get(word):
                about += f" given {symbol('k' if 'k' in setting.laws else given)}"
            is_fixed = word in ("Z", "X_i") or word not in setting.symbols
            loose[word] = law if is_fixed else _loosened_law(law, about, dial)
        return loose | _loosened_draws(laws, loose, dial)

    titles = dict(givens.names)
    definitions = {
        word: without_binders(value) + (dial(Kind.GIVEN, titles[word]) if word in titles else ZERO)
        for word, value in setting.definitions.items()
    }
    loose = replace(
        setting,
        laws=loosen(setting.laws),
        laws_given={given: loosen(laws, given) for given, laws in setting.laws_given.items()},
        definitions=definitions,
        functions={
            word: (x, without_binders(body)) for word, (x, body) in setting.functions.items()
        },
    )
    return Loosened(
        replace(loose, symbols={**loose.symbols, **{x: Symbol(x) for x in dials}}), dials
    )


def _loosened_law(law: Law, about: str, dial: Callable[[Kind, str], Tree]) -> Law:
    shift, scale = dial(Kind.MEAN, about), Tree("exp", dial(Kind.VARIANCE, about))
    if isinstance(law, Normal):
        return Normal(law.centre + shift, law.variance * scale)
    if isinstance(law, TwoMoments):
        return replace(
            law, centre=law.centre + shift, variance=law.variance and law.variance * scale
        )
    return cast("Law", _Stretched(law, shift, scale))


def _loosened_draws(laws: Laws, loose: Laws, dial: Callable[[Kind, str], Tree]) -> dict[str, Law]:
    """One dial scales a draw's variance and x̄'s together. Independence is what ties the two."""
    draw, mean, loose_mean = laws.get("X_i"), laws.get("xbar"), loose.get("xbar")
    if not (isinstance(draw, Normal | TwoMoments) and isinstance(loose_mean, Normal | TwoMoments)):
        return {}
    assert mean
    scale = Tree("exp", dial(Kind.VARIANCE, symbol("xbar")))
    of_the_mean = loose_mean.moment(2) * Tree("exp", dial(Kind.INDEPENDENCE, ""))
    of_a_draw = (draw.moment(2) + mean.moment(2)) * scale
    return {
        "X_i": replace(draw, variance=of_a_draw - of_the_mean),
        "xbar": replace(loose_mean, variance=of_the_mean),
    }
