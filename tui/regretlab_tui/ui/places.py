"""Where the app can go. A screen reaches another feature's only from here, and imports it late."""

from dataclasses import dataclass
from pkgutil import resolve_name

from textual.message import Message

from regretlab.course.outline import Activity
from regretlab_tui.ui.directory import PLACES
from regretlab_tui.ui.page import Page


@dataclass
class Open(Message):
    """Asks the app for a screen, with only the home screen beneath it."""

    target: object
    """An activity, or as for `screen_for`."""


# By the name of what each one shows.
_SCREENS = {
    "SavedGame": "play.screens.game:screen_for_game",
    "MatchSession": "play.screens.game:MatchScreen",
    "MatchView": "play.screens.match_result:MatchResultScreen",
    "Debrief": "play.screens.debrief:DebriefScreen",
    "Rung": "play.screens.ladder:LadderScreen",
    "Attempt": "play.screens.ladder:LadderScreen",
    "DailyResult": "play.screens.daily:DailyScreen",
    "PuzzleRequest": "play.screens.puzzles:PuzzleScreen",
    "SecondTries": "labs.screens.second_tries:SecondTriesScreen",
    "RuleSession": "duel.screens.level:StatisticianScreen",
    "BoutSession": "duel.screens.bout:BoutScreen",
    "LastBoutSession": "duel.screens.bout:BoutScreen",
    "PriorSession": "duel.screens.level:PriorScreen",
    "AdversarySession": "duel.screens.adversary:AdversaryScreen",
    "LabSession": "labs.screens.lab:LabScreen",
    "ProofSession": "proofs.screens.workbench:WorkbenchScreen",
    "Joining": "classroom.screens.join:screen_for_joining",
    "Overview": "classroom.screens.debrief:ClassDebriefScreen",
    "Contest": "arena.screens.results:ArenaScreen",
    "DealSession": "classroom.screens.deal:DealScreen",
}


def action_for(activity: Activity) -> str:
    """The app's action that opens it."""
    return f"begin({activity.kind!r}, {activity.name!r})"


def screen_for(target: object, *details: object) -> Page:
    """For the name of a place, for a session or other engine value, or from a function."""
    if callable(target):
        page: Page = target()
    elif isinstance(target, str):
        page = resolve_name(f"regretlab_tui.{PLACES[target].address}")()
    else:
        page = resolve_name(f"regretlab_tui.{_SCREENS[type(target).__name__]}")(target, *details)
    return page
