"""What line mode opens for each route. Nothing is imported until it is needed."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial

from regretlab.classroom.desk import Desk
from regretlab.course.outline import Activity
from regretlab.course.standing import Standing
from regretlab_tui.home.entries import Entry, behind_more, note_on
from regretlab_tui.plain import talk
from regretlab_tui.plain.talk import say
from regretlab_tui.ui.phrases import stopped
from regretlab_tui.ui.routes import Place, Route, Subject, is_proof

DESK = ContextVar[Desk]("desk")
_PLACES = {
    Place.TOUR,
    Place.MORE,
    Place.BOUT,
    Place.DUEL,
    Place.LABS,
    Place.PROOFS,
    Place.MAP,
    Place.ARENA,
}
"""The others need a screen."""


def open_any(route: Route) -> None:
    if isinstance(route, Place):
        _talk_at(route)()
    elif isinstance(route, Activity):
        from regretlab.course.opening import session_for

        _open(DESK.get().joining_for(route.kind, route.name) or session_for(route, say))
    else:
        _open(route)


def _talk_at(place: Place) -> Callable[[], None]:
    start: Callable[[], None]
    match place:
        case Place.TOUR:
            from regretlab_tui.plain.modes import tour_menu as start
        case Place.MORE:
            start = _more_games
        case Place.BOUT:
            from regretlab_tui.plain.duel import play_quick_bout as start
        case Place.DUEL:
            from regretlab_tui.plain.duel import campaign_menu

            start = partial(campaign_menu, open_any)
        case Place.LABS:
            from regretlab_tui.plain.labs import labs_menu

            start = partial(labs_menu, open_any)
        case Place.PROOFS:
            from regretlab_tui.plain.proofs import proofs_menu

            start = partial(proofs_menu, open_any)
        case Place.MAP:
            from regretlab_tui.plain.course import say_map as start
        case Place.ARENA:
            from regretlab_tui.plain.arena import watch as start
        case _:
            raise ValueError(f"line mode does not offer {place}")
    return start


def is_offered(entry: Entry) -> bool:
    return not isinstance(entry.opens, Place) or entry.opens in _PLACES


def _more_games() -> None:
    def entries() -> list[Entry]:
        return list(filter(is_offered, behind_more(Standing())))

    talk.menu(
        "More games.",
        lambda: [described(entry, Standing()) for entry in entries()],
        lambda index: open_any(entries()[index].opens),
    )


def described(entry: Entry, standing: Standing) -> str:
    note = note_on(entry, standing, played="played,")
    return f"{entry.title}: {stopped(entry.about)}" + (f" ({note})" if note else "")


def _open(subject: Subject) -> None:
    """The quickest features to import come first, and each of the others needs those above it."""
    if is_proof(subject):
        from regretlab_tui.plain.proofs import write_proof

        return write_proof(subject)
    from regretlab.bandit.arena.contest import Contest
    from regretlab.bandit.modes.onward import Play
    from regretlab_tui.plain import bandit, modes

    if isinstance(subject, Contest):
        from regretlab_tui.plain.arena import watch

        return watch(subject)
    if isinstance(subject, Play):
        return modes.play(subject)
    from regretlab.duel.session import SeatSession
    from regretlab_tui.plain.duel import play_level

    if isinstance(subject, SeatSession):
        return play_level(subject)
    from regretlab.labs.second_tries import SecondTries
    from regretlab.labs.session import LabSession
    from regretlab_tui.plain import labs

    if isinstance(subject, LabSession):
        return labs.take_lab(subject, open_any)
    if isinstance(subject, SecondTries):
        return labs.take_second_tries(subject)
    from regretlab.classroom.session import Joining
    from regretlab.classroom.watch import Watch
    from regretlab_tui.plain import classroom

    if isinstance(subject, Joining):
        return classroom.join(subject, open_any)
    if isinstance(subject, Watch):
        return classroom.debrief(subject)
    return bandit.play_deal(subject)
