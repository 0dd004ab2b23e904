"""The two verdicts on a deal or a match: who won the money, and who played better."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from regretlab.bandit.debrief import Debrief, margin_of
from regretlab.bandit.perfect.grading import Grading

_AS_GOOD = 0.05  # a difference in mistakes too small to remark on


class Skill(Enum):
    BETTER = auto()
    AS_WELL = auto()
    WORSE = auto()
    NEVER_LOOKED = auto()
    """You never tried the other arm, although perfect play would have."""
    EASY = auto()
    """Perfect play never tries the other arm either, so there was nothing to get right."""


class Deserts(Enum):
    """What a win or a loss was owed to."""

    SKILL = auto()
    MOSTLY_LUCK = auto()
    LUCK = auto()


@dataclass(frozen=True)
class Verdict:
    margin: float
    """Your winnings less the rival's."""
    skill: Skill
    mistakes: float
    rival_mistakes: float
    regret_saved: float
    """The rival's pseudo-regret less yours."""
    deals: int

    @property
    def regret_disagrees(self) -> bool:
        """The player whose moves were worse happened on the better arm more often."""
        if self.skill is Skill.BETTER:
            return self.regret_saved < 0
        return self.skill is Skill.WORSE and self.regret_saved > 0

    @property
    def luck(self) -> float:
        """The part of the margin that the difference in mistakes does not account for."""
        return self.margin - (self.rival_mistakes - self.mistakes)

    @property
    def deserts(self) -> Deserts | None:
        """None for a tie, and for a win by holding one key that luck does not account for."""
        if not self.margin:
            return None
        earned = (self.margin - self.luck) * math.copysign(1, self.margin)
        if earned < _AS_GOOD:
            return Deserts.LUCK
        if 2 * earned < abs(self.margin):
            return Deserts.MOSTLY_LUCK
        return None if self.skill is Skill.NEVER_LOOKED and self.margin > 0 else Deserts.SKILL


def verdict_on(debriefs: Sequence[Debrief], gradings: Sequence[Grading]) -> Verdict:
    your_grades = [grading.you for grading in gradings]
    yours = math.fsum(grades.mistakes for grades in your_grades)
    its = math.fsum(grading.rival.mistakes for grading in gradings)
    held = all(len({*x.you.arms}) == 1 and not x.deal.opening for x in debriefs)
    if held and not any(grades.costliest for grades in your_grades):
        skill = Skill.EASY
    elif held:
        skill = Skill.NEVER_LOOKED
    elif abs(its - yours) < _AS_GOOD:
        skill = Skill.AS_WELL
    else:
        skill = Skill.BETTER if yours < its else Skill.WORSE
    saved = sum(deal.rival.total_pseudo_regret - deal.you.total_pseudo_regret for deal in debriefs)
    return Verdict(margin_of(debriefs), skill, yours, its, saved, len(debriefs))
