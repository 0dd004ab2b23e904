"""What the home screen offers, and what it says of each."""

from dataclasses import dataclass, replace
from typing import assert_never

from regretlab.course.outline import Activity
from regretlab.course.standing import Cell, Reached, Standing, Why
from regretlab.store.games import Bookmark
from regretlab_tui.ui.phrases import counted, stopped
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
_DAILY = Entry("d", "Daily deal", "One try at the table that everyone gets", Activity("daily"))
_AGAIN = Entry(
    "y", "Second tries", "Lab steps that you guessed, with new numbers", Activity("again")
)
_ASSIGNMENT = Entry("j", "Assignment", "The one that was joined last", Activity("assignment"))
_TOUR, _MORE = _door("l", Place.TOUR), _door("n", Place.MORE)
DOORS = (
    _TOUR,
    _door("e", Place.DUEL),
    _door("b", Place.LABS),
    _door("f", Place.PROOFS),
    _MORE,
    _door("r", Place.PROGRESS),
)
MORE = (
    _DAILY,
    _PUZZLES,
    Entry("m", "Match", "Three deals from scratch: out-earn the computer", Activity("match")),
    Entry("p", "One long deal", "50 rounds on the same two arms", Activity("deal")),
    _door("s", Place.SETUP),
    _door("w", Place.WORKSHOP),
    _door("a", Place.ARENA),
)
_WITHIN = _door("u", Place.BOUT), _door("k", Place.MAP), _door("g", Place.PAST_GAMES)
KEYED = (*DOORS, *MORE, *_WITHIN, _AGAIN, RESUME, _ASSIGNMENT)
"""Each opens by its key from the home screen, though only the doors are shown there."""
_KEYLESS = (place for place in Place if all(entry.opens is not place for entry in KEYED))
EVERYTHING = (*KEYED, *(_door("", place) for place in _KEYLESS))
STAGES = ("played", "understood", "proved")
GLYPHS = {Reached.NOT_BEGUN: "○", Reached.BEGUN: "◐", Reached.SHAKY: "?", Reached.DONE: "●"}


def continuing(mark: Bookmark) -> Entry:
    deal = "Deal {} of {}, ".format(*mark.deal) if mark.deal else ""
    over = mark.played >= mark.horizon
    place = deal + ("at its reveal" if over else f"Round {mark.played + 1} of {mark.horizon}")
    return replace(RESUME, about=place)


def doors(standing: Standing) -> list[Entry]:
    """An assignment that has been handed in no longer leads, so it gets a door."""
    if standing.assignments and not standing.assignment_due:
        return [replace(_ASSIGNMENT, about=standing.assignments[0].title), *DOORS]
    return list(DOORS)


def behind_more(standing: Standing) -> list[Entry]:
    """With whatever is waiting: an unfinished game, and lab steps that are due."""
    unfinished = [continuing(standing.bookmark)] if standing.bookmark else []
    return [*unfinished, *MORE, *([_AGAIN] if standing.steps_due else [])]


def note_on(entry: Entry, standing: Standing, played: str = "✓") -> str:
    if entry is _DAILY and standing.streak.length:
        days = counted(standing.streak.length, "day")
        return f"{played} {days}" if standing.streak.played_today else days
    if entry is _TOUR and standing.tables_played:
        return f"{len(standing.tables_played)} played"
    moves, steps = standing.moves_due, standing.steps_due
    due = {_PUZZLES: moves, _AGAIN: steps, _MORE: moves + steps}.get(entry)
    return f"{due} due" if due else ""


def next_step(standing: Standing) -> Entry:
    suggestion = standing.suggestion
    match suggestion.why:
        case Why.ASSIGNMENT:
            assert standing.assignment_due
            words = "Carry on with the assignment", stopped(standing.assignment_due.title)
        case Why.UNFINISHED:
            assert standing.bookmark
            mark = standing.bookmark
            what = "table" if mark.at_a_table else "match" if mark.deal else "game"
            words = f"Continue your {what}", continuing(standing.bookmark).about
        case Why.NEW_HERE:
            words = "Play your first table", "New here? It takes two minutes."
        case Why.TOUR:
            words = "Play the tour's next table", Place.TOUR.about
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
            words = "Go for every star of the tour", "You have been through the whole course."
        case _:
            assert_never(suggestion.why)
    return Entry("", *words, suggestion.opens or Place.TOUR)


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
