"""Which members of a stage's chains are reached from its start, by steps that are not leaps."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from regretlab.checker.outcomes import Chain, Member, directions
from regretlab.checker.reasons.facts import LAWS, Fact, Facts, Kind, Stride, Why, kinds_in
from regretlab.checker.reasons.likeness import bears_on, is_a_lone_average, looks_alike
from regretlab.checker.reasons.loosening import Givens
from regretlab.checker.reasons.steps import facts_of

Link = tuple[Member, str, Member]
_NEVER_SETTLED = {Kind.LINEARITY, Kind.BIAS_VARIANCE, Kind.ASSUMPTION, Kind.LEMMA}
_MOST_RECALLED = 12


def links_in(chains: Iterable[Chain]) -> Iterator[Link]:
    for chain in chains:
        yield from zip(chain.members, chain.signs, chain.members[1:], strict=False)


class Argument:
    """`main` holds the chains that start from the value of `first`, and `every` all of them."""

    def __init__(
        self,
        first: Member,
        main: Sequence[Chain],
        every: Sequence[Chain],
        stride: Stride,
        givens: Givens,
    ) -> None:
        self._first, self._main, self._every = first, main, every
        self._stride, self._givens = stride, givens

    @cached_property
    def reached(self) -> dict[Member, None]:
        reached = {self._first: None}
        for chain in self._main:
            self._follow(chain, reached)
            if {*chain.signs} == {"="}:  # it may have been written from the goal back to the start
                self._follow(Chain(chain.members[::-1], chain.signs), reached, hop=False)
        return reached

    def why(self, link: Link) -> Why:
        used = self._facts(link)
        if link[2] in self.reached or not self._is_leap(link):
            return Why(used)
        return Why(used, True, frozenset(kinds_in(used or ()) & self._stride.withheld))

    def _facts(self, link: Link) -> Facts | None:
        return facts_of(*link, self._givens)

    def _follow(self, chain: Chain, reached: dict[Member, None], *, hop: bool = True) -> None:
        """A line that leaps does no harm to the next, which may go on from the last one reached."""
        anchor = self._first if hop and not self._restates_a_given(chain) else None
        signs: list[str] = []
        for member, sign in zip(chain.members, ("=", *chain.signs), strict=True):
            signs.append(sign)
            if (
                member in reached
                or (anchor and not self._is_leap((anchor, _joined(signs), member)))
                or any(self._respells(other, member) for other in [*reached][-_MOST_RECALLED:])
            ):
                reached[member], anchor, signs = None, member, []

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
            steps = [self._facts(side) for side in links_in([chain])]
            is_sound = steps and not any(map(self._stride.is_leap, steps))
            if is_sound and self._is_aside(chain) and bears_on(chain.members[0], link[0]):
                shown = {x for step in steps for x in step or () if x.kind not in _NEVER_SETTLED}
                (repeated if self._restates_a_given(chain) else worked).update(shown)
        repeated.discard(Fact(Kind.VARIANCE_OF_THE_MEAN))
        if Fact(Kind.INDEPENDENCE) in worked:
            worked.add(Fact(Kind.VARIANCE_OF_THE_MEAN))
        laws = {fact for fact in used if fact.kind in LAWS}
        return worked | repeated if laws <= worked | repeated else worked

    def _is_aside(self, chain: Chain) -> bool:
        return not looks_alike(chain.members[0], self._first)


def _joined(signs: Sequence[str]) -> str:
    if "→" in signs:
        return "→"
    return next((f"{way}=" for way in directions(*signs)), "=")
