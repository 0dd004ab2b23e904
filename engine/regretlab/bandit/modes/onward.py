"""What follows a deal of the player's own."""

from dataclasses import replace

from regretlab.bandit.debrief import Debrief
from regretlab.bandit.game import Game
from regretlab.bandit.modes.climb import climb_around
from regretlab.bandit.modes.daily import DailyResult
from regretlab.bandit.modes.ladder import RUNGS, Attempt, Rung, place_of, rung_of
from regretlab.bandit.modes.match_session import MatchSession, MatchView
from regretlab.bandit.modes.puzzles.session import PuzzleRequest
from regretlab.bandit.occasion import Occasion
from regretlab.bandit.past.saved_game import SavedGame

AfterDeal = SavedGame | MatchSession | DailyResult | Attempt
Play = AfterDeal | MatchView | Rung | PuzzleRequest
"""Everything in the bandit's modes that a front end can open."""


def after_deal(finished: SavedGame) -> AfterDeal:
    game = finished.game
    if finished.occasion is Occasion.DAILY:
        return DailyResult.of(game)
    if finished.occasion is Occasion.WARM_UP:
        return MatchSession()
    if rung_of(game.event):
        onward = climb_around(game, finished=True).onward
        return SavedGame(onward) if isinstance(onward, Game) else onward
    return SavedGame(Game(replace(game.settings, seed=None)))


def after_review(debrief: Debrief) -> SavedGame | Rung:
    """An old game leads to its rung of today's ladder, or to a new deal on the same terms."""
    if rung := rung_of(debrief.event):
        return RUNGS[place_of(rung)]
    return SavedGame(Game(replace(debrief.settings, seed=None)))
