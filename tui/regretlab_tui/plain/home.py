"""Where line mode starts and ends: the home menu."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from regretlab.course.standing import Standing
from regretlab_tui.home.entries import ENTRIES, Entry, continuing, next_step, note_on
from regretlab_tui.plain import talk
from regretlab_tui.plain.course import standing_now
from regretlab_tui.plain.routes import PLACES, open_any
from regretlab_tui.ui.routes import Place, Route

_OFFERED = [entry for entry in ENTRIES if entry.opens not in set(Place) - PLACES]


def converse(start: "Route | None", warnings: Sequence[str]) -> None:
    talk.listen()
    talk.say_all(warnings)
    with suppress(talk.Back, talk.Quit):
        if start is None:
            _home()
        else:
            open_any(start)


def _home() -> None:
    for visit in count():
        standing = standing_now()
        entries = [*_OFFERED, continuing(standing.bookmark)] if standing.bookmark else _OFFERED
        talk.begin("Home." if visit else "regretlab. At any question, type help, back or quit.")
        if not visit:
            _say_entries(entries, standing)
        chosen = _chosen(entries, standing)
        with talk.until_back(), talk.forgiving():
            open_any(chosen.opens)


def _say_entries(entries: list[Entry], standing: Standing) -> None:
    for number, entry in enumerate(entries, 1):
        note = note_on(entry, standing, played="played,")
        talk.say(f"{number}. {entry.title}: {entry.about}.", f"({note})" if note else "")


def _chosen(entries: list[Entry], standing: Standing) -> Entry:
    suggested = next_step(standing)
    names = {name: entry for entry in entries for name in (entry.key, entry.title.lower())}
    question = f"Type a number, or list. Or Enter: {suggested.title}. {suggested.about}"
    while line := talk.ask(question).lower():
        if line == "list":
            _say_entries(entries, standing)
            continue
        with talk.forgiving():
            return names.get(line) or entries[talk.number_in(line, len(entries))]
    return suggested
