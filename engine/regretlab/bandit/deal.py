"""A deal: the hidden means, every reward the arms would pay, and the rival's dice."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit.loop import Ledger, play
from regretlab.bandit.opening import NO_OPENING, Opening
from regretlab.bandit.policies import NamedPolicy
from regretlab.bandit.settings import Settings
from regretlab.randomness import stable_stream

# A stream apiece, so that a longer horizon only extends each of them.
_MEANS, _TAPE, _UNIFORMS, _NORMALS = range(4)


@dataclass(frozen=True, eq=False)
class Deal:
    """Everyone's k-th pull of an arm pays `tape[arm, k]`. It also serves as one run's dice."""

    seed: int
    means: tuple[float, float]
    tape: Floats  # (arms, horizon)
    uniforms: Floats  # (horizon,)
    normals: Floats  # (horizon, arms)
    opening: Opening = NO_OPENING

    def pay(self, ledger: Ledger, chosen: Ints) -> Floats:
        return self.tape[chosen, ledger.pulls_of(chosen)]

    def uniform(self, ledger: Ledger) -> Floats:
        return self.uniforms[self._round(ledger), None]

    def normal(self, ledger: Ledger) -> Floats:
        return self.normals[self._round(ledger), :, None].copy()

    def _round(self, ledger: Ledger) -> int:
        """Counted from the end, since a ledger may have begun with the free cards."""
        return ledger.played - ledger.horizon

    def played_by(self, policy: NamedPolicy, sigma: float) -> tuple[int, ...]:
        """The arms that a policy pulls in this deal, numbered from 1."""
        seen = self.opening if policy.READS_FREE_CARDS else NO_OPENING
        ledger = seen.ledger(self.tape.shape[1], sigma)
        free: Ints = ledger.pulls[:, 0].copy()

        def pay(ledger: Ledger, chosen: Ints) -> Floats:
            taken: Ints = ledger.pulls_of(chosen) - free[chosen]
            return self.tape[chosen, taken]

        return tuple(int(chosen[0]) + 1 for chosen in play(policy, ledger, pay, self))

    def rewards(self, arms: Sequence[int]) -> tuple[float, ...]:
        """What these moves pay, round by round. Arms are numbered from 1."""
        rows = np.array(arms, dtype=np.intp) - 1
        rewards = np.empty(len(rows))
        for row, tape in enumerate(self.tape):
            pulled = rows == row
            rewards[pulled] = tape[: pulled.sum()]
        return tuple(rewards.tolist())


def deal_from(seed: int, settings: Settings) -> Deal:
    horizon = settings.horizon
    first, second = settings.means or stable_stream(seed, _MEANS).random(2).tolist()
    noise = np.array([stable_stream(seed, _TAPE, arm).standard_normal(horizon) for arm in (0, 1)])
    return Deal(
        seed=seed,
        means=(first, second),
        tape=np.array([[first], [second]]) + settings.sigma * noise,
        uniforms=stable_stream(seed, _UNIFORMS).random(horizon),
        normals=stable_stream(seed, _NORMALS).standard_normal((horizon, 2)),
    )
