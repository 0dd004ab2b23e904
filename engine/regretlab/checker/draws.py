"""Sums over the n draws, and moments of two or three particular draws."""

from collections.abc import Callable
from contextlib import suppress

from regretlab.checker.findings import Unchecked
from regretlab.checker.laws import Binomial, Law, Laws, Normal, TwoMoments
from regretlab.checker.moments import mean_of_polynomial, polynomial
from regretlab.checker.names import OTHER_DRAWS, SCATTER
from regretlab.notation.tree import ONE, TWO, ZERO, Tree, name

SAME_INDEX = "i = j"
"""It stands for 1 in the terms of a double sum whose two draws are one, and for 0 elsewhere."""
_DRAWS, _OF_THE_SAMPLE = ("X_i", *OTHER_DRAWS), {"xbar", "k", SCATTER}
_X, _n, _same = name("X_i"), name("n"), name(SAME_INDEX)


def over_the_draws(moment: Callable[[Tree, Laws], Tree], part: Tree, laws: Laws) -> Tree:
    """Any one draw is like Xᵢ, and different draws are independent."""
    draws = [word for word in _DRAWS if word in part.names]
    if draws in ([], ["X_i"]) or "X_i" not in laws:
        return moment(part, laws)
    as_one = moment(part.given(dict.fromkeys(draws, _X)), laws)
    if len(draws) == 1:
        return as_one
    if part.names & _OF_THE_SAMPLE or (len(draws) > 2 and {"X_i", "X_j"} & {*draws}):
        raise Unchecked("two draws are known together only without their mean")
    if draws != ["X_i", "X_j"] and not {*draws} <= {"X1", "X2"}:
        raise Unchecked("those two may be the same draw")
    others = {word: law for word, law in laws.items() if word not in {*_OF_THE_SAMPLE, "X_i"}}
    apart = moment(part, {**dict.fromkeys(draws, _one_draw(laws)), **others})
    return _same * as_one + (ONE - _same) * apart if draws == ["X_i", "X_j"] else apart


def _one_draw(laws: Laws) -> Law:
    if isinstance(flips := laws.get("k"), Binomial):
        return Binomial(ONE, flips.chance)
    draw, mean = laws["X_i"], laws.get("xbar")
    if not isinstance(mean, Normal | TwoMoments) or draw.centre != name("xbar"):
        raise Unchecked("it is not known how two draws vary together here")
    variance = mean_of_polynomial((_X - mean.centre) ** 2, laws)
    return (
        Normal(mean.centre, variance)
        if isinstance(draw, Normal)
        else TwoMoments(mean.centre, variance, independent=True)
    )


def sum_of(part: Tree, laws: Laws, mean: Tree) -> Tree:
    """`part` is a sum whose term is in closed form, and `mean` is that of x̄."""
    term, index = part.args[0], part.label
    if not index:
        if "X_j" in term.names or SAME_INDEX in term.names:
            raise Unchecked("say that the sum runs over j, as in sum_j X_j")
        return _total(term, "X_i", laws, mean)
    apart, tied = (term.given({SAME_INDEX: value}) for value in (ZERO, ONE))
    every = _total(apart, "X_j", laws, mean)
    own, own_if_apart = (tree.given({"X_j": _X}) for tree in (tied, apart))
    if index == "j":
        return every + (own - own_if_apart)
    if index == "others":
        return every - own_if_apart
    if term.names & {*_DRAWS}:
        raise Unchecked("a sum over i < j is known only with E or Cov inside it")
    return _n * (_n - ONE) * apart / TWO


def _total(term: Tree, draw: str, laws: Laws, mean: Tree) -> Tree:
    if "k" in laws and draw in term.names:
        head, tail = (term.given({draw: value}) for value in (ONE, ZERO))
        return name("k") * head + (_n - name("k")) * tail
    with suppress(Unchecked):  # the draws' distances from their mean add up to 0
        at_mean, _, square, *higher = [*polynomial(term, draw, mean), ZERO, ZERO]
        if all(c == ZERO for c in higher) and (square == ZERO or SCATTER in laws):
            return _n * at_mean + square * name(SCATTER)
    raise Unchecked("a sum is known only if it is quadratic in Xᵢ; put E or Var inside it")
