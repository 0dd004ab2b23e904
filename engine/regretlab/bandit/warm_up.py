"""A player's first deal, whose first cards mislead, and what a coach would point out in it."""

from enum import Enum, auto

from regretlab.bandit.game import Game
from regretlab.bandit.occasion import FIRST
from regretlab.bandit.race import Race
from regretlab.bandit.settings import Settings

# Arm 1 opens well and is the worse. Arm 2 opens badly, and its second card shows its worth.
_SETTINGS = Settings(horizon=15, seed=79983)
_ENDGAME = 3


class Tip(Enum):
    TAKE_A_CARD = auto()
    TRY_THE_OTHER = auto()
    CARDS_ARE_NOISY = auto()
    LOOK_AGAIN = auto()
    THE_LOOK_PAID = auto()
    STAY = auto()
    FOLLOW_THE_EVIDENCE = auto()
    CASH_IN = auto()


def first_game() -> Game:
    return Game.for_event(FIRST, _SETTINGS)


def tip_for(race: Race, best_move: int) -> Tip:
    """Whatever it advises is perfect play's move."""
    seen = race.seen
    best, other = race.arms[best_move - 1], race.arms[2 - best_move]
    if not seen.played:
        return Tip.TAKE_A_CARD
    if not best.pulls:
        return Tip.TRY_THE_OTHER
    if best.expected < other.expected:
        return Tip.LOOK_AGAIN
    just_looked_again = seen.arms[-1] == best_move and best.pulls == 2
    if just_looked_again and other.pulls and best.rewards[1] > best.rewards[0]:
        return Tip.THE_LOOK_PAID
    if seen.horizon - seen.played <= _ENDGAME:
        return Tip.CASH_IN
    if min(best.pulls, other.pulls) < 2:
        return Tip.CARDS_ARE_NOISY
    return Tip.STAY if seen.arms[-1] == best_move else Tip.FOLLOW_THE_EVIDENCE
