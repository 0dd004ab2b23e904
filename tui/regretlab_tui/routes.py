"""The screen for each route. Nothing is imported until it is needed, to keep start-up quick."""

from collections.abc import Callable
from typing import TYPE_CHECKING, assert_never

from regretlab.course.outline import Activity
from regretlab_tui.ui.page import Page, ScreenRoute
from regretlab_tui.ui.routes import Place, Subject, is_proof

if TYPE_CHECKING:
    from regretlab.bandit import Debrief


def screen_for(route: ScreenRoute, report: Callable[[str], object]) -> Page:
    """`report` is told of any saved game that had to be passed over."""
    if isinstance(route, Place):
        return _screen_at(route)()
    if isinstance(route, Activity):
        from regretlab.course.opening import session_for

        return _screen_of(session_for(route, report), report)
    return route() if callable(route) else _screen_of(route, report)


def _screen_at(place: Place) -> Callable[[], Page]:
    screen: Callable[[], Page]
    match place:
        case Place.TOUR:
            from regretlab_tui.play.screens.tour import TourScreen as screen
        case Place.MORE:
            from regretlab_tui.home.screens.more import MoreScreen as screen
        case Place.BOUT:
            from regretlab_tui.duel.screens.rule_bout import QuickBoutScreen as screen
        case Place.DUEL:
            from regretlab_tui.duel.screens.campaign import CampaignScreen as screen
        case Place.BOT:
            from regretlab_tui.duel.screens.campaign import BotCampaignScreen as screen
        case Place.LABS:
            from regretlab_tui.labs.screens.menu import LabsScreen as screen
        case Place.PROOFS:
            from regretlab_tui.proofs.screens.menu import ProofsScreen as screen
        case Place.MAP:
            from regretlab_tui.home.screens.course import MapScreen as screen
        case Place.WORKSHOP:
            from regretlab_tui.workshop.screens import WorkshopScreen as screen
        case Place.ARENA:
            from regretlab_tui.arena.screens.results import ArenaScreen as screen
        case Place.SETUP:
            from regretlab_tui.play.screens.setup import SetupScreen as screen
        case Place.PROGRESS:
            from regretlab_tui.play.screens.progress import ProgressScreen as screen
        case Place.PAST_GAMES:
            from regretlab_tui.play.screens.past_games import PastGamesScreen as screen
        case Place.GLOSSARY:
            from regretlab_tui.labs.screens.glossary import GlossaryScreen as screen
        case Place.SANDBOX:
            from regretlab_tui.duel.screens.sandbox import SandboxScreen as screen
        case Place.SOLVER:
            from regretlab_tui.duel.screens.solver import SolverScreen as screen
        case _:
            assert_never(place)
    return screen


def _screen_of(subject: "Subject | Debrief", report: Callable[[str], object]) -> Page:
    """The quickest features to import come first, and each of the others needs those above it."""
    if is_proof(subject):
        from regretlab_tui.proofs.screens.workbench import WorkbenchScreen

        return WorkbenchScreen(subject)
    from regretlab.bandit import Debrief
    from regretlab.bandit.arena.contest import Contest
    from regretlab.bandit.modes.onward import Play

    if isinstance(subject, Contest):
        from regretlab_tui.arena.screens.results import ArenaScreen

        return ArenaScreen(subject)
    if isinstance(subject, Play | Debrief):
        from regretlab_tui.play.screens.routes import screen_for_play

        return screen_for_play(subject, report)
    from regretlab.duel.session import SeatSession

    if isinstance(subject, SeatSession):
        from regretlab_tui.duel.screens.campaign import screen_for_level

        return screen_for_level(subject)
    from regretlab.labs.second_tries import SecondTries
    from regretlab.labs.session import LabSession
    from regretlab_tui.labs.screens.lab import LabScreen
    from regretlab_tui.labs.screens.second_tries import SecondTriesScreen

    if isinstance(subject, LabSession):
        return LabScreen(subject)
    if isinstance(subject, SecondTries):
        return SecondTriesScreen(subject)
    from regretlab.classroom.session import Joining
    from regretlab.classroom.watch import Watch
    from regretlab_tui.classroom.screens import deal, debrief, join

    if isinstance(subject, Joining):
        return join.screen_for_joining(subject)
    if isinstance(subject, Watch):
        return debrief.ClassDebriefScreen(subject.overview, subject.refresh)
    return deal.DealScreen(subject)
