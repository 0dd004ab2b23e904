"""What follows a deal of the player's own."""

from dataclasses import replace

from regretlab.bandit.debrief import Debrief
from regretlab.bandit.game import Game
from regretlab.bandit.modes.match_session import MatchSession, MatchView
from regretlab.bandit.modes.puzzles.session import PuzzleRequest
from regretlab.bandit.occasion import Occasion, occasion_of
from regretlab.bandit.past.saved_game import Report, SavedGame
from regretlab.bandit.tour.sitting import (
    Sitting,
    SittingView,
    enter_table,
    is_at_a_table,
    next_table,
)
from regretlab.bandit.tour.tables import Table

Seated = SavedGame | MatchSession | MatchView | Sitting | SittingView | PuzzleRequest
Play = Seated | Table
"""Everything in the bandit's modes that a front end can open."""


def seated(play: Play, report: Report) -> Seated:
    """A table is entered, and a game that belongs to one takes its place there."""
    if isinstance(play, Table):
        return enter_table(play, report)
    return Sitting(play) if isinstance(play, SavedGame) and is_at_a_table(play.game) else play


def after_deal(finished: SavedGame) -> SavedGame | MatchSession | Table:
    if finished.occasion is Occasion.WARM_UP:
        return MatchSession()
    return after_review(finished.game.debrief())


def after_review(debrief: Debrief) -> SavedGame | Table:
    """A new deal on the same terms. One that was played for skill leads to the tour."""
    if debrief.deal.opening or occasion_of(debrief.event) is Occasion.LADDER:
        return next_table()
    return SavedGame(Game(replace(debrief.settings, seed=None)))
