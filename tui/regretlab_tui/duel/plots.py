"""Charts of estimation."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from regretlab.duel.adversary import PROBLEM
from regretlab.duel.chips import Answer, Floor
from regretlab.duel.rule_bout import Reveal
from regretlab.duel.self_play import Turn
from regretlab.duel.session import TargetView
from regretlab.duel.strike import Showdown, Strike
from regretlab.estimation import tail_bound, tail_probability
from regretlab.estimation.bayes import panel_edges
from regretlab.estimation.curves import BayesReply, Graph, RiskCurve, Window
from regretlab.estimation.problem import SAMPLE_SIZE
from regretlab.estimation.rules import Affine
from regretlab.notation.printing import figure
from regretlab.priors import Points, Prior
from regretlab_tui.charts.plot import (
    Axis,
    Band,
    Bars,
    Dots,
    Guide,
    Layer,
    Line,
    Plot,
    histogram,
    marker,
)
from regretlab_tui.palette import SERIES, Ink
from regretlab_tui.ui.phrases import counted

CHIPS_AXIS = Axis(-0.05, 1.05, "μ")

_PRIOR_HEIGHT = 0.4  # of the chart
_BINS = 41


def with_layers(plot: Plot, *layers: Layer) -> Plot:
    return replace(plot, layers=[*plot.layers, *layers])


def risk_plot(
    curve: RiskCurve,
    *,
    ink: Ink = Ink.YOU,
    label: str = "you",
    split: bool = False,
    whole: bool = False,
    kept: Sequence[RiskCurve | None] = (),
) -> Plot:
    """Beside x̄'s. Unless `whole`, a parabola may leave by the top so that its dip stays large."""
    if risks := curve.by_shape:
        return _by_shape(risks, curve.problem.v, ink, label)
    means = curve.means
    layers: list[Layer] = [Line(means, curve.baseline, Ink.MUTED, "x̄")]
    for number, (other, its_ink) in enumerate(zip(kept, SERIES, strict=False), 1):
        if other:
            layers.append(Line(other.means, other.risk, its_ink, name=f"kept rule {number}"))
    if split:
        layers += [
            Band(means, np.zeros_like(means), curve.variance, Ink.GAIN),
            Band(means, curve.variance, curve.risk, Ink.LOSS),
            Line(means, curve.variance, Ink.GAIN, "variance"),
            Line(means, curve.bias**2, Ink.LOSS, "bias²"),
        ]
    layers.append(Line(means, curve.risk, ink, label))
    top = max(_top(drawn, whole) for drawn in (curve, *kept) if drawn)
    return Plot("Risk", layers, Axis(*curve.window, "μ"), Axis(0, top))


def averaged(risks: Plot, prior: Prior, average: float) -> Plot:
    """The prior stands along the foot, on a scale of its own."""
    if risks.x.names is not None:
        return risks
    window = (risks.x.low or 0, risks.x.high or 0)
    weights = _prior(prior, window, risks.y.high or 1, Ink.TRUTH)
    level = Guide(Ink.GAIN, y=average, label="average")
    return replace(risks, layers=[*weights, *risks.layers, level])


def _top(curve: RiskCurve, whole: bool = False) -> float:
    """It moves by doubling, so that a slider moves the curve and seldom the axis."""
    top, needed = 1.25 * float(curve.baseline.max()), float(curve.risk.max())
    if isinstance(curve.rule, Affine) and not whole:
        needed = min(needed, max(2 * top, 2 * float(curve.risk.min())))
    while top < needed:
        top *= 2
    return top


def _by_shape(risks: Mapping[str, float], baseline: float, ink: Ink, label: str) -> Plot:
    places = np.arange(len(risks))
    layers = [
        Bars(places - 0.16, np.full(len(risks), baseline), Ink.MUTED, 0.28, "x̄", "▒"),
        Bars(places + 0.16, list(risks.values()), ink, 0.28, label),
    ]
    shapes = Axis(-0.5, len(risks) - 0.5, "distribution", names=list(risks))
    return Plot("Risk", layers, shapes, Axis(0, max(*risks.values(), 2 * baseline)))


def rule_graph(graph: Graph | None, ink: Ink, label: str) -> Plot | None:
    if graph is None:
        return None
    x, estimates = graph
    layers = [Line(x, x, Ink.MUTED), Line(x, estimates, ink, label)]
    return Plot("Estimate", layers, Axis(x[0], x[-1], "x̄"), Axis(x[0], x[-1]))


def reply_risk(bayes: BayesReply) -> Plot:
    """The prior stands along the foot, on a scale of its own."""
    reply, top = bayes.reply, 1.5 * bayes.reply.problem.v
    layers = [
        *_prior(bayes.prior, reply.window, top),
        Line(reply.means, reply.baseline, Ink.MUTED, "x̄"),
        Line(reply.means, reply.risk, Ink.RIVAL, "reply"),
        Guide(Ink.GAIN, y=bayes.bayes_risk, label="its average"),
    ]
    return Plot("Risk", layers, Axis(*reply.window, "μ"), Axis(0, top))


def _prior(prior: Prior, window: Window, top: float, ink: Ink = Ink.YOU) -> list[Layer]:
    if isinstance(prior, Points):
        heights = prior.weights / prior.weights.max() * _PRIOR_HEIGHT
        return [Bars(prior.places, heights, ink, label="prior", own_scale=True)]
    means = np.union1d(np.linspace(*window, 161), panel_edges(prior).clip(*window))
    density = np.exp(prior.log_density(means))
    # A Beta's density may be endless at an end, so the scale comes from just inside.
    inner = means[np.minimum(*(np.abs(means - end) for end in prior.support)) > 0.01]
    peak = np.exp(prior.log_density(np.append(inner, prior.mean)).max())
    heights = np.minimum(density / peak, 1.5) * _PRIOR_HEIGHT * top
    return [Band(means, 0 * means, heights, ink), Line(means, heights, ink, "prior")]


def landed_estimates(showdown: Showdown, count: int) -> Plot:
    """The axes are those of all the samples, so they hold still while the first `count` arrive."""
    errors, mean = showdown.estimates - showdown.mean, showdown.mean
    reach = 1.1 * max(float(np.quantile(np.abs(errors), 0.998)), showdown.curve.problem.sd)
    edges = np.linspace(-reach, reach, _BINS + 1)
    bars = histogram(mean + edges, np.histogram(errors[:count], edges)[0], Ink.YOU)
    heights = Axis(0, float(np.histogram(errors, edges)[0].max()), names=())
    layers: list[Layer] = [Guide(Ink.TRUTH, x=mean, label="μ"), bars]
    values = Axis(mean - reach, mean + reach, "value")
    return Plot(counted(count, "estimate"), layers, values, heights)


def running_error(showdown: Showdown, count: int) -> Plot:
    errors = showdown.running_error
    layers: list[Layer] = [
        Line(np.arange(1, count + 1), errors[:count], Ink.YOU),
        Guide(Ink.TRUTH, y=showdown.risk, label="exact"),
    ]
    samples = Axis(1, len(errors), "sample", log=True)
    so_far = figure(float(errors[count - 1]), 3) if count else ""
    return Plot(f"Mean squared error {so_far}", layers, samples, Axis(0, 2 * showdown.risk))


def adversary_at(mean: float, window: Window, height: float, label: str = "") -> Dots:
    edge = min(max(mean, window[0]), window[1])
    glyph = "▲" if mean == edge else "»" if mean > edge else "«"
    return Dots([edge], [height], Ink.RIVAL, glyph, label)


def strikes_taken(strikes: Sequence[Strike], window: Window, gold: float | None) -> Plot:
    """All that is known of the risk curves before they are shown."""
    layers: list[Layer] = [Guide(Ink.LIME, y=gold, label="gold")] if gold else []
    top = gold or 1e-9
    for number, strike in enumerate(strikes, 1):
        if not strike.flight:
            layers.append(Dots([strike.volley.mean], [strike.worst.value], Ink.RIVAL, str(number)))
            top = max(top, strike.worst.value)
    return Plot("Strikes", layers, Axis(*window, "μ"), Axis(0, 1.15 * top))


def revealed(reveal: Reveal) -> tuple[Plot, Plot | None]:
    """Your best rule's risk and graph, each under the minimax rule's."""
    yours, best, strike = reveal.yours, reveal.minimax, reveal.strike
    risks, graph = risk_plot(yours, whole=True), rule_graph(yours.graph, Ink.YOU, "you")
    if not yours.by_shape:
        hit = Dots([strike.volley.mean], [strike.volley.exact[2]], Ink.RIVAL, "▲")
        layers = [
            Line(best.means, best.risk, Ink.TRUTH, "best of any shape"),
            *risks.layers[1:],
            hit,
        ]
        both = np.append(best.risk, yours.risk)
        risks = replace(risks, layers=layers, y=Axis(0.7 * both.min(), 1.1 * both.max()))
    if graph and best.graph:
        graph = replace(with_layers(graph, Line(*best.graph, Ink.TRUTH, "best")), title="Rule")
    return risks, graph


def answered(answer: Answer) -> Plot:
    """The miss of the computer's rule against some chips, which may leave by the top."""
    reply = answer.bayes.reply
    top = reply.problem.v * (1 if reply.risk.max() <= reply.problem.v else 2)
    layers: list[Layer] = [
        Line(reply.means, reply.risk, Ink.TEXT, "its rule"),
        marker(answer.weakest, min(reply.at(answer.weakest), top), Ink.RIVAL, "weakest spot"),
        Guide(Ink.GAIN, y=answer.miss, label="average over your chips"),
    ]
    return Plot("Its miss", layers, CHIPS_AXIS, Axis(0, top))


def its_guesses(answer: Answer) -> Plot | None:
    graph = rule_graph(answer.bayes.reply.graph, Ink.TEXT, "its rule")
    return graph and replace(graph, title="Its guess", x=replace(graph.x, label="average draw"))


def floor_under(floor: Floor) -> Plot:
    """Whichever rule is drawn, it reaches the floor at some chip."""
    answer, reply = floor.answer, floor.answer.bayes.reply
    top = 1.2 * reply.problem.v
    layers: list[Layer] = [
        replace(bars, label="chips") for bars in _prior(answer.bayes.prior, reply.window, top)
    ]
    if floor.yours:
        layers.append(Line(floor.yours.means, floor.yours.risk, Ink.YOU, "your rule"))
    layers.append(Line(reply.means, reply.risk, Ink.TEXT, "its rule"))
    layers.append(Guide(Ink.GAIN, y=answer.miss, label="floor"))
    return Plot("Miss", layers, CHIPS_AXIS, Axis(0, top))


def attacked(target: TargetView, aim: float | None) -> Plot:
    """The tries so far, and the curve once it is revealed."""
    layers: list[Layer] = [] if aim is None else [Guide(Ink.YOU, x=aim)]
    means, risks = [mean for mean, _ in target.tried], [risk for _, risk in target.tried]
    top = 1.5 * max([PROBLEM.v, *risks])
    if curve := target.curve:
        layers.append(Line(curve.means, curve.risk, Ink.RIVAL, "its risk"))
        top = 1.1 * float(curve.risk.max())
    layers.append(Dots(means, risks, Ink.YOU, "●", "tries"))
    return Plot("Risk", layers, Axis(*PROBLEM.domain, "μ"), Axis(0, top))


def solver_turn(turn: Turn) -> Plot:
    window = turn.gauge.problem.domain
    layers = [
        *_prior(turn.prior, window, 1.5),
        Line(turn.means, turn.risk, Ink.RIVAL, "reply"),
        Guide(Ink.GAIN, y=turn.gauge.floor, label="floor"),
    ]
    return Plot("Risk", layers, Axis(*window, "μ"), Axis(0, 1.5))


def solver_history(turns: Sequence[Turn]) -> Plot:
    numbers = [turn.number for turn in turns]
    ceilings = [turn.gauge.ceiling.value if turn.gauge.ceiling else np.nan for turn in turns]
    floors = np.array([turn.gauge.floor for turn in turns], float)
    lines = [Line(numbers, ceilings, Ink.LOSS, "ceiling"), Line(numbers, floors, Ink.GAIN, "floor")]
    return Plot("Bounds", lines, Axis(1, max(numbers[-1], 400), "turn", log=True))


def tail_by_sample_size(
    epsilon: float, sigma: float, most: float, delta: float | None, title: str = "Chance of a miss"
) -> Plot:
    last = min(max(1.25 * most, 10), SAMPLE_SIZE.high)
    sizes = np.unique(np.linspace(1, last, 200).astype(int)).tolist()
    bounds = [tail_bound(epsilon=epsilon, n=n, sigma=sigma) for n in sizes]
    exact = [tail_probability(epsilon=epsilon, n=n, sigma=sigma) for n in sizes]
    layers: list[Layer] = [Line(sizes, bounds, Ink.RIVAL, "bound")]
    layers.append(Line(sizes, exact, Ink.YOU, "exact"))
    if delta is not None:
        layers.append(Guide(Ink.MUTED, y=delta, label="δ"))
    return Plot(title, layers, Axis(0, sizes[-1], "n", whole=True), Axis(log=True))
