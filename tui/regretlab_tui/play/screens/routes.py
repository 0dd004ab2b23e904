"""The screen for each thing that the bandit's modes can open."""

from typing import assert_never

from regretlab.bandit import Debrief
from regretlab.bandit.modes.daily import DailyResult
from regretlab.bandit.modes.ladder import Attempt, Rung, rung_of
from regretlab.bandit.modes.match_session import MatchSession, MatchView
from regretlab.bandit.modes.onward import Play
from regretlab.bandit.modes.puzzles.session import PuzzleRequest
from regretlab.bandit.past.saved_game import SavedGame
from regretlab_tui.play.screens import daily, debrief, game, ladder, match_result, puzzles
from regretlab_tui.ui.page import Page


def screen_for_play(play: Play | Debrief) -> Page:
    match play:
        case SavedGame():
            return game.RungScreen(play) if rung_of(play.game.event) else game.PlayScreen(play)
        case MatchSession():
            return game.MatchScreen(play)
        case MatchView():
            return match_result.MatchResultScreen(play)
        case Rung() | Attempt():
            return ladder.LadderScreen(play)
        case DailyResult():
            return daily.DailyScreen(play)
        case PuzzleRequest():
            return puzzles.PuzzleScreen(play)
        case Debrief():
            return debrief.DebriefScreen(play, over_table=True)
        case _:
            assert_never(play)
