"""Simulation results as CSV."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

from regretlab.bandit.arena.simulation import Results
from regretlab.bandit.arena.sweeps import GAPS, Sweep

_CURVES = ("policy", "round", "runs", "total_regret", "standard_error", "best_arm_share")
_SWEEP = ("policy", "horizon", "gap", "runs", "total_regret", "standard_error")


def curves_csv(results: Results) -> str:
    rows = []
    for outcome in results.outcomes:
        curves = outcome.regret, outcome.regret_error, outcome.best_arm_share
        for round_, *figures in zip(outcome.rounds, *curves, strict=True):
            rows.append((outcome.policy.strip(), round_, results.runs, *figures))
    return _csv(_CURVES, rows)


def sweep_csv(sweep: Sweep) -> str:
    rows = (
        (name, horizon, gap, regret.count, mean, error)
        for row, name in enumerate(sweep.contest.names)
        for horizon, regret in sweep.by_horizon.items()
        for gap, mean, error in zip(GAPS, regret.mean[row], regret.error[row], strict=True)
    )
    return _csv(_SWEEP, rows)


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """What is not known, such as the error of one run, is left blank."""
    text = io.StringIO()
    cells = (["" if isinstance(c, float) and math.isnan(c) else c for c in row] for row in rows)
    csv.writer(text).writerows([header, *cells])
    return text.getvalue()
