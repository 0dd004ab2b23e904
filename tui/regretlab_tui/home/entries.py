"""What the home screen offers, and what it says of each."""

from dataclasses import dataclass
from typing import assert_never

from regretlab.course.outline import Activity
from regretlab.course.standing import Cell, Reached, Standing, Why
from regretlab.store.games import Bookmark
from regretlab_tui.ui.directory import PLACES
from regretlab_tui.ui.phrases import counted


@dataclass(frozen=True)
class Entry:
    key: str
    title: str
    about: str
    opens: Activity


def _places(group: str) -> list[Entry]:
    return [
        Entry(one.key or "", one.title, one.about, Activity("place", name))
        for name, one in PLACES.items()
        if group == (one.group if one.key else "")
    ]


GROUPS = {
    "Play": (
        Entry("m", "Match", "Three quick deals: out-earn the computer", Activity("match")),
        Entry("z", "Puzzles", "Which arm now? Three misses end the run", Activity("puzzles")),
        Entry("d", "Daily deal", "One try at the deal that everyone gets", Activity("daily")),
        Entry("p", "One long deal", "The same two arms, for 50 rounds", Activity("deal")),
        *_places("Play"),
    ),
    "Learn": (
        *_places("Learn"),
        Entry(
            "y", "Second tries", "Lab steps that you guessed, with new numbers", Activity("again")
        ),
    ),
    "Tools": tuple(_places("Tools")),
}
ENTRIES = [entry for group in GROUPS.values() for entry in group]
UNLISTED = (
    Entry("c", "Continue", "The latest unfinished match or game", Activity("resume")),
    *_places(""),
)
STAGES = ("played", "understood", "proved")
GLYPHS = {Reached.NOT_BEGUN: "○", Reached.BEGUN: "◐", Reached.SHAKY: "?", Reached.DONE: "●"}


def continuing(mark: Bookmark) -> Entry:
    deal = "Deal {} of {}, ".format(*mark.deal) if mark.deal else ""
    over = mark.played >= mark.horizon
    place = deal + ("at its reveal" if over else f"Round {mark.played + 1} of {mark.horizon}")
    return Entry("c", "Continue", place, Activity("resume"))


def is_offered(entry: Entry, standing: Standing) -> bool:
    """Second tries is listed only while some are due. Its key always works."""
    return entry.opens.kind != "again" or bool(standing.steps_due)


def note_on(entry: Entry, standing: Standing) -> str:
    streak = standing.streak
    days = counted(streak.length, "day") * bool(streak.length)
    return {
        "puzzles": f"{standing.moves_due} due" * bool(standing.moves_due),
        "again": f"{standing.steps_due} due" * bool(standing.steps_due),
        "daily": "✓ " * streak.played_today + days,
    }.get(entry.opens.kind, "")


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
    return Entry("", *words, suggestion.opens)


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
