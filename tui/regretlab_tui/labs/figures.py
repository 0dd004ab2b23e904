"""A scene as a chart and some words. Only labs have the heap of estimates, and the posterior."""

import math
from itertools import islice
from typing import assert_never

import numpy as np

from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.arena.simulation import last
from regretlab.bandit.theory.explore_game import ExploreGame
from regretlab.estimation.curves import bayes_reply, risk_curve
from regretlab.estimation.sampling import REPEATS, Sampling
from regretlab.estimation.updating import Updating
from regretlab.labs.scenes import SceneView
from regretlab.labs.scenes.bandit import ArenaState, EtcState, GameState
from regretlab.labs.scenes.estimation import PriorState, RuleState
from regretlab.notation.printing import figure
from regretlab.priors import Beta
from regretlab_tui.arena.plots import inks_for
from regretlab_tui.arena.views import display_of, simulation_for
from regretlab_tui.arena.words import Table
from regretlab_tui.charts.plot import Axis, Band, Guide, Layer, Line, Plot, histogram
from regretlab_tui.duel import captions
from regretlab_tui.duel import plots as duel
from regretlab_tui.palette import Ink, Row, marked_rows
from regretlab_tui.play import plots as grades
from regretlab_tui.ui.phrases import counted
from regretlab_tui.workshop import plots as workshop
from regretlab_tui.workshop import views as workshop_views

Part = str | Plot | Table

_RESULTS_ENOUGH = 14  # two passes over the horizons of the slowest view
_BINS = 120
_LEAST_SIZES = 80


def parts_of(scene: SceneView) -> tuple[list[Plot | Table], str]:
    """Its charts and tables, and the sentence under them unless the lab hides it."""
    charts, caption = _described(scene)
    text = caption if isinstance(caption, str) else "".join(text for text, _ in caption)
    return charts, text if scene.caption else ""


def _described(scene: SceneView) -> tuple[list[Plot | Table], str | Row]:
    match state := scene.state:
        case RuleState():
            curve = risk_curve(state.estimator, state.problem, state.window)
            plot = duel.risk_plot(curve, split=state.split)
            plot, caption = captions.captioned(curve, plot, state.prior, state.at, scene.caption)
            return [plot], caption
        case PriorState():
            reply = bayes_reply(state.prior, state.problem)
            return [duel.reply_risk(reply)], captions.reply(reply)
        case Sampling() | Updating() | ExploreGame():
            plot, _, sentence = figure_of(state)
            return [plot], sentence
        case EtcState():
            view = workshop_views.VIEWS[state.view]
            return [workshop.without_best(view.plot(state.setting))], view.sentence(state.setting)
        case ArenaState():
            results = simulation_for(state.view, state.contest, Progress())
            display = display_of(state.view, last(islice(results, _RESULTS_ENOUGH)))
            inks = [Ink.MUTED, *inks_for(state.contest.names)]
            return [display.main, marked_rows(display.table, inks)], ""
        case GameState():
            you = state.player.TITLE if state.player else "You"
            rival = state.settings.policy.TITLE
            return [grades.losses_by_round(state.grading, rival, None, you)], ""
        case _:
            assert_never(state)


def figure_of(state: Sampling | Updating | ExploreGame) -> tuple[Plot, Plot | None, str]:
    """A chart, one to stand beside it, and a sentence."""
    if isinstance(state, Sampling):
        return _heap(state), _tails_beside(state), _heap_in_words(state)
    if isinstance(state, Updating):
        return _belief(state), None, _belief_in_words(state)
    return workshop.picks(state, fitted=True), None, ""


def _heap(sampling: Sampling) -> Plot:
    mean, reach = sampling.mean, sampling.reach
    counts, edges = np.histogram(sampling.estimates, _BINS, (mean - reach, mean + reach))
    missed = abs((edges[1:] + edges[:-1]) / 2 - mean) > (sampling.epsilon or math.inf)
    layers: list[Layer] = [histogram(edges, np.where(missed, 0, counts), Ink.YOU)]
    if sampling.epsilon:
        layers.append(histogram(edges, np.where(missed, counts, 0), Ink.LOSS, "miss", "▒"))
        layers += [Guide(Ink.LOSS, x=mean + side * sampling.epsilon) for side in (-1, 1)]
    layers.append(Guide(Ink.TRUTH, x=mean, label="μ"))
    tall = Axis(0, 1.15 * counts.max(), names=())
    return Plot(f"{REPEATS:,} estimates", layers, Axis(mean - reach, mean + reach, "value"), tall)


def _tails_beside(sampling: Sampling) -> Plot | None:
    if sampling.epsilon is None:
        return None
    n, sigma = sampling.problem.n, sampling.problem.sigma
    most = max(0.8 * n, _LEAST_SIZES)
    plot = duel.tail_by_sample_size(sampling.epsilon, sigma, most, None, "Misses")
    return duel.with_layers(plot, Guide(Ink.TEXT, x=n))


def _belief(updating: Updating) -> Plot:
    posterior = updating.posterior
    near = posterior.mean + math.sqrt(posterior.variance) * np.linspace(-4, 4, 41)
    means = np.union1d(np.linspace(*updating.window, 161), near.clip(*updating.window))
    before, after = (np.exp(belief.log_density(means)) for belief in (updating.prior, posterior))
    layers: list[Layer] = [Line(means, before, Ink.VIOLET, "prior")]
    if updating.seen:
        layers += [
            Band(means, 0 * means, after, Ink.YOU),
            Line(means, after, Ink.YOU, "posterior"),
            Guide(Ink.RIVAL, x=updating.sample_mean, label="x̄"),
        ]
    layers.append(Guide(Ink.TRUTH, x=updating.truth, label="true μ"))
    top = 1.25 * float(before.max())
    while top < after.max():
        top *= 2
    return Plot("Density", layers, Axis(*updating.window, "μ"), Axis(0, top))


def _heap_in_words(sampling: Sampling) -> str:
    if sampling.epsilon:
        return (
            f"{sampling.missed:.2%} of these missed. The exact chance is "
            f"{figure(sampling.chance, 3)}, and the bound {figure(sampling.bound, 3)}."
        )
    exact = sampling.exact
    parts = f"bias² {figure(float(exact.bias**2))} + variance {figure(float(exact.variance))}"
    return f"Risk {figure(float(exact.risk))}" + (f" = {parts}." if exact.bias else ".")


def _belief_in_words(updating: Updating) -> str:
    posterior = updating.posterior
    spread = f"{figure(posterior.mean, 3)} ± {figure(math.sqrt(posterior.variance), 2)}"
    if not updating.seen:
        return f"No data yet. The prior says {spread}."
    seen = f"x̄ = {figure(updating.sample_mean, 3)}"
    if isinstance(posterior, Beta):
        seen = counted(int(updating.draws.sum()), "head")
    weight = f"{updating.data_weight:.1%} of the weight on x̄"
    return f"{seen}. The posterior says {spread}, with {weight}."
