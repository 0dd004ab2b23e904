"""The workshop's four views of one setting."""

from collections.abc import Callable
from dataclasses import dataclass

from regretlab.bandit.theory.workshop import EtcAtGap
from regretlab_tui.charts.plot import Plot
from regretlab_tui.workshop import plots, words


@dataclass(frozen=True)
class _View:
    title: str
    plot: Callable[[EtcAtGap], Plot]
    sentence: Callable[[EtcAtGap], str]
    companion: str
    """The view beside it on a wide screen."""
    best_marked: int = 0


VIEWS = {
    "costs": _View("Two costs", plots.by_explore, words.two_costs, "games", 3),
    "gaps": _View("By gap", lambda at: plots.by_gap(at.etc, at.gap), words.at_gap, "worst"),
    "worst": _View("Worst case", plots.worst_by_explore, words.worst_case, "gaps", 2),
    "games": _View("Many games", plots.realised, words.simulated, "costs"),
}
