"""Where a front end can be sent. Each has its own `routes`, which opens every one of these."""

from enum import Enum
from typing import TYPE_CHECKING, TypeAlias

from regretlab.course.outline import Activity

if TYPE_CHECKING:
    from typing_extensions import TypeIs

    from regretlab.bandit.arena.contest import Contest
    from regretlab.bandit.session import GameSession
    from regretlab.classroom.session import Joining
    from regretlab.classroom.watch import Watch
    from regretlab.course.opening import Opened
    from regretlab.proofs.session import ProofSession


class Place(Enum):
    """A screen that needs no session. Go to lists them all."""

    TOUR = "The tour", "Two arms: when is a look worth its price?"
    MORE = "More games", "The daily deal, puzzles, matches and tools"
    BOUT = "Quick bout", "Draw a rule; an adversary strikes at it"
    DUEL = "The duel", "Build a rule; an adversary attacks it"
    BOT = "Build a bot", "It plays the bandit; an adversary picks the gap"
    LABS = "Labs", "A guided course, step by step"
    PROOFS = "Proofs", "Write them yourself; each line is checked"
    MAP = "Course map", "What you have played, understood and proved"
    WORKSHOP = "ETC workshop", "How long should you explore?"
    ARENA = "Arena", "Race policies over thousands of games"
    SETUP = "Set up a game", "Choose the rival, rounds and noise"
    PROGRESS = "Progress", "Your habit, your past games and the course map"
    PAST_GAMES = "Past games", "Replay a debrief, or pick up a game"
    GLOSSARY = "Glossary", "Every term and formula"
    SANDBOX = "Duel sandbox", "Every rule, prior and model"
    SOLVER = "Watch the solver", "Rule and prior adapt until they meet"

    def __init__(self, title: str, about: str) -> None:
        self.title, self.about = title, about


Subject: TypeAlias = "Opened | Contest | Joining | Watch | GameSession"
"""A session, or a result to show."""
Route: TypeAlias = "Place | Activity | Subject"


def is_proof(route: object) -> "TypeIs[ProofSession]":
    """Unlike `isinstance` it imports nothing, so that no game waits for the checker to load."""
    return type(route).__module__.startswith("regretlab.proofs.")
