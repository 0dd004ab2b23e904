"""The two views that only labs have: repeated estimates, and a prior becoming a posterior."""

import math

import numpy as np

from regretlab.bandit.theory.explore_game import ExploreGame
from regretlab.estimation.sampling import REPEATS, Sampling
from regretlab.estimation.updating import Updating
from regretlab.notation.printing import figure
from regretlab.priors import Beta
from regretlab_tui.charts.plot import Axis, Band, Guide, Layer, Line, Plot, histogram
from regretlab_tui.duel.plots import tail_by_sample_size, with_layers
from regretlab_tui.palette import Ink
from regretlab_tui.ui.phrases import counted
from regretlab_tui.workshop.plots import picks

_BINS = 120
_LEAST_SIZES = 80


def figure_of(state: Sampling | Updating | ExploreGame) -> tuple[Plot, Plot | None, str]:
    """A chart, one to stand beside it, and a sentence."""
    if isinstance(state, Sampling):
        return _heap(state), _tails_beside(state), _heap_in_words(state)
    if isinstance(state, Updating):
        return _belief(state), None, _belief_in_words(state)
    return picks(state, fitted=True), None, ""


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
    plot = tail_by_sample_size(sampling.epsilon, sigma, max(0.8 * n, _LEAST_SIZES), None, "Misses")
    return with_layers(plot, Guide(Ink.TEXT, x=n))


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
