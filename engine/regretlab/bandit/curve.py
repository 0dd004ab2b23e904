"""Regret as a function of the round."""

from dataclasses import dataclass

from regretlab.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Curve:
    """`values` after each of `rounds`. An estimate has a band from `low` to `high`."""

    rounds: Ints
    values: Floats
    low: Floats | None = None
    high: Floats | None = None

    def per_round(self) -> "Curve":
        """Total regret turned into average regret, which starts at round 1."""
        played = self.rounds > 0
        rounds = self.rounds[played]
        low, high = (None if y is None else y[played] / rounds for y in (self.low, self.high))
        return Curve(rounds, self.values[played] / rounds, low, high)
