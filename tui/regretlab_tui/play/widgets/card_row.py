"""One arm as a row of cards, in the reveal: who took which, and what they paid."""

from dataclasses import dataclass

from regretlab.bandit.race import Holder, Race, Stretch
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Showing, length, spread
from regretlab_tui.ui.phrases import signed

_MARGIN = 7
_LONG_ROW = 16
_INKS = {Holder.BOTH: Ink.MUTED, Holder.YOU: Ink.YOU, Holder.RIVAL: Ink.RIVAL}
# The top left corner, the top, the top right corner and a side.
_PLAIN, _NEWEST, _PILE = "╭─╮│", "┏━┓┃", "╔═╗║"


@dataclass(frozen=True)
class _Card:
    face: str
    pen: str
    frame: str = _PLAIN


class CardRow(Showing[Race]):
    def __init__(self, arm: int) -> None:
        super().__init__()
        self._arm = arm

    def rows(self, race: Race, width: int, height: int) -> list[Row]:
        stretches = race.rows[self._arm - 1]
        top, bottom = spread([], [], _MARGIN), spread([], [], _MARGIN)
        middle = spread([(f"Arm {self._arm}", Ink.TEXT.bold)], [], _MARGIN)
        if not stretches:
            middle.append(("Nobody took a card.", Ink.MUTED))
        faces = (signed(reward) for stretch in stretches for reward in stretch.face_up[-width:])
        inside = max([5, *map(len, faces)])
        slots = _shared_out(stretches, max((width - _MARGIN) // (inside + 2), len(stretches)))
        for stretch, count in zip(stretches, slots, strict=True):
            ink = _INKS[stretch.holder]
            edge = Ink.FAINT if stretch.holder is Holder.BOTH else ink
            for card in _cards(stretch, count, inside):
                left, line, right, side = tuple(card.frame)
                heading = "cards" if card.frame == _PILE else ""
                top.append((left + heading.center(inside, line) + right, edge))
                middle += [(side, edge), (card.face, card.pen), (side, edge)]
            span = count * (inside + 2)
            room = width - length(bottom) if stretch is stretches[-1] else span
            bottom += _bracket(_labels(stretch, race.seen.rival.TITLE), span, room, edge, ink)
        return [top, middle, bottom]


def _shared_out(stretches: tuple[Stretch, ...], slots: int) -> list[int]:
    """How many places each stretch gets. Shared cards give way first, and then the longest."""
    # Shared cards decide nothing, so they take no more than a third of a short row.
    shared = slots if slots >= _LONG_ROW else max(slots // 3 + 1, 2)
    counts = [min(x.count, shared if x.holder is Holder.BOTH else slots) for x in stretches]
    while sum(counts) > slots:
        spare_shared = stretches[0].holder is Holder.BOTH and counts[0] > 2
        counts[0 if spare_shared else counts.index(max(counts))] -= 1
    return counts


def _cards(stretch: Stretch, places: int, inside: int) -> list[_Card]:
    """Those that have no place are counted on a pile. The card just turned stays in view."""
    ink, up = _INKS[stretch.holder], len(stretch.face_up)
    shown = places - 1 if places < stretch.count else places
    first = piled = stretch.count - shown
    if turning := 0 < up < stretch.count:
        first = min(max(up - shown + 1, 0), piled)
    cards = [_Card(str(piled).center(inside), ink, _PILE)] if piled > 0 else []
    for index in range(first, first + shown):
        if index >= up:
            cards.append(_Card("?".center(inside, "░"), ink))
            continue
        reward = stretch.face_up[index]
        face = signed(reward).rjust(inside)
        if turning and index == up - 1:
            cards.append(_Card(face, (Ink.LOSS if reward < 0 else Ink.TEXT).bold, _NEWEST))
        else:
            cards.append(_Card(face, Ink.LOSS if reward < 0 and ink is not Ink.MUTED else ink))
    return cards


def _labels(stretch: Stretch, rival: str) -> list[str]:
    """The ways to label a stretch, the longest first."""
    if stretch.holder is Holder.BOTH:
        return ["both took these: they cancel", "both took these", "shared"]
    if stretch.holder is Holder.YOU:
        return [f"● only you: {fixed(stretch.total)}", "● only you", "● you"]
    turned = len(stretch.face_up) == stretch.count
    total = fixed(stretch.total) if turned else f"about {fixed(stretch.total, 1)}"
    return [f"▲ only {rival}: {total}", f"▲ only {rival}", f"▲ {rival}", "▲"]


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
