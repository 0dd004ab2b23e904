"""Which members of a stage's chains are reached from its start, by steps that are not leaps."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile

from regretlab.checker.derivation import Derivation
from regretlab.checker.outcomes import Chain, Member, directions
from regretlab.checker.reasons.facts import (
    LAWS,
    Fact,
    Facts,
    Kind,
    Stride,
    Why,
    facts,
    kinds_in,
    unnamed,
)
from regretlab.checker.reasons.likeness import (
    bears_on,
    is_a_lone_average,
    looks_alike,
    shows_the_variance,
)
from regretlab.checker.reasons.steps import Examiner, Link
from regretlab.notation.tree import ZERO, Tree, name

_NEVER_SETTLED = {Kind.LINEARITY, Kind.BIAS_VARIANCE, Kind.ASSUMPTION, Kind.LEMMA}
_OF_EXTREMES = {Kind.EXTREME, Kind.MAXIMUM, Kind.MINIMUM, Kind.LIMIT}
_REGRET = Tree("E", name("R_T"))
_MOST_RECALLED = 12


def links_in(chains: Iterable[Chain]) -> Iterator[Link]:
    for chain in chains:
        yield from zip(chain.members, chain.signs, chain.members[1:], strict=False)


def every_chain(derivation: Derivation) -> list[Chain]:
    """Its own, and before them those that were written under a condition."""
    chains, state = [*derivation.chains], derivation
    seen: set[int] = set()
    while True:
        for chain in state.aside.chains[::-1] if state.aside else ():
            if id(chain.members[-1]) not in seen:
                chains.insert(0, chain)
                seen.update(map(id, chain.members))
        if not state.above:
            return chains
        state = state.above[0]


class Argument:
    """`roots` need no argument: the start comes first. The `main` chains set out from them."""

    def __init__(
        self,
        roots: Sequence[Member],
        main: Sequence[Chain],
        every: Sequence[Chain],
        stride: Stride,
        examiner: Examiner,
    ) -> None:
        self._roots, self._first, self._main, self._every = roots, roots[0], main, every
        self._stride, self._facts = stride, examiner

    @cached_property
    def reached(self) -> dict[Member, None]:
        reached = dict.fromkeys(self._roots)
        latest = self._first  # the furthest form of the start, from which a conclusion may be drawn
        for chain in self._main:
            self._follow(chain, reached, None if self._restates_a_given(chain) else latest)
            if {*chain.signs} == {"="}:  # it may have been written from the goal back to the start
                self._follow(Chain(chain.members[::-1], chain.signs), reached, None)
            equal = [end for *_, end in takewhile(lambda x: x[1] == "=", links_in([chain]))]
            latest = next((end for end in equal[::-1] if end in reached), latest)
        return reached

    def why(self, link: Link) -> Why:
        used = self._facts(link)
        if link[2] in self.reached or not self._is_leap(link):
            return Why(used and self._as_a_reader_sees_it(link, used))
        return Why(used, True, frozenset(kinds_in(used or ()) & self._stride.withheld))

    def _as_a_reader_sees_it(self, link: Link, used: Facts) -> Facts:
        """A chain that opens with a name for the start does not work out that name afresh."""
        left, sign, right = link
        opened = [place for place, chain in enumerate(self._main) if chain.members[0] is left]
        if not opened:
            return used
        if left.tree == _REGRET != self._first.tree:
            from_the_start = self._facts((self._first, sign, right)) or facts()
            return from_the_start | unnamed(used - from_the_start)
        shown = (end for *_, end in links_in(self._main[: opened[0]]) if end in self.reached)
        if sign != "=" or not any(looks_alike(end, right) for end in shown):
            return used
        is_an_extreme = left.setting.unfolded(left.tree).op in ("sup", "inf")
        is_constant = is_an_extreme and kinds_in(used).isdisjoint(_OF_EXTREMES)
        return unnamed(used) | facts(Kind.CONSTANT) if is_constant else used

    def _follow(self, chain: Chain, reached: dict[Member, None], latest: Member | None) -> None:
        """A line that leaps does no harm to the next, which may go on from the last one reached."""
        anchor, place = latest and self._first, 0
        for index, member in enumerate(chain.members):
            sources = [(anchor, chain.signs[place:index]), (latest, chain.signs[:index])]
            links = dict.fromkeys((x, _joined(signs), member) for x, signs in sources if x)
            if (
                member in reached
                or not all(map(self._is_leap, links))
                or any(self._respells(other, member) for other in [*reached][-_MOST_RECALLED:])
            ):
                reached[member], anchor, place = None, member, index

    def _respells(self, known: Member, member: Member) -> bool:
        return looks_alike(known, member) and not self._is_leap((known, "=", member))

    def _restates_a_given(self, chain: Chain) -> bool:
        """`Var[x̄] = v` has the value of x̄'s risk, but says nothing of a risk."""
        used = {x.kind for link in links_in([chain]) for x in self._facts(link) or ()}
        is_given = used <= {Kind.MEAN, Kind.VARIANCE, Kind.VARIANCE_OF_THE_MEAN}
        return is_given and is_a_lone_average(chain.members[0])

    def _is_leap(self, link: Link) -> bool:
        used = self._facts(link)
        if used is None or not self._stride.is_leap(used):
            return used is None
        return self._stride.is_leap(used - self._settled(link, used))

    def _settled(self, link: Link, used: Facts) -> set[Fact]:
        """Its facts that calculations on the side have already applied to a part of it.

        To repeat a given mean or variance settles nothing, unless all that it needs are there.
        """
        worked, repeated = set[Fact](), set[Fact]()
        for chain in self._every[-_MOST_RECALLED:]:
            sides = list(takewhile(lambda side: side[2] != link[2], links_in([chain])))
            is_sound = sides and not any(self._stride.is_leap(self._facts(x)) for x in sides)
            if is_sound and self._is_aside(chain) and bears_on(chain.members[0], link[0]):
                shown = {x for side in sides for x in self._facts(side) or ()}
                is_given = self._restates_a_given(
                    Chain(chain.members[: len(sides) + 1], chain.signs)
                )
                (repeated if is_given else worked).update(
                    x for x in shown if x.kind not in _NEVER_SETTLED
                )
                if Fact(Kind.MOMENTS) in shown and sides[-1][2].tree == ZERO:
                    worked.add(Fact(Kind.BIAS_VARIANCE))  # the cross term is shown to vanish
        repeated.discard(Fact(Kind.VARIANCE_OF_THE_MEAN))
        if Fact(Kind.INDEPENDENCE) in worked:
            worked.add(Fact(Kind.VARIANCE_OF_THE_MEAN))
        if shows_the_variance(link[0], link[2]):
            worked |= {fact for fact in used if fact.kind is Kind.VARIANCE}
        laws = {fact for fact in used if fact.kind in LAWS}
        return worked | repeated if laws <= worked | repeated else worked

    def _is_aside(self, chain: Chain) -> bool:
        return not looks_alike(chain.members[0], self._first)


def _joined(signs: Sequence[str]) -> str:
    if "→" in signs:
        return "→"
    return next((f"{way}=" for way in directions(*signs)), "=")
