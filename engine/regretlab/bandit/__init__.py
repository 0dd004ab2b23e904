"""The two-armed Gaussian bandit, played, graded and simulated.

>>> game = Game(Settings(horizon=20, seed=1))
>>> first, second = game.pull(1), game.pull(2)
>>> game.commit(1 if first > second else 2)
>>> game.debrief().you.total_pseudo_regret >= 0
True
"""

from regretlab.bandit.arena.simulation import Outcome, simulate
from regretlab.bandit.debrief import Debrief
from regretlab.bandit.estimate import RegretEstimate, estimate_regret
from regretlab.bandit.game import Game
from regretlab.bandit.loop import Dice, Ledger
from regretlab.bandit.perfect.grading import Grading, grade
from regretlab.bandit.settings import Settings
from regretlab.bandit.theory.etc import BestExplore, Etc, best_explore
from regretlab.bandit.view import View

__all__ = [
    "BestExplore",
    "Debrief",
    "Dice",
    "Etc",
    "Game",
    "Grading",
    "Ledger",
    "Outcome",
    "RegretEstimate",
    "Settings",
    "View",
    "best_explore",
    "estimate_regret",
    "grade",
    "simulate",
]
