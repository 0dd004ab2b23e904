"""Positions for the tests of both front ends."""

from datetime import date

from regretlab.store.revision import CostlyMove, Position, Try, kept_revision


def bring_back_forty_cards():
    """A costly move that is due, with no card on arm 1."""
    position = Position(horizon=60, sigma=0.25, arms=(2,) * 40, rewards=(0.5, 0.7) * 20)
    move = CostlyMove([Try(date(2026, 1, 5), right=False)], position, loss=0.07)
    kept_revision().change(lambda revision: revision.moves.update(game=move))
