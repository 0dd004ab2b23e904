"""Where line mode starts and ends: the home menu."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from regretlab.classroom.desk import Desk
from regretlab.course.standing import Standing
from regretlab_tui.home.entries import KEYED, Entry, doors, next_step
from regretlab_tui.plain import talk
from regretlab_tui.plain.course import standing_now
from regretlab_tui.plain.routes import DESK, described, is_offered, open_any
from regretlab_tui.ui.routes import Place, Route


def converse(start: "Route | None", warnings: Sequence[str], desk: Desk) -> None:
    DESK.set(desk)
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
        talk.begin("Home." if visit else "regretlab. At any question, type help, back or quit.")
        if not visit:
            _say_entries(standing)
        chosen = _chosen(standing)
        with talk.until_back(), talk.forgiving():
            open_any(chosen.opens)


def _doors(standing: Standing) -> list[Entry]:
    """Progress needs a screen, so its door leads to the map that is behind it."""
    the_map = (entry for entry in KEYED if entry.opens is Place.MAP)
    return [*filter(is_offered, doors(standing)), *the_map]


def _say_entries(standing: Standing) -> None:
    for number, entry in enumerate(_doors(standing), 1):
        talk.say(f"{number}.", described(entry, standing))


def _chosen(standing: Standing) -> Entry:
    suggested, listed = next_step(standing), _doors(standing)
    offered = filter(is_offered, KEYED)
    names = {name: entry for entry in offered for name in (entry.key, entry.title.lower())}
    question = f"Type a number, or list. Or Enter: {suggested.title}. {suggested.about}"
    while line := talk.ask(question).lower():
        if line == "list":
            _say_entries(standing)
            continue
        with talk.forgiving():
            return names.get(line) or listed[talk.number_in(line, len(listed))]
    return suggested
