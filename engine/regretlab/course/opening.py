"""The session for each thing that the course can point to."""

from typing import TYPE_CHECKING, TypeAlias, assert_never

from regretlab import InputError, clock
from regretlab.bandit.game import Game
from regretlab.bandit.modes.match_session import resume_latest, start_from_home
from regretlab.bandit.modes.puzzles.session import PuzzleRequest
from regretlab.bandit.past.saved_game import Report, SavedGame
from regretlab.bandit.tour.sitting import daily, next_table, table_named
from regretlab.course.outline import Activity

if TYPE_CHECKING:
    from regretlab.bandit.modes.onward import Play
    from regretlab.duel.session import SeatSession
    from regretlab.labs.second_tries import SecondTries
    from regretlab.labs.session import LabSession
    from regretlab.proofs.session import ProofSession

Opened: TypeAlias = "Play | SeatSession | LabSession | SecondTries | ProofSession"


def session_for(activity: Activity, report: Report) -> Opened:
    """What needs scipy or the grammar is imported only if asked for."""
    name = activity.name
    match activity.kind:
        case "lab":
            from regretlab.labs.files import bundled
            from regretlab.labs.progress import LabProgress
            from regretlab.labs.session import LabSession

            return LabSession(LabProgress.own(bundled(name)))
        case "proof":
            from regretlab.proofs import files
            from regretlab.proofs.session import ProofSession

            return ProofSession.own(files.bundled(name))
        case "level":
            from regretlab.duel.campaign import LEVELS
            from regretlab.duel.level import DuelProgress
            from regretlab.duel.session import open_level

            return open_level(next(one for one in LEVELS if one.id == name), DuelProgress())
        case "table":
            return table_named(name) if name else next_table()
        case "match":
            return start_from_home(report)
        case "deal":
            return SavedGame(Game())
        case "daily":
            return daily(clock.today(), report)
        case "puzzles":
            return PuzzleRequest()
        case "again":
            from regretlab.labs.second_tries import SecondTries

            return SecondTries()
        case "resume":
            if session := resume_latest(report):
                return session
            raise InputError("There is no unfinished game.")
        case "assignment":
            raise InputError("To open an assignment, run `regretlab class join FILE`.")
        case _:
            assert_never(activity.kind)
