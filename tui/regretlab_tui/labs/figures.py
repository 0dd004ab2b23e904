"""A scene as a chart and some words, for where there is no screen to explore it on."""

from collections import deque
from itertools import islice
from typing import assert_never

from regretlab.bandit.arena.parallel import Progress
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
from regretlab_tui.palette import MARKERS
from regretlab_tui.play import plots as grades
from regretlab_tui.workshop import plots as workshop
from regretlab_tui.workshop import views as workshop_views

Part = str | Plot | Table

_RESULTS_ENOUGH = 14  # two passes over the horizons of the slowest view


def caption_of(scene: SceneView) -> str:
    """The sentence that the screen has under this chart, which is none if the lab hides it."""
    match scene.state if scene.caption else None:
        case RuleState() as rule if rule.prior:
            row = captions.averaged(rule.average)
        case RuleState() as rule:
            curve = risk_curve(rule.estimator, rule.problem, rule.window)
            row = captions.maximum(curve) if rule.at is None else captions.at_mean(curve, rule.at)
        case PriorState() as prior:
            row = captions.reply(bayes_reply(prior.prior, prior.problem))
        case (Sampling() | Updating()) as state:
            return labs.figure_of(state)[2]
        case EtcState() as etc:
            return workshop_views.VIEWS[etc.view].sentence(etc.setting)
        case _:
            return ""
    return "".join(text for text, _ in row)


def charts_of(state: SceneState) -> list[Plot | Table]:
    match state:
        case RuleState():
            curve = risk_curve(state.estimator, state.problem, state.window)
            plot = duel.risk_plot(curve, split=state.split)
            if state.prior:
                return [duel.averaged(plot, state.prior, state.average)]
            return [plot if state.at is None else duel.at_mean(plot, state.at)]
        case PriorState():
            return [duel.reply_risk(bayes_reply(state.prior, state.problem))]
        case Sampling() | Updating() | ExploreGame():
            return [labs.figure_of(state)[0]]
        case EtcState():
            return [workshop.without_best(workshop_views.VIEWS[state.view].plot(state.setting))]
        case ArenaState():
            results = simulation_for(state.view, state.contest, Progress())
            (result,) = deque(islice(results, _RESULTS_ENOUGH), 1)
            display = display_of(state.view, result)
            marks = [" ", *(MARKERS[ink] for ink in inks_for(state.contest.names))]
            marked = zip(marks, display.table, strict=True)
            return [display.main, [(f"{mark} {name}", *rest) for mark, (name, *rest) in marked]]
        case GameState():
            you = state.player.TITLE if state.player else "You"
            return [grades.losses_by_round(state.grading, state.settings.policy.TITLE, None, you)]
        case _:
            assert_never(state)
