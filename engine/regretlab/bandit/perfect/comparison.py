"""How every rival would have done on one deal."""

from contextlib import suppress
from dataclasses import dataclass

from regretlab.bandit.debrief import Debrief, Side
from regretlab.bandit.perfect.grading import Grades, grades_of
from regretlab.bandit.perfect.tables import solve_deal
from regretlab.bandit.policies import NamedPolicy, rivals
from regretlab.bandit.settings import why_ungraded
from regretlab.errors import InputError


@dataclass(frozen=True)
class Placing:
    policy: NamedPolicy | None
    """None for the player."""
    side: Side
    grades: Grades | None


def compare_rivals(debrief: Debrief) -> list[Placing]:
    """Best first: by mistakes if the game is graded, and otherwise by earnings."""
    settings, deal = debrief.settings, debrief.deal
    sides: dict[NamedPolicy | None, Side] = {None: debrief.you, settings.policy: debrief.rival}
    for policy in rivals():
        with suppress(InputError):  # it cannot play this game
            policy.check(settings.horizon, settings.sigma)
            if policy not in sides:
                arms = deal.played_by(policy, settings.sigma)
                sides[policy] = Side(arms, deal.rewards(arms), deal.means)
    solved = None if why_ungraded(settings) else solve_deal(settings.sigma, deal.tape, deal.opening)
    placings = [
        Placing(policy, side, grades_of(side, solved, settings.sigma) if solved else None)
        for policy, side in sides.items()
    ]
    return sorted(placings, key=lambda p: p.grades.mistakes if p.grades else -p.side.total_reward)
