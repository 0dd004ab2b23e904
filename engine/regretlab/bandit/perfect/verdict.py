"""The two verdicts on a deal or a match: who won the money, and who played better."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from regretlab.bandit.debrief import Debrief
from regretlab.bandit.modes.match import margin_of
from regretlab.bandit.perfect.grading import Grading

_AS_GOOD = 0.05  # a difference in mistakes too small to remark on


class Skill(Enum):
    BETTER = auto()
    AS_WELL = auto()
    WORSE = auto()
    NEVER_LOOKED = auto()
    """At the other arm, although perfect play would have. It is never praised."""
    EASY = auto()
    """Neither did perfect play, so there was nothing to get right."""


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
        return self.regret_saved * {Skill.BETTER: 1, Skill.WORSE: -1}.get(self.skill, 0) < 0

    @property
    def lucky(self) -> bool:
        return self.margin > 0 and self.skill in (Skill.WORSE, Skill.NEVER_LOOKED, Skill.AS_WELL)

    @property
    def unlucky(self) -> bool:
        return self.margin < 0 and self.skill in (Skill.BETTER, Skill.AS_WELL, Skill.EASY)


def verdict_on(debriefs: Sequence[Debrief], gradings: Sequence[Grading]) -> Verdict:
    yours = math.fsum(one.you.mistakes for one in gradings)
    its = math.fsum(one.rival.mistakes for one in gradings)
    if all(len(set(one.you.arms)) == 1 for one in gradings):
        skill = Skill.NEVER_LOOKED if any(one.you.costliest for one in gradings) else Skill.EASY
    elif abs(its - yours) < _AS_GOOD:
        skill = Skill.AS_WELL
    else:
        skill = Skill.BETTER if yours < its else Skill.WORSE
    saved = sum(
        one.rival.pseudo_regret.values[-1] - one.you.pseudo_regret.values[-1] for one in debriefs
    )
    return Verdict(margin_of(debriefs), skill, yours, its, float(saved), len(debriefs))
