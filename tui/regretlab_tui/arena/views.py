"""The arena's four views: the simulation behind each, and what it shows of the result."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from regretlab.bandit.arena.contest import Contest, entrants
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.arena.simulation import Results, stream_results
from regretlab.bandit.arena.sweeps import HORIZONS, Sweep, sweep_of
from regretlab_tui.arena import plots, words
from regretlab_tui.charts.plot import Plot

_POLICIES = entrants(["etc", "greedy", "ucb", "thompson"])
OPENING = Contest(_POLICIES, horizon=1000, runs=20_000, means=(0.5, 0.7), seed=1)
VIEWS = {"regret": "Regret", "share": "Best arm", "gaps": "By gap", "rates": "Worst case"}


def simulation_for(view: str, contest: Contest, progress: Progress) -> Iterator[Results | Sweep]:
    if view in ("regret", "share"):
        return stream_results(contest, progress, gradual=True)
    return sweep_of(contest, [contest.horizon] if view == "gaps" else HORIZONS, progress)


@dataclass(frozen=True)
class Display:
    main: Plot
    side: Plot | None
    table: words.Table
    sentence: str


def display_of(view: str, result: Results | Sweep) -> Display:
    with_terms = partial(captioned, result=result, view=view)
    if isinstance(result, Results):
        outcomes = result.outcomes
        regret, share = plots.regret_curves(outcomes), plots.best_arm_shares(outcomes)
        main, side = map(with_terms, (regret, share) if view == "regret" else (share, regret))
        return Display(main, side, words.standings(outcomes), words.verdict(outcomes, result.runs))
    if view == "gaps":
        by_gap = with_terms(plots.regret_by_gap(result))
        return Display(by_gap, None, words.worst_gaps(result), words.gap_note(result))
    by_horizon = with_terms(plots.worst_by_horizon(result))
    return Display(by_horizon, None, words.slopes(result), words.slope_note(result))


def captioned(plot: Plot, result: Results | Sweep, view: str = "regret") -> Plot:
    runs = f", {result.runs:,} runs" if isinstance(result, Results) else ""
    bands = "" if view == "rates" else ", with 95% bands"
    return replace(plot, terms=words.terms(result.contest, view, ", ") + runs + bands)
