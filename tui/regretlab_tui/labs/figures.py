"""A scene as a chart and some words, for where there is no screen to explore it on."""

from itertools import islice
from typing import assert_never

from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.arena.simulation import last
from regretlab.bandit.theory.explore_game import ExploreGame
from regretlab.estimation.curves import bayes_reply, risk_curve
from regretlab.estimation.sampling import Sampling
from regretlab.estimation.updating import Updating
from regretlab.labs.scenes import SceneState, SceneView
from regretlab.labs.scenes.bandit import ArenaState, EtcState, GameState
from regretlab.labs.scenes.estimation import PriorState, RuleState
from regretlab_tui.arena.plots import inks_for
from regretlab_tui.arena.views import display_of, simulation_for
from regretlab_tui.arena.words import Table
from regretlab_tui.charts.plot import Plot
from regretlab_tui.duel import captions
from regretlab_tui.duel import plots as duel
from regretlab_tui.labs import plots as labs
from regretlab_tui.palette import Ink, Row, marked_rows
from regretlab_tui.play import plots as grades
from regretlab_tui.workshop import plots as workshop
from regretlab_tui.workshop import views as workshop_views

Part = str | Plot | Table

_RESULTS_ENOUGH = 14  # two passes over the horizons of the slowest view


def parts_of(scene: SceneView) -> tuple[list[Plot | Table], str]:
    """Its charts and tables, and the sentence under them unless the lab hides it."""
    charts, caption = _described(scene.state)
    text = caption if isinstance(caption, str) else "".join(text for text, _ in caption)
    return charts, text if scene.caption else ""


def _described(state: SceneState) -> tuple[list[Plot | Table], str | Row]:
    match state:
        case RuleState():
            curve = risk_curve(state.estimator, state.problem, state.window)
            plot = duel.risk_plot(curve, split=state.split)
            plot, caption = captions.captioned(curve, plot, state.prior, state.at)
            return [plot], caption
        case PriorState():
            reply = bayes_reply(state.prior, state.problem)
            return [duel.reply_risk(reply)], captions.reply(reply)
        case Sampling() | Updating() | ExploreGame():
            plot, _, sentence = labs.figure_of(state)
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
