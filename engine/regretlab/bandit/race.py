"""The table: who holds which cards, as far as the player can tell.

Each arm is a row of cards, and both players take them from the left. Cards that both hold cancel.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from regretlab.arrays import Floats
from regretlab.bandit.debrief import Debrief
from regretlab.bandit.loop import Ledger
from regretlab.bandit.view import ArmView, View
from regretlab.normal import normal_cdf

# What unseen cards might pay, (arms, worlds). A move made in all four is made whatever they pay.
_EXTREMES = 1e9 * np.array([[-1, -1, 1, 1], [-1, 1, -1, 1]])
_LEVELS, _FEW_LEVELS = ((np.arange(count) + 0.5) / count for count in (200, 30))


class Holder(Enum):
    BOTH = auto()
    YOU = auto()
    RIVAL = auto()


@dataclass(frozen=True)
class Stretch:
    """Neighbouring cards of one arm with the same holder. The first of them may be face up."""

    holder: Holder
    count: int
    face_up: tuple[float, ...]
    total: float
    """A face-down card counts as what its arm is expected to pay."""


@dataclass(frozen=True)
class Race:
    seen: View
    rival_arms: tuple[int, ...]
    """Its moves as far as they are known, which may include that of the coming round."""
    turned: tuple[float, ...] = ()
    """The cards that only the rival holds, as far as they have been turned over."""

    @classmethod
    def revealed(cls, truth: Debrief) -> "Race":
        seen, rival = truth.view_after(len(truth.you.arms)), truth.rival
        tapes = enumerate(truth.deal.tape.tolist(), 1)
        only_its = (tape[seen.arms.count(arm) : rival.arms.count(arm)] for arm, tape in tapes)
        return cls(seen, rival.arms, tuple(card for cards in only_its for card in cards))

    def with_turned(self, count: int) -> "Race":
        return replace(self, turned=self.turned[:count])

    @cached_property
    def arms(self) -> tuple[ArmView, ArmView]:
        return self.seen.arm(1), self.seen.arm(2)

    @property
    def unknown_moves(self) -> int:
        return max(self.seen.played - len(self.rival_arms), 0)

    @cached_property
    def rows(self) -> tuple[tuple[Stretch, ...], ...]:
        """Each arm's stretches, from the left. There are none while a rival's move is unknown."""
        if self.unknown_moves:
            return (), ()
        known = self.rival_arms[: self.seen.played]
        return tuple(self._row(arm, known.count(n)) for n, arm in enumerate(self.arms, 1))

    def only(self, holder: Holder) -> Stretch | None:
        """Each player's own cards lie on one arm."""
        return next((cards for row in self.rows for cards in row if cards.holder is holder), None)

    @property
    def lead(self) -> float | None:
        """Your winnings less the rival's, as expected. None while some of its moves are unknown."""
        if self.unknown_moves:
            return None
        yours, its = self.only(Holder.YOU), self.only(Holder.RIVAL)
        return yours.total - its.total if yours and its else 0

    @property
    def rival_total(self) -> float | None:
        """What the rival is expected to have won, if its moves are known."""
        return None if self.lead is None else self.seen.total_reward - self.lead

    @cached_property
    def chance_ahead(self) -> float | None:
        """Exact, if the rival's moves are known and it holds cards that are face down."""
        yours, its = self.only(Holder.YOU), self.only(Holder.RIVAL)
        if self.turned or not (yours and its):
            return None
        arm, sigma = self.arms[0 if its in self.rows[0] else 1], self.seen.sigma
        z = (yours.total - its.count * arm.quantiles(_LEVELS)) / (sigma * math.sqrt(its.count))
        return float(normal_cdf(z).mean())

    @cached_property
    def chance_etc_keeps_arm_1(self) -> float:
        """From the player's cards alone, of which too few may be face up to settle it."""
        assert self.seen.etc_phase
        explore, sigma = self.seen.etc_phase.explore, self.seen.sigma
        unseen, expected = [max(explore - len(arm.taken), 0) for arm in self.arms], []
        for arm, count in zip(self.arms, unseen, strict=True):
            expected.append(math.fsum(arm.taken[:explore]) + count * arm.quantiles(_FEW_LEVELS))
        leads = np.subtract.outer(*expected)
        return float(normal_cdf(leads / (sigma * math.sqrt(sum(unseen)))).mean())

    def _row(self, arm: ArmView, its: int) -> tuple[Stretch, ...]:
        yours = len(arm.taken)
        spans = (
            (Holder.BOTH, 0, min(yours, its)),
            (Holder.YOU, its, yours),
            (Holder.RIVAL, yours, its),
        )
        row = []
        for holder, start, stop in spans:
            if (count := stop - start) > 0:
                up = self.turned if holder is Holder.RIVAL else arm.taken[start:stop]
                total = math.fsum(up) + (count - len(up)) * arm.expected
                row.append(Stretch(holder, count, up, total))
        return tuple(row)


class _LeftToChance(Exception):
    pass


class _HiddenDice:
    def uniform(self, ledger: Ledger) -> Floats:
        raise _LeftToChance

    normal = uniform


def settled_moves(seen: View, known: Sequence[int] = ()) -> tuple[int, ...]:
    """The rival's moves up to the coming round, as far as the player's own cards settle them.

    `known` saves working out again those that an earlier view of the same game settled.
    """
    moves = list(known)
    sums = [np.cumsum([0, *seen.arm(number).taken]) for number in (1, 2)]
    ledger = Ledger(horizon=seen.horizon, sigma=seen.sigma, runs=4)
    counts = [moves.count(1), moves.count(2)]
    while len(moves) < min(seen.played + 1, seen.horizon):
        ledger.played = len(moves)
        for row, (count, so_far) in enumerate(zip(counts, sums, strict=True)):
            ledger.pulls[row] = count
            ledger.totals[row] = so_far[count] if count < len(so_far) else _EXTREMES[row]
        if moves:
            last = moves[-1] - 1
            ledger.latest = ledger.totals[last] - sums[last][: counts[last]][-1]
        try:
            chosen = set(seen.rival(ledger, _HiddenDice()).tolist())
        except _LeftToChance:
            break
        if len(chosen) > 1:
            break
        counts[row := chosen.pop()] += 1
        moves.append(row + 1)
    return tuple(moves)
