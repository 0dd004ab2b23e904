"""The screen for each thing that the bandit's modes can open."""

from typing import assert_never

from regretlab.bandit import Debrief
from regretlab.bandit.modes.match_session import MatchSession, MatchView
from regretlab.bandit.modes.onward import Play, seated
from regretlab.bandit.modes.puzzles.session import PuzzleRequest
from regretlab.bandit.past.saved_game import Report, SavedGame
from regretlab.bandit.tour.sitting import Sitting, SittingView
from regretlab_tui.play.screens import debrief, game, match_result, puzzles, table_result
from regretlab_tui.ui.page import Page


def screen_for_play(play: Play | Debrief, report: Report) -> Page:
    if isinstance(play, Debrief):
        return debrief.DebriefScreen(play, over_table=True)
    match now := seated(play, report):
        case SavedGame():
            return game.PlayScreen(now)
        case MatchSession():
            return game.MatchScreen(now)
        case MatchView():
            return match_result.MatchResultScreen(now)
        case Sitting():
            return game.SittingScreen(now)
        case SittingView():
            return table_result.TableResultScreen(now)
        case PuzzleRequest():
            return puzzles.PuzzleScreen(now)
        case _:
            assert_never(now)
