"""Charts of ETC's exact regret."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from regretlab.bandit import Etc, best_explore
from regretlab.bandit.theory.explore_game import HORIZONS, ExploreGame, Pick
from regretlab.bandit.theory.lead import Lead
from regretlab.bandit.theory.rates import line_through
from regretlab.bandit.theory.workshop import GAMES, GAPS, EtcAtGap, LeadRival
from regretlab.notation.printing import fixed
from regretlab_tui.charts.plot import Axis, Dots, Guide, Layer, Line, Plot, histogram, marker
from regretlab_tui.palette import MARKERS, Ink

BEST_INKS = (Ink.SAND, Ink.TEAL, Ink.TRUTH)
"""For the best N by the bound, for the worst gap, and for a known gap."""

_GAP_AXIS = Axis(0, 1, "gap Δ")
_BINS = 72


def _over_gaps(regret: Callable[[float], float], ink: Ink, label: str) -> Line:
    return Line(GAPS, [regret(gap) for gap in GAPS.tolist()], ink, label)


def _over_n(rules: Sequence[Etc], regret: Callable[[Etc], float], ink: Ink, label: str) -> Line:
    return Line([etc.explore for etc in rules], [regret(etc) for etc in rules], ink, label)


def by_explore(setting: EtcAtGap) -> Plot:
    rules, gap = setting.across_explores(), setting.gap
    layers: list[Layer] = [
        _over_n(rules, lambda etc: etc.exploring_cost(gap), Ink.VIOLET, "exploring"),
        _over_n(rules, lambda etc: etc.committing_cost(gap), Ink.LOSS, "wrong arm"),
        _over_n(rules, lambda etc: etc.average_regret(gap), Ink.YOU, "both"),
        Guide(Ink.YOU, x=setting.etc.explore),
    ]
    for n, ink in zip(setting.best_three, BEST_INKS, strict=True):
        layers.append(marker(n, setting.exploring(n).etc.average_regret(gap), ink))
    return Plot("Average regret", layers, Axis(0, rules[-1].explore, "N", whole=True), Axis(low=0))


def worst_by_explore(setting: EtcAtGap) -> Plot:
    rules = setting.across_explores()
    bound, minimax = (setting.exploring(n).etc for n in setting.best_three[:2])
    layers: list[Layer] = [
        _over_n(rules, lambda etc: etc.uniform_bound, Ink.LIME, "bound"),
        _over_n(rules, lambda etc: etc.worst_average_regret, Ink.RIVAL, "true worst"),
        Guide(Ink.YOU, x=setting.etc.explore),
        marker(bound.explore, bound.uniform_bound, BEST_INKS[0]),
        marker(minimax.explore, minimax.worst_average_regret, BEST_INKS[1]),
    ]
    top = 1.05 * max(1.6 * bound.uniform_bound, setting.etc.worst_average_regret)
    return Plot("Average regret", layers, Axis(0, rules[-1].explore, "N", whole=True), Axis(0, top))


def without_best(plot: Plot) -> Plot:
    """The best N go unmarked, for a student who is to find them."""
    best = [layer for layer in plot.layers if isinstance(layer, Dots) and layer.ink in BEST_INKS]
    return replace(plot, layers=[layer for layer in plot.layers if layer not in best])


def by_gap(etc: Etc, gap: float | None = None) -> Plot:
    layers: list[Layer] = [
        _over_gaps(etc.average_regret, Ink.YOU, "exact"),
        marker(etc.worst_gap, etc.worst_average_regret, Ink.RIVAL, "worst"),
        _over_gaps(etc.gap_bound, Ink.VIOLET, "gap bound"),
        Guide(Ink.LIME, y=etc.uniform_bound, label="uniform bound"),
    ]
    if gap is not None:
        layers.append(Guide(Ink.YOU, x=gap))
    return Plot("Average regret", layers, _GAP_AXIS, Axis(low=0))


def beside_lead(plot: Plot, rival: LeadRival) -> Plot:
    """A chart by gap gains the best lead rule, next to ETC's own curve."""
    exact, *rest = plot.layers
    line = Line(GAPS, rival.regrets, Ink.SAND, "lead rule")
    return replace(plot, layers=[replace(exact, label="ETC"), line, *rest])


def lead_by_gap(rule: Lead, gap: float | None = None) -> Plot:
    explore = best_explore(horizon=rule.horizon, sigma=rule.sigma).minimax
    etc = Etc(explore=explore, horizon=rule.horizon, sigma=rule.sigma)
    layers: list[Layer] = [
        _over_gaps(etc.average_regret, Ink.SAND, f"best ETC (N = {explore:,})"),
        Line(GAPS, rule.costs(GAPS).regret, Ink.YOU, "lead rule"),
        marker(rule.worst_gap, rule.worst_average_regret, Ink.RIVAL, "worst"),
    ]
    if gap is not None:
        layers.append(Guide(Ink.YOU, x=gap))
    return Plot("Average regret", layers, _GAP_AXIS, Axis(low=0))


def realised(setting: EtcAtGap) -> Plot:
    right, wrong = setting.realised_regrets()
    both, edges = np.histogram(np.concatenate([right, wrong]), _BINS)
    layers: list[Layer] = [
        histogram(edges, both, Ink.GAIN, "all games"),
        histogram(edges, np.histogram(wrong, edges)[0], Ink.LOSS, "wrong arm", "▒"),
        Guide(Ink.YOU, x=setting.etc.average_regret(setting.gap), label="expected"),
    ]
    axis = Axis(edges[0], edges[-1], "average regret")
    return Plot(f"{GAMES:,} games", layers, axis, Axis(low=0, whole=True))


def wrong_by_gap(etc: Etc) -> Plot:
    line = _over_gaps(lambda gap: 100 * etc.wrong_probability(gap), Ink.LOSS, "")
    return Plot("% wrong arm", [line], _GAP_AXIS, Axis(0, 50))


def answer_to(pick: Pick) -> Plot:
    yours, best = pick.yours, pick.minimax
    layers: list[Layer] = [
        _over_gaps(best.average_regret, Ink.TEAL, f"minimax {best.explore:,}"),
        _over_gaps(yours.average_regret, Ink.YOU, f"your {yours.explore:,}"),
        marker(yours.worst_gap, yours.worst_average_regret, Ink.RIVAL, "adversary"),
    ]
    return Plot("Average regret", layers, _GAP_AXIS, Axis(low=0))


def picks(game: ExploreGame, guess: float | None = None, *, fitted: bool = False) -> Plot:
    horizons = HORIZONS[: len(game.picks)]
    yours = [pick.yours.worst_average_regret for pick in game.picks]
    best = [pick.minimax.worst_average_regret for pick in game.picks]
    layers: list[Layer] = [
        Dots(horizons, best, Ink.TEAL, MARKERS[Ink.TEAL], "minimax"),
        Dots(horizons, yours, Ink.YOU, MARKERS[Ink.YOU], "you"),
    ]
    if guess is not None:
        layers.append(Line(horizons, line_through(horizons, yours, guess), Ink.VIOLET, "guess"))
    if fitted:
        fit = line_through(horizons, yours, game.slope)
        layers.append(Line(horizons, fit, Ink.LIME, f"fit {fixed(game.slope)}"))
    low = min([0.002 * game.sigma ** (2 / 3), *best])
    return Plot("Worst regret", layers, Axis(60, 1.6e6, "T", log=True), Axis(low, 1, log=True))
