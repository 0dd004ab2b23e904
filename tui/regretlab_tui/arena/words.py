"""The arena's tables and sentences."""

import math
from collections.abc import Sequence

from regretlab.bandit import Outcome
from regretlab.bandit.arena.contest import Contest
from regretlab.bandit.arena.sweeps import FITTED_FROM, GAPS, Sweep
from regretlab.notation.printing import figure, fixed
from regretlab_tui.ui.phrases import counted

Table = Sequence[tuple[str, ...]]
"""A heading, then a row for each policy."""

_CLEAR_ERRORS = 2
_MEANS_SPELT_OUT = 4


def terms(contest: Contest, view: str = "regret", between: str = "   ") -> str:
    """The contest's terms, leaving out those that the view varies."""
    means = contest.means or ()
    if view in ("gaps", "rates"):
        arms = f"{contest.arms} arms"
    elif contest.prior:
        arms = f"{contest.arms} arms from {contest.prior}"
    elif len(means) > _MEANS_SPELT_OUT:
        arms = f"{len(means)} fixed means"
    else:
        arms = "means " + ", ".join(map(figure, means))
    parts = [arms, f"σ = {figure(contest.sigma)}"]
    return between.join(parts if view == "rates" else [*parts, f"T = {contest.horizon:,}"])


def with_error(value: float, error: float) -> str:
    """Both are rounded to the second digit of the error."""
    if not 1e-9 < error < 1e9:
        return figure(value, 6)
    places = max(1 - math.floor(math.log10(error)), 0)
    return f"{fixed(value, places)} ± {fixed(error, places)}"


def standings(outcomes: Sequence[Outcome]) -> Table:
    least = min(outcomes, key=lambda outcome: outcome.total_regret)
    table = [("", "total regret ± SE", "paired excess", "on best arm")]
    for outcome in outcomes:
        regret = with_error(outcome.total_regret, outcome.standard_error)
        excess = "least" if outcome is least else with_error(outcome.excess, outcome.excess_error)
        table.append((outcome.policy, regret, excess, f"{outcome.best_arm_share[-1]:.1%}"))
    return table


def verdict(outcomes: Sequence[Outcome], runs: int) -> str:
    first, *others = sorted(outcomes, key=lambda outcome: outcome.total_regret)
    after = f"After {counted(runs, 'run')}"
    if not others:
        return f"{after}. The ± is a standard error, and the band is 95%."
    if all(outcome.excess > _CLEAR_ERRORS * outcome.excess_error for outcome in others):
        return f"{after}, {first.policy} is clearly ahead of {others[0].policy}."
    return f"{after}, {first.policy} leads, but by no more than chance could explain."


def worst_gaps(sweep: Sweep) -> Table:
    (regret,) = sweep.by_horizon.values()
    worst = regret.mean.argmax(axis=1)
    return [("", "worst gap tried", "total regret there")] + [
        (name, figure(GAPS[at]), with_error(regret.mean[row, at], regret.error[row, at]))
        for row, (name, at) in enumerate(zip(sweep.contest.names, worst, strict=True))
    ]


def slopes(sweep: Sweep) -> Table:
    rows = zip(sweep.contest.names, sweep.slopes, sweep.worst_average_regret[:, -1], strict=True)
    table = [("", f"slope from T = {FITTED_FROM}", f"at T = {sweep.horizons[-1]:,.0f}")]
    for name, slope, last in rows:
        regret = "–" if math.isnan(last) else figure(last, 3)
        table.append((name, "–" if math.isnan(slope) else fixed(slope), regret))
    return table


def gap_note(sweep: Sweep) -> str:
    (regret,) = sweep.by_horizon.values()
    return f"One arm is better by Δ. {counted(regret.count, 'run')} at each of {len(GAPS)} gaps."


def slope_note(sweep: Sweep) -> str:
    counts = sorted({regret.count for regret in sweep.by_horizon.values()})
    most = counted(counts[-1], "run")
    runs = f"{counts[0]:,} to {most}" if len(counts) > 1 else most
    return f"The worst of {len(GAPS)} gaps, {runs} each. A slope of 0 is never learning."
