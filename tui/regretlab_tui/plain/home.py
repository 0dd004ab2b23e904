"""Where line mode starts and ends: the home menu, and the course map."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from regretlab.course.marks import Marks
from regretlab.course.opening import session_for
from regretlab.course.standing import Reached, Standing
from regretlab_tui.home.entries import (
    ENTRIES,
    STAGES,
    Entry,
    cell_text,
    continuing,
    next_step,
    note_on,
)
from regretlab_tui.plain import talk
from regretlab_tui.plain.routes import PLACES, open_any
from regretlab_tui.plain.talk import say

_OFFERED = [one for one in ENTRIES if one.opens.kind != "place" or one.opens.name in PLACES]


def converse(start: object, warnings: Sequence[str]) -> None:
    talk.listen()
    talk.say_all(warnings)
    with suppress(talk.Back, talk.Quit):
        if start is None:
            _home()
        else:
            open_any(start)


def _standing() -> Standing:
    list((marks := Marks()).refresh())
    return Standing(marks)


def _home() -> None:
    for visit in count():
        standing = _standing()
        entries = [*_OFFERED, *([continuing(standing.bookmark)] if standing.bookmark else [])]
        talk.begin("Home." if visit else "regretlab. At any question, type help, back or quit.")
        if not visit:
            _say_entries(entries, standing)
        chosen = _chosen(entries, standing)
        with talk.until_back(), talk.forgiving():
            open_any(session_for(chosen.opens, say))


def _say_entries(entries: list[Entry], standing: Standing) -> None:
    for number, one in enumerate(entries, 1):
        note = note_on(one, standing).replace("✓", "played,").strip(", ")
        say(f"{number}. {one.title}: {one.about}.", f"({note})" * bool(note))


def _chosen(entries: list[Entry], standing: Standing) -> Entry:
    suggested = next_step(standing)
    names = {"": suggested} | {
        name: one for one in entries for name in (one.key, one.title.lower())
    }
    question = f"Type a number, or list. Or Enter: {suggested.title}. {suggested.about}"
    while True:
        if (line := talk.ask(question).lower()) == "list":
            _say_entries(entries, standing)
            continue
        with talk.forgiving():
            return names.get(line) or entries[talk.number_in(line, len(entries))]


def say_map() -> None:
    talk.begin("The course map.")
    for cells in _standing().course:
        said = (
            f"{stage}: {cell_text(cell) or 'not yet'}"
            + " your own" * (cell.reached is Reached.SHAKY)
            for stage, cell in zip(STAGES, cells, strict=True)
        )
        say(f"{cells[0].result.claim}. {'; '.join(said).capitalize()}.")
    talk.ask("Enter goes back.")
