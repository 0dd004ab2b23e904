"""What the home screen offers, and what it says of each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import assert_never

from regretlab.course.outline import Activity
from regretlab.course.standing import Cell, Reached, Standing, Why
from regretlab.store.games import Bookmark
from regretlab_tui.ui.phrases import counted
from regretlab_tui.ui.routes import Place, Route


@dataclass(frozen=True)
class Entry:
    key: str
    title: str
    about: str
    opens: Route


def _door(key: str, place: Place) -> Entry:
    return Entry(key, place.title, place.about, place)


RESUME = Entry("c", "Continue", "The latest unfinished match or game", Activity("resume"))
_PUZZLES = Entry("z", "Puzzles", "Which arm now? Three misses end the run", Activity("puzzles"))
_DAILY = Entry("d", "Daily deal", "One try at the deal that everyone gets", Activity("daily"))
_AGAIN = Entry(
    "y", "Second tries", "Lab steps that you guessed, with new numbers", Activity("again")
)
GROUPS = {
    "Play": (
        Entry("m", "Match", "Three quick deals: out-earn the computer", Activity("match")),
        _PUZZLES,
        _DAILY,
        Entry("p", "One long deal", "The same two arms, for 50 rounds", Activity("deal")),
        _door("l", Place.LADDER),
        _door("u", Place.BOUT),
        _door("e", Place.DUEL),
    ),
    "Learn": (_door("b", Place.LABS), _door("f", Place.PROOFS), _door("k", Place.MAP), _AGAIN),
    "Tools": (
        _door("w", Place.WORKSHOP),
        _door("a", Place.ARENA),
        _door("s", Place.SETUP),
        _door("r", Place.PROGRESS),
        _door("g", Place.PAST_GAMES),
    ),
}
ENTRIES = [entry for group in GROUPS.values() for entry in group]
_LISTED = {entry.opens for entry in ENTRIES}
UNLISTED = (RESUME, *(_door("", place) for place in Place if place not in _LISTED))
STAGES = ("played", "understood", "proved")
GLYPHS = {Reached.NOT_BEGUN: "○", Reached.BEGUN: "◐", Reached.SHAKY: "?", Reached.DONE: "●"}


def continuing(mark: Bookmark) -> Entry:
    deal = "Deal {} of {}, ".format(*mark.deal) if mark.deal else ""
    over = mark.played >= mark.horizon
    place = deal + ("at its reveal" if over else f"Round {mark.played + 1} of {mark.horizon}")
    return replace(RESUME, about=place)


def offered(group: Iterable[Entry], standing: Standing) -> list[Entry]:
    """Second tries is listed only while some are due. Its key always works."""
    return [entry for entry in group if entry is not _AGAIN or standing.steps_due]


def note_on(entry: Entry, standing: Standing, played: str = "✓") -> str:
    if entry is _DAILY and standing.streak.length:
        days = counted(standing.streak.length, "day")
        return f"{played} {days}" if standing.streak.played_today else days
    due = {_PUZZLES: standing.moves_due, _AGAIN: standing.steps_due}.get(entry)
    return f"{due} due" if due else ""


def next_step(standing: Standing) -> Entry:
    suggestion = standing.suggestion
    match suggestion.why:
        case Why.UNFINISHED:
            assert standing.bookmark
            what = "match" if standing.bookmark.deal else "game"
            words = f"Continue your {what}", continuing(standing.bookmark).about
        case Why.NEW_HERE:
            words = "Play your first deal", "New here? It takes under a minute."
        case Why.KEEP_THE_STREAK:
            words = "Play today's deal", f"It makes {standing.streak.length + 1} days in a row."
        case Why.OWN_MOVES:
            moves = counted(standing.moves_due, "costly move")
            words = "Put your mistakes right", f"Puzzles has {moves} of your own."
        case Why.SECOND_TRIES:
            steps = counted(standing.steps_due, "lab step")
            words = "Take a second try", f"You guessed or revealed {steps}. The numbers are new."
        case Why.COURSE:
            assert suggestion.cell
            words = invitation(suggestion.cell), suggestion.cell.result.claim + "."
        case Why.DAILY:
            words = "Play today's deal", "Everyone gets the same one, and it starts a streak."
        case Why.FREE_PLAY:
            words = "Climb the ladder", "You have been through the whole course."
        case _:
            assert_never(suggestion.why)
    return Entry("", *words, suggestion.opens or Place.LADDER)


def invitation(cell: Cell) -> str:
    begun = cell.reached is Reached.BEGUN
    if cell.opens.kind == "lab":
        return "Carry on with the lab" if begun else "Understand it in a lab"
    if cell.opens.kind == "proof":
        return "Carry on with the proof" if begun else "Write the proof"
    return cell.result.invitation


def cell_text(cell: Cell) -> str:
    if cell.count and cell.reached is Reached.BEGUN and cell.opens.kind == "lab":
        return f"{cell.count[0]} solved"  # its steps outnumber its problems
    if cell.count and cell.reached in (Reached.BEGUN, Reached.SHAKY):
        return "{} of {}".format(*cell.count)
    return {Reached.DONE: "yes", Reached.BEGUN: "begun"}.get(cell.reached, "")
