"""One arm as a row of cards, and a place to click."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never

from regretlab.bandit.race import Holder, Race, Stretch
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Showing, length, spread
from regretlab_tui.ui.phrases import signed

_MARGIN = 8
_LONG_ROW = 16
_MOST_IN_DOUBT = 3  # places for cards that may never have been taken
_INKS = {
    Holder.BOTH: Ink.MUTED,
    Holder.YOU: Ink.YOU,
    Holder.YOU_AND_PERHAPS_RIVAL: Ink.YOU,
    Holder.RIVAL: Ink.RIVAL,
    Holder.PERHAPS_RIVAL: Ink.RIVAL,
}
# The top left corner, the top, the top right corner and a side.
_PLAIN, _NEWEST, _PERHAPS, _PILE = "╭─╮│", "┏━┓┃", "╭╌╮╎", "╔═╗║"


@dataclass(frozen=True)
class _Card:
    face: str
    pen: str
    frame: str = _PLAIN


class CardRow(Showing[Race]):
    """Cards are framed in three rows. In two, they are filled."""

    def __init__(self, arm: int, pull: Callable[[int], object], *, guesses: bool = True) -> None:
        """With `guesses`, it also shows the cards that ETC holds if it chose this arm."""
        super().__init__(id=f"arm-{arm}")
        self._arm, self._pull, self._guesses = arm, pull, guesses

    def on_click(self) -> None:
        self._pull(self._arm)

    def rows(self, race: Race, width: int, height: int) -> list[Row]:
        stretches, framed = race.rows[self._arm - 1], height > 2
        if not self._guesses:
            stretches = tuple(run for run in stretches if run.holder is not Holder.PERHAPS_RIVAL)
        gap = "" if framed else " "  # between cards that have no sides to part them
        top, middle, bottom = self._margin(race, margin := _MARGIN + len(gap))
        if not stretches:
            invitation = f"Press {self._arm}, or click here, to take its first card."
            over = race.seen.played == race.seen.horizon
            middle.append(("Nobody took a card." if over else invitation, Ink.MUTED))
        faces = (signed(reward) for stretch in stretches for reward in stretch.face_up[-width:])
        inside = max([5, *map(len, faces)])
        pitch = inside + 2 if framed else inside + 1
        slots = _shared_out(stretches, max((width - margin) // pitch, len(stretches)))
        for stretch, count in zip(stretches, slots, strict=True):
            ink = _INKS[stretch.holder]
            edge = Ink.FAINT if stretch.holder is Holder.BOTH else ink
            for card in _cards(stretch, count, inside, self._newest_in(stretch, race)):
                left, line, right, side = tuple(card.frame)
                pen = Ink.TEXT if card.frame == _NEWEST and edge is Ink.FAINT else edge
                heading = "cards" if card.frame == _PILE else ""
                top.append((left + heading.center(inside, line) + right, pen))
                sided = [(side, pen), (card.face, card.pen), (side, pen)]
                middle += sided if framed else _chip(card, stretch)
            span = count * pitch - len(gap)
            room = width - length(bottom) if stretch is stretches[-1] else span
            bottom += [*_bracket(self._labels(stretch, race), span, room, edge, ink), (gap, ink)]
        return [top, middle, bottom] if framed else [middle, bottom]

    def _labels(self, stretch: Stretch, race: Race) -> list[str]:
        unsure = stretch.holder is Holder.YOU_AND_PERHAPS_RIVAL
        return ["● you"] if unsure and not self._guesses else _labels(stretch, race)

    def _margin(self, race: Race, width: int) -> tuple[Row, Row, Row]:
        """The arm's name, and who took its card this round."""
        seen, arm = race.seen, self._arm
        playing = seen.played < seen.horizon
        last = seen.arms[-1:], race.rival_arms[: seen.played][seen.played - 1 :]
        takers: Row = [
            (marker if playing and arms == (arm,) else " ", ink)
            for arms, marker, ink in zip(last, "●▲", (Ink.YOU, Ink.RIVAL), strict=True)
        ]
        name: Row = [(f"Arm {arm} ", Ink.TEXT.bold), *takers]
        return spread([], [], width), spread(name, [], width), spread([], [], width)

    def _newest_in(self, stretch: Stretch, race: Race) -> bool:
        """Whether its last face-up card has just been taken, or turned."""
        seen, row = race.seen, race.rows[self._arm - 1]
        if seen.played == seen.horizon:
            return stretch.holder is Holder.RIVAL and len(stretch.face_up) < stretch.count
        yours = [cards for cards in row if cards.face_up and cards.holder is not Holder.RIVAL]
        return seen.arms[-1:] == (self._arm,) and stretch is yours[-1]


def _shared_out(stretches: tuple[Stretch, ...], slots: int) -> list[int]:
    """How many places each stretch gets. Shared cards give way first, and then the longest."""
    # Shared cards decide nothing, so they take no more than a third of a short row.
    shared = slots if slots >= _LONG_ROW else max(slots // 3 + 1, 2)
    most = {Holder.BOTH: shared, Holder.PERHAPS_RIVAL: _MOST_IN_DOUBT}
    counts = [min(stretch.count, most.get(stretch.holder, slots)) for stretch in stretches]
    while sum(counts) > slots:
        spare_shared = stretches[0].holder is Holder.BOTH and counts[0] > 2
        counts[0 if spare_shared else counts.index(max(counts))] -= 1
    return counts


def _cards(stretch: Stretch, places: int, inside: int, newest: bool) -> list[_Card]:
    """Those that have no place are counted on a pile. The latest face-up card stays in view."""
    ink, up = _INKS[stretch.holder], len(stretch.face_up)
    shown = places - 1 if places < stretch.count else places
    first = piled = stretch.count - shown
    if 0 < up < stretch.count:
        first = min(max(up - shown + 1, 0), piled)
    cards = [_Card(f"({piled})".center(inside), ink, _PILE)] if piled > 0 else []
    for index in range(first, first + shown):
        if index < up:
            reward = stretch.face_up[index]
            face = signed(reward).rjust(inside)
            if newest and index == up - 1:
                cards.append(_Card(face, (Ink.LOSS if reward < 0 else Ink.TEXT).bold, _NEWEST))
            else:
                cards.append(_Card(face, Ink.LOSS if reward < 0 and ink is not Ink.MUTED else ink))
        elif stretch.holder is Holder.RIVAL:
            cards.append(_Card("?".center(inside, "░"), ink))
        else:
            cards.append(_Card("?".center(inside), ink, _PERHAPS))
    return cards


def _chip(card: _Card, stretch: Stretch) -> Row:
    held = stretch.holder not in (Holder.BOTH, Holder.PERHAPS_RIVAL)
    face = card.face.replace("░", " ")
    return [(face, _INKS[stretch.holder].badge if held else card.pen), (" ", Ink.TEXT)]


def _labels(stretch: Stretch, race: Race) -> list[str]:
    """The ways to label a stretch, the longest first."""
    rival = race.seen.rival.TITLE
    match stretch.holder:
        case Holder.BOTH:
            return ["both took these: they cancel", "both: they cancel", "both: cancel", "both"]
        case Holder.YOU:
            return [f"● only you: {fixed(stretch.total)}", "● only you", "● you"]
        case Holder.YOU_AND_PERHAPS_RIVAL:
            both = f"● you; ▲ {rival} too"
            return [f"{both}, if it chose this arm", f"{both}?", "● you; ▲ too?", "● ▲?"]
        case Holder.RIVAL:
            turned = len(stretch.face_up) == stretch.count
            total = fixed(stretch.total) if turned else f"about {fixed(stretch.total, 1)}"
            return [f"▲ only {rival}: {total}", f"▲ only {rival}", f"▲ {rival}", "▲"]
        case Holder.PERHAPS_RIVAL:
            return [f"▲ {rival}, if it chose this arm", f"▲ {rival}, perhaps", f"▲ {rival}?", "▲ ?"]
        case _:
            assert_never(stretch.holder)


def _bracket(labels: list[str], span: int, room: int, edge: Ink, ink: Ink) -> Row:
    """The cards' lower edge, with a label in it or, if a longer one fits there, after it."""
    for label in labels:
        if len(label) <= span - 2:
            label = f" {label} " if len(label) <= span - 4 else label
            left = (span - 2 - len(label)) // 2
            right = span - 2 - len(label) - left
            return [("╰" + "─" * left, edge), (label, ink), ("─" * right + "╯", edge)]
        if len(label) < room - span:
            return [("╰" + "─" * (span - 2) + "╯", edge), (f" {label}", ink)]
    return [("╰" + "─" * (span - 2) + "╯", edge)]
