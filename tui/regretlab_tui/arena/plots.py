"""Charts of simulated policies. A table beside them serves as the legend."""

from collections.abc import Sequence
from itertools import chain, cycle

import numpy as np

from regretlab.arrays import Floats, Ints
from regretlab.bandit import Outcome
from regretlab.bandit.arena.sweeps import GAPS, HORIZONS, Sweep
from regretlab.specs import name_of
from regretlab_tui.charts.plot import Axis, Band, Dots, Layer, Line, Plot
from regretlab_tui.palette import MARKERS, Ink

_INKS = {
    "random": Ink.GREY,
    "moss": Ink.TEAL,
    "epsilon": Ink.SAND,
    "perfect": Ink.GAIN,
    "greedy": Ink.LOSS,
    "thompson": Ink.LIME,
    "ucb": Ink.VIOLET,
    "etc": Ink.RIVAL,
}
MOST_CURVES = len(_INKS)
_Z_95 = 1.96


def inks_for(policies: Sequence[str]) -> list[Ink]:
    """Each kind has its own. Any other, and a second of a kind, borrows one that is spare."""
    own = [_INKS.get(name_of(policy)) for policy in policies]
    spare = [ink for ink in _INKS.values() if ink not in own]
    borrowed = chain(reversed(spare), cycle(_INKS.values()))
    return [ink if ink and ink not in own[:i] else next(borrowed) for i, ink in enumerate(own)]


def _banded(
    x: Floats | Ints, means: Sequence[Floats], errors: Sequence[Floats], policies: Sequence[str]
) -> list[Layer]:
    layers: list[Layer] = []
    for mean, error, ink, name in zip(means, errors, inks_for(policies), policies, strict=True):
        layers.append(Band(x, mean - _Z_95 * error, mean + _Z_95 * error, ink))
        layers.append(Line(x, mean, ink, name=name))
    return layers


def regret_curves(outcomes: Sequence[Outcome]) -> Plot:
    rounds = np.append(0, outcomes[0].rounds)
    means = [np.append(0, outcome.regret) for outcome in outcomes]
    errors = [np.append(0, outcome.regret_error) for outcome in outcomes]
    layers = _banded(rounds, means, errors, [outcome.policy for outcome in outcomes])
    return Plot("Mean total pseudo-regret", layers, _round_axis(outcomes), Axis(low=0))


def best_arm_shares(outcomes: Sequence[Outcome]) -> Plot:
    means = [100 * outcome.best_arm_share for outcome in outcomes]
    errors = [100 * outcome.best_arm_share_error for outcome in outcomes]
    layers = _banded(outcomes[0].rounds, means, errors, [outcome.policy for outcome in outcomes])
    return Plot("% of pulls so far on the best arm", layers, _round_axis(outcomes), Axis(0, 100))


def _round_axis(outcomes: Sequence[Outcome]) -> Axis:
    return Axis(0, int(outcomes[0].rounds[-1]), "round", whole=True)


def regret_by_gap(sweep: Sweep) -> Plot:
    (regret,) = sweep.by_horizon.values()
    layers = _banded(GAPS, list(regret.mean), list(regret.error), sweep.contest.names)
    return Plot("Mean total pseudo-regret", layers, Axis(0, 1, "gap Δ"), Axis(low=0))


def worst_by_horizon(sweep: Sweep) -> Plot:
    curves = zip(sweep.worst_average_regret, inks_for(sweep.contest.names), strict=True)
    layers: list[Layer] = [
        Line(sweep.horizons, worst, ink, name=name)
        for (worst, ink), name in zip(curves, sweep.contest.names, strict=True)
    ]
    if sweep.pars:
        floors = [total / horizon for horizon, total in sweep.pars.items()]
        layers.append(Dots(list(sweep.pars), floors, Ink.TRUTH, MARKERS[Ink.TRUTH], "par, a floor"))
    horizons = Axis(0.9 * HORIZONS[0], HORIZONS[-1], "rounds T", log=True)
    return Plot("Worst-case average regret", layers, horizons, Axis(log=True))
