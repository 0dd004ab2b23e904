"""What a stage makes of a derivation: how far it has got, and why each step holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from regretlab.checker.findings import Verdict
from regretlab.checker.lines import Line
from regretlab.checker.outcomes import Member
from regretlab.checker.reasons.facts import Why
from regretlab.checker.reasons.stated import miscalled
from regretlab.checker.statements import glossed
from regretlab.proofs.standing import Standing


@dataclass(frozen=True)
class Review:
    standing: Standing
    whys: Mapping[int, Why]
    """By the identity of the member that each step ends in, since a formula may recur."""

    def why_of(self, line: Line, ends: Sequence[Member]) -> Why | None:
        """Join the reasons of a line's steps."""
        glosses = (gloss for _, own in glossed(line.statements) for gloss in own)
        moments = {moment for gloss in glosses if gloss.law for moment in gloss.law.args}
        whys = [self.whys[id(x)] for x in ends if id(x) in self.whys and x.tree not in moments]
        if not (whys and line.outcome.accepted and line.outcome.verdict is Verdict.HOLDS):
            return None
        known = [why.facts for why in whys if why.facts is not None]
        used = frozenset().union(*known) if len(known) == len(whys) else None
        leaps = [why for why in whys if why.is_leap]
        withheld = frozenset().union(*(why.withheld for why in leaps))
        return Why(
            used, bool(leaps), withheld, miscalled(line.reason, used, is_joint=_is_joint(line))
        )


def _is_joint(line: Line) -> bool:
    setting = line.statements[-1].setting
    trees = [tree for said in line.statements for tree in said.members]
    names = {word for tree in trees for word in setting.unfolded(tree).names}
    return len(names & setting.laws.keys() - {"Z"}) > 1
