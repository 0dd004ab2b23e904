"""A student's work in a lab as Markdown: predictions, answers and charts."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import assert_never

from regretlab import InputError
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.explore_game import ExploreGame
from regretlab.estimation.curves import bayes_reply, risk_curve
from regretlab.estimation.sampling import Sampling
from regretlab.estimation.updating import Updating
from regretlab.labs.files import Lab
from regretlab.labs.results import step_results
from regretlab.labs.scenes import SceneState
from regretlab.labs.scenes.bandit import ArenaState, EtcState, GameState
from regretlab.labs.scenes.estimation import PriorState, RuleState
from regretlab.labs.steps.base import Question, Step, StepResult, Text
from regretlab.labs.steps.options import Prediction
from regretlab.labs.transcript import transcript
from regretlab.labs.variant import Variant
from regretlab.labs.work import LabWork
from regretlab.notation.prose import markdown_line
from regretlab_tui.arena.plots import inks_for
from regretlab_tui.arena.views import display_of, simulation_for
from regretlab_tui.charts.plot import Plot
from regretlab_tui.charts.render import render
from regretlab_tui.duel import plots as duel
from regretlab_tui.labs import plots as labs
from regretlab_tui.palette import MARKERS, PRINTED
from regretlab_tui.play import plots as grades
from regretlab_tui.ui.phrases import aligned
from regretlab_tui.workshop import plots as workshop
from regretlab_tui.workshop import views as workshop_views

Part = str | Plot

_RESULTS_ENOUGH = 16  # two passes over the horizons of the slowest view
_CHART_SIZE = (78, 15)


def gather(lab: Lab, work: LabWork) -> list[Part]:
    """The slow half, which may run in any thread."""
    variant = Variant(lab, work.seed)
    parts: list[Part] = [f"# {markdown_line(lab.title)}", markdown_line(lab.about)]
    for number, (step, found) in enumerate(zip(lab.steps, step_results(lab, work), strict=True), 1):
        parts.append(f"## Step {number}")
        try:
            parts += _step(variant, step, found)
        except InputError as error:
            parts.append(markdown_line(f"This step has a mistake in it: {error}"))
    return parts


def markdown(parts: list[Part]) -> str:
    return "\n\n".join(_drawn(p) if isinstance(p, Plot) else p for p in parts if p) + "\n"


def _step(variant: Variant, step: Step, found: StepResult) -> Iterator[Part]:
    text = variant.scope.text
    yield from transcript(variant, step, found)
    if not (found.done or isinstance(step, Text)):
        yield "*Not finished.*"
        return
    if isinstance(step, Prediction):
        yield from (
            f"**Outcome:** {markdown_line(text(one.text))}" for one in step.options if one.answer
        )
    if isinstance(step, Prediction | Question):
        yield markdown_line(text(step.explain))
    if step.show:
        yield from _figure(variant.state_after(step, found.last))


def _figure(state: SceneState) -> list[Part]:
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
            plot, _, sentence = labs.figure_of(state)
            return [plot, sentence]
        case EtcState():
            view = workshop_views.VIEWS[state.view]
            return [workshop.without_best(view.plot(state.setting)), view.sentence(state.setting)]
        case ArenaState():
            results = simulation_for(state.view, state.contest, Progress())
            (result,) = deque(islice(results, _RESULTS_ENOUGH), 1)
            display = display_of(state.view, result)
            marks = [" ", *(MARKERS[ink] for ink in inks_for(state.contest.names))]
            return [display.main, "\n".join(map("    {} {}".format, marks, aligned(display.table)))]
        case GameState():
            you = state.player.TITLE if state.player else "You"
            return [grades.losses_by_round(state.grading, state.settings.policy.TITLE, None, you)]
        case _:
            assert_never(state)


def _drawn(plot: Plot) -> str:
    rows = render(plot, *_CHART_SIZE, PRINTED, monochrome=True)
    lines = ("".join(segment.text for segment in row).rstrip() for row in rows)
    return "\n".join(["```text", *lines, "```"])
