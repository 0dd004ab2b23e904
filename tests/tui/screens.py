"""Ways to start the app at a screen. SCREENS has every class of screen; MORE has other content."""

from datetime import date
from functools import partial
from pathlib import Path

import pytest

from regretlab.bandit import Game, Settings
from regretlab.bandit.modes.match import Match
from regretlab.bandit.modes.match_session import MatchSession
from regretlab.bandit.modes.puzzles.session import PuzzleRequest
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.bandit.tour.sitting import Sitting, daily
from regretlab.bandit.tour.tables import TABLES
from regretlab.classroom.overview import overview_of
from regretlab.classroom.session import AssignmentSession, Joining
from regretlab.classroom.student import Student
from regretlab.duel.campaign import LEVELS, Campaign
from regretlab.duel.level import DuelProgress
from regretlab.duel.session import open_level
from regretlab.duel.strike import show_down
from regretlab.estimation import Problem
from regretlab.estimation.estimators import parse_estimator
from regretlab.labs.files import bundled, bundled_texts
from regretlab.labs.progress import LabProgress
from regretlab.labs.second_tries import SecondTries, bring_back
from regretlab.labs.session import LabSession
from regretlab.proofs import files as proofs
from regretlab.proofs.session import ProofSession
from regretlab.store import files
from regretlab_tui import routes
from regretlab_tui.arena.screens import results
from regretlab_tui.arena.screens.results import ContestForm
from regretlab_tui.classroom.screens.debrief import ClassDebriefScreen
from regretlab_tui.duel.screens.ending import EndingScreen
from regretlab_tui.duel.screens.level import ProvingScreen
from regretlab_tui.duel.screens.showdown import ShowdownScreen
from regretlab_tui.home.screens.go_to import GoToScreen
from regretlab_tui.play.screens.debrief import DebriefScreen
from regretlab_tui.proofs.screens.export import ExportScreen
from regretlab_tui.proofs.screens.menu import ScratchpadsScreen
from regretlab_tui.ui.figure_screen import FigureScreen
from regretlab_tui.ui.routes import Place
from tests.bouts import guessed, last_bout
from tests.classroom import example_week, hand_in
from tests.support import played, played_out
from tests.tour import play_table

_SHORT = Match(7, Settings(horizon=5))
screen_for = partial(routes.screen_for, report=pytest.fail)


def contest_form():
    return ContestForm(results.OPENING, lambda contest: None)


def short_match():
    return screen_for(MatchSession(_SHORT))


def match_result():
    return screen_for(played_out(MatchSession(_SHORT), "12111", "22222", "12212").view())


def class_debrief():
    week = example_week()
    marks = [week.mark(hand_in(week, name, tasks=2)).tasks for name in "ab"]
    return ClassDebriefScreen(overview_of(week, marks))


def assignment():
    return AssignmentSession(example_week(), Student("007", "Zoë"), Path("week.toml"))


def in_lab(name):
    return screen_for(LabSession(LabProgress.own(bundled(name))))


def on_level(level):
    return screen_for(open_level(level, DuelProgress()))


def daily_result():
    found = daily(date(2027, 1, 5), pytest.fail)
    return screen_for(play_table(found) if isinstance(found, Sitting) else found)


def second_tries():
    progress = LabProgress.own(bundled("worst-gap"))
    progress.work.seed = 1
    for step in progress.lab.steps[5:8]:
        bring_back(progress, step, solutions=True, day=date(2026, 1, 1))
    return screen_for(SecondTries())


def guessed_by_hand():
    """It has a folder of its own, so that the level itself still opens at its first guess."""
    progress = DuelProgress(files.data_folder() / "guessed")
    return screen_for(guessed(open_level(LEVELS[0], progress)))


def proving():
    session = last_bout()
    return ProvingScreen(session, session.again, session.again)


_LEVELS = {f"level-{level.id}": partial(on_level, level) for level in LEVELS}
_LABS = {f"lab-{name}": partial(in_lab, name) for name in bundled_texts()}
_CHOSEN = [
    "level-friendly-mean",
    "level-any-rule",
    "level-by-hand",
    "level-chips",
    "level-the-bar",
    "level-any-distribution",
    "level-last-bout",
    "level-adversary",
    "level-close-the-gap",
    "lab-shrinkage",
]

MORE = _LEVELS | _LABS
SCREENS = {
    "home": None,
    "go-to": lambda: GoToScreen({"Home": ("The first screen", list)}),
    "play": lambda: screen_for(SavedGame(Game(Settings(horizon=12, rival="perfect")))),
    "match": short_match,
    "match-result": match_result,
    "debrief": lambda: DebriefScreen(played("1211222212").debrief()),
    "showdown": lambda: ShowdownScreen(show_down(parse_estimator("hard:0.5"), Problem(n=10))),
    "contest-form": contest_form,
    "join": lambda: screen_for(Joining(example_week(), Path("week.toml"), "007", "Zoë")),
    "checklist": lambda: screen_for(
        Joining(example_week(), Path("week.toml"), session=assignment())
    ),
    "deal": lambda: screen_for(assignment().open(0)),
    "workbench": lambda: screen_for(ProofSession.own(proofs.bundled("shrinkage-on-an-interval"))),
    "scratchpads": ScratchpadsScreen,
    "export": lambda: ExportScreen([]),
    "proving": proving,
    "guessed": guessed_by_hand,
    "ending": lambda: EndingScreen(Campaign(DuelProgress())),
    "puzzles": lambda: screen_for(PuzzleRequest(1)),
    "sitting": lambda: screen_for(Sitting.begin(TABLES[0], 3)),
    "daily": daily_result,
    "second-tries": second_tries,
    "figure": lambda: FigureScreen([]),
    "class-debrief": class_debrief,
    **{place.name.lower(): place for place in Place},
    **{name: MORE.pop(name) for name in _CHOSEN},
}
