"""Whether one closed form equals or bounds another, for every allowed value of its symbols."""

from dataclasses import replace

import numpy as np

from regretlab.checker.claims import Claim
from regretlab.checker.findings import HOLDS, Cause, Finding, Verdict
from regretlab.checker.polynomials import are_identical
from regretlab.checker.signs import POSITIVE, decided, signs_of
from regretlab.checker.space import Space
from regretlab.checker.zeros import zero_of
from regretlab.notation.effort import remembered
from regretlab.notation.tree import ZERO, Tree, name

PARTIAL = frozenset({"/", "^", "sqrt", "ln"})
"""The operations that have no value somewhere."""


@remembered
def compare(left: Tree, sign: str, right: Tree, space: Space) -> Finding:
    """`sign` is one of = ≈ < <= > >=."""
    if not (defined := check_defined(space, left, right)).sound:
        return defined
    left, right = (decided(side, space.symbols) for side in (left, right))
    words = left.names | right.names
    positive = {word for word in words if signs_of(name(word), space.symbols) == POSITIVE}
    if sign in ("=", "<=", ">=") and are_identical(left, right, positive):
        return HOLDS
    with np.errstate(all="ignore"):
        return Claim(left, sign, right, space).tried()


def check_defined(space: Space, *trees: Tree) -> Finding:
    doubt = HOLDS
    for part in (part for tree in trees for part in tree.parts() if part.op in PARTIAL):
        finding = _defined(part, space.around(part))
        if finding.verdict is Verdict.UNDEFINED:
            return finding
        doubt = doubt if finding.sound else finding
    return doubt


@remembered
def _defined(part: Tree, space: Space) -> Finding:
    """Given that its arguments are."""
    x, y = part.args[0], part.args[-1]
    with np.errstate(all="ignore"):
        if part.op == "/":
            return _never_zero(y, space)
        if part.op == "^":
            return _power_defined(x, y, space)
        root = _never_positive(-x, space, Cause.NEGATIVE_ROOT)
        return _never_zero(x, space) if part.op == "ln" and root.sound else root


def _power_defined(base: Tree, exponent: Tree, space: Space) -> Finding:
    signs, powers = (signs_of(tree, space.symbols) for tree in (base, exponent))
    if signs == POSITIVE:
        return HOLDS
    is_whole = (exponent.args[0] if exponent.op == "neg" else exponent).whole is not None
    if -1 in signs and not is_whole:
        is_fraction = Tree("ceil", exponent) - Tree("floor", exponent)
        root = _never_positive(Tree("min", -base, is_fraction), space, Cause.NEGATIVE_ROOT)
        if not root.sound:
            return root
    if -1 not in powers or (nonzero := _never_zero(base, space)).sound:
        return HOLDS
    if max(powers) < 0:
        return nonzero
    is_zero = Tree("<=", base, ZERO) * Tree(">=", base, ZERO)
    return _never_positive(Tree("min", is_zero, -exponent), space, Cause.ZERO_DIVISOR)


def _never_positive(tree: Tree, space: Space, otherwise: Cause) -> Finding:
    finding = Claim(tree, "<=", ZERO, space.around(tree)).tried()
    if finding.verdict is Verdict.FAILS:
        return replace(finding, verdict=Verdict.UNDEFINED, cause=otherwise)
    return finding


def _never_zero(tree: Tree, space: Space) -> Finding:
    if not (zero := zero_of(tree, space)):
        return HOLDS
    if not zero.sure:
        return Finding(Verdict.UNCHECKED, Cause.TOO_CLOSE)
    return Finding(Verdict.UNDEFINED, Cause.ZERO_DIVISOR, zero.point, rounded=not zero.exact)
